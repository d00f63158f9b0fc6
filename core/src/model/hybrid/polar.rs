//! The polar map in the number type of a model.

use super::{float, integer};
use crate::kernel::tree::{Link, Step};
use crate::num::scalar::Scalar;
use crate::num::vector::complex_product;

/// A number type that has the polar map.
pub trait Polar: Scalar {
    /// Places one point of any hybrid from its sums.
    fn place_point(step: Step, turn_bits: u32, sums: [Self::Sum; 2], points: &mut [[Self; 2]]);

    /// Adds `factor × point`, as complex numbers, to a hidden pivot.
    fn add_pivot_term(pivot: [Self; 2], factor: [Self; 2], point: [Self; 2]) -> [Self; 2];

    /// A point's two parameters, with the angle taken from `middle`.
    fn measure(point: usize, link: Link, middle: Self, points: &[[Self; 2]]) -> [Self; 2];
}

impl Polar for f32 {
    // Out of line, or a loop over constant steps is unrolled into many kilobytes.
    #[inline(never)]
    fn place_point(step: Step, _: u32, sums: [f32; 2], points: &mut [[Self; 2]]) {
        if let Some(point) = points.get_mut(usize::from(step.point)) {
            *point = sums;
        }
        float::place_point(step, points);
    }

    #[inline]
    fn add_pivot_term(pivot: [Self; 2], factor: [Self; 2], point: [Self; 2]) -> [Self; 2] {
        let [x, y] = complex_product(factor, point);
        [pivot[0] + x, pivot[1] + y]
    }

    #[inline]
    fn measure(point: usize, link: Link, middle: Self, points: &[[Self; 2]]) -> [Self; 2] {
        float::measure(point, link, middle, points).unwrap_or_default()
    }
}

impl Polar for i16 {
    #[inline(never)]
    fn place_point(step: Step, turn_bits: u32, sums: [i32; 2], points: &mut [[Self; 2]]) {
        integer::place_point(step, [16, turn_bits], sums, points);
    }

    #[inline]
    fn add_pivot_term(pivot: [Self; 2], factor: [Self; 2], point: [Self; 2]) -> [Self; 2] {
        integer::add_pivot_term(pivot, factor, point)
    }

    #[inline]
    fn measure(point: usize, link: Link, middle: Self, points: &[[Self; 2]]) -> [Self; 2] {
        integer::measure(point, link, middle, points).unwrap_or_default()
    }
}
