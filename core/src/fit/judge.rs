//! Which points are wrong, and whether a fit can be believed.

use super::scene::Scene;
use super::tuning::{CLEARLY_SEEN, FAR_OUT, MOST_REJECTED, MOST_SIZES_AWAY, PIN_TOLERANCE};
use super::verdict::Verdict;
use crate::error::Error;
use crate::kernel::point::dot;
use crate::num::magnitude::Magnitude;
use crate::num::vector::rolled;
use crate::pose::fixed::FURTHEST;
use crate::solve::landmark::weighted;

/// What one clearly seen point counts for.
const WHOLE: u32 = CLEARLY_SEEN as u32;
/// A plausible shape lies within 2¹³ lengths of the view's origin. One with a point whose square is
/// this large may have been cut off at the end of the range, or have met a point that was.
const EDGE: u32 = 15 << 24;
/// A shape of fewer units than this is lost in their rounding.
const SMALLEST: Magnitude = Magnitude::power_of_two(6);

impl<const D: usize> Scene<'_, D> {
    /// Marks the points that are wrong and takes their weights away, gives the others their
    /// confidences, and gives a measured estimate its verdict.
    #[inline(never)]
    pub(crate) fn judge(&mut self) -> Result<(), Error> {
        let (size, view) = (self.posed_size(), self.estimate.view);
        let reach = self
            .estimate
            .pose
            .translation
            .iter()
            .fold(0, |most, value| value.unsigned_abs().max(most));
        if reach > (FURTHEST - (1 << 16)).min((size * MOST_SIZES_AWAY).rounded()) as u32 {
            return Err(Error::Degenerate);
        }
        let (misfit, kept, lost, furthest) = self.tally();
        self.misfit = match kept {
            0 => self.wrong_distance.min(Magnitude::ONE).squared(),
            _ => {
                Magnitude::of_sum(misfit)
                    / (Magnitude::of(kept) * (size * self.estimate.shrinkage(self.size)).squared())
            }
        };
        let weight =
            view.squared_weights(self.estimate.coefficients) / Magnitude::of(view.modes() as u32);
        let mut excess =
            (self.misfit.root() / self.residual_limit).max(weight.root() / self.weight_limit);
        if lost > 0 {
            excess = excess.max(Magnitude::of(lost) / (Magnitude::of(kept + lost) * MOST_REJECTED));
        }
        self.verdict = Verdict::Plausible;
        if excess > FAR_OUT {
            self.give_up();
        } else if excess > Magnitude::ONE
            || furthest >= EDGE
            || size < SMALLEST
            || self.estimate.has_pins && self.misses_a_pin()
        {
            self.verdict = Verdict::Doubtful;
        } else if kept < WHOLE * self.enough_points() as u32 && !self.estimate.has_pins {
            self.verdict = Verdict::TooFewPoints;
        }
        Ok(())
    }

    /// Calls the points outside the model, and so none of them wrong.
    #[inline(never)]
    pub(super) fn give_up(&mut self) {
        (self.verdict, self.rejections) = (Verdict::Outside, 0);
        for landmark in rolled(&mut *self.estimate.landmarks) {
            (landmark.is_rejected, landmark.weight) = (0, landmark.confidence);
        }
    }

    /// The weighted squares of the kept points; what they and the rejected ones count for, which for
    /// under 2¹⁶ points is under 2²⁸; and the largest square of a point of the shape.
    #[inline(never)]
    fn tally(&mut self) -> (u64, u32, u32, u32) {
        let (wrong, mut misfit, mut kept, mut lost, mut furthest) =
            (self.square_of(self.wrong_distance), 0, 0, 0, 0);
        let (unsure, rejects) = (self.estimate.unsure(), self.rejects());
        self.rejections = 0;
        for (landmark, limits) in self.estimate.landmarks.iter_mut().zip(self.fitting.limits) {
            let presence = landmark.confidence.min(CLEARLY_SEEN);
            furthest = (dot(landmark.shape, landmark.shape) as u32)
                .max(dot(landmark.placed, landmark.placed) as u32)
                .max(furthest);
            // A point that the detector doubts has half as much room. The first test is for speed.
            let limit = || (wrong >> 8) * u32::from(limits.wrong);
            let is_near = landmark.square <= wrong >> 3
                || landmark.square / 2 <= limit()
                || landmark.square / 4 <= limit() && landmark.confidence >= unsure;
            if is_near || presence == 0 || landmark.is_pinned != 0 || !rejects {
                (landmark.is_rejected, landmark.weight) = (0, landmark.confidence);
                (misfit, kept) = (
                    misfit + weighted(landmark.square, presence),
                    kept + presence as u32,
                );
            } else {
                (landmark.is_rejected, landmark.weight, lost) = (1, 0, lost + presence as u32);
                self.rejections += 1;
            }
        }
        (misfit, kept, lost, furthest)
    }

    #[inline(always)]
    fn misses_a_pin(&self) -> bool {
        let missed = self.square_of(PIN_TOLERANCE);
        rolled(self.estimate.landmarks.iter())
            .any(|landmark| landmark.is_pinned != 0 && landmark.square > missed)
    }

    /// A coordinate for each unknown, or half the landmarks; and more than a pose alone can fit.
    #[inline(always)]
    fn enough_points(&self) -> usize {
        let view = self.estimate.view;
        let unknowns = view.modes() + self.estimate.freedom.count(D);
        let enough = unknowns.div_ceil(D).min(view.landmarks.div_ceil(2));
        enough.max(view.landmarks.min(D + 1))
    }
}
