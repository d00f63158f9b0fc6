//! What the page's script reads: `Data` in `decode.js`.

use serde_json::{Value, json};

use super::misfits::Misfits;
use crate::Result;
use crate::model::{Align, Folded, Model};

/// JSON that is safe inside a `script` element, whatever the names hold.
pub(super) fn json(model: &Model, misfits: Option<&Misfits>) -> Result<String> {
    let folded = Folded::new(model)?;
    let (rests, bounds) = (model.structure.rests(), model.bounds()?);
    let step = |step: &pliant::export::Step| {
        Some(json!({
            "point": step.point,
            "centre": step.link.centre()?,
            "axis": step.link.axis(),
            "rest": rests[usize::from(step.point)],
        }))
    };
    // A hybrid's bones would clutter its outline, and the pivot tree shows them.
    let skeleton = match model.contours.is_empty() {
        true => model.drawn_skeleton(),
        false => model.skeleton.clone(),
    };
    let worst = misfits.iter().flat_map(|misfits| &misfits.worst);
    let data = json!({
        "dims": model.dims,
        "landmarks": model.landmarks,
        "degree": model.kind.degree(),
        "rows": folded.rows().collect::<Vec<_>>(),
        "steps": folded.steps.iter().filter_map(step).collect::<Vec<_>>(),
        "names": (0..model.points()).map(|point| model.point_name(point)).collect::<Vec<_>>(),
        "contours": model.contours,
        "skeleton": skeleton,
        "up": likely_up(model, &bounds),
        "poses": model.poses,
        "samples": model.training.sample_weights.iter().map(|weights| short(weights)).collect::<Vec<_>>(),
        "misfits": worst.map(|misfit| [&misfit.seen, &misfit.fitted]).collect::<Vec<_>>(),
    });
    Ok(data.to_string().replace('<', "\\u003c"))
}

/// Widened as they are, `f32` values would print with seventeen digits.
fn short(weights: &[f32]) -> Value {
    let rounded = |&weight: &f32| (f64::from(weight) * 100.0).round() / 100.0;
    weights.iter().map(rounded).collect()
}

/// A first guess, which the reader can change: pixels run downwards, and solids stand tall.
fn likely_up(model: &Model, [least, greatest]: &[Vec<f64>; 2]) -> &'static str {
    const FEWEST_PIXELS: f64 = 8.0;
    let extent = |axis: usize| greatest[axis] - least[axis];
    let is_off_image = model.alignment.method == Align::None && least[1] < -0.1 * extent(1);
    match model.dims {
        2 if model.size >= FEWEST_PIXELS && !is_off_image => "-y",
        3 if extent(2) > extent(1) => "+z",
        _ => "+y",
    }
}
