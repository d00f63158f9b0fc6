//! Reweighted Gauss-Newton steps, which listen less and less to points that do not fit.

use super::{Outcome, PINNED, Scene, Verdict, at_most_one};
use crate::decode::{Decoder, take_flat};
use crate::solver::{Estimate, refine};
use crate::vector::{copy, squared};
use crate::{Error, Real};

/// One more step follows these, on the points that they leave near the shape.
const REWEIGHTED_STEPS: usize = 3;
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
        scratch: &mut [f32],
    ) -> Result<Outcome<D>, Error> {
        self.start(decoder, estimate, scratch)?;
        let (wrong, typical) = (
            self.calibration.wrong_distance,
            self.calibration.typical_residual,
        );
        let least_reach = (0.25 * wrong).max(2.0 * typical);
        // The more is hidden, the more firmly the weights are held to their distribution.
        let hidden = 1.0 - self.seen as f32 / self.points.len() as f32;
        let least_prior = typical * (0.5 + 2.0 * hidden);
        let (mut median, mut prior) = (0.1, 0.0);
        for step in 0..=REWEIGHTED_STEPS {
            self.measure(estimate);
            median = self.median_distance(median);
            if step < REWEIGHTED_STEPS {
                let per_square = squared((REACH * median).max(least_reach)).recip();
                self.reweigh(|square| squared(1.0 + square * per_square).recip());
                prior = least_prior.max(0.5 * median);
            } else {
                self.reweigh(|square| if square > wrong * wrong { 0.0 } else { 1.0 });
                prior = least_prior.max(0.9 * median);
            }
            self.step(decoder, prior, estimate, scratch)?;
        }
        let outcome = self.judge(estimate, rejected)?;
        let deserves_retrial = match rejected.iter().filter(|&&is_rejected| is_rejected).count() {
            0 => outcome.verdict == Verdict::Outside,
            count => count <= MOST_MISSED,
        };
        if !deserves_retrial {
            return Ok(outcome);
        }
        self.retry(decoder, (outcome, prior), estimate, rejected, scratch)
    }

    /// Takes a step that believes every point. A limb that started far from its place is rejected
    /// like a wrong point, but the model can reach it. A shape outside the model keeps this step
    /// too, as no part of it deserves more belief than another.
    fn retry(
        &mut self,
        decoder: &impl Decoder<f32, D>,
        (first, prior): (Outcome<D>, f32),
        estimate: &mut Estimate<'_, f32, D>,
        rejected: &mut [bool],
        mut scratch: &mut [f32],
    ) -> Result<Outcome<D>, Error> {
        let first_weights = take_flat(&mut scratch, estimate.weights.len())?;
        copy(estimate.weights, first_weights);
        copy(self.trusts, self.counts);
        self.step(decoder, prior, estimate, scratch)?;
        let bearable = 2.0 * first.residual.max(self.calibration.typical_residual);
        match self.judge(estimate, rejected) {
            Ok(second) if second.verdict == Verdict::Plausible && second.residual < bearable => {
                Ok(second)
            }
            Ok(second) if first.verdict == Verdict::Outside => {
                rejected.fill(false);
                Ok(Outcome {
                    verdict: Verdict::Outside,
                    ..second
                })
            }
            _ => {
                copy(first_weights, estimate.weights);
                estimate.pose = first.pose;
                decoder.shape(estimate.weights, estimate.shape, scratch)?;
                self.judge(estimate, rejected)
            }
        }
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

    /// Replaces each measured square by the count that `share` of its point's trust gives.
    fn reweigh(&mut self, share: impl Fn(f32) -> f32) {
        for (count, &trust) in self.counts.iter_mut().zip(self.trusts) {
            *count = if trust == PINNED {
                trust
            } else {
                trust * share(*count)
            };
        }
    }

    /// A smooth median of the measured distances, which needs no sorting: the `m` at which the mean
    /// of `d² / (d² + m²)` is a half. Each round improves `guess`.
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
