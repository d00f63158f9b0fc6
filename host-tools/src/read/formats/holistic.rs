//! Reads the flat arrays that MediaPipe Holistic's results are saved as: the body's points with their
//! visibilities, then the face and both hands without.

use crate::Result;
use crate::data::{Dataset, Shapes};
use crate::read::confidence;
use crate::read::context::Context;

const BODY_POINTS: usize = 33;
const BODY_NUMBERS: usize = 4 * BODY_POINTS;
/// Both hands, with no face, with a face, and with a face and its irises.
const OTHER_POINTS: [usize; 3] = [42, 42 + 468, 42 + 478];

pub fn is_width(width: usize) -> bool {
    OTHER_POINTS.iter().any(|it| BODY_NUMBERS + 3 * it == width)
}

/// The shapes in rows of `width` numbers, if they are such arrays.
pub fn read(values: &[f64], width: usize, context: &mut Context) -> Result<Option<Dataset>> {
    if !is_width(width) {
        return Ok(None);
    }
    let others = (width - BODY_NUMBERS) / 3;
    let rows = || {
        values
            .chunks_exact(width)
            .map(|row| row.split_at(BODY_NUMBERS))
    };
    let body = || rows().flat_map(|(body, _)| body.chunks_exact(4));
    let has_visibilities = !body().any(|point| point[3] < 0.0 || point[3] > 1.0);
    // As many plain fractions would all be positive, and a seen body has depths of both signs.
    let has_depths =
        body().any(|point| point[2] < 0.0) || !body().flatten().any(|it| it.abs() > 0.0);
    if !has_visibilities || !has_depths {
        return Ok(None);
    }
    let (mut coordinates, mut confidences) = (Vec::new(), Vec::new());
    for (body, rest) in rows() {
        for point in body.chunks_exact(4).chain(rest.chunks_exact(3)) {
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
