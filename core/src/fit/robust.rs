//! Reweighted Gauss-Newton steps, which listen less and less to points that do not fit.

use super::levels::{typical_distance, weigh_down};
use super::scene::Scene;
use super::tuning::{
    DOUBT, LAST_STEPS, LEAST_REACH, MOST_HIDDEN, MOST_MISSED, NOISE, NOISE_OF_HIDING, PLENTY,
    REACH, SETTLED, UNSETTLED, USUAL,
};
use super::verdict::Verdict;
use crate::error::Error;
use crate::kernel::rows::padded;
use crate::kernel::scratch::words;
use crate::model::view::View;
use crate::num::magnitude::Magnitude;
use crate::num::vector::{copy, rolled};
use crate::solve::coordinate::{Coordinate, Sighting};
use crate::solve::step::{self, Effort};

/// How many words of scratch it takes to fit, track or pack.
pub const fn scratch_len<const D: usize>(view: &View<'_, D>) -> usize {
    step::scratch_len(view) + 2 * words::<i16>(padded(view.modes()))
}

impl<const D: usize> Scene<'_, D> {
    /// Finds the pose and the weights that explain the points, with no guess to start from, and
    /// repairs them.
    ///
    /// # Errors
    /// [`Error::Degenerate`] if the seen points are too few or too close together to fix a pose, or
    /// if one is infinite or beyond ±10¹⁵.
    #[inline(always)]
    pub fn fit<T: Coordinate>(&mut self, sighting: &Sighting<'_, T, D>) -> Result<(), Error> {
        self.find(sighting)?;
        self.repair();
        Ok(())
    }

    /// The same, up to the verdict and the uncertainties.
    #[inline(never)]
    pub(crate) fn find<T: Coordinate>(
        &mut self,
        sighting: &Sighting<'_, T, D>,
    ) -> Result<(), Error> {
        self.swapped = 0;
        self.find_with_swaps(sighting)?;
        if let Some(pairs) = self.fitting.pairs {
            pairs.try_swaps(self, &mut |scene| scene.find_with_swaps(sighting))?;
        }
        self.assess();
        Ok(())
    }

    /// A judged estimate of the points, with the pairs exchanged that are taken to be swapped.
    #[inline(never)]
    fn find_with_swaps<T: Coordinate>(
        &mut self,
        sighting: &Sighting<'_, T, D>,
    ) -> Result<(), Error> {
        if self.estimate.pose.is_mirrored {
            self.estimate.pose.reflect();
        }
        self.start(sighting, self.estimate.view.both_hands)?;
        self.refine()?;
        if self.doubts_hand() {
            self.try_other_hand(sighting)?;
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn refine(&mut self) -> Result<(), Error> {
        let view = self.estimate.view;
        let is_linear = view.is_linear();
        let effort = Effort::exact_if(!is_linear || MOST_HIDDEN * self.hidden() >= view.landmarks);
        for round in 1..self.steps {
            if round > 2 - u8::from(is_linear) && !self.is_in_doubt() {
                break;
            }
            let typical = typical_distance(self.estimate.landmarks, true);
            let least = (self.wrong_distance * LEAST_REACH).max(self.typical_residual.shifted(1))
                * self.posed_size();
            weigh_down(
                self.estimate.landmarks,
                (typical * REACH[usize::from(is_linear)]).max(least),
            );
            self.descend(typical * NOISE[0], effort);
        }

        // The last step weighs the kept points alike, so that rejection costs clean shapes nothing.
        let noise = typical_distance(self.estimate.landmarks, true) * NOISE[1];
        self.judge()?;
        let (was_outside, usual) = (
            self.verdict == Verdict::Outside,
            self.misfit.max(self.typical_residual.squared()),
        );
        let rejects_at_most = |scene: &Self, most: usize| {
            scene.verdict == Verdict::Plausible
                && scene.rejections <= most
                && scene.misfit < usual.shifted(2)
        };
        let is_sparse = self.rejections > 0 && D * view.landmarks < PLENTY * view.modes();
        self.settle(noise, effort.max(Effort::exact_if(is_sparse)))?;
        if was_outside && !rejects_at_most(self, 0) {
            self.give_up();
        }
        if self.rejections == 0 {
            return Ok(());
        }

        // A limb that started far from its place is rejected like a wrong point, but the model can
        // reach it. So one more step tries believing the points whose tethers hold, or else all, if
        // only a point or two are rejected.
        let (rejections, found) = (self.rejections, self.believe_tethered());
        let tethered = found.count;
        let mut wrong = rejections - tethered;
        // Among many wrong points, a few keep their tethers by chance.
        if 2 * tethered < rejections {
            if rejections > MOST_MISSED {
                self.doubt_tethered();
                return Ok(());
            }
            self.give_up();
            wrong = 0;
        }
        let pose = self.estimate.pose;
        copy(self.estimate.coefficients, self.saved[1]);
        self.descend(noise, effort);
        if self.judge().is_ok()
            && self.rejections <= wrong
            && self.settle(noise, effort).is_ok()
            && rejects_at_most(self, wrong)
        {
            return Ok(());
        }
        copy(self.saved[1], self.estimate.coefficients);
        self.estimate.pose = pose;
        self.judge_again()?;
        if 3 * tethered > 2 * rejections || found.has_part && !found.has_loner {
            self.give_up();
        } else if found.has_part && self.verdict != Verdict::Outside {
            self.verdict = Verdict::Doubtful;
        }
        Ok(())
    }

    /// Judges an estimate whose coefficients and pose have been put back.
    #[inline(never)]
    pub(super) fn judge_again(&mut self) -> Result<(), Error> {
        self.estimate.generate();
        self.estimate.measure();
        self.judge()
    }

    /// Steps from a judged estimate until that gains little, and judges it again.
    #[inline(never)]
    fn settle(&mut self, mut noise: Magnitude, mut effort: Effort) -> Result<(), Error> {
        let gain = UNSETTLED[usize::from(self.estimate.view.is_linear())];
        for _ in 0..LAST_STEPS {
            let (before, rejections) = (self.misfit, self.rejections);
            self.descend(noise, effort);
            self.judge()?;
            // A point that has come within reach has had no say yet, and so raises the misfit.
            let has_gained = before >= self.misfit * gain
                || self.rejections < rejections && self.misfit > before;
            if !has_gained || self.misfit < (self.typical_residual * SETTLED).squared() {
                break;
            }
            (noise, effort) = (
                noise * (self.misfit / before).min(Magnitude::ONE).root(),
                Effort::Exact,
            );
        }
        Ok(())
    }

    /// One step with the present weights. `noise` is in the pose's units.
    #[inline(never)]
    fn descend(&mut self, noise: Magnitude, effort: Effort) {
        let landmarks = self.estimate.view.landmarks;
        // The more is hidden, the more firmly the weights are held to their distribution.
        let firmness = Magnitude::of((landmarks + NOISE_OF_HIDING * self.hidden()) as u32)
            / Magnitude::of(2 * landmarks as u32);
        let noise =
            (noise / self.estimate.pose.scale).max(firmness * self.typical_residual * self.size);
        self.estimate.descend(noise, effort, self.saved[0]);
    }

    /// Whether any point is neither plainly right nor plainly wrong.
    #[inline(always)]
    fn is_in_doubt(&self) -> bool {
        let wrong = if self.rejects() {
            self.wrong_distance
        } else {
            Magnitude::ZERO
        };
        let near = self.square_of((wrong * DOUBT[0]).max(self.typical_residual * USUAL));
        let doubtful = near..self.square_of(self.wrong_distance * DOUBT[1]);
        (rolled(self.estimate.landmarks.iter()))
            .any(|landmark| landmark.confidence != 0 && doubtful.contains(&landmark.square))
    }
}
