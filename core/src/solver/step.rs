//! The normal equations of one Gauss-Newton step in the weights.
//!
//! They are gathered in the model's frame, where the derivatives need no turning. So that no mode
//! is spent on imitating pose, pose is projected out (a Schur complement). About the points'
//! centroid its parameters are independent, apart from the three rotations of space.

use super::{Estimate, NormalEquations, Target};
use crate::decode::bones::cross;
use crate::decode::{Decoder, take};
use crate::vector::{add_scaled, difference, dot, each, resized, scaled};
use crate::{Error, Freedom, Real};

/// How many coordinates are added at once: three points in the plane, or two in space.
const LANES: usize = 6;

pub(super) const fn scratch_len(dims: usize, modes: usize) -> usize {
    NormalEquations::<f32>::storage_len(modes) + modes * (LANES + Freedom::Similarity.count(dims))
}

/// Adds the target's points to `equations`, and returns their weighted sum of squared residuals.
/// `K` is the number of parameters of a similarity.
#[inline(never)]
pub(super) fn gather<R: Real, const D: usize, const K: usize>(
    decoder: &impl Decoder<R, D>,
    target: &Target<'_, R, D>,
    estimate: &Estimate<'_, R, D>,
    equations: &mut NormalEquations<'_, R>,
    mut scratch: &mut [R],
) -> Result<R, Error> {
    let (zero, modes) = (R::zero(), decoder.modes());
    let batch = take::<R, LANES>(&mut scratch, modes)?;
    let moments = take::<R, K>(&mut scratch, modes)?;
    moments.fill([zero; K]);
    let (mut residuals, mut weights, mut slot) = ([zero; LANES], [zero; LANES], 0);
    let (mut residual_moment, mut misfit) = ([zero; K], zero);
    let mut body = Body::about_centroid(estimate.shape, target);
    let to_model = estimate.pose.inverse();

    decoder.derivatives_at(
        (estimate.weights, estimate.shape),
        scratch,
        |landmark, slopes| {
            let confidence = target.confidence(landmark);
            let pair = (estimate.shape.get(landmark), target.points.get(landmark));
            let ((Some(&placed), Some(&point)), true) = (pair, confidence > zero) else {
                return;
            };
            let (arm, residual) = (
                body.add(placed, confidence),
                difference(to_model.transform(point), placed),
            );
            misfit += confidence * dot(residual, residual);
            residual_moment = add_scaled(residual_moment, confidence, moment_of(residual, arm));
            put(&mut residuals, slot, residual);
            put(&mut weights, slot, [confidence; D]);
            let modes = decoder.modes();
            let (Some(batch), Some(moments)) = (batch.get_mut(..modes), moments.get_mut(..modes))
            else {
                return;
            };
            let place = slot.min(const { LANES / D - 1 });
            for ((lanes, moment), &slope) in batch.iter_mut().zip(moments).zip(slopes) {
                put(lanes, place, slope);
                *moment = add_scaled(*moment, R::one(), moment_of(scaled(confidence, slope), arm));
            }
            slot += 1;
            if slot * D >= LANES {
                add_rows(decoder, batch, &residuals, &weights, equations);
                (weights, slot) = ([zero; LANES], 0);
            }
        },
    )?;
    if slot > 0 {
        for lanes in batch.iter_mut() {
            (slot..LANES / D).for_each(|unused| put(lanes, unused, [zero; D]));
        }
        add_rows(decoder, batch, &residuals, &weights, equations);
    }
    if target.freedom != Freedom::Fixed {
        // Without this, rounding could leave less than nothing of a mode that pose explains.
        equations.damp(R::epsilon() * R::of(32.0));
        let weights = body.pose_removal(target.freedom, moments, &mut residual_moment);
        add_rows(decoder, moments, &residual_moment, &weights, equations);
    }
    Ok(misfit)
}

