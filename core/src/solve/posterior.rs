//! How firmly the points that count fix the others.

use super::estimate::Estimate;
use super::landmark::UNKNOWN;
use super::normal::NormalEquations;
use super::step::weigh;
use crate::num::magnitude::Magnitude;
use crate::num::vector::rolled;

impl<const D: usize> Estimate<'_, D> {
    /// Gives each landmark that has no weight and is [`UNKNOWN`] the level that `grade` makes of its index and its leverage:
    /// the variance of its place, `jᵀ (JᵀWJ + prior)⁻¹ j`, over that of a seen point. `noise` is that
    /// of a coordinate, in lengths.
    #[inline(never)]
    pub fn leverages(&mut self, noise: Magnitude, grade: &mut impl FnMut(usize, Magnitude) -> u8) {
        let pose_unknowns = self.freedom.count(D);
        let mut equations = NormalEquations::new(
            self.view,
            (self.coefficients, self.landmarks),
            pose_unknowns,
            self.work,
        );
        equations.gather(self.coefficients, noise.squared(), Magnitude::ONE);
        let landmarks = &*self.landmarks;
        let mass = rolled(landmarks)
            .map(|landmark| landmark.weight as u32)
            .sum();
        let is_factored = equations.factor(Some(mass), weigh(landmarks)).is_some();
        for (index, landmark) in rolled(
            self.landmarks
                .iter_mut()
                .enumerate()
                .take(self.view.landmarks),
        ) {
            if landmark.weight == 0 && landmark.level == UNKNOWN {
                let leverage = is_factored.then(|| equations.leverage(index)).flatten();
                landmark.level = grade(index, leverage.unwrap_or(Magnitude::power_of_two(20)));
            }
        }
    }
}
