//! What a repair does to points that were nearly right, and how often it calls a guess ok.

use std::ops::Range;

use pliant_tools::fit::Fit;
use rand_chacha::ChaCha8Rng;

use super::trial::{percent, some};
use super::{Rms, Shape, Trial, distance, jitter, tuned_one_euro};

/// A point this share of size from the truth is plainly wrong.
const FAR: f32 = 0.2;

/// Errors in percent of size, and the percentage of shapes that were ok.
#[derive(Clone, Copy, Debug)]
pub struct Change {
    /// Of the points as they came.
    pub input: f64,
    /// Of the repaired ones.
    pub output: f64,
    /// Ok.
    pub ok: f64,
}

/// The errors on one stream.
#[derive(Clone, Copy, Debug)]
pub struct Comparison {
    /// Of the points that were seen, as they came.
    pub input: f64,
    /// After a One Euro filter that was tuned on this very stream.
    pub one_euro: f64,
    /// With each frame fitted alone.
    pub fit: f64,
    /// With the frames tracked.
    pub track: f64,
}

impl<const D: usize> Trial<D> {
    /// What fitting makes of shapes that `spoil` has changed. The input's error is that of the points
    /// which it leaves seen.
    pub fn change(&self, spoil: impl Fn(&mut Shape<D>, &mut ChaCha8Rng)) -> Change {
        let (mut input, mut output, mut ok) = (Rms::default(), Rms::default(), 0);
        self.each(|truth, random| {
            let mut seen = truth.clone();
            spoil(&mut seen, random);
            let fit = self.fit(&seen);
            input.add_seen(&seen, truth);
            output.add(&fit.shape, truth);
            ok += usize::from(fit.is_ok());
        });
        Change {
            input: input.percent_of(self.size),
            output: output.percent_of(self.size),
            ok: percent(ok, self.truth.len() * self.seeds as usize),
        }
    }

    /// The same for normal noise of so many percent of size on each coordinate.
    pub fn noisy(&self, percent: f32) -> Change {
        self.change(|shape, random| jitter(shape, 0.01 * percent * self.size, random))
    }

    /// The errors on frames that stand for the true shapes.
    pub fn compared(&self, frames: &[Shape<D>]) -> Comparison {
        let error = |found: &[Shape<D>]| {
            let mut error = Rms::default();
            error.add_seen(&found.concat(), &self.truth.concat());
            error.percent_of(self.size)
        };
        let mut tracker = self.fitter.tracker();
        let track = |frame: &Shape<D>| tracker.update(frame, &[], 1.0).unwrap().shape;
        let fit = |frame: &Shape<D>| self.fit(frame).shape;
        Comparison {
            input: error(frames),
            one_euro: tuned_one_euro(frames, self.size, error),
            fit: error(&frames.iter().map(fit).collect::<Vec<_>>()),
            track: error(&frames.iter().map(track).collect::<Vec<_>>()),
        }
    }

    /// The percentage of shapes that are ok with 30% of their points hidden.
    pub fn hidden_ok(&self) -> f64 {
        let hide = |shape: &mut Shape<D>, random: &mut ChaCha8Rng| {
            for landmark in some(shape.len(), 0.3, random) {
                shape[landmark] = [f32::NAN; D];
            }
        };
        self.change(hide).ok
    }

    /// Whether a fit is ok although one of its points is over a fifth of the size out.
    pub fn misleads(&self, fit: &Fit<D>, truth: &Shape<D>) -> bool {
        let is_far = |(&found, &truth)| distance(found, truth) > FAR * self.size;
        fit.is_ok() && fit.shape.iter().zip(truth).any(is_far)
    }

    /// The percentage of the true shapes whose repair [misleads](Self::misleads): each alone, and as a
    /// stream.
    pub fn misleading(&self) -> [f64; 2] {
        let (mut tracker, mut counts) = (self.fitter.tracker(), [0; 2]);
        for truth in &self.truth {
            let fits = [self.fit(truth), tracker.update(truth, &[], 1.0).unwrap()];
            for (count, fit) in counts.iter_mut().zip(&fits) {
                *count += usize::from(self.misleads(fit, truth));
            }
        }
        counts.map(|count| percent(count, self.truth.len()))
    }

    /// The same for up to 100 shapes with a run of their points hidden, of every length and at either
    /// end; and then the worst for any one run.
    pub fn misleading_with_hidden_runs(&self) -> [f64; 2] {
        let (landmarks, stride) = (self.model.landmarks, self.truth.len().div_ceil(100));
        let with_hidden = |run: Range<usize>| {
            let misleads = |truth: &&Shape<D>| {
                let mut seen = truth.to_vec();
                seen[run.clone()].fill([f32::NAN; D]);
                (self.fitter.fit(&seen, &[])).is_ok_and(|fit| self.misleads(&fit, truth))
            };
            let shapes = self.truth.iter().step_by(stride);
            percent(shapes.clone().filter(misleads).count(), shapes.len())
        };
        let runs = (1..landmarks).flat_map(|length| [0..length, landmarks - length..landmarks]);
        let shares: Vec<f64> = runs.map(with_hidden).collect();
        [
            shares.iter().sum::<f64>() / shares.len() as f64,
            shares.iter().copied().fold(0.0, f64::max),
        ]
    }
}
