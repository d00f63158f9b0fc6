//! Reweighted Gauss-Newton steps, which listen less and less to points that do not fit.

use super::{Outcome, PINNED, Scene, Verdict, at_most_one};
use crate::decode::{Decoder, take_flat};
use crate::solver::{Estimate, refine};
use crate::vector::{copy, squared};
use crate::{Error, Real};

/// A point this many median distances from the shape counts for a quarter (Geman and McClure).
const REACH: f32 = 2.5;
/// More lone points than this are hardly all missed by the fit's own fault.
const MOST_MISSED: usize = 2;

impl<const D: usize> Scene<'_, D> {
    /// Fits from no guess. The shape is left in the model's frame.
    #[inline(never)]
    pub(crate) fn solve(
        &mut self,
        decoder: &impl Decoder<f32, D>,
        estimate: &mut Estimate<'_, f32, D>,
        rejected: &mut [bool],
        mut scratch: &mut [f32],
    ) -> Result<Outcome<D>, Error> {
        self.start(decoder, estimate, scratch)?;
        let (modes, typical) = (decoder.modes(), self.calibration.typical_residual);
        let least_reach = (0.25 * self.calibration.wrong_distance).max(2.0 * typical);
        // The more is hidden, the more firmly the weights are held to their distribution.
        let hidden = 1.0 - self.seen as f32 / self.points.len() as f32;
        let least_prior = typical * (0.5 + 2.0 * hidden);
        let mut median = 0.1;
        for _ in 1..self.calibration.steps {
            self.measure(estimate);
            median = self.median_distance(median);
            let per_square = squared((REACH * median).max(least_reach)).recip();
            for (count, &trust) in self.counts.iter_mut().zip(self.trusts) {
                let fall = if trust < PINNED {
                    1.0 + *count * per_square
                } else {
                    1.0
                };
                *count = trust / squared(fall);
            }
            self.step(decoder, least_prior.max(0.5 * median), estimate, scratch)?;
        }

        // The last step weighs the kept points alike, so that rejection costs clean shapes nothing.
        // A limb that started far from its place is rejected like a wrong point, but the model can
        // reach it; so if only a point or two are rejected, this step tries believing them.
        let first = self.judge(estimate, rejected)?;
        let prior = least_prior.max(0.9 * self.median_distance(median));
        let rejections = rejected.iter().filter(|&&is_rejected| is_rejected).count();
        let is_trial = (1..=MOST_MISSED).contains(&rejections);
        for ((count, &trust), &is_rejected) in
            self.counts.iter_mut().zip(self.trusts).zip(&*rejected)
        {
            *count = if is_rejected && !is_trial { 0.0 } else { trust };
        }
        let first_weights = take_flat(&mut scratch, modes)?;
        copy(estimate.weights, first_weights);
        self.step(decoder, prior, estimate, scratch)?;
        let last = self.judge(estimate, rejected)?;
        let believes_all = last.verdict == Verdict::Plausible
            && !rejected.contains(&true)
            && last.residual < 2.0 * first.residual.max(typical);
        if first.verdict == Verdict::Outside && !believes_all {
            rejected.fill(false);
            return Ok(Outcome {
                verdict: Verdict::Outside,
                ..last
            });
        }
        if !is_trial || believes_all {
            return Ok(last);
        }
        copy(first_weights, estimate.weights);
        estimate.pose = first.pose;
        decoder.shape(estimate.weights, estimate.shape, scratch)?;
        self.judge(estimate, rejected)
    }

    /// One step with the present counts. If they fix no pose, the estimate stays for judgement.
    fn step(
        &self,
        decoder: &impl Decoder<f32, D>,
        prior: f32,
        estimate: &mut Estimate<'_, f32, D>,
        scratch: &mut [f32],
    ) -> Result<(), Error> {
        match refine(decoder, &self.target(prior), estimate, scratch) {
            Ok(_) | Err(Error::Degenerate) => Ok(()),
            Err(error) => Err(error),
        }
    }

    /// A smooth median of the measured distances, which needs no sorting: the `m` at which the mean
    /// of `d² / (d² + m²)` is a half. Each round improves `guess`.
    #[inline(never)]
    fn median_distance(&self, guess: f32) -> f32 {
        const ROUNDS: usize = 2;
        let mut guess = guess * guess;
        for _ in 0..ROUNDS {
            let (mut above, mut below) = (0.0, 0.0);
            for (&square, &trust) in self.counts.iter().zip(self.trusts) {
                let nearness = at_most_one(trust) / (square + guess);
                (above, below) = (above + nearness * square, below + nearness);
            }
            guess = (above / below).max(1e-12);
        }
        guess.square_root()
    }
}
