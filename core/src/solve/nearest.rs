//! Plain least squares from given weights, for training and for the start of a search.

use super::coordinate::{Coordinate, Sighting};
use super::estimate::Estimate;
use super::step::Effort;
use crate::error::Error;
use crate::kernel::point::narrowed;
use crate::kernel::rows::padded;
use crate::kernel::scratch::take;
use crate::model::view::View;
use crate::num::magnitude::Magnitude;
use crate::num::vector::by_axis;
use crate::pose::float::Pose;
use crate::pose::freedom::Freedom;

/// What [`nearest`] is to do. Distances are in the training data's units.
#[derive(Clone, Copy, Debug)]
pub struct Descent {
    /// Which parts of the pose are unknown.
    pub freedom: Freedom,
    /// The noise of a coordinate. Zero leaves the weights free.
    pub noise: f32,
    /// The most steps.
    pub steps: u8,
    /// It stops at a step that leaves more than this share of the cost.
    pub stall: f32,
}

/// Moves `weights` so that their shape, in its best pose, comes nearest to `points`. A hidden one is
/// NaN, and `pose` takes the weights' own shape near to the others.
/// `scratch` needs what a step does.
///
/// # Errors
/// [`Error::Degenerate`] if a point is infinite.
#[inline(never)]
pub fn nearest<'a, const D: usize>(
    view: &'a View<'a, D>,
    descent: Descent,
    (points, pose): (&[[f32; D]], Pose<f32, D>),
    weights: &mut [f32],
    mut scratch: &'a mut [i32],
) -> Result<Estimate<'a, D>, Error> {
    let saved = take(&mut scratch, padded(view.modes()));
    let mut estimate = Estimate::new(view, Freedom::Fixed, f32::EXPONENTS, scratch);
    estimate.read(&Sighting {
        points,
        confidences: &[],
    })?;
    let (back, exponent, origin) = (pose.inverse(), estimate.pose.exponent, estimate.origin);
    for (landmark, &point) in estimate.landmarks.iter_mut().zip(points) {
        let point = back.transform(point);
        landmark.target = narrowed(by_axis!(axis => point[axis].to_fixed(exponent) - origin[axis]));
    }
    estimate.freedom = descent.freedom;
    view.set_weights(
        estimate.coefficients,
        weights.iter().map(|weight| weight.to_fixed(-24)),
    );
    estimate.generate();
    estimate.measure();
    let noise = Magnitude::from_f32(descent.noise) / view.unit;
    let variance = (noise * estimate.pose.scale).squared();
    for _ in 0..descent.steps {
        let enough = estimate.cost(variance) * Magnitude::from_f32(descent.stall);
        estimate.descend(noise, Effort::Exact, saved);
        if estimate.cost(variance) >= enough {
            break;
        }
    }
    estimate.write_weights(weights);
    Ok(estimate)
}
