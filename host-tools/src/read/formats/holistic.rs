//! Reads the flat arrays that MediaPipe Holistic's results are saved as: the body's points with their
//! visibilities, then the face and both hands without.

use crate::data::{Dataset, Shapes};
use crate::read::confidence;
use crate::read::context::Context;
use crate::read::guess::fractions::LARGEST_FRACTION;
use crate::{Error, Result};

const BODY_POINTS: usize = 33;
const BODY_NUMBERS: usize = 4 * BODY_POINTS;
/// Both hands, with no face, with a face, and with a face and its irises.
const OTHER_POINTS: [usize; 3] = [42, 42 + 468, 42 + 478];

pub fn is_width(width: usize) -> bool {
    OTHER_POINTS.iter().any(|it| BODY_NUMBERS + 3 * it == width)
}

/// The shapes in rows of `width` numbers, if they are such arrays.
pub fn read(values: &[f64], width: usize, context: &mut Context) -> Result<Option<Dataset>> {
    // Training took rows of this width for plain points.
    if !is_width(width) || context.stored.numbers == Some(width) {
        return Ok(None);
    }
    let others = (width - BODY_NUMBERS) / 3;
    let rows = || {
        values
            .chunks_exact(width)
            .map(|row| row.split_at(BODY_NUMBERS))
    };
    let body = || rows().flat_map(|(body, _)| body.as_chunks::<4>().0);
    let has_visibilities = !body().any(|point| point[3] < 0.0 || point[3] > 1.0);
    // As many plain fractions would all be positive, and a seen body has depths of both signs.
    let has_depths =
        body().any(|point| point[2] < 0.0) || !body().flatten().any(|it| it.abs() > 0.0);
    if !has_visibilities || !has_depths {
        let has_face = others > OTHER_POINTS[0];
        if has_face && !values.iter().any(|it| it.abs() > LARGEST_FRACTION) {
            let error = Error::new(format!(
                "found {width} numbers a shape as MediaPipe Holistic gives, but not its body first"
            ));
            return Err(error.with_help(
                "save the body, the face and the hands in that order, or pass --order xyxy if \
                 these are plain points",
            ));
        }
        return Ok(None);
    }
    let (mut coordinates, mut confidences) = (Vec::new(), Vec::new());
    for (body, rest) in rows() {
        for point in body.chunks(4).chain(rest.chunks(3)) {
            coordinates.extend(&point[..3]);
            confidences.push(point.get(3).map_or(f32::NAN, |&it| it as f32));
        }
    }
    let mut dataset = Dataset {
        confidences: Some(confidences),
        ..Shapes::new(BODY_POINTS + others, 3, coordinates)?.into()
    };
    dataset.note(format!(
        "read the numbers as MediaPipe Holistic's: {BODY_POINTS} points with a visibility, then {others} without (--order)"
    ));
    confidence::forget_unused(&mut dataset, context);
    Ok(Some(dataset))
}
