//! Tells fractions of a frame from lengths that are merely small.

use std::ops::Range;

use crate::data::Shapes;
use crate::numbers::{evenly_spaced, mean};

/// The most rows that are looked at.
const SAMPLE: usize = 100;
/// Networks place the parts that are out of view up to a few frames away.
pub const LARGEST_FRACTION: f64 = 4.0;

/// The share of the seen points in some of `rows` that meet a condition; NaN if none is seen.
fn share(shapes: &Shapes, rows: &[usize], condition: impl Fn(&[f64]) -> bool) -> f64 {
    let sample = evenly_spaced(rows.len(), SAMPLE).into_iter();
    let points = sample.flat_map(|at| shapes.shape(rows[at]).chunks_exact(shapes.dims()));
    mean(
        points
            .filter(|it| !it[0].is_nan())
            .map(|it| f64::from(condition(it))),
    )
}

/// Whether `rows` are small enough for fractions; `None` if they have no point to tell by.
pub fn are_small(shapes: &Shapes, rows: Range<usize>) -> Option<bool> {
    let is_small = |point: &[f64]| point[0].abs().max(point[1].abs()) <= LARGEST_FRACTION;
    let share = share(shapes, &Vec::from_iter(rows), is_small);
    (!share.is_nan()).then_some(share > 0.95)
}

/// Fractions stay in view, while lengths are measured from a landmark, a centre or a corner.
pub fn are_in_view(shapes: &Shapes, rows: &[usize]) -> bool {
    let share = |condition: fn(&[f64]) -> bool| share(shapes, rows, condition);
    share(|it| (0.0..=1.0).contains(&it[0])) >= 0.9
        && share(|it| (0.0..=1.0).contains(&it[1])) >= 0.75
        && share(|it| it[1] < 0.0) <= 0.05
        && share(|it| it[0].hypot(it[1]) < 0.02 || it[0] == 0.0) < 0.5 / shapes.landmarks() as f64
}

/// A network's depth, unlike a height in a room, takes both signs.
pub fn look_like_fractions(shapes: &Shapes, rows: &[usize]) -> bool {
    are_in_view(shapes, rows)
        && (shapes.dims() == 2 || share(shapes, rows, |it| it[2] <= 0.0) > 0.0)
}
