//! Projects a shape that may have spun past the cut of an angle.

use std::f64::consts::TAU;

use crate::Result;
use crate::geometry::squared_distance;
use crate::model::{Align, Model, Projector, Runtime};

/// More links than this with no axis are separate parts, which share no mode.
const MOST_TRIED: usize = 4;

/// The weights of a complete shape. Without alignment, a planar link that has no axis spins with the
/// whole shape, and a mode may take it further than half a turn. So a turn more or less is tried too.
pub(super) fn project<const D: usize>(
    model: &Model,
    (projector, runtime): (&Projector<'_>, &Runtime<f64, D>),
    shape: &[f64],
) -> Result<Vec<f64>> {
    let mut best = projector.project(shape)?;
    if D > 2 || model.alignment.method != Align::None {
        return Ok(best);
    }
    let misfit =
        |weights: &[f64]| squared_distance(runtime.generate(weights).as_flattened(), shape);
    let joints = model.structure.joints.iter().enumerate();
    let free = joints.filter(|(_, joint)| joint.as_ref().is_some_and(|joint| joint.axis.is_none()));
    for (point, _) in free.take(MOST_TRIED) {
        for turn in [-TAU, TAU] {
            let rows = best.iter().zip(&model.analysis);
            let turned: Vec<f64> = rows
                .map(|(weight, row)| weight + turn * row[2 * point + 1])
                .collect();
            if 4.0 * misfit(&turned) < misfit(&best) {
                best = turned;
            }
        }
    }
    Ok(best)
}
