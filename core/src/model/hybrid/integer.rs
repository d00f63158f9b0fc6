//! The polar map in integers, and its Jacobian.

use crate::kernel::lever::lever;
use crate::kernel::point::{cross, difference, dot, narrowed, scaled, sum, truncated};
use crate::kernel::tree::{Link, Step};
use crate::model::place::Place;
use crate::num::fixed::{limited, normalised, product, rounded, saturate};
use crate::num::magnitude::Magnitude;
use crate::num::trigonometry::{from_polar, to_polar, turn_shift};
use crate::num::vector::resized;

/// Fraction bits of a hidden pivot's factors, which so lie within ±8.
pub const PIVOT_BITS: u32 = 12;

#[inline(always)]
fn offset<const D: usize>(to: [i16; D], from: [i16; D]) -> [i32; 2] {
    [
        i32::from(to[0]) - i32::from(from[0]),
        i32::from(to[1]) - i32::from(from[1]),
    ]
}

/// The paper's ψ: the direction from a link's centre to its axis point, or zero.
#[inline(always)]
fn axis_angle<const D: usize>(link: Link, centre: [i16; D], points: &[impl Place<D>]) -> u32 {
    let axis = link.axis().and_then(|axis| points.get(axis));
    axis.map_or(0, |axis| to_polar(offset(axis.get(), centre)).1)
}

/// Places one point from its two sums, of which a length's has `length_bits` of fraction and an
/// angle's `turn_bits` to a turn. Coordinates saturate.
#[inline(always)]
pub fn place_point<const D: usize>(
    step: Step,
    [length_bits, turn_bits]: [u32; 2],
    [first, second]: [i32; 2],
    points: &mut [impl Place<D>],
) {
    let mut placed = [
        first.wrapping_shr(length_bits),
        second.wrapping_shr(length_bits),
    ];
    if let Some(centre) = step.link.centre().and_then(|centre| points.get(centre)) {
        let (centre, angle) = (centre.get(), (second as u32) << turn_shift(turn_bits));
        let [x, y] = from_polar(
            saturate(placed[0]).into(),
            angle.wrapping_add(axis_angle(step.link, centre, points)),
        );
        placed = [i32::from(centre[0]) + x, i32::from(centre[1]) + y];
    }
    if let Some(point) = points.get_mut(usize::from(step.point)) {
        point.set(resized(placed));
    }
}

/// How a point moves with its two parameters, at some shape:
/// `dz = dz_c + e dr + i (z − z_c) (dθ + dψ)`, where `e` is the link's direction and
/// `dψ = Im((dz_a − dz_c) / (z_a − z_c))`.
///
/// This writes the points' rates in each column of `jacobian`, from those of their parameters in
/// `columns`. A length's rate is four of the Jacobian's, and an angle's moves a point one length from
/// its centre by `arc` of them, in Q16.
///
/// The direction is read off the shape, so a link that has passed through its centre stretches the
/// wrong way. That only slows a fit.
#[inline(never)]
pub fn differentiate<const D: usize>(
    steps: &[Step],
    arc: Magnitude,
    shape: &[impl Place<D>],
    columns: (&[[i16; 2]], usize),
    jacobian: &mut [[i16; 2]],
) -> Option<()> {
    let (to_arc, height) = (narrow_factor(arc), columns.1);
    let vector = |to: usize, from: usize| {
        Some(narrowed(offset(
            shape.get(to)?.get(),
            shape.get(from)?.get(),
        )))
    };
    for step in steps {
        let point = usize::from(step.point);
        let Some(centre) = step.link.centre() else {
            let mut at = point;
            while let (Some(out), Some(&rate), 1..) =
                (jacobian.get_mut(at), columns.0.get(at), height)
            {
                (*out, at) = (scaled(rate, 1, 2), at + height);
            }
            continue;
        };
        let link = vector(point, centre)?;
        let ([cosine, sine], [x, y]) = (direction(link), scaled(link, to_arc.0, to_arc.1));
        lever(
            [[cosine, y.wrapping_neg()], [sine, x]],
            [point, centre],
            columns,
            jacobian,
        );
        if let Some(axis) = step.link.axis() {
            follow_axis(
                [point, centre, axis],
                [link, vector(axis, centre)?],
                height,
                jacobian,
            );
        }
    }
    Some(())
}

/// Adds the part of a point's rates that comes of `dψ`.
#[inline(never)]
fn follow_axis(
    [point, centre, axis]: [usize; 3],
    [link, arm]: [[i16; 2]; 2],
    height: usize,
    mut jacobian: &mut [[i16; 2]],
) -> Option<()> {
    let per_square = (Magnitude::power_of_two(14) / Magnitude::of(dot(arm, arm) as u32)).factor();
    while let Some((column, rest)) = jacobian.split_at_mut_checked(height) {
        // `dψ` times the arm's square, which is under 2³⁰. A link's coordinate is within ±2¹⁴.
        let spin = cross(arm, difference(*column.get(axis)?, *column.get(centre)?));
        let moved = |along: i16| per_square.times(product::<16>(spin, i32::from(along) << 2));
        let out = column.get_mut(point)?;
        (*out, jacobian) = (
            sum(
                *out,
                truncated([moved(link[1]).wrapping_neg(), moved(link[0])]),
            ),
            rest,
        );
    }
    Some(())
}

/// A mantissa, and the bits of fraction in it.
#[inline(always)]
fn narrow_factor(factor: Magnitude) -> (i16, u32) {
    (
        factor.mantissa() as i16,
        limited(14 - factor.exponent(), 0, 31) as u32,
    )
}

/// A vector's direction in Q14, within 3% of that length. It takes `1/√x` for a line in each octave.
#[inline(always)]
fn direction(vector: [i16; 2]) -> [i16; 2] {
    let (top, zeros) = normalised(dot(vector, vector) as u32);
    let factor = 20_873 - (((top >> 16) * 75) >> 9);
    let factor = if zeros % 2 == 0 {
        (factor * 181) >> 8
    } else {
        factor
    };
    scaled(vector, factor as i16, (31 - zeros) / 2)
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
    let angle = rounded(angle as i32, 16) as i16;
    Some([saturate(radius as i32), angle.wrapping_sub(middle)])
}

/// Adds `factor × point`, as complex numbers, to a hidden pivot. Partial sums may wrap: the whole
/// is right as long as the pivot itself is in range.
pub fn add_pivot_term([x, y]: [i16; 2], factor: [i16; 2], point: [i16; 2]) -> [i16; 2] {
    let [a, b, c, d] = [factor[0], factor[1], point[0], point[1]].map(i32::from);
    let rounded = |sum: i32| rounded(sum, PIVOT_BITS) as i16;
    [
        x.wrapping_add(rounded((a * c).wrapping_sub(b * d))),
        y.wrapping_add(rounded((a * d).wrapping_add(b * c))),
    ]
}
