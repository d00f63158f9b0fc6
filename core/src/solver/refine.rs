//! One Gauss-Newton step of a model's weights and pose towards given points.

use super::{NormalEquations, step};
use crate::decode::{Decoder, take_flat};
use crate::vector::{copy, resized, squared_distance};
use crate::{Error, Freedom, Pose, Real};

/// The cost to minimise: `Σ confidence × |pose(shape) − point|² + (scale × prior)² Σ weight²`.
#[derive(Clone, Copy, Debug)]
pub struct Target<'a, R, const D: usize> {
    /// Where each landmark should be.
    pub points: &'a [[R; D]],
    /// How much each point counts. One that has no entry counts once; one with zero is not read.
    pub confidences: &'a [R],
    /// The noise of a coordinate, in the model's units. Zero leaves the weights free.
    pub prior: R,
    /// Which parts of the pose are unknown.
    pub freedom: Freedom,
}

/// Weights, with the shape and the pose that go with them.
#[derive(Debug)]
pub struct Estimate<'a, R, const D: usize> {
    /// In standard deviations.
    pub weights: &'a mut [R],
    /// The landmarks for those weights, in the model's frame.
    pub shape: &'a mut [[R; D]],
    /// From the model's frame to the target's.
    pub pose: Pose<R, D>,
}

impl<R: Real, const D: usize> Target<'_, R, D> {
    #[inline(always)]
    pub(super) fn confidence(&self, landmark: usize) -> R {
        self.confidences.get(landmark).copied().unwrap_or(R::one())
    }

    fn penalty(&self, weights: &[R], scale: R) -> R {
        let square = |sum: R, &weight: &R| sum + weight * weight;
        let prior = self.prior * scale;
        prior * prior * weights.iter().fold(R::zero(), square)
    }

    /// The cost of an estimate, with the prior taken at the given scale.
    pub fn cost(&self, estimate: &Estimate<'_, R, D>, scale: R) -> R {
        let mut cost = self.penalty(estimate.weights, scale);
        for (landmark, (&placed, &point)) in estimate.shape.iter().zip(self.points).enumerate() {
            let confidence = self.confidence(landmark);
            if confidence > R::zero() {
                cost += confidence * squared_distance(estimate.pose.transform(placed), point);
            }
        }
        cost
    }
}

impl<R: Real, const D: usize> Estimate<'_, R, D> {
    /// Decodes the shape from the weights, and finds its best pose.
    ///
    /// # Errors
    /// [`Error::BufferTooSmall`], or [`Error::Degenerate`] if the target fixes no pose.
    pub fn settle(
        &mut self,
        decoder: &impl Decoder<R, D>,
        target: &Target<'_, R, D>,
        scratch: &mut [R],
    ) -> Result<(), Error> {
        decoder.shape(self.weights, self.shape, scratch)?;
        self.pose = Pose::between(
            self.shape,
            target.points,
            target.confidences,
            target.freedom,
        )?;
        Ok(())
    }
}

/// A point's velocity by each pose parameter: the translations, the rotations and then scale.
/// As many are written as `out` holds, which is [`Freedom::count`].
#[inline(always)]
pub fn pose_slopes<R: Real, const D: usize>(point: [R; D], out: &mut [[R; D]]) {
    let ([x, y, z], zero, one) = (resized(point), R::zero(), R::one());
    let planar = [
        [one, zero, zero],
        [zero, one, zero],
        [-y, x, zero],
        [x, y, zero],
    ];
    let spatial = [
        [one, zero, zero],
        [zero, one, zero],
        [zero, zero, one],
        [zero, -z, y],
        [z, zero, -x],
        [-y, x, zero],
        [x, y, z],
    ];
    let slopes: &[[R; 3]] = if D == 2 { &planar } else { &spatial };
    for (out, &slope) in out.iter_mut().zip(slopes) {
        *out = resized(slope);
    }
}

/// How many numbers of scratch [`refine`] needs, besides the decoder's own.
pub const fn refine_scratch_len(dims: usize, modes: usize) -> usize {
    step::scratch_len(dims, modes)
}

/// Takes one step from a [settled](Estimate::settle) estimate, halving it until the cost falls.
/// Returns whether it fell; if not, the estimate is as it was.
///
/// # Errors
/// [`Error::BufferTooSmall`], or [`Error::Degenerate`] if the target fixes no pose.
#[inline(never)]
pub fn refine<R: Real, const D: usize>(
    decoder: &impl Decoder<R, D>,
    target: &Target<'_, R, D>,
    estimate: &mut Estimate<'_, R, D>,
    mut scratch: &mut [R],
) -> Result<bool, Error> {
    const STEP_SHARES: [f32; 3] = [1.0, 0.5, 0.125];
    let (step, misfit) = solve_step(decoder, target, estimate, &mut scratch)?;
    let start = take_flat(&mut scratch, decoder.modes())?;
    copy(estimate.weights, start);

    let (pose, scale) = (estimate.pose, estimate.pose.scale);
    let cost = scale * scale * misfit + target.penalty(estimate.weights, scale);
    let move_by = |share: f32, weights: &mut [R]| {
        for ((weight, &start), &step) in weights.iter_mut().zip(&*start).zip(step) {
            *weight = start + R::of(share) * step;
        }
    };
    for share in STEP_SHARES {
        move_by(share, estimate.weights);
        if estimate.settle(decoder, target, scratch).is_ok() && target.cost(estimate, scale) < cost
        {
            return Ok(true);
        }
    }
    move_by(0.0, estimate.weights);
    estimate.pose = pose;
    decoder.shape(estimate.weights, estimate.shape, scratch)?;
    Ok(false)
}

/// Takes the whole step, whatever it does to the cost, for a caller that judges the result itself.
#[inline(always)]
pub(crate) fn leap<R: Real, const D: usize>(
    decoder: &impl Decoder<R, D>,
    target: &Target<'_, R, D>,
    estimate: &mut Estimate<'_, R, D>,
    mut scratch: &mut [R],
) -> Result<(), Error> {
    let (step, _) = solve_step(decoder, target, estimate, &mut scratch)?;
    for (weight, &step) in estimate.weights.iter_mut().zip(step) {
        *weight += step;
    }
    estimate.settle(decoder, target, scratch)
}

/// The step, in memory taken from `scratch`, and the points' cost before it in the model's frame.
#[inline(never)]
fn solve_step<'a, R: Real, const D: usize>(
    decoder: &impl Decoder<R, D>,
    target: &Target<'_, R, D>,
    estimate: &Estimate<'_, R, D>,
    scratch: &mut &'a mut [R],
) -> Result<(&'a [R], R), Error> {
    let modes = decoder.modes();
    let storage = take_flat(scratch, NormalEquations::<R>::storage_len(modes))?;
    let mut equations = NormalEquations::new(modes, storage)?;
    let misfit = match D {
        2 => step::gather::<R, D, 4>(decoder, target, estimate, &mut equations, scratch),
        _ => step::gather::<R, D, 7>(decoder, target, estimate, &mut equations, scratch),
    }?;
    for (mode, &weight) in estimate.weights.iter().enumerate() {
        equations.add_prior(mode, -weight, target.prior * target.prior);
    }
    Ok((equations.solve_for(modes)?, misfit))
}
