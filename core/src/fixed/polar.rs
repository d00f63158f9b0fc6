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

/// Places each point from its two sums. In an angle's sum, one turn is `2^turn_bits`.
#[inline]
pub fn place(steps: &[Step], turn_bits: u32, sums: &[[i32; 2]], points: &mut [[i16; 2]]) {
    let mut place_one = |step: Step| {
        let index = usize::from(step.point);
        let [first, second] = *sums.get(index)?;
        let placed = match step.link.centre() {
            None => [length(first), length(second)],
            Some(centre) => {
                let centre = *points.get(centre)?;
                let angle = (second as u32).wrapping_shl(32u32.wrapping_sub(turn_bits));
                let (sine, cosine) =
                    sine_cosine(angle.wrapping_add(axis_angle(step.link, centre, points)));
                let along =
                    |unit: i32| ((i32::from(length(first)) * unit + (1 << 14)) >> 15) as i16;
                [
                    centre[0].wrapping_add(along(cosine)),
                    centre[1].wrapping_add(along(sine)),
                ]
            }
        };
        *points.get_mut(index)? = placed;
        Some(())
    };
    for &step in steps {
        place_one(step);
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
