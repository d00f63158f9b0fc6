//! The arithmetic that differs between `f32` and `i16`, and between cores.

use crate::decode;
use crate::fixed::Q23;
use crate::{Link, Scalar, Step, Table, fixed};

/// The part of [`Scalar`] that only this crate sees.
pub trait Arithmetic: Sized {
    /// A sum of products.
    type Sum: Copy + Default + core::fmt::Debug;

    /// Three standard deviations.
    const PLAUSIBLE_WEIGHT: Self;
    /// Four standard deviations, or as near as the type reaches.
    const LARGEST_WEIGHT: Self;
    /// What the mean is multiplied by in a sum.
    const MEAN_WEIGHT: f32;
    /// A sum, as a length.
    const LENGTH_PER_SUM: f32;
    /// A sum, as a bone's swing.
    const SWING_PER_SUM: f32;

    /// A sum, as an angle in radians.
    fn radians_per_sum(turn_bits: u32) -> f32;

    /// Minus a value that is not negative.
    fn negated(self) -> Self;

    /// Whether the value is at most `tolerance` from `other`.
    fn lies_within(self, tolerance: Self, other: Self) -> bool;

    /// A polynomial's next feature: `feature × weight / 4`, with the weight in standard deviations.
    fn next_power(feature: Self, weight: Self) -> Self;

    /// Multiplies a table whose rows are all lengths.
    fn multiply<const P: usize, const D: usize, const F: usize>(
        table: &Table<Self, P, D, F>,
        features: &[Self; F],
        out: &mut [[Self; D]; P],
    ) where
        Self: Scalar;

    /// Multiplies a hybrid's table and places its points.
    fn place_polar<const P: usize, const M: usize>(
        table: &Table<Self, P, 2, M>,
        steps: &[Step; P],
        turn_bits: u32,
        weights: &[Self; M],
        out: &mut [[Self; 2]; P],
    ) where
        Self: Scalar;

    /// Multiplies a skeleton's table and places its points.
    fn place_bones<const P: usize, const M: usize>(
        table: &Table<Self, P, 3, M>,
        steps: &[Step; P],
        rests: &[[Self; 4]; P],
        weights: &[Self; M],
        out: &mut [[Self; 3]; P],
    ) where
        Self: Scalar;

    /// `sum + Σ row × values`.
    fn accumulate(sum: Self::Sum, row: &[Self], values: &[Self]) -> Self::Sum;

    /// The weight that a projection's sum stands for.
    fn weight_from(sum: Self::Sum, shift: u8) -> Self;

    /// Adds `factor × point`, as complex numbers, to a hidden pivot.
    fn add_pivot_term(pivot: [Self; 2], factor: [Self; 2], point: [Self; 2]) -> [Self; 2];

    /// A point's two parameters, with the angle taken from `middle`.
    fn measure_polar(point: usize, link: Link, middle: Self, points: &[[Self; 2]]) -> [Self; 2];

    /// The parameters of a skeleton's points.
    fn measure_bones<const P: usize>(
        steps: &[Step; P],
        rests: &[[Self; 4]; P],
        points: &[[Self; 3]; P],
    ) -> [[Self; 3]; P];
}

#[inline(always)]
pub(crate) fn square_root(value: f32) -> f32 {
    libm::sqrtf(value)
}

impl Arithmetic for f32 {
    type Sum = f32;

    const PLAUSIBLE_WEIGHT: Self = 3.0;
    const LARGEST_WEIGHT: Self = 4.0;
    const MEAN_WEIGHT: f32 = 1.0;
    const LENGTH_PER_SUM: f32 = 1.0;
    const SWING_PER_SUM: f32 = 1.0;

    #[inline]
    fn radians_per_sum(_: u32) -> f32 {
        1.0
    }

    #[inline]
    fn negated(self) -> Self {
        -self
    }

    #[inline]
    fn lies_within(self, tolerance: Self, other: Self) -> bool {
        (self - other).abs() <= tolerance
    }

    #[inline]
    fn next_power(feature: Self, weight: Self) -> Self {
        decode::next_power(feature, weight)
    }

    fn multiply<const P: usize, const D: usize, const F: usize>(
        table: &Table<Self, P, D, F>,
        features: &[Self; F],
        out: &mut [[Self; D]; P],
    ) {
        let rows = table.rows.as_flattened();
        for (out, (mean, row)) in out.as_flattened_mut().iter_mut().zip(rows) {
            *out = Self::accumulate(*mean, row, features);
        }
    }

