//! A skeleton in integers, which is [`bones`] computing in [`Q23`], and its Jacobian.

use super::bones;
use crate::kernel::point::{add_dot, cross, sum, upper_halves};
use crate::kernel::scratch::Plain;
use crate::kernel::tree::{Link, Step};
use crate::model::place::Place;
use crate::num::fixed::{rounded, saturate};
use crate::num::magnitude::Magnitude;
use crate::num::q23::Q23;
use crate::num::rotation::rotate;
use crate::num::vector::{by_axis, each};

/// Fraction bits of a swing coordinate that `measure` gives.
pub const MEASURED_SWING_BITS: u32 = 15;
/// One, in a rest rotation.
pub const QUATERNION_ONE: i16 = i16::MAX;

/// Fraction bits of a length while it is a [`Q23`]. Four times the longest still fits.
const LENGTH_BITS: u32 = 11;

fn rest(rests: &[[i16; 4]], point: usize) -> Option<[Q23; 4]> {
    let [w, x, y, z] = each(*rests.get(point)?, |part| Q23(i32::from(part) << 8));
    // Rounding leaves the norm up to 1e-4 from one, which would add up along a limb. One Newton
    // step towards the inverse square root restores it.
    let half = Q23(1 << (Q23::BITS - 1));
    let gain = half + half + half - half * (w * w + x * x + y * y + z * z);
    Some([gain * w, gain * x, gain * y, gain * z])
}

/// A skeleton's topology, and how its table's sums are read.
#[derive(Clone, Copy, Debug)]
pub struct Bones<'a> {
    /// The points in decoding order. A bone's centre is its parent; axis points are not used.
    pub steps: &'a [Step],
    /// Each point's rest rotation.
    pub rests: &'a [[i16; 4]],
    /// The bits of fraction in a swing's sum, from 23 to 31.
    pub swing_bits: u32,
}

impl Bones<'_> {
    /// Writes each point's parameters from its sums, of which a length's has `length_bits` of fraction.
    #[inline(always)]
    fn parameters(self, (sums, length_bits): (&[[i32; 3]], u32), points: &mut [[Q23; 3]]) {
        let as_length =
            |sum: i32| Q23(i32::from(saturate(sum.wrapping_shr(length_bits))) << LENGTH_BITS);
        let as_swing = |sum: i32| Q23(sum.wrapping_shr(self.swing_bits.wrapping_sub(Q23::BITS)));
        for step in self.steps {
            let index = usize::from(step.point);
            if let (Some(point), Some(&[a, b, c])) = (points.get_mut(index), sums.get(index)) {
                *point = match step.link {
                    Link::Cartesian => [as_length(a), as_length(b), as_length(c)],
                    _ => [as_length(a), as_swing(b), as_swing(c)],
                };
            }
        }
    }

    /// Writes the points of `sums` to `out`. Coordinates saturate.
    #[inline]
    pub fn place<const D: usize>(
        self,
        sums: (&[[i32; 3]], u32),
        (points, frames): (&mut [[Q23; 3]], &mut [[Q23; 4]]),
        out: &mut [impl Place<D>],
    ) {
        self.parameters(sums, points);
        place_points(self.steps, self.rests, points, frames);
        for (out, point) in out.iter_mut().zip(points) {
            out.set(by_axis!(axis => rounded(point[axis].0, LENGTH_BITS)));
        }
    }

    /// Writes each step's lever. A length's entry in a column is four of the Jacobian's, and a
    /// spin's moves a point one length along its bone by `arc` of them, in Q16.
    pub fn levers(
        self,
        sums: (&[[i32; 3]], u32),
        (points, frames): (&mut [[Q23; 3]], &mut [[Q23; 4]]),
        arc: Magnitude,
        levers: &mut [Lever],
    ) {
        let arc = arc.shifted(-(LENGTH_BITS as i32)).factor();
        let narrow = |vector: [Q23; 3]| by_three(|axis| (vector[axis].0 >> 9) as i16);
        self.parameters(sums, points);
        bones::reset(frames);
        for (lever, &step) in levers.iter_mut().zip(self.steps) {
            let index = usize::from(step.point);
            lever.points = [
                step.point,
                step.link.centre().map_or(u16::MAX, |parent| parent as u16),
            ];
            let bone = rest(self.rests, index)
                .and_then(|rest| bones::place_one(step, rest, points, frames));
            if let (Some(([length, u, v], resting)), Some(&frame)) = (bone, frames.get(index)) {
                let ([by_u, by_v], direction) = (bones::swing_rates(u, v), bones::forwards(frame));
                let (by_u, by_v) = (narrow(turn(resting, by_u)), narrow(turn(resting, by_v)));
                (lever.swings, lever.direction) =
                    (by_three(|axis| [by_u[axis], by_v[axis]]), narrow(direction));
                lever.arm = by_three(|axis| saturate(arc.times((length * direction[axis]).0)));
            }
        }
    }
}

