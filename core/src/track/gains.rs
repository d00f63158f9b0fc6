//! The filter's gains, learnt from the stream itself.
//!
//! Jitter points every way, but a shape moves only in the ways that pose and modes allow. So what a
//! step cannot explain measures the jitter, and the rest of the innovation measures how good the
//! prediction was. Their ratio is the Kalman gain. Squared distances are per point, in sizes².

use crate::Real;

/// What is known of a frame before its step.
pub(super) struct Frame {
    /// How many points are believed.
    pub(super) points: f32,
    /// The share of their coordinates' freedom that pose and modes can take up.
    pub(super) fitted_share: f32,
    /// Their mean squared distance from the prediction.
    pub(super) innovation: f32,
}

/// A running mean: of all values at first, and later of the recent ones.
#[derive(Clone, Copy, Debug)]
struct Running {
    sum: f32,
    count: f32,
}

impl Running {
    const EMPTY: Self = Self {
        sum: 0.0,
        count: 0.0,
    };

    fn add(&mut self, sum: f32, count: f32) {
        let keep = 0.9;
        if (sum + count).is_finite() {
            (self.sum, self.count) = (keep * self.sum + sum, keep * self.count + count);
        }
    }

    fn mean_or(self, default: f32) -> f32 {
        if self.count > 0.0 {
            self.sum / self.count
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
    pub(super) fn unit(&self) -> f32 {
        1.0
    }

    /// The time to extrapolate over. Velocities say little beyond a few frames.
    fn span(&self, elapsed: f32) -> f32 {
        elapsed.min(3.0 * self.time_step.mean_or(elapsed))
    }

    /// What a velocity is multiplied by to predict.
    pub(super) fn lead(&self, elapsed: f32) -> f32 {
        self.span(elapsed) * self.momentum.mean_or(0.0).max(0.0).min(1.0)
    }

    /// The squared distance from its prediction beyond which a point is not believed.
    pub(super) fn gate(&self, wrong_distance: f32) -> f32 {
        wrong_distance * wrong_distance + 4.0 * self.innovation.mean_or(0.0)
    }

    /// Whether an innovation is too sudden or too large for one step.
    pub(super) fn is_jump(&self, innovation: f32) -> bool {
        let usual = self.innovation.mean_or(1.0);
        !(innovation <= (6.25 * usual).max(0.03 * 0.03).min(0.15 * 0.15))
    }

    /// What the prediction counts for, where a sighting counts once.
    pub(super) fn inertia(&self, frame: &Frame) -> f32 {
        let jitter = self.jitter.mean_or(0.0);
        let sudden = frame.innovation - jitter;
        let usual = self.drift.mean_or(sudden);
        let drift = (usual + 0.5 * (sudden - usual)).max(1e-12);
        (1.0 * jitter * frame.fitted_share / drift)
            .max(0.02)
            .min(4.0)
    }

    /// The noise that is left in the blend, as a share of size.
    pub(super) fn prior(&self, inertia: f32) -> f32 {
        0.6 * (self.jitter.mean_or(0.0) / (1.0 + 2.0 * inertia)).square_root()
    }

    /// The gains after a step that left a mean squared `misfit`.
    pub(super) fn after(mut self, frame: &Frame, inertia: f32, misfit: f32) -> Self {
        // The step leaves the share `lag` of the innovation that it could have explained.
        let lag = inertia / (1.0 + inertia);
        let explicable = ((frame.innovation - misfit) / (1.0 - lag * lag)).max(0.0);
        let inexplicable = (frame.innovation - explicable).max(0.0);
        self.jitter.add(
            frame.points * inexplicable,
            frame.points * (1.0 - frame.fitted_share),
        );
        let drift = explicable - frame.fitted_share * self.jitter.mean_or(0.0);
        self.drift.add(drift, 1.0);
        self.innovation.add(frame.innovation, 1.0);
        self
    }

    /// The time that the velocities are judged over, and what their error is multiplied by.
    pub(super) fn velocity_step(&self, elapsed: f32) -> (f32, f32) {
        (elapsed, 0.3 / elapsed.max(self.time_step.mean_or(elapsed)))
    }

    pub(super) fn learn_momentum(&mut self, agreement: f32, expectation: f32, elapsed: f32) {
        self.momentum.add(agreement, expectation);
        self.time_step.add(self.span(elapsed), 1.0);
    }

    /// Expects more motion after a fresh fit, so that a shape that has sped up is followed again.
    pub(super) fn restart(&mut self) {
        if self.innovation.count > 0.0 {
            self.innovation
                .add((4.0 * self.innovation.mean_or(0.0)).min(0.01), 1.0);
        }
    }
}
