//! The limits of a plausible fit.

use crate::pose::freedom::Freedom;

/// What training found out about a model's fits. `pliant emit` writes it.
///
/// Distances are shares of the shape's size, at whatever scale the shape is seen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Calibration {
    /// Which parts of the pose are unknown.
    pub freedom: Freedom,
    /// The largest distance between two landmarks of an average shape, in the model's units.
    pub size: f32,
    /// The r.m.s. distance that the model leaves on shapes that it has not seen.
    pub typical_residual: f32,
    /// The largest r.m.s. distance that is plausible.
    pub residual_limit: f32,
    /// The largest r.m.s. weight that is plausible, in standard deviations.
    pub weight_limit: f32,
    /// How far from the fitted shape a wrong point is. If infinite, no point is ever rejected.
    pub wrong_distance: f32,
    /// The most Gauss-Newton steps that a fit takes. It takes fewer once no point is in doubt.
    pub steps: u8,
}

impl Calibration {
    /// The same, but believing every point.
    #[must_use]
    pub const fn without_rejection(mut self) -> Self {
        self.wrong_distance = f32::INFINITY;
        self
    }
}
