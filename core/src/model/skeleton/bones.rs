//! Places and measures bones, in floating or fixed point.

use crate::kernel::tree::Step;
use crate::num::rotation::{Number, compose, rotate};

/// Where a frame's x axis points.
pub(super) fn forwards<N: Number>([w, x, y, z]: [N; 4]) -> [N; 3] {
    let [a, b, c] = [y * y + z * z, x * y + w * z, x * z - w * y];
    [N::unity() - a - a, b + b, c + c]
}

/// The rotation that swings the x axis towards `(0, u, v)`.
#[inline(always)] // Otherwise the compiler widens the products that follow to 64 bits.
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
#[inline(always)]
fn resting_frame<N: Number>(step: Step, rest: [N; 4], frames: &[[N; 4]]) -> Option<[N; 4]> {
    Some(compose(*frames.get(step.link.centre()?)?, rest))
}

pub(super) fn reset<N: Number>(frames: &mut [[N; 4]]) {
    let zero = N::default();
    frames.fill([N::unity(), zero, zero, zero]);
}

/// Places one bone's end and stores its frame. Returns its parameters and its frame at rest.
#[inline(always)]
pub fn place_one<N: Number>(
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

/// A quarter of the angular velocity of a swing by each of its coordinates, in the frame that it
/// starts from. Neither is longer than one.
pub fn swing_rates<N: Number>(u: N, v: N) -> [[N; 3]; 2] {
    let one = N::unity();
    let gain = one.over(one + u * u + v * v);
    // The kinematics of modified Rodrigues parameters, for the vector (0, −v, u).
    let (a, b) = (gain * u, gain * v);
    let (a2, b2, rest) = (a + a, b + b, gain * (gain + gain - one));
    [
        [-(b2 * gain), -(a2 * b), rest + a2 * a],
        [a2 * gain, -(rest + b2 * b), a2 * b],
    ]
}
