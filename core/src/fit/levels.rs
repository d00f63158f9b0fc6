//! Robust measures of the landmarks' distances, from the logarithms of their squares.
//!
//! A *level* is such a logarithm to base two in eighths, so it is under 256.

use super::tuning::CLIP;
use crate::num::fixed::normalised;
use crate::num::magnitude::Magnitude;
use crate::num::vector::rolled;
use crate::solve::landmark::{Landmark, ONE};

/// The levels below the reach at which a weight starts to fall.
const FLAT: i32 = 56;

/// Geman and McClure's weight `1 / (1 + x²)²` in Q14, for each second level of `x` from `-FLAT`.
static FALL: [i16; 48] = {
    const FOURTH_ROOT_OF_TWO: f64 = 1.189_207_115;
    let (mut table, mut index, mut square) = ([0; 48], 1, 1.0 / 128.0);
    table[0] = ONE as i16;
    while index < table.len() - 1 {
        square *= FOURTH_ROOT_OF_TWO;
        table[index] = (ONE as f64 / ((1.0 + square) * (1.0 + square))) as i16;
        index += 1;
    }
    table
};

/// The level of a distance.
#[inline(always)]
pub(super) const fn level_of(distance: Magnitude) -> i32 {
    distance.0 >> 12
}

/// Sets each measured landmark's level, and if `believes`, its weight to its confidence. Returns the
/// sums of the levels times their weights, and of the weights.
#[inline(never)]
pub(super) fn set_levels<const D: usize>(
    landmarks: &mut [Landmark<D>],
    believes: bool,
) -> (u32, u32) {
    let (mut sum, mut mass) = (0, 0);
    for landmark in rolled(landmarks) {
        let (top, zeros) = normalised(landmark.square);
        let (level, weight) = (
            8 * (31 - zeros) + (top >> 28 & 7),
            if believes {
                landmark.confidence
            } else {
                landmark.weight
            },
        );
        (landmark.level, landmark.weight) = (level as u8, weight);
        // Under 2¹⁶ terms of under 2¹⁶ each.
        (sum, mass) = (sum + ((level * weight as u32) >> 6), mass + weight as u32);
    }
    (sum, mass)
}

/// A weighted mean of the measured distances that wrong points hardly move, in the pose's units.
#[inline(never)]
pub(super) fn typical_distance<const D: usize>(
    landmarks: &mut [Landmark<D>],
    believes: bool,
) -> Magnitude {
    let (sum, mass) = set_levels(landmarks, believes);
    // A level was rounded down, by one on average.
    let per_mass = Magnitude::power_of_two(18) / Magnitude::of(mass);
    let mean = |sum| Magnitude((Magnitude::of(sum) * per_mass).rounded().min(1 << 20) + (1 << 12));
    let clip = level_of(mean(sum) * CLIP) as u32;
    let clipped =
        |landmark: &Landmark<D>| (clip.min(landmark.level.into()) * landmark.weight as u32) >> 6;
    mean(rolled(&*landmarks).map(clipped).sum())
}

/// Lowers each weight by its level. One at `reach` keeps a quarter.
#[inline(always)]
pub(super) fn weigh_down<const D: usize>(landmarks: &mut [Landmark<D>], reach: Magnitude) {
    let least = level_of(reach) - FLAT - 2;
    for landmark in rolled(
        landmarks
            .iter_mut()
            .filter(|landmark| landmark.is_pinned == 0),
    ) {
        let index = ((i32::from(landmark.level) - least).max(0) as usize / 2).min(FALL.len() - 1);
        landmark.weight = ((i32::from(landmark.weight) * i32::from(FALL[index])) >> 14) as i16;
    }
}
