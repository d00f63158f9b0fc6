//! Edges that are plain steps in brightness.

use super::finding::Polarity;
use super::frame::Region;
use super::hit::{Hit, OFFSETS};
use crate::num::real::Real;

/// The distance between samples at each level, in pixels, for a shape of the given radius.
pub(super) fn strides(radius: f32) -> [f32; 3] {
    let (coarse, fine) = ((radius / 7.0).max(1.5), (radius / 40.0).max(1.0));
    [coarse, (coarse * fine).square_root(), fine]
}

/// The strongest step of the right sign along a line, and how much of all the change with that
/// sign on the line lies within two strides of it.
pub(super) fn hit(
    region: &Region<'_>,
    point: [f32; 2],
    step: [f32; 2],
    polarity: Polarity,
) -> Option<(Hit, f32)> {
    let mut falls = [0.0; OFFSETS + 2];
    region.rises(point, step, &mut falls)?;
    let sign = if polarity == Polarity::Bright {
        -1.0
    } else {
        1.0
    };
    // Steps of the other sign are dropped, or the far side of a thin part would push this one out.
    for fall in &mut falls {
        *fall = if sign * *fall > 0.0 {
            sign * *fall
        } else {
            0.0
        };
    }
    let (mut scores, mut highest) = ([0.0; OFFSETS], 0.0f32);
    for (offset, score) in scores.iter_mut().enumerate() {
        let &[before, middle, after] = falls.get(offset..)?.first_chunk()?;
        *score = middle + 0.5 * (before + after);
        if *score > highest {
            highest = *score;
        }
    }
    let hit = Hit::at_peak(scores, highest)?;
    Some((hit, highest / falls.iter().sum::<f32>()))
}