    fn place_polar<const P: usize, const M: usize>(
        table: &Table<Self, P, 2, M>,
        steps: &[Step; P],
        _: u32,
        weights: &[Self; M],
        out: &mut [[Self; 2]; P],
    ) {
        Self::multiply(table, weights, out);
        decode::polar::place(steps, out);
    }

    fn place_bones<const P: usize, const M: usize>(
        table: &Table<Self, P, 3, M>,
        steps: &[Step; P],
        rests: &[[Self; 4]; P],
        weights: &[Self; M],
        out: &mut [[Self; 3]; P],
    ) {
        Self::multiply(table, weights, out);
        let rest = |point: usize| rests.get(point).copied();
        decode::bones::place(steps, rest, out, &mut [[0.0; 4]; P]);
    }

    #[inline]
    fn accumulate(sum: f32, row: &[Self], values: &[Self]) -> f32 {
        row.iter().zip(values).fold(sum, |sum, (a, b)| sum + a * b)
    }

    #[inline]
    fn weight_from(sum: f32, _: u8) -> Self {
        sum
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

fn sums<const P: usize, const D: usize, const F: usize>(
    table: &Table<i16, P, D, F>,
    features: &[i16; F],
) -> [[i32; D]; P] {
    let mut sums = [[0; D]; P];
    let rows = table.rows.as_flattened();
    for (sum, (mean, row)) in sums.as_flattened_mut().iter_mut().zip(rows) {
        *sum = fixed::sum(*mean, row, features);
    }
    sums
}

impl Arithmetic for i16 {
    type Sum = i32;

    const PLAUSIBLE_WEIGHT: Self = 3 * Self::DEVIATION;
    const LARGEST_WEIGHT: Self = Self::MAX;
    const MEAN_WEIGHT: f32 = 32768.0;
    const LENGTH_PER_SUM: f32 = 1.0 / 65536.0;
    const SWING_PER_SUM: f32 = 1.0 / (1 << fixed::bones::SWING_BITS) as f32;

    #[inline]
    fn radians_per_sum(turn_bits: u32) -> f32 {
        core::f32::consts::TAU / 1u32.wrapping_shl(turn_bits) as f32
    }

    #[inline]
    fn negated(self) -> Self {
        self.wrapping_neg()
    }

    #[inline]
    fn lies_within(self, tolerance: Self, other: Self) -> bool {
        i32::from(self.abs_diff(other)) <= tolerance.into()
    }

    #[inline]
    fn next_power(feature: Self, weight: Self) -> Self {
        fixed::next_power(feature, weight)
    }

    fn multiply<const P: usize, const D: usize, const F: usize>(
        table: &Table<Self, P, D, F>,
        features: &[Self; F],
        out: &mut [[Self; D]; P],
    ) {
        let rows = table.rows.as_flattened();
        for (out, (mean, row)) in out.as_flattened_mut().iter_mut().zip(rows) {
            *out = fixed::length(fixed::sum(*mean, row, features));
        }
    }

    fn place_polar<const P: usize, const M: usize>(
        table: &Table<Self, P, 2, M>,
        steps: &[Step; P],
        turn_bits: u32,
        weights: &[Self; M],
        out: &mut [[Self; 2]; P],
    ) {
        fixed::polar::place(steps, turn_bits, &sums(table, weights), out);
    }

    fn place_bones<const P: usize, const M: usize>(
        table: &Table<Self, P, 3, M>,
        steps: &[Step; P],
        rests: &[[Self; 4]; P],
        weights: &[Self; M],
        out: &mut [[Self; 3]; P],
    ) {
        let mut scratch = [[Q23::default(); fixed::bones::SCRATCH]; P];
        let sums = sums(table, weights);
        fixed::bones::place(steps, rests, &sums, out, scratch.as_flattened_mut());
    }

    #[inline]
    fn accumulate(sum: i32, row: &[Self], values: &[Self]) -> i32 {
        fixed::accumulate(sum, row, values)
    }

    #[inline]
    fn weight_from(sum: i32, shift: u8) -> Self {
        fixed::saturate(sum.wrapping_shr(shift.into()))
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
