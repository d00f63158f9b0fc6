//! Reweighted Gauss-Newton steps, which listen less and less to points that do not fit.

use super::{Outcome, PINNED, Scene};
use crate::decode::Decoder;
use crate::solver::{Estimate, refine_leading};
use crate::{Error, Real};

impl<const D: usize> Scene<'_, D> {
    /// Fits from no guess. The shape is left in the model's frame.
    pub(crate) fn solve(
        &mut self,
        decoder: &impl Decoder<f32, D>,
        estimate: &mut Estimate<'_, f32, D>,
        rejected: &mut [bool],
        scratch: &mut [f32],
    ) -> Result<Outcome<D>, Error> {
        self.start(decoder, estimate, scratch)?;
        let (calibration, modes) = (self.calibration, decoder.modes());
        let wrong = calibration.wrong_distance * calibration.wrong_distance;
        let hidden = 1.0 - self.seen as f32 / self.points.len() as f32;
        let least_prior = calibration.typical_residual * (0.5 + 2.0 * hidden);
        let steps = 5;
        let mut middle = 0.01;
        for step in 0..steps {
            self.measure(estimate);
            middle = self.middle_square(middle);
            let is_last = step + 1 == steps;
            let reach = (2.5 * 2.5 * middle).max(0.0625 * wrong).recip();
            for (count, &trust) in self.counts.iter_mut().zip(self.trusts) {
                let square = *count;
                let fall = 1.0 + square * reach;
                *count = match is_last {
                    _ if trust == PINNED => trust,
                    true if square > wrong * 1.0 => 0.0,
                    true => trust,
                    false => trust / (fall * fall),
                };
            }
            let moving = if step < 2 {
                modes.div_ceil(2).max(modes.min(4))
            } else {
                modes
            };
            let prior = least_prior.max(if is_last { 0.9 } else { 0.5 } * middle.square_root());
            match refine_leading(decoder, &self.target(prior), estimate, moving, scratch) {
                Err(Error::Degenerate) => break,
                moved => moved?,
            };
        }
        self.judge(estimate, rejected)
    }

    /// A smooth median of the measured squares, which needs no sorting: the `m` at which the mean
    /// of `square / (square + m)` is a half. Each round improves `guess`.
    fn middle_square(&self, mut guess: f32) -> f32 {
        const ROUNDS: usize = 2;
        for _ in 0..ROUNDS {
            let (mut above, mut below) = (0.0, 0.0);
            for (&square, &trust) in self.counts.iter().zip(self.trusts) {
                let nearness = trust.min(1.0) / (square + guess);
                (above, below) = (above + nearness * square, below + nearness);
            }
            guess = (above / below).max(1e-12);
        }
        guess
    }
}
