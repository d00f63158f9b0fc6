//! Edges that look as they did in training.

use super::frame::{Frame, Region};
use super::hit::{Hit, OFFSETS};
use super::tuning::{NOISE_FLOOR, ORDINARY_LENGTH};
use crate::num::vector::{dot, each, scaled};

/// How many rises in grey level make a window.
pub const WINDOW: usize = 7;

/// What profiles are the mean of: the rise in grey level over each of seven steps along a line
/// whose middle is `point`, scaled to a length of just under one. There is none outside the frame.
pub fn window_at(frame: &Frame<'_>, point: [f32; 2], step: [f32; 2]) -> Option<[f32; WINDOW]> {
    window(&frame.about([0; 2]), point, step)
}

pub(super) fn window(
    region: &Region<'_>,
    point: [f32; 2],
    step: [f32; 2],
) -> Option<[f32; WINDOW]> {
    let mut rises = [0.0; WINDOW];
    region.rises(point, step, &mut rises)?;
    Some(scaled(inverse_root(dot(rises, rises) + NOISE_FLOOR), rises))
}

/// Within 0.2%, at a third of the cost of a root and a division.
#[inline(always)]
fn inverse_root(square: f32) -> f32 {
    let guess = micromath::F32Ext::invsqrt(square);
    guess * (1.5 - 0.5 * square * guess * guess)
}

/// The place along a line that correlates best with `mean`. A probe whose windows agreed in
/// training has a longer mean, and its hit weighs more.
pub(super) fn hit(
    region: &Region<'_>,
    point: [f32; 2],
    step: [f32; 2],
    mean: &[i8; WINDOW],
) -> Option<Hit> {
    let mut rises = [0.0; WINDOW + OFFSETS - 1];
    region.rises(point, step, &mut rises)?;
    let mean = each(*mean, f32::from);
    let square = dot(mean, mean) + 1.0;
    let length = square * inverse_root(square);
    let first: [f32; WINDOW - 1] = *rises.first_chunk()?;
    let mut energy = dot(first, first) + NOISE_FLOOR;
    let mut scores = [0.0; OFFSETS];
    for (offset, score) in scores.iter_mut().enumerate() {
        let window @ [oldest, .., newest] = *rises.get(offset..)?.first_chunk::<WINDOW>()?;
        energy += newest * newest;
        *score = dot(window, mean) * inverse_root(energy);
        energy -= oldest * oldest;
    }
    let mut hit = Hit::at_peak(scores, length)?;
    hit.strength *= 1.0 / ORDINARY_LENGTH;
    Some(hit)
}