#[inline(never)]
fn place_points(
    steps: &[Step],
    rests: &[[i16; 4]],
    points: &mut [[Q23; 3]],
    frames: &mut [[Q23; 4]],
) {
    bones::place(steps, |point| rest(rests, point), points, frames);
}

#[inline(always)]
fn by_three<T>(value: impl Fn(usize) -> T) -> [T; 3] {
    [value(0), value(1), value(2)]
}

#[inline(never)]
fn turn(rotation: [Q23; 4], vector: [Q23; 3]) -> [Q23; 3] {
    rotate(rotation, vector)
}

/// How one point moves with its three parameters, at some shape. A bone's spin is its parent's
/// plus its own swing's, and `dz = dz_c + e dl + spin × l e`. Factors are Q16.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(4))]
pub struct Lever {
    /// The point and its parent, or `u16::MAX`.
    points: [u16; 2],
    /// For each axis, the spin by the two coordinates of the swing. It is in sixteens of theirs.
    swings: [[i16; 2]; 3],
    direction: [i16; 3],
    arm: [i16; 3],
}

// SAFETY: it is made of 16-bit integers.
#[allow(unsafe_code)]
unsafe impl Plain for Lever {}

/// Turns one mode's rates of change of the parameters into those of the points. `levers` are in
/// decoding order, and `spins` is scratch.
#[inline(never)]
pub fn differentiate(
    levers: &[Lever],
    rates: &[[i16; 3]],
    spins: &mut [[i16; 3]],
    out: &mut [[i16; 3]],
) -> Option<()> {
    for lever in levers {
        let (point, parent) = (usize::from(lever.points[0]), usize::from(lever.points[1]));
        let rate @ [stretch, u, v] = *rates.get(point)?;
        let (mut spin, mut velocity) = ([0; 3], [rate[0] >> 2, rate[1] >> 2, rate[2] >> 2]);
        if let (Some(&inherited), Some(&carried)) = (spins.get(parent), out.get(parent)) {
            let own = |axis: usize| add_dot(1 << 15, lever.swings[axis], [u, v]);
            spin = sum(inherited, upper_halves([own(0), own(1), own(2)]));
            let moved = |axis: usize, next: usize, last: usize| {
                let along = i32::from(lever.direction[axis]) * i32::from(stretch) + (1 << 15);
                along.wrapping_add(cross(
                    [spin[next], spin[last]],
                    [lever.arm[next], lever.arm[last]],
                ))
            };
            velocity = sum(
                carried,
                upper_halves([moved(0, 1, 2), moved(1, 2, 0), moved(2, 0, 1)]),
            );
        }
        (*spins.get_mut(point)?, *out.get_mut(point)?) = (spin, velocity);
    }
    Some(())
}

/// The parameters of `points`.
pub fn measure<const P: usize>(
    steps: &[Step],
    rests: &[[i16; 4]],
    points: &[[i16; 3]; P],
) -> [[i16; 3]; P] {
    let wide = each(*points, |point| {
        each(point, |value| Q23(i32::from(value) << LENGTH_BITS))
    });
    let (mut parameters, mut frames) = (wide, [[Q23::default(); 4]; P]);
    bones::measure(
        steps,
        |point| rest(rests, point),
        &wide,
        &mut parameters,
        &mut frames,
    );
    let mut out = *points;
    let as_swing = |value| narrowed(value, Q23::BITS - MEASURED_SWING_BITS);
    for step in steps.iter().filter(|step| step.link != Link::Cartesian) {
        let index = usize::from(step.point);
        if let (Some(out), Some(&[length, u, v])) = (out.get_mut(index), parameters.get(index)) {
            *out = [narrowed(length, LENGTH_BITS), as_swing(u), as_swing(v)];
        }
    }
    out
}

#[inline(always)]
fn narrowed(value: Q23, dropped_bits: u32) -> i16 {
    saturate(rounded(value.0, dropped_bits))
}
