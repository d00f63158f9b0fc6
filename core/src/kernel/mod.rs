//! The arithmetic that differs between `f32` and `i16`, and between cores.

pub mod tiling;

mod assembly;
mod float;
mod half;
mod integer;
mod layout;
mod matrix;
mod portable;

pub(crate) use assembly::{place_tree, square_root};
pub(crate) use half::Half;
pub(crate) use matrix::{Matrix, Row};

use crate::{Link, Scalar, Step, Table};

/// The part of [`Scalar`] that only this crate sees.
pub trait Arithmetic: Copy {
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

    /// A sum, as an angle in radians.
    fn radians_per_sum(turn_bits: u32) -> f32;

    /// A sum, as a bone's swing.
    fn swing_per_sum(swing_bits: u32) -> f32;

    /// Minus a value that is not negative.
    fn negated(self) -> Self;

    /// `self + other`, which wraps in integers.
    fn plus(self, other: Self) -> Self;

    /// `self − other`, which wraps in integers.
    fn minus(self, other: Self) -> Self;

    /// The value with its most significant bit inverted.
    fn with_top_bit_flipped(self) -> Self;

    /// Whether the value is at most `tolerance` from `other`.
    fn lies_within(self, tolerance: Self, other: Self) -> bool;

    /// A polynomial's next feature: `feature × weight / 4`, with the weight in standard deviations.
    fn next_power(feature: Self, weight: Self) -> Self;

    /// The sum of a mean alone.
    fn sum_from(mean: Self) -> Self::Sum;

    /// The sum of a mean that is a whole length, and that has `shared` beside it in a word.
    fn sum_from_whole(mean: Self, shared: Self) -> Self::Sum;

    /// `sum + a × b`.
    fn multiply_add(sum: Self::Sum, a: Self, b: Self) -> Self::Sum;

    /// `a + b`.
    fn add_sums(a: Self::Sum, b: Self::Sum) -> Self::Sum;

    /// `sum + Σ row × values`.
    #[inline(always)]
    fn accumulate(mut sum: Self::Sum, row: &[Self], values: &[Self]) -> Self::Sum {
        for (&a, &b) in row.iter().zip(values) {
            sum = Self::multiply_add(sum, a, b);
        }
        sum
    }

    /// The coordinate or length that a sum stands for.
    fn length(sum: Self::Sum) -> Self;

    /// The weight that a projection's sum stands for.
    fn weight_from(sum: Self::Sum, shift: u8) -> Self;

    /// The point that the sums of a radius and an angle reach from a centre.
    fn reach(centre: [Self; 2], radius: Self::Sum, angle: Self::Sum, turn_bits: u32) -> [Self; 2];

    /// Places one point of any hybrid from its sums.
    fn place_point(step: Step, turn_bits: u32, sums: [Self::Sum; 2], points: &mut [[Self; 2]]);

    /// Multiplies a skeleton's table and places its points.
    fn place_bones<const P: usize, const M: usize>(
        table: &Table<Self, P, 3, M>,
        steps: &[Step; P],
        rests: &[[Self; 4]; P],
        swing_bits: u32,
        weights: &[Self; M],
        out: &mut [[Self; 3]; P],
    ) where
        Self: Scalar;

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
