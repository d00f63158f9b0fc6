//! Fits a model whose shapes are right both as they are and mirrored.

use super::scene::Scene;
use super::tuning::{CLEARER_HAND, SETTLED};
use super::verdict::Verdict;
use crate::error::Error;
use crate::kernel::scratch::take;
use crate::num::magnitude::Magnitude;
use crate::num::vector::{copy, rolled};
use crate::solve::coordinate::{Coordinate, Sighting};
use crate::solve::landmark::weighted;

impl<const D: usize> Scene<'_, D> {
    /// Fits the hand that the pose has and, unless that leaves no doubt, the other. Keeps the better.
    #[cold]
    #[inline(never)]
    pub(super) fn fit_either_hand<T: Coordinate>(
        &mut self,
        sighting: &Sighting<'_, T, D>,
    ) -> Result<(), Error> {
        self.fit_this_hand(sighting)?;
        let (pose, verdict, cost) = (self.estimate.pose, self.verdict, self.capped_cost());
        if self.hidden() + self.rejections == 0
            && verdict == Verdict::Plausible
            && self.misfit < (self.typical_residual * SETTLED).squared()
        {
            return Ok(());
        }
        let coefficients = take(&mut self.estimate.work, self.estimate.coefficients.len());
        copy(self.estimate.coefficients, coefficients);
        self.estimate.pose.reflect();
        self.fit_this_hand(sighting)?;
        let ratio = self.capped_cost() / cost;
        if ratio >= Magnitude::ONE {
            copy(coefficients, self.estimate.coefficients);
            self.estimate.pose = pose;
            self.estimate.read(sighting)?;
            self.judge_again()?;
            if verdict == Verdict::Outside {
                self.give_up();
            }
        }
        // Hidden points are on the wrong side if the hand is, so the seen ones must show it.
        let is_clear = ratio.max(Magnitude::ONE / ratio) > CLEARER_HAND;
        if self.verdict == Verdict::Plausible && self.hidden() > 0 && !is_clear {
            self.verdict = Verdict::TooFewPoints;
        }
        Ok(())
    }

    /// The summed squared distances as shares of size, each no more than that of a wrong point.
    #[inline(never)]
    fn capped_cost(&self) -> Magnitude {
        let wrong = self.square_of(self.wrong_distance);
        let terms = rolled(self.estimate.landmarks.iter())
            .map(|landmark| weighted(landmark.square.min(wrong), landmark.confidence));
        Magnitude::of_sum(terms.fold(1, |sum, term| sum + term)) / self.posed_size().squared()
    }
}