/// One copy of the loops for each decoder, to which its number of modes may be a constant.
#[inline(never)]
fn add_rows<R: Real, const D: usize, const K: usize>(
    decoder: &impl Decoder<R, D>,
    rows: &[[R; K]],
    residuals: &[R; K],
    weights: &[R; K],
    equations: &mut NormalEquations<'_, R>,
) {
    if let Some(rows) = rows.get(..decoder.modes()) {
        equations.add_inline(rows, *residuals, *weights);
    }
}

#[inline(always)]
fn put<R: Real, const D: usize>(lanes: &mut [R; LANES], slot: usize, vector: [R; D]) {
    if let Some(place) = lanes.as_chunks_mut().0.get_mut(slot) {
        *place = vector;
    }
}

/// The dot products of a velocity at `arm` with the translations, the rotations and scale.
#[inline(always)]
fn moment_of<R: Real, const D: usize, const K: usize>(velocity: [R; D], arm: [R; D]) -> [R; K] {
    let (growth, [x, y, z]) = (dot(arm, velocity), resized(velocity));
    let [a, b, c] = cross(resized(arm), [x, y, z]);
    match D {
        2 => resized([x, y, c, growth]),
        _ => resized([x, y, z, a, b, c, growth]),
    }
}

/// The weighted points as a rigid body.
struct Body<R, const D: usize> {
    mass: R,
    centroid: [R; D],
    /// The sum of each arm's outer product with itself.
    scatter: [[R; D]; D],
}

impl<R: Real, const D: usize> Body<R, D> {
    fn about_centroid(shape: &[[R; D]], target: &Target<'_, R, D>) -> Self {
        let (mut mass, mut sum) = (R::zero(), [R::zero(); D]);
        for (landmark, &placed) in shape.iter().take(target.points.len()).enumerate() {
            let confidence = target.confidence(landmark);
            if confidence > R::zero() {
                (mass, sum) = (mass + confidence, add_scaled(sum, confidence, placed));
            }
        }
        Self {
            mass,
            centroid: scaled(mass.recip(), sum),
            scatter: [[R::zero(); D]; D],
        }
    }

    /// Counts a point in the scatter, and returns its arm from the centroid.
    #[inline(always)]
    fn add(&mut self, point: [R; D], confidence: R) -> [R; D] {
        let arm = difference(point, self.centroid);
        for (row, &along) in self.scatter.iter_mut().zip(&arm) {
            *row = add_scaled(*row, confidence * along, arm);
        }
        arm
    }

    /// Makes the pose's parameters independent, and gives the negative weights with which their
    /// moments take out of the equations all that pose can explain.
    fn pose_removal<const K: usize>(
        &self,
        freedom: Freedom,
        moments: &mut [[R; K]],
        residual: &mut [R; K],
    ) -> [R; K] {
        let [[xx, xy, xz], [_, yy, yz], [_, _, zz]]: [[R; 3]; 3] =
            resized(each(self.scatter, resized));
        let spread = xx + yy + zz;
        // Points on a line have no inertia about it.
        let removal = |inertia: R| match inertia > spread * R::epsilon() * R::of(64.0) {
            true => -inertia.recip(),
            false => R::zero(),
        };
        let shift = -self.mass.recip();
        let growth = match freedom {
            Freedom::Similarity => removal(spread),
            _ => R::zero(),
        };
        if D == 2 {
            return resized([shift, shift, removal(spread), growth]);
        }
        // The factors L D Lᵀ of the inertia tensor make the three rotations independent.
        let first = removal(yy + zz);
        let second = removal(xx + zz + first * xy * xy);
        let coupling = first * xy * xz - yz;
        let third = removal(xx + yy + first * xz * xz + second * coupling * coupling);
        for moment in moments.iter_mut().chain([residual]) {
            if let [_, _, _, a, b, c, _] = moment.as_mut_slice() {
                *b -= first * xy * *a;
                *c += second * coupling * *b - first * xz * *a;
            }
        }
        resized([shift, shift, shift, first, second, third, growth])
    }
}
