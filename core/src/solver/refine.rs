//! One Gauss-Newton step of a model's weights and pose towards given points.

use super::NormalEquations;
use crate::decode::{Decoder, take};
use crate::vector::{difference, dot, resized};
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
    fn confidence(&self, landmark: usize) -> R {
        self.confidences.get(landmark).copied().unwrap_or(R::one())
    }

    /// The cost of an estimate, with the prior taken at the given scale.
    pub fn cost(&self, estimate: &Estimate<'_, R, D>, scale: R) -> R {
        let square = |sum: R, &weight: &R| sum + weight * weight;
        let prior = self.prior * scale;
        let mut cost = prior * prior * estimate.weights.iter().fold(R::zero(), square);
        for (landmark, (&placed, &point)) in estimate.shape.iter().zip(self.points).enumerate() {
            let confidence = self.confidence(landmark);
            if confidence > R::zero() {
                let residual = difference(estimate.pose.transform(placed), point);
                cost += confidence * dot(residual, residual);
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
    let unknowns = modes + Freedom::Similarity.count(dims);
    NormalEquations::<f32>::storage_len(unknowns) + unknowns * dims + modes
}

/// Takes one step from a [settled](Estimate::settle) estimate, halving it until the cost falls.
/// Returns whether it fell; if not, the estimate is as it was.
///
/// # Errors
/// [`Error::BufferTooSmall`], or [`Error::Degenerate`] if the target fixes no pose.
pub fn refine<R: Real, const D: usize>(
    decoder: &impl Decoder<R, D>,
    target: &Target<'_, R, D>,
    estimate: &mut Estimate<'_, R, D>,
    mut scratch: &mut [R],
) -> Result<bool, Error> {
    const STEP_SHARES: [f32; 3] = [1.0, 0.5, 0.125];
    let pose_unknowns = target.freedom.count(D);
    let unknowns = pose_unknowns + decoder.modes();
    let storage = take::<R, 1>(&mut scratch, NormalEquations::<R>::storage_len(unknowns))?;
    let row = take::<R, D>(&mut scratch, unknowns)?;
    let start = take::<R, 1>(&mut scratch, decoder.modes())?.as_flattened_mut();

    // The step is solved in the model's frame, where the derivatives need no turning. Pose is
    // among the unknowns so that no mode is spent on imitating it.
    let mut equations = NormalEquations::new(unknowns, storage.as_flattened_mut())?;
    let to_model = estimate.pose.inverse();
    decoder.derivatives(estimate.weights, scratch, |landmark, slopes| {
        let confidence = target.confidence(landmark);
        let pair = estimate
            .shape
            .get(landmark)
            .zip(target.points.get(landmark));
        if let Some(((&placed, &point), (by_pose, by_weights))) =
            pair.zip(row.split_at_mut_checked(pose_unknowns))
            && confidence > R::zero()
        {
            pose_slopes(placed, by_pose);
            for (out, &slope) in by_weights.iter_mut().zip(slopes) {
                *out = slope;
            }
            equations.add(
                row,
                difference(to_model.transform(point), placed),
                confidence,
            );
        }
    })?;
    for (mode, (start, &weight)) in start.iter_mut().zip(&*estimate.weights).enumerate() {
        equations.add_prior(pose_unknowns + mode, -weight, target.prior * target.prior);
        *start = weight;
    }
    let step = equations.solve()?.get(pose_unknowns..).unwrap_or_default();

    let scale = estimate.pose.scale;
    let cost = target.cost(estimate, scale);
    let mut move_by = |share: f32, estimate: &mut Estimate<'_, R, D>| {
        for ((weight, &start), &step) in estimate.weights.iter_mut().zip(&*start).zip(step) {
            *weight = start + R::of(share) * step;
        }
        estimate.settle(decoder, target, scratch)
    };
    for share in STEP_SHARES {
        if move_by(share, estimate).is_ok() && target.cost(estimate, scale) < cost {
            return Ok(true);
        }
    }
    move_by(0.0, estimate).map(|()| false)
}
