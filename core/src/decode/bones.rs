//! The hybrid in three dimensions, which Heap and Hogg leave open.
//!
//! A bone's frame is its parent's frame, turned by a constant rest rotation and then by a swing:
//! the least rotation from the x axis to the bone. Straight limbs do no harm, as they would to a
//! frame built from three ancestors. The parameters are the bone's length and two stereographic
//! coordinates of the swing, `tan(θ/4)` times its direction, which need no trigonometry and are
//! regular until the bone points backwards. Rotations are unit quaternions `[w, x, y, z]`.

use core::cell::Cell;
use core::ops::{Add, Mul, Neg, Sub};

use super::{Remap, lanes, take};
use crate::vector::{add_scaled, scaled};
use crate::{Real, Step};

/// The arithmetic that a skeleton needs, which fixed-point numbers have too.
pub trait Number:
    Copy + Default + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Neg<Output = Self>
{
    /// One.
    fn unity() -> Self;

    /// `self / divisor`, or zero unless the divisor is positive.
    fn over(self, divisor: Self) -> Self;

    /// The length of a vector.
    fn length(vector: [Self; 3]) -> Self;
}

impl<R: Real> Number for R {
    #[inline(always)]
    fn unity() -> Self {
        R::one()
    }

    #[inline(always)]
    fn over(self, divisor: Self) -> Self {
        if divisor > R::zero() {
            self / divisor
        } else {
            R::zero()
        }
    }

    #[inline(always)]
    fn length([x, y, z]: [Self; 3]) -> Self {
        (x * x + y * y + z * z).square_root()
    }
}

/// The remap of a 3-D hybrid.
#[derive(Clone, Copy, Debug)]
pub struct Bones<'a, F> {
    /// The points in decoding order. A bone's centre is its parent; axis points are not used.
    pub steps: &'a [Step],
    /// Gives a point's rest rotation.
    pub rest: F,
}

/// The rotation by the second quaternion and then by the first.
pub fn compose<N: Number>([a, b, c, d]: [N; 4], [w, x, y, z]: [N; 4]) -> [N; 4] {
    [
        a * w - b * x - c * y - d * z,
        a * x + b * w + c * z - d * y,
        a * y - b * z + c * w + d * x,
        a * z + b * y - c * x + d * w,
    ]
}

#[inline(always)]
pub(crate) fn cross<N: Number>([a, b, c]: [N; 3], [x, y, z]: [N; 3]) -> [N; 3] {
    [b * z - c * y, c * x - a * z, a * y - b * x]
}

/// Turns a vector by a unit quaternion.
#[inline]
pub fn rotate<N: Number>([w, x, y, z]: [N; 4], vector: [N; 3]) -> [N; 3] {
    let [a, b, c] = cross([x, y, z], vector);
    let [d, e, f] = cross([x, y, z], [a, b, c]);
    let [a, b, c] = [w * a + d, w * b + e, w * c + f];
    [vector[0] + a + a, vector[1] + b + b, vector[2] + c + c]
}

/// Where a frame's x axis points.
fn forwards<N: Number>([w, x, y, z]: [N; 4]) -> [N; 3] {
    let [a, b, c] = [y * y + z * z, x * y + w * z, x * z - w * y];
    [N::unity() - a - a, b + b, c + c]
}

/// The rotation that swings the x axis towards `(0, u, v)`.
pub fn swing<N: Number>(u: N, v: N) -> [N; 4] {
    let one = N::unity();
    let gain = (one + one).over(one + u * u + v * v);
    [gain - one, N::default(), -(gain * v), gain * u]
}

/// A vector's length and the coordinates of the swing from the x axis to it.
pub fn chart<N: Number>([x, y, z]: [N; 3]) -> [N; 3] {
    let length = N::length([x, y, z]);
    // Each such sum halves an angle, as the diagonal of a rhombus does.
    let half = length + x;
    let quarter = N::length([half, y, z]) + half;
    [length, y.over(quarter), z.over(quarter)]
}

/// A point's frame before it swings. A Cartesian point passes on no rotation.
fn resting_frame<N: Number>(step: Step, rest: [N; 4], frames: &[[N; 4]]) -> Option<[N; 4]> {
    Some(compose(*frames.get(step.link.centre()?)?, rest))
}

fn reset<N: Number>(frames: &mut [[N; 4]]) {
    let zero = N::default();
    frames.fill([N::unity(), zero, zero, zero]);
}

