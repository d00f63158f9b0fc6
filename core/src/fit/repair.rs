//! Gives each point back what the model cannot make, as far as noise does not explain it.
//!
//! The repaired landmarks are left in the estimate's targets.

use super::scene::Scene;
use super::tuning::{ALIKE, LEAST_OWN};
use super::verdict::Verdict;
use crate::kernel::point::{difference, dot, scaled, sum};
use crate::num::fixed::bit_length;
use crate::num::magnitude::Magnitude;
use crate::num::vector::rolled;
use crate::solve::coordinate::Coordinate;

/// A share of one, where shares have eight bits of fraction.
pub(crate) const WHOLE: i32 = 256;

/// `1 / (1 + x⁴)` in 255ths, for `x²` in eighths.
static NEARNESS: [u8; 33] = {
    let (mut table, mut index) = ([0; 33], 0);
    while index < table.len() - 1 {
        table[index] = (255 * 64 / (64 + index * index)) as u8;
        index += 1;
    }
    table
};

/// A distance, made ready to measure squares by.
#[derive(Clone, Copy)]
struct Reach {
    right: u32,
    inverse: u32,
}

impl Reach {
    /// From a distance in the pose's units.
    #[inline(always)]
    fn new(distance: Magnitude) -> Self {
        let square = distance
            .squared()
            .max(Magnitude::power_of_two(6))
            .min(Magnitude::power_of_two(30));
        let right = (square.exponent() - 8).max(0);
        Self {
            right: right as u32,
            inverse: (Magnitude::power_of_two(18 + right) / square).rounded() as u32,
        }
    }

    /// A square over that of the reach, in 256ths. It is at most 2²⁰.
    #[inline(always)]
    fn measure(self, square: u32) -> u32 {
        (square.wrapping_shr(self.right).min(1 << 18) * self.inverse) >> 10
    }
}

/// From [`WHOLE`] for a [measure](Reach::measure) of nothing, through a half at the reach, to nothing
/// at twice that.
#[inline(always)]
fn nearness(measure: u32) -> i32 {
    i32::from(NEARNESS[((measure + 16) as usize >> 5).min(NEARNESS.len() - 1)]) + 1
}

/// The share of its residual that a point's weight can vouch for: all of it from `unsure` up.
#[inline(always)]
pub(crate) fn trust(weight: i16, unsure: i16) -> i32 {
    if weight >= unsure.max(1) {
        WHOLE
    } else {
        doubted(weight, unsure)
    }
}

#[inline(never)]
fn doubted(weight: i16, unsure: i16) -> i32 {
    ((i32::from(weight) << 8).wrapping_shr(bit_length(unsure as u32 | 1) as u32 - 1)).min(WHOLE)
}

impl<const D: usize> Scene<'_, D> {
    /// The share of a small residual that is the subject's own shape. It is all while the misfit is no
    /// more than clean shapes leave, and soon none, unless neighbours stray alike as noise does not.
    #[inline(never)]
    pub(crate) fn own_share(&self) -> i32 {
        let (ratio, landmarks) = (
            self.fitting.own_residual.squared() / self.misfit,
            &*self.estimate.landmarks,
        );
        if ratio >= Magnitude::ONE {
            return WHOLE;
        }
        let (mut alike, mut squares) = (0i64, 0);
        for (landmark, limits) in rolled(landmarks.iter().zip(self.fitting.limits)) {
            let neighbour = landmarks.get(usize::from(limits.tethers[0].0));
            if let Some(other) = neighbour.filter(|other| other.weight != 0 && landmark.weight != 0)
            {
                alike += i64::from(dot(
                    difference(landmark.point, landmark.placed),
                    difference(other.point, other.placed),
                ));
                squares += u64::from(landmark.square);
            }
        }
        let correlation = Magnitude::of_sum(alike.max(0) as u64) / Magnitude::of_sum(squares + 1);
        ((ratio * ratio.root()).shifted(8).rounded()
            + (correlation * ALIKE)
                .min(Magnitude::ONE)
                .shifted(8)
                .rounded())
        .min(WHOLE)
    }

    /// Repairs the points of a judged estimate by this frame alone.
    #[inline(never)]
    pub(crate) fn repair(&mut self) {
        let own = self.own_share();
        let reach = Reach::new(LEAST_OWN.max(self.wrong_distance.shifted(-8)) * self.posed_size());
        let (is_outside, unsure) = (self.verdict == Verdict::Outside, self.estimate.unsure());
        for (landmark, limits) in
            rolled(self.estimate.landmarks.iter_mut().zip(self.fitting.limits))
        {
            let mut kept = 0;
            if landmark.is_pinned != 0 || is_outside && landmark.confidence != 0 {
                kept = WHOLE;
            } else if landmark.weight != 0 {
                let measure = (reach.measure(landmark.square) * u32::from(limits.firmness)) >> 8;
                kept = (nearness(measure) * own * trust(landmark.weight, unsure)) >> 16;
            }
            let residual = difference(landmark.point, landmark.placed);
            landmark.target = sum(landmark.placed, scaled(residual, kept as i16, 8));
        }
    }

    /// Writes the repaired landmarks. A fit that `T` cannot hold is no longer plausible.
    #[inline(always)]
    pub fn write_repair<T: Coordinate>(&mut self, points: &[[T; D]], shape: &mut [[T; D]]) {
        if !self.estimate.write_targets(points, shape) && self.verdict != Verdict::Outside {
            self.verdict = Verdict::Doubtful;
        }
    }
}
