//! Arithmetic in `i16`, as [`fixed`] defines it.

use super::Arithmetic;
use crate::fixed::Q23;
use crate::{Link, Scalar, Step, Table, fixed};

impl Arithmetic for i16 {
    type Sum = i32;

    const PLAUSIBLE_WEIGHT: Self = 3 * Self::DEVIATION;
    const LARGEST_WEIGHT: Self = Self::MAX;
    const MEAN_WEIGHT: f32 = 32768.0;
    const LENGTH_PER_SUM: f32 = 1.0 / 65536.0;

    #[inline]
    fn radians_per_sum(turn_bits: u32) -> f32 {
        core::f32::consts::TAU / 1u32.wrapping_shl(turn_bits) as f32
    }

    #[inline]
    fn swing_per_sum(swing_bits: u32) -> f32 {
        1.0 / 1u32.wrapping_shl(swing_bits) as f32
    }

    #[inline]
    fn negated(self) -> Self {
        self.wrapping_neg()
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.wrapping_add(other)
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self.wrapping_sub(other)
    }

    #[inline(always)]
    fn with_top_bit_flipped(self) -> Self {
        self ^ Self::MIN
    }

    #[inline]
    fn lies_within(self, tolerance: Self, other: Self) -> bool {
        i32::from(self.abs_diff(other)) <= tolerance.into()
    }

    #[inline(always)]
    fn next_power(feature: Self, weight: Self) -> Self {
        fixed::next_power(feature, weight)
    }

    #[inline(always)]
    fn sum_from(mean: Self) -> i32 {
        fixed::sum_from(mean)
    }

    #[inline(always)]
    fn sum_from_whole(mean: Self, shared: Self) -> i32 {
        fixed::mirror::sum_from_whole(mean, shared)
    }

    #[inline(always)]
    fn multiply_add(sum: i32, a: Self, b: Self) -> i32 {
        fixed::multiply_add(sum, a, b)
    }

    #[inline(always)]
    fn add_sums(a: i32, b: i32) -> i32 {
        a.wrapping_add(b)
    }

    #[inline(always)]
    fn length(sum: i32) -> Self {
        fixed::length(sum)
    }

    #[inline(always)]
    fn weight_from(sum: i32, shift: u8) -> Self {
        fixed::saturate(sum.wrapping_shr(shift.into()))
    }

    #[inline(always)]
    fn reach(centre: [Self; 2], radius: i32, angle: i32, turn_bits: u32) -> [Self; 2] {
        let angle = (angle as u32) << fixed::polar::turn_shift(turn_bits);
        fixed::polar::reach(centre, radius, angle)
    }

    #[inline]
    fn place_point(step: Step, turn_bits: u32, sums: [i32; 2], points: &mut [[Self; 2]]) {
        fixed::polar::place_point(step, turn_bits, sums, points);
    }

    fn place_bones<const P: usize, const M: usize>(
        table: &Table<Self, P, 3, M>,
        steps: &[Step; P],
        rests: &[[Self; 4]; P],
        swing_bits: u32,
        weights: &[Self; M],
        out: &mut [[Self; 3]; P],
    ) {
        let mut scratch = [[Q23::default(); fixed::bones::SCRATCH]; P];
        table.with_sums(weights, |sums| {
            let scratch = scratch.as_flattened_mut();
            fixed::bones::place(steps, rests, swing_bits, sums, out, scratch);
        });
    }

    #[inline]
    fn add_pivot_term(pivot: [Self; 2], factor: [Self; 2], point: [Self; 2]) -> [Self; 2] {
        fixed::polar::add_pivot_term(pivot, factor, point)
    }

    #[inline]
    fn measure_polar(point: usize, link: Link, middle: Self, points: &[[Self; 2]]) -> [Self; 2] {
        fixed::polar::measure(point, link, middle, points).unwrap_or_default()
    }

    fn measure_bones<const P: usize>(
        steps: &[Step; P],
        rests: &[[Self; 4]; P],
        points: &[[Self; 3]; P],
    ) -> [[Self; 3]; P] {
        fixed::bones::measure(steps, rests, points)
    }
}