/// Places one bone's end and stores its frame. Returns its parameters and its frame at rest.
#[inline(always)]
fn place_one<N: Number>(
    step: Step,
    rest: [N; 4],
    points: &mut [[N; 3]],
    frames: &mut [[N; 4]],
) -> Option<([N; 3], [N; 4])> {
    let index = usize::from(step.point);
    let resting = resting_frame(step, rest, frames)?;
    let [a, b, c] = *points.get(step.link.centre()?)?;
    let point = points.get_mut(index)?;
    let [length, u, v] = *point;
    let frame = compose(resting, swing(u, v));
    let [x, y, z] = forwards(frame);
    *point = [a + length * x, b + length * y, c + length * z];
    *frames.get_mut(index)? = frame;
    Some(([length, u, v], resting))
}

/// Replaces the parameters in `points` by coordinates. `frames` is scratch, one for each point.
pub fn place<N: Number>(
    steps: &[Step],
    rest: impl Fn(usize) -> Option<[N; 4]>,
    points: &mut [[N; 3]],
    frames: &mut [[N; 4]],
) {
    reset(frames);
    for &step in steps {
        if let Some(rest) = rest(step.point.into()) {
            place_one(step, rest, points, frames);
        }
    }
}

/// The parameters and the frame of a bone, given its frame at rest and the vector along it.
pub fn measure_bone<N: Number>(resting: [N; 4], bone: [N; 3]) -> ([N; 3], [N; 4]) {
    let [w, x, y, z] = resting;
    let [length, u, v] = chart(rotate([-w, x, y, z], bone));
    ([length, u, v], compose(resting, swing(u, v)))
}

/// Replaces the coordinates in `parameters`, a copy of `points`, by the bones' parameters.
/// `frames` is scratch, one for each point.
pub fn measure<N: Number>(
    steps: &[Step],
    rest: impl Fn(usize) -> Option<[N; 4]>,
    points: &[[N; 3]],
    parameters: &mut [[N; 3]],
    frames: &mut [[N; 4]],
) {
    reset(frames);
    let mut measure_one = |step: Step| {
        let index = usize::from(step.point);
        let resting = resting_frame(step, rest(index)?, frames)?;
        let ([a, b, c], [d, e, f]) = (*points.get(index)?, *points.get(step.link.centre()?)?);
        (*parameters.get_mut(index)?, *frames.get_mut(index)?) =
            measure_bone(resting, [a - d, b - e, c - f]);
        Some(())
    };
    for &step in steps {
        measure_one(step);
    }
}

/// The angular velocities of a swing by its two coordinates, in the frame that it starts from.
fn swing_rates<R: Real>(u: R, v: R) -> [[R; 3]; 2] {
    let (one, two) = (R::one(), R::of(2.0));
    let square = u * u + v * v;
    let gain = R::of(4.0) / ((one + square) * (one + square));
    // The kinematics of modified Rodrigues parameters, for the vector (0, −v, u).
    [
        scaled(gain, [-two * v, -two * u * v, one - square + two * u * u]),
        scaled(gain, [two * u, square - one - two * v * v, two * u * v]),
    ]
}

impl<R: Real, F: Fn(usize) -> Option<[R; 4]>> Remap<R, 3> for Bones<'_, F> {
    fn scratch_len(&self, width: usize) -> usize {
        self.steps.len() * (4 + 3 * width)
    }

    fn place(
        &self,
        points: &mut [[R; 3]],
        slopes: &mut [[R; 3]],
        width: usize,
        mut scratch: &mut [R],
    ) {
        let (Ok(frames), Ok(spins)) = (
            take(&mut scratch, points.len()),
            take::<R, 3>(&mut scratch, slopes.len()),
        ) else {
            return;
        };
        reset(frames);
        spins.fill([R::zero(); 3]);
        let slopes = Cell::from_mut(slopes).as_slice_of_cells();
        let spins = Cell::from_mut(spins).as_slice_of_cells();
        let mut place_with_slopes = |step: Step| {
            let (index, parent) = (usize::from(step.point), step.link.centre()?);
            let ([length, u, v], resting) = place_one(step, (self.rest)(index)?, points, frames)?;
            let direction = forwards(*frames.get(index)?);
            let [by_u, by_v] = swing_rates(u, v);
            let [by_u, by_v] = [rotate(resting, by_u), rotate(resting, by_v)];
            let own = lanes(slopes, index, width)
                .iter()
                .zip(lanes(spins, index, width));
            let inherited = lanes(slopes, parent, width)
                .iter()
                .zip(lanes(spins, parent, width));
            for ((slope, spin), (parent_slope, parent_spin)) in own.zip(inherited) {
                let [stretch, du, dv] = slope.get();
                spin.set(add_scaled(
                    add_scaled(parent_spin.get(), du, by_u),
                    dv,
                    by_v,
                ));
                let moved = add_scaled(parent_slope.get(), stretch, direction);
                slope.set(add_scaled(moved, length, cross(spin.get(), direction)));
            }
            Some(())
        };
        for &step in self.steps {
            place_with_slopes(step);
        }
    }
}
