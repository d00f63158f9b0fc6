//! The filter's gains, learnt from the stream itself.
//!
//! Jitter points every way, but a shape moves only in the ways that pose and modes allow. So what a
//! step cannot explain measures the jitter, and the rest of the innovation measures how good the
//! prediction was. Their ratio gives the Kalman gain. Squared distances are means over the points,
//! in Q28 of the squared size, and at most 2²⁶.

use super::tuning::{
    BEARABLE, INERTIA, LEAST_UNUSUAL, LEFT_BY_A_FIT, LONGEST_LEAD, MEMORY_BITS, NOISE, SUDDEN,
};
use crate::fit::tuning::LEAST_SWAP;
use crate::num::fixed::{bit_length, limited};
use crate::num::magnitude::Magnitude;

/// What is known of a frame before its step.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// The share of the believed points' freedom that pose and modes can take up, in Q14.
    fitted_share: i32,
    /// Their squared distance from the prediction.
    innovation: i32,
    /// The share of a blend that is the sighting, in Q14.
    pub(super) gain: i32,
    /// The noise that is left on a coordinate of the blend, as a share of size.
    pub(super) noise: Magnitude,
    /// Whether every seen point is near its prediction.
    pub(super) is_whole: bool,
}

/// A share of the squared size, in the unit of the gains.
#[inline(never)]
pub(super) fn square(share: Magnitude) -> i32 {
    share.shifted(28).rounded().min(1 << 26)
}

/// A value that counts as at least one.
#[inline(never)]
fn positive(value: i32) -> Magnitude {
    Magnitude::of(value.max(1) as u32)
}

/// A value of up to ±2²⁷ times a share in Q14.
#[inline(always)]
fn part(value: i32, share: i32) -> i32 {
    (value >> 14) * share + (((value & 0x3fff) * share) >> 14)
}

/// A mean of recent values, each within ±2³⁰.
#[derive(Clone, Copy, Debug)]
struct Running {
    mean: i32,
    count: u32,
}

impl Running {
    const EMPTY: Self = Self { mean: 0, count: 0 };

