//! Arithmetic in `f32`.

use super::Arithmetic;
use crate::{Link, Real, Step, Table, decode};

impl Arithmetic for f32 {
    type Sum = f32;

    const PLAUSIBLE_WEIGHT: Self = 3.0;
    const LARGEST_WEIGHT: Self = 4.0;
    const MEAN_WEIGHT: f32 = 1.0;
    const LENGTH_PER_SUM: f32 = 1.0;

    #[inline]
    fn radians_per_sum(_: u32) -> f32 {
        1.0
    }

    #[inline]
    fn swing_per_sum(_: u32) -> f32 {
        1.0
    }

    #[inline]
    fn negated(self) -> Self {
        -self
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self + other
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self - other
    }

    #[inline(always)]
    fn with_top_bit_flipped(self) -> Self {
        -self
    }

    #[inline]
    fn lies_within(self, tolerance: Self, other: Self) -> bool {
        (self - other).abs() <= tolerance
    }

    #[inline(always)]
    fn next_power(feature: Self, weight: Self) -> Self {
        decode::next_power(feature, weight)
    }

    #[inline(always)]
    fn sum_from(mean: Self) -> f32 {
        mean
    }

    #[inline(always)]
    fn sum_from_whole(mean: Self, _: Self) -> f32 {
        mean
    }

    #[inline(always)]
    fn multiply_add(sum: f32, a: Self, b: Self) -> f32 {
        sum + a * b
    }

    #[inline(always)]
    fn add_sums(a: f32, b: f32) -> f32 {
        a + b
    }

    #[inline(always)]
    fn length(sum: f32) -> Self {
        sum
    }

    #[inline(always)]
    fn weight_from(sum: f32, _: u8) -> Self {
        sum
    }

    #[inline(always)]
    fn reach([x, y]: [Self; 2], radius: f32, angle: f32, _: u32) -> [Self; 2] {
        let (sine, cosine) = angle.sine_cosine();
        [x + radius * cosine, y + radius * sine]
    }

    #[inline(never)]
    fn place_point(step: Step, _: u32, sums: [f32; 2], points: &mut [[Self; 2]]) {
        if let Some(point) = points.get_mut(usize::from(step.point)) {
            *point = sums;
        }
        decode::polar::place(&[step], points);
    }

    fn place_bones<const P: usize, const M: usize>(
        table: &Table<Self, P, 3, M>,
        steps: &[Step; P],
        rests: &[[Self; 4]; P],
        _: u32,
        weights: &[Self; M],
        out: &mut [[Self; 3]; P],
    ) {
        table.multiply(weights, out);
        let rest = |point: usize| rests.get(point).copied();
        decode::bones::place(steps, rest, out, &mut [[0.0; 4]; P]);
    }

    #[inline]
    fn add_pivot_term(pivot: [Self; 2], factor: [Self; 2], point: [Self; 2]) -> [Self; 2] {
        let [x, y] = decode::polar::complex_product(factor, point);
        [pivot[0] + x, pivot[1] + y]
    }

    #[inline]
    fn measure_polar(point: usize, link: Link, middle: Self, points: &[[Self; 2]]) -> [Self; 2] {
        decode::polar::measure(point, link, middle, points).unwrap_or_default()
    }

    fn measure_bones<const P: usize>(
        steps: &[Step; P],
        rests: &[[Self; 4]; P],
        points: &[[Self; 3]; P],
    ) -> [[Self; 3]; P] {
        let mut parameters = *points;
        let rest = |point: usize| rests.get(point).copied();
        decode::bones::measure(steps, rest, points, &mut parameters, &mut [[0.0; 4]; P]);
        parameters
    }
}
