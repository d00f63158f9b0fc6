//! A skeleton in integers: [`decode::bones`](crate::decode::bones) computing in [`Q23`].

use super::{Q23, length, saturate};
use crate::decode::{bones, take};
use crate::vector::each;
use crate::{Link, Step};

/// Fraction bits of a swing coordinate's sum, which so lies within ±8, unless a model has more.
pub const SWING_BITS: u32 = 28;
/// Fraction bits of a swing coordinate that [`measure`] gives.
pub const MEASURED_SWING_BITS: u32 = 15;
/// One, in a rest rotation.
pub const QUATERNION_ONE: i16 = i16::MAX;
/// How many numbers of scratch [`place`] needs for each point.
pub const SCRATCH: usize = 7;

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

/// Places each point from its three sums. A swing's sum has from 23 to 31 bits of fraction.
pub fn place(
    steps: &[Step],
    rests: &[[i16; 4]],
    swing_bits: u32,
    sums: &[[i32; 3]],
    out: &mut [[i16; 3]],
    mut scratch: &mut [Q23],
) {
    let (Ok(points), Ok(frames)) = (
        take(&mut scratch, sums.len()),
        take(&mut scratch, sums.len()),
    ) else {
        return;
    };
    let as_length = |sum: i32| Q23(i32::from(length(sum)) << LENGTH_BITS);
    let as_swing = |sum: i32| Q23(sum.wrapping_shr(swing_bits.wrapping_sub(Q23::BITS)));
    for step in steps {
        let index = usize::from(step.point);
        if let (Some(point), Some(&[a, b, c])) = (points.get_mut(index), sums.get(index)) {
            *point = match step.link {
                Link::Cartesian => [as_length(a), as_length(b), as_length(c)],
                _ => [as_length(a), as_swing(b), as_swing(c)],
            };
        }
    }
    bones::place(steps, |point| rest(rests, point), points, frames);
    for (out, point) in out.iter_mut().zip(points) {
        *out = each(*point, |value| narrowed(value, LENGTH_BITS));
    }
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
    saturate(value.0.wrapping_add(1 << (dropped_bits - 1)) >> dropped_bits)
}