    #[inline(never)]
    fn add(&mut self, value: i32) {
        self.count = (self.count + 1).min(1 << MEMORY_BITS);
        let right = bit_length(self.count) - 1;
        self.mean += (value >> right) - (self.mean >> right);
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Gains {
    jitter: Running,
    innovation: Running,
    /// The squared error of the prediction itself.
    drift: Running,
    /// The means of `moved · foretold` and of `foretold²`. Their ratio is how much of the motion that
    /// the velocities foretold took place.
    momentum: [Running; 2],
    /// The logarithm of the usual time step.
    time_step: Running,
}

impl Gains {
    pub(super) const NEW: Self = Self {
        jitter: Running::EMPTY,
        innovation: Running::EMPTY,
        drift: Running::EMPTY,
        momentum: [Running::EMPTY; 2],
        time_step: Running::EMPTY,
    };

    /// A time in usual steps, as far as velocities reach.
    #[inline(always)]
    pub(super) fn pace(&self, elapsed: Magnitude) -> Magnitude {
        match self.time_step.count {
            0 if elapsed > Magnitude::ZERO.root() => Magnitude::ONE,
            _ => (elapsed / Magnitude(self.time_step.mean)).min(LONGEST_LEAD),
        }
    }

    /// What a velocity is multiplied by to predict, in Q13.
    #[inline(always)]
    pub(super) fn lead(&self, pace: Magnitude) -> i16 {
        let [agreement, foretold] = self.momentum;
        let momentum = Magnitude::of(agreement.mean.max(0) as u32) / positive(foretold.mean);
        (pace * momentum.min(Magnitude::ONE)).shifted(13).rounded() as i16
    }

    /// The share of size from its prediction beyond which a point is not believed.
    #[inline(always)]
    pub(super) fn gate(&self, wrong_distance: Magnitude) -> Magnitude {
        let gate = positive(square(wrong_distance.squared()) + 4 * self.innovation.mean);
        gate.shifted(-28).root().max(wrong_distance)
    }

    /// The share of size by which a prediction is usually off.
    #[inline(always)]
    pub(super) fn drift(&self) -> Magnitude {
        positive(self.drift.mean).shifted(-28).root()
    }

    /// The share of size that exchanging a pair's points must gain.
    #[inline(always)]
    pub(super) fn least_swap(&self) -> Magnitude {
        positive(self.innovation.mean)
            .shifted(3 - 28)
            .root()
            .max(LEAST_SWAP)
    }

    /// Whether a step has left far more than the usual jitter.
    #[inline(always)]
    pub(super) fn is_unusual(&self, misfit: Magnitude) -> bool {
        square(misfit) > SUDDEN * self.jitter.mean + LEAST_UNUSUAL
    }

    /// The largest innovation that is usual enough, and small enough, for one step.
    #[inline(always)]
    pub(super) fn bearable(&self) -> i32 {
        match self.innovation.count {
            0 => BEARABLE[1],
            _ => limited(SUDDEN * self.innovation.mean, BEARABLE[0], BEARABLE[1]),
        }
    }

    /// Weighs the prediction against the sighting.
    #[inline(always)]
    pub(super) fn frame(&self, fitted_share: Magnitude, innovation: i32, is_whole: bool) -> Frame {
        // This frame has an equal say, so that the filter lets go as soon as the shape moves.
        let (now, jitter) = (innovation - self.jitter.mean, positive(self.jitter.mean));
        let drift = now
            + if self.drift.count > 0 {
                self.drift.mean
            } else {
                now
            };
        // Half the Kalman weight, as the error of a prediction lies mostly in a few directions.
        let inertia = (jitter * fitted_share / positive(drift))
            .max(INERTIA[0])
            .min(INERTIA[1]);
        let inertia = inertia.shifted(14).rounded();
        Frame {
            fitted_share: fitted_share.shifted(14).rounded(),
            innovation,
            is_whole,
            gain: (Magnitude::power_of_two(28) / positive((1 << 14) + inertia)).rounded(),
            noise: (jitter / positive((1 << 14) + 2 * inertia))
                .shifted(-14)
                .root()
                * NOISE,
        }
    }

    /// Takes in a step that left a squared distance of `misfit`.
    #[inline(always)]
    pub(super) fn learn(&mut self, frame: &Frame, misfit: Magnitude) {
        // The step leaves the share `lag` of the innovation that it could have explained.
        let (lag, free_share) = ((1 << 14) - frame.gain, (1 << 14) - frame.fitted_share);
        let explicable =
            positive(frame.innovation - square(misfit)) / positive((1 << 28) - lag * lag);
        let explicable = square(explicable).min(frame.innovation);
        // With hardly more coordinates than unknowns, a frame says nothing of jitter.
        if free_share > 1 << 11 {
            self.jitter.add(square(
                (positive(frame.innovation - explicable) / positive(free_share)).shifted(-14),
            ));
        }
        self.drift
            .add(explicable - part(self.jitter.mean, frame.fitted_share));
        self.innovation.add(frame.innovation);
    }

    /// Takes in the sums of `moved · foretold` and of `foretold²`, and the time that they took.
    #[inline(always)]
    pub(super) fn learn_motion(&mut self, sums: [i32; 2], elapsed: Magnitude, pace: Magnitude) {
        self.momentum[0].add(sums[0]);
        self.momentum[1].add(sums[1]);
        let usual = if self.time_step.count > 0 {
            Magnitude(self.time_step.mean)
        } else {
            elapsed
        };
        self.time_step
            .add((usual * pace.max(Magnitude::ONE / LONGEST_LEAD)).0);
    }

    /// Takes in a fresh fit, so that a shape that has become faster or noisier is followed again.
    #[inline(always)]
    pub(super) fn restart(&mut self, misfit: Magnitude) {
        self.jitter.add(square(misfit / LEFT_BY_A_FIT));
        if self.innovation.count > 0 {
            self.innovation.add(self.bearable());
        }
    }
}
