//! Which hand the points are: the model's own, or its mirror image.

use super::scene::Scene;
use super::tuning::CLEARER_HAND;
use super::verdict::Verdict;
use crate::error::Error;
use crate::kernel::scratch::take;
use crate::num::magnitude::Magnitude;
use crate::num::vector::{copy, rolled, signed_area};
use crate::solve::coordinate::{Coordinate, Sighting};
use crate::solve::landmark::{Landmark, weighted};

impl<const D: usize> Scene<'_, D> {
    /// How many of the seen triangles have the pose's hand, less those that have the other.
    #[inline(never)]
    pub(super) fn lean(&self) -> i32 {
        let vote = |corners: &[u16; 4]| {
            // In ten bits, so that the six products of a determinant fit.
            let mut points = [[0; 3]; 4];
            for (out, &corner) in rolled(points.iter_mut().zip(corners).take(D + 1)) {
                let landmark = self
                    .estimate
                    .landmarks
                    .get(usize::from(corner))
                    .filter(|it| it.confidence != 0)?;
                for (out, &value) in out.iter_mut().zip(&landmark.target) {
                    *out = i32::from(value) >> 6;
                }
            }
            Some(signed_area::<_, D>(|corner, axis| points[corner][axis]))
        };
        let lean = rolled(self.fitting.triangles)
            .filter_map(vote)
            .fold(0, |sum, area: i32| sum + area.signum());
        if self.estimate.pose.is_mirrored {
            -lean
        } else {
            lean
        }
    }

    /// Whether the other hand may explain the points better than this fit does.
    #[inline(always)]
    pub(super) fn doubts_hand(&self) -> bool {
        match self.estimate.view.both_hands {
            true => {
                // A poor fit needs every vote, and a good one three in four.
                let count = self.fitting.triangles.len() as i32;
                let is_good = self.verdict == Verdict::Plausible
                    && self.misfit <= self.fitting.own_residual.squared();
                self.lean()
                    <= if is_good {
                        count / 2
                    } else {
                        (count - 1).max(0)
                    }
            }
            // A mirror image can pass for the shape with a few wrong points.
            false => self.rejections > 0 && self.lean() < 0,
        }
    }

    /// Fits the other hand too. If both are right the better is kept; if not, points that are plainly
    /// a mirror image are outside the model.
    #[cold]
    #[inline(never)]
    pub(super) fn try_other_hand<T: Coordinate>(
        &mut self,
        sighting: &Sighting<'_, T, D>,
    ) -> Result<(), Error> {
        let (pose, verdict, cost) = (self.estimate.pose, self.verdict, self.capped_cost());
        let coefficients = take(&mut self.estimate.work, self.estimate.coefficients.len());
        copy(self.estimate.coefficients, coefficients);
        self.estimate.pose.reflect();
        // The wrong hand of a round shape shrinks to nothing, which is no fault of the points.
        let gain = match self.start(sighting, false).and_then(|()| self.refine()) {
            Ok(()) => cost / self.capped_cost(),
            Err(_) => Magnitude::power_of_two(-8),
        };
        let both_hands = self.estimate.view.both_hands;
        if !both_hands || gain <= Magnitude::ONE {
            copy(coefficients, self.estimate.coefficients);
            self.estimate.pose = pose;
            self.estimate.read(sighting)?;
            self.exchange();
            self.judge_again()?;
            // Judging alone knows nothing of tethers.
            self.verdict = verdict;
            if verdict == Verdict::Outside || gain > CLEARER_HAND {
                self.give_up();
            }
        }
        // Hidden points are on the wrong side if the hand is, so the seen ones must show it.
        let is_clear = gain.max(Magnitude::ONE / gain) > CLEARER_HAND;
        if both_hands && self.verdict == Verdict::Plausible && self.hidden() > 0 && !is_clear {
            self.verdict = Verdict::TooFewPoints;
        }
        Ok(())
    }

    /// The summed squared distances as shares of size, each no more than that of a wrong point.
    #[inline(never)]
    pub(super) fn capped_cost(&self) -> Magnitude {
        self.capped_cost_of(self.estimate.landmarks.iter())
    }

    #[inline(always)]
    pub(super) fn capped_cost_of<'l>(
        &self,
        landmarks: impl Iterator<Item = &'l Landmark<D>>,
    ) -> Magnitude {
        let wrong = self.square_of(self.wrong_distance);
        let terms = rolled(landmarks)
            .map(|landmark| weighted(landmark.square.min(wrong), landmark.confidence));
        Magnitude::of_sum(terms.fold(1, |sum, term| sum + term)) / self.posed_size().squared()
    }
}
