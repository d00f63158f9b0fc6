//! Fits a model to points that jitter, vanish or are plain wrong.
//!
//! Firmware calls the `FITTER` of its emitted file, which is a [`Fitter`]. The function [`fit`] is
//! the same code over slices. All of it computes in `f32`, however the model was emitted.

mod fitter;
mod robust;
mod scene;
mod start;
mod verdict;

pub use fitter::{Fit, Fitter};
pub use verdict::shrinkage;

pub(crate) use scene::Scene;

use crate::decode::Decoder;
use crate::solver::{Estimate, refine_scratch_len};
use crate::{Error, Freedom, Pose};

/// The confidence that pins a point: the shape is made to pass through it, and it is never rejected.
pub const PINNED: f32 = 1000.0;

/// What training found out about a model's fits. `pliant emit` writes it.
///
/// Distances are shares of the shape's size, at whatever scale the shape is seen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Calibration<'a> {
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
    /// How many Gauss-Newton steps a fit takes. Its time is nearly in proportion.
    pub steps: u8,
    /// What one is worth in the coordinates of [`Self::starts`], in the model's units.
    pub start_unit: f32,
    /// Some typical shapes, of which a fit starts from the nearest. Each is its weights, with 8192
    /// to a standard deviation, and then its coordinates.
    pub starts: &'a [i16],
}

impl Calibration<'_> {
    /// The same, but believing every point.
    #[must_use]
    pub const fn without_rejection(mut self) -> Self {
        self.wrong_distance = f32::INFINITY;
        self
    }
}

/// Whether a fit can be believed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Verdict {
    /// The points fit as well as the training shapes did.
    Plausible,
    /// The points fit, but are too few to fix the shape. The rest is the model's best guess.
    TooFewPoints,
    /// The points fit rather worse than the training shapes did, or many were rejected.
    Doubtful,
    /// The model cannot make this shape. The seen points are returned as they came, none is
    /// rejected, and only hidden ones are the model's.
    Outside,
}

/// One frame's points.
#[derive(Clone, Copy, Debug)]
pub struct Sighting<'a, const D: usize> {
    /// Where each landmark was seen. One with a NaN coordinate is hidden.
    pub points: &'a [[f32; D]],
    /// How far each point is trusted, from 0 (hidden) to 1, or [`PINNED`]. One with no entry has 1.
    pub confidences: &'a [f32],
}

/// Where a fit writes what has the model's sizes. After an error, they hold nothing of use.
#[derive(Debug)]
pub struct Buffers<'a, const D: usize> {
    /// A weight for each mode, in standard deviations.
    pub weights: &'a mut [f32],
    /// The repaired landmarks, in the coordinates of the points.
    pub shape: &'a mut [[f32; D]],
    /// For each landmark, whether its point was wrong.
    pub rejected: &'a mut [bool],
}

/// The rest of what a fit finds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Outcome<const D: usize> {
    /// From the model's frame to the coordinates of the points.
    pub pose: Pose<f32, D>,
    /// The r.m.s. distance from the model's shape to the points it kept, as a share of its size.
    pub residual: f32,
    /// Whether the fit can be believed.
    pub verdict: Verdict,
}

/// How many numbers of scratch [`fit`] needs, given the [decoder's](Decoder::scratch_len).
pub const fn scratch_len(landmarks: usize, dims: usize, modes: usize, decoder: usize) -> usize {
    2 * landmarks + modes + refine_scratch_len(dims, modes) + decoder
}

/// Finds the pose and the weights that explain the points, with no guess to start from.
///
/// # Errors
/// [`Error::Degenerate`] if the seen points are too few or too close together to fix a pose, or
/// if one is infinite or beyond ±10¹⁵. [`Error::BufferTooSmall`] if a slice is too short.
pub fn fit<const D: usize>(
    decoder: &impl Decoder<f32, D>,
    calibration: &Calibration<'_>,
    sighting: Sighting<'_, D>,
    out: &mut Buffers<'_, D>,
    mut scratch: &mut [f32],
) -> Result<Outcome<D>, Error> {
    let mut scene = Scene::new(decoder.landmarks(), calibration, sighting, &mut scratch)?;
    let (mut estimate, rejected) = out.for_model(decoder)?;
    let outcome = scene.solve(decoder, &mut estimate, rejected, scratch)?;
    scene.repair(&outcome, estimate.shape);
    Ok(outcome)
}

/// `f32::min` is a library call on a Cortex-M4F, too dear for each point.
#[inline(always)]
pub(crate) fn at_most_one(value: f32) -> f32 {
    if value < 1.0 { value } else { 1.0 }
}

impl<const D: usize> Buffers<'_, D> {
    /// The parts that a model fills.
    pub(crate) fn for_model(
        &mut self,
        decoder: &impl Decoder<f32, D>,
    ) -> Result<(Estimate<'_, f32, D>, &mut [bool]), Error> {
        let (Some(weights), Some(shape), Some(rejected)) = (
            self.weights.get_mut(..decoder.modes()),
            self.shape.get_mut(..decoder.landmarks()),
            self.rejected.get_mut(..decoder.landmarks()),
        ) else {
            return Err(Error::BufferTooSmall);
        };
        let estimate = Estimate {
            weights,
            shape,
            pose: Pose::default(),
        };
        Ok((estimate, rejected))
    }
}
