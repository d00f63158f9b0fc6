//! The filter's gains, learnt from the stream itself.
//!
//! Jitter points every way, but a shape moves only in the ways that pose and modes allow. So what a
//! step cannot explain measures the jitter, and the rest of the innovation measures how good the
//! prediction was. Their ratio gives the Kalman gain. Squared distances are means over the points,
//! in squared sizes.

use crate::Real;
use crate::vector::squared;

/// What a running mean keeps of its past at each frame.
const MEMORY: f32 = 0.9;
/// The share of a velocity's error that one frame corrects.
const VELOCITY_GAIN: f32 = 0.3;
/// Velocities say little beyond this many usual time steps.
const LONGEST_LEAD: f32 = 3.0;
/// An innovation this many times the usual one is a jump.
const SUDDEN: f32 = 2.5;
/// One step always copes with an innovation of this share of size, and never with the second.
const EASY: f32 = 0.03;
const HOPELESS: f32 = 0.1;
/// The range of what a prediction counts for, where a sighting counts once.
const INERTIA: [f32; 2] = [0.002, 4.0];

/// What is known of a frame before its step.
pub(super) struct Frame {
    /// How many points are believed.
    pub(super) points: f32,
    /// The share of their coordinates' freedom that pose and modes can take up.
    pub(super) fitted_share: f32,
    /// Their squared distance from the prediction.
    pub(super) innovation: f32,
}

/// A weighted mean of recent values.
#[derive(Clone, Copy, Debug)]
struct Running {
    sum: f32,
    weight: f32,
}

impl Running {
    const EMPTY: Self = Self {
        sum: 0.0,
        weight: 0.0,
    };

    fn add(&mut self, weighted_value: f32, weight: f32) {
        let (sum, weight) = (
            MEMORY * self.sum + weighted_value,
            MEMORY * self.weight + weight,
        );
        if (sum + weight).is_finite() {
            *self = Self { sum, weight };
        }
    }

    fn mean_or(self, default: f32) -> f32 {
        if self.weight > 0.0 {
            self.sum / self.weight
        } else {
            default
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Gains {
    jitter: Running,
    innovation: Running,
    /// The squared error of the prediction itself.
    drift: Running,
    /// How much of the motion that the velocities foretold took place.
    momentum: Running,
    time_step: Running,
}

impl Gains {
    pub(super) const NEW: Self = Self {
        jitter: Running::EMPTY,
        innovation: Running::EMPTY,
        drift: Running::EMPTY,
        momentum: Running::EMPTY,
        time_step: Running::EMPTY,
    };

    fn span(&self, elapsed: f32) -> f32 {
        elapsed.min(LONGEST_LEAD * self.time_step.mean_or(elapsed))
    }

    /// What a velocity is multiplied by to predict.
    pub(super) fn lead(&self, elapsed: f32) -> f32 {
        self.span(elapsed) * within([0.0, 1.0], self.momentum.mean_or(0.0))
    }

    /// The squared distance from its prediction beyond which a point is not believed.
    pub(super) fn gate(&self, wrong_distance: f32) -> f32 {
        squared(wrong_distance) + 4.0 * self.innovation.mean_or(0.0)
    }

    /// Whether an innovation is usual enough, and small enough, for one step.
    pub(super) fn expects(&self, innovation: f32) -> bool {
        let sudden = squared(SUDDEN) * self.innovation.mean_or(1.0);
        innovation <= within([squared(EASY), squared(HOPELESS)], sudden)
    }

    /// What the prediction counts for, where a sighting counts once.
    pub(super) fn inertia(&self, frame: &Frame) -> f32 {
        let jitter = self.jitter.mean_or(0.0);
        // This frame has an equal say, so that the filter lets go as soon as the shape moves.
        let now = frame.innovation - jitter;
        let drift = (0.5 * (now + self.drift.mean_or(now))).max(1e-12);
        // Half the Kalman weight, as the error of a prediction lies mostly in a few directions.
        within(INERTIA, 0.5 * jitter * frame.fitted_share / drift)
    }

    /// The noise that is left on a coordinate of the blend, as a share of size.
    pub(super) fn noise(&self, inertia: f32) -> f32 {
        0.6 * (self.jitter.mean_or(0.0) / (1.0 + 2.0 * inertia)).square_root()
    }

    /// The gains after a step that left a squared distance of `misfit`.
    pub(super) fn after(mut self, frame: &Frame, inertia: f32, misfit: f32) -> Self {
        // The step leaves the share `lag` of the innovation that it could have explained.
        let lag = inertia / (1.0 + inertia);
        let explicable = within(
            [0.0, frame.innovation],
            (frame.innovation - misfit) / (1.0 - squared(lag)),
        );
        self.jitter.add(
            frame.points * (frame.innovation - explicable),
            frame.points * (1.0 - frame.fitted_share),
        );
        let drift = explicable - frame.fitted_share * self.jitter.mean_or(0.0);
        self.drift.add(drift, 1.0);
        self.innovation.add(frame.innovation, 1.0);
        self
    }

    /// What an error of position is multiplied by to correct a velocity.
    pub(super) fn velocity_gain(&self, elapsed: f32) -> f32 {
        VELOCITY_GAIN / elapsed.max(self.time_step.mean_or(elapsed))
    }

    /// Takes in the sums of `moved · foretold` and of `foretold²`.
    pub(super) fn learn_momentum(&mut self, agreement: f32, foretold: f32, elapsed: f32) {
        self.momentum.add(agreement, foretold);
        self.time_step.add(self.span(elapsed), 1.0);
    }

    /// Takes in a fresh fit to `points`, so that a shape that has become faster or noisier is
    /// followed again. A fit takes up about a third of the jitter.
    pub(super) fn restart(&mut self, residual: f32, points: usize) {
        self.jitter
            .add(squared(residual) * points as f32, 0.67 * points as f32);
        if self.innovation.weight > 0.0 {
            let more = squared(SUDDEN) * self.innovation.mean_or(0.0);
            self.innovation
                .add(within([squared(EASY), squared(HOPELESS)], more), 1.0);
        }
    }
}

/// `f32::clamp` without its panic. NaN gives the lower end.
fn within([least, most]: [f32; 2], value: f32) -> f32 {
    match value {
        _ if value > most => most,
        _ if value > least => value,
        _ => least,
    }
}
