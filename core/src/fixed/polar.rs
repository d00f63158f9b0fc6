//! The Cartesian-polar map in integers. See [`decode::polar`](crate::decode::polar).

use super::{length, saturate, sine_cosine, to_polar};
use crate::{Link, Step};

/// Fraction bits of a hidden pivot's factors, which so lie within ±8.
pub const PIVOT_BITS: u32 = 12;

fn offset([x, y]: [i16; 2], [from_x, from_y]: [i16; 2]) -> [i32; 2] {
    [
        i32::from(x) - i32::from(from_x),
        i32::from(y) - i32::from(from_y),
    ]
}

/// The paper's ψ: the direction from a link's centre to its axis point, or zero.
#[inline(always)]
fn axis_angle(link: Link, centre: [i16; 2], points: &[[i16; 2]]) -> u32 {
    let axis = link.axis().and_then(|axis| points.get(axis));
    axis.map_or(0, |&axis| to_polar(offset(axis, centre)).1)
}

/// How far left an angle's sum moves to make one turn 2³².
#[inline(always)]
pub(crate) fn turn_shift(turn_bits: u32) -> u32 {
    turn_bits.wrapping_neg() % 32
}

/// The point at `radius` and `angle` from a centre.
#[inline(always)]
pub(crate) fn reach([x, y]: [i16; 2], radius: i32, angle: u32) -> [i16; 2] {
    let (sine, cosine) = sine_cosine(angle);
    let radius = i32::from(length(radius));
    [
        x.wrapping_add(((radius * cosine + (1 << 14)) >> 15) as i16),
        y.wrapping_add(((radius * sine + (1 << 14)) >> 15) as i16),
    ]
}

/// Places each point from its two sums. In an angle's sum, one turn is `2^turn_bits`.
#[inline]
pub fn place(steps: &[Step], turn_bits: u32, sums: &[[i32; 2]], points: &mut [[i16; 2]]) {
    for &step in steps {
        if let Some(&sums) = sums.get(usize::from(step.point)) {
            place_point(step, turn_bits, sums, points);
        }
    }
}

// Out of line, or a loop over constant steps is unrolled into many kilobytes.
#[inline(never)]
pub(crate) fn place_point(step: Step, turn_bits: u32, sums: [i32; 2], points: &mut [[i16; 2]]) {
    let [first, second] = sums;
    let placed = match step.link.centre().and_then(|centre| points.get(centre)) {
        None => [length(first), length(second)],
        Some(&centre) => {
            let angle = (second as u32) << turn_shift(turn_bits);
            let axis = axis_angle(step.link, centre, points);
            reach(centre, first, angle.wrapping_add(axis))
        }
    };
    if let Some(point) = points.get_mut(usize::from(step.point)) {
        *point = placed;
    }
}

/// The parameters of one of `points`. A polar point's angle is given from `middle`; in both,
/// 2¹⁶ is one turn.
pub fn measure(point: usize, link: Link, middle: i16, points: &[[i16; 2]]) -> Option<[i16; 2]> {
    let point = *points.get(point)?;
    let Some(centre) = link.centre() else {
        return Some(point);
    };
    let centre = *points.get(centre)?;
    let (radius, angle) = to_polar(offset(point, centre));
    let angle = angle.wrapping_sub(axis_angle(link, centre, points));
    let rounded = length(angle.wrapping_add(1 << 15) as i32);
    Some([saturate(radius as i32), rounded.wrapping_sub(middle)])
}

/// Adds `factor × point`, as complex numbers, to a hidden pivot. Partial sums may wrap: the whole
/// is right as long as the pivot itself is in range.
pub fn add_pivot_term([x, y]: [i16; 2], factor: [i16; 2], point: [i16; 2]) -> [i16; 2] {
    let [a, b, c, d] = [factor[0], factor[1], point[0], point[1]].map(i32::from);
    let rounded = |sum: i32| (sum.wrapping_add(1 << (PIVOT_BITS - 1)) >> PIVOT_BITS) as i16;
    [
        x.wrapping_add(rounded((a * c).wrapping_sub(b * d))),
        y.wrapping_add(rounded((a * d).wrapping_add(b * c))),
    ]
}
