//! How far each landmark that has no kept point may be from the truth. Its [grade] is left in its level.
//!
//! To work that out costs as much as an exact step. So while most points are kept, what training found
//! for such a case is taken instead, unless that is near a guess.

use core::hint::black_box;

use super::limits::{Tether, grade};
use super::scene::Scene;
use super::tuning::{FURTHER_TETHER, GUESS, LEFT_OUT, MOST_MISSING};
use super::verdict::Verdict;
use crate::num::magnitude::Magnitude;
use crate::num::vector::rolled;
use crate::solve::landmark::UNKNOWN;

impl<const D: usize> Scene<'_, D> {
    /// Grades the landmarks of a judged estimate by this frame alone.
    #[inline(never)]
    pub(crate) fn assess(&mut self) {
        let mut has_unknown = false;
        for index in rolled(0..self.estimate.view.landmarks) {
            if self
                .estimate
                .landmarks
                .get(index)
                .is_some_and(|it| it.weight == 0)
            {
                has_unknown |= self.grade_by_neighbours(index) == UNKNOWN;
            }
        }
        if has_unknown {
            self.work_out_unknown();
        }
    }

    /// Gives a landmark its grade from its limits if they show that it is no guess, or else [`UNKNOWN`],
    /// and returns that.
    #[inline(never)]
    pub(crate) fn grade_by_neighbours(&mut self, index: usize) -> u8 {
        let (all, landmarks) = (self.fitting.limits, &mut *self.estimate.landmarks);
        let is_tied = |index: usize| {
            let is_kept = |Tether(other, ..)| {
                landmarks
                    .get(usize::from(other))
                    .is_some_and(|it| it.weight != 0)
            };
            all.get(index)
                .is_some_and(|limits| is_kept(limits.tethers[0]) || is_kept(limits.tethers[1]))
        };
        let Some(limits) = all.get(index) else {
            return UNKNOWN;
        };
        let [near, far]: [i32; 2] = [limits.unseen[0].into(), limits.unseen[1].into()];
        let mut level = near;
        if !is_tied(index) {
            // With their count hidden, the loop is compiled once.
            let is_near =
                rolled(black_box(&limits.tethers[..])).any(|tether| is_tied(tether.0.into()));
            level = if is_near {
                far.min(near + FURTHER_TETHER)
            } else {
                far
            };
        }
        level += (self.misfit.root() / self.fitting.least_noise).0.max(0) >> 13;
        let count = self.estimate.view.landmarks;
        if level > GUESS.into()
            || MOST_MISSING * (count + self.rejections).saturating_sub(self.seen) > count
        {
            level = UNKNOWN.into();
        }
        if let Some(landmark) = landmarks.get_mut(index) {
            landmark.level = level as u8;
        }
        level as u8
    }

    /// Grades each [`UNKNOWN`] landmark by how firmly the kept points fix it, and refuses guesses.
    #[inline(always)]
    fn work_out_unknown(&mut self) {
        let noise = self.misfit.root().max(self.fitting.least_noise);
        let per_axis = (noise / const { Magnitude::of(D as u32).root() }) * self.size;
        let (limits, mut worst) = (self.fitting.limits, 0);
        self.estimate.leverages(per_axis, &mut |index, leverage| {
            let own = limits.get(index).map_or(0, |limits| limits.residual);
            let level = grade(noise * leverage.root()).max(own.saturating_add(LEFT_OUT));
            worst = worst.max(level);
            level
        });
        self.refuse_guess(worst);
    }

    /// Takes in the grade of a landmark that has no kept point. Pins ask for a guess.
    #[inline(always)]
    pub(crate) fn refuse_guess(&mut self, level: u8) {
        if level > GUESS && self.verdict == Verdict::Plausible && !self.estimate.has_pins {
            self.verdict = Verdict::TooFewPoints;
        }
    }
}
