//! How far each landmark that has no kept point may be from the truth. Its [grade] is left in its level.

use super::limits::grade;
use super::scene::Scene;
use super::tuning::{ANCHOR, GUESS, LEAST_NOISE, LEFT_OUT};
use super::verdict::Verdict;
use crate::num::magnitude::Magnitude;
use crate::num::vector::rolled;
use crate::solve::landmark::{ANCHORED, UNKNOWN};

impl<const D: usize> Scene<'_, D> {
    /// Grades the landmarks of a judged estimate by this frame alone.
    #[inline(never)]
    pub(crate) fn assess(&mut self) {
        let mut has_unknown = false;
        for index in rolled(0..self.estimate.landmarks.len()) {
            let Some(landmark) = self
                .estimate
                .landmarks
                .get(index)
                .filter(|it| it.weight == 0)
            else {
                continue;
            };
            let is_known = index >= self.estimate.view.landmarks
                || self.is_anchored(index, ANCHOR[usize::from(landmark.confidence != 0)]);
            if let Some(landmark) = self.estimate.landmarks.get_mut(index) {
                landmark.level = if is_known { ANCHORED } else { UNKNOWN };
            }
            has_unknown |= !is_known;
        }
        if has_unknown {
            self.work_out_unknown();
        }
    }

    /// Grades each [`UNKNOWN`] landmark by how firmly the kept points fix it, and refuses guesses.
    #[inline(always)]
    fn work_out_unknown(&mut self) {
        // What the model lacks counts as noise. It is much the same at neighbouring points, so no more
        // of them average it out than there are modes.
        let view = self.estimate.view;
        let density = Magnitude::of(view.landmarks as u32) / Magnitude::of(view.modes() as u32);
        let own = self.fitting.own_residual * density.max(Magnitude::ONE).root();
        let noise = self.misfit.root().max(own).max(LEAST_NOISE);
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
