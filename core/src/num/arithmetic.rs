//! The arithmetic of a table, which differs between `f32` and `i16`.
//!
//! In integers, weights are Q13 and a length is the upper half of its sum; tables carry the half
//! unit that rounds it in their means. Sums wrap rather than trap, and `pliant emit` scales its
//! tables so that no weights can make a length wrap.

use super::fixed::saturate;
use super::real::Real;
use super::trigonometry::{from_polar, turn_shift};

/// The part of [`Scalar`](crate::Scalar) that only this crate sees.
pub trait Arithmetic: Copy {
    /// A sum of products.
    type Sum: Copy + Default + core::fmt::Debug;

    /// Three standard deviations.
    const PLAUSIBLE_WEIGHT: Self;
    /// Four standard deviations, or as near as the type reaches.
    const LARGEST_WEIGHT: Self;

    /// Minus a value that is not negative.
    fn negated(self) -> Self;

    /// `self + other`, which wraps in integers.
    fn plus(self, other: Self) -> Self;

    /// `self − other`, which wraps in integers.
    fn minus(self, other: Self) -> Self;

    /// Whether the value is at most `tolerance` from `other`.
    fn lies_within(self, tolerance: Self, other: Self) -> bool;

    /// A polynomial's next feature. The features of a weight `b` are `b`, `b²/4` and `b³/16`, so
    /// that all have the weight's own range of ±4.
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
}

impl Arithmetic for f32 {
    type Sum = f32;

    const PLAUSIBLE_WEIGHT: Self = 3.0;
    const LARGEST_WEIGHT: Self = 4.0;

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

    #[inline]
    fn lies_within(self, tolerance: Self, other: Self) -> bool {
        (self - other).abs() <= tolerance
    }

    #[inline(always)]
    fn next_power(feature: Self, weight: Self) -> Self {
        feature * weight * 0.25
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
}

impl Arithmetic for i16 {
    type Sum = i32;

    const PLAUSIBLE_WEIGHT: Self = 3 * 8192;
    const LARGEST_WEIGHT: Self = Self::MAX;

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

    #[inline]
    fn lies_within(self, tolerance: Self, other: Self) -> bool {
        i32::from(self.abs_diff(other)) <= tolerance.into()
    }

    #[inline(always)]
    fn next_power(feature: Self, weight: Self) -> Self {
        saturate((i32::from(feature) * i32::from(weight) + (1 << 14)) >> 15)
    }

    #[inline(always)]
    fn sum_from(mean: Self) -> i32 {
        i32::from(mean) << 15
    }

    #[inline(always)]
    fn sum_from_whole(mean: Self, shared: Self) -> i32 {
        i32::from(mean) << 16 | i32::from(shared as u16)
    }

    #[inline(always)]
    fn multiply_add(sum: i32, a: Self, b: Self) -> i32 {
        sum.wrapping_add(i32::from(a) * i32::from(b))
    }

    #[inline(always)]
    fn add_sums(a: i32, b: i32) -> i32 {
        a.wrapping_add(b)
    }

    #[inline(always)]
    fn length(sum: i32) -> Self {
        (sum >> 16) as i16
    }

    #[inline(always)]
    fn weight_from(sum: i32, shift: u8) -> Self {
        saturate(sum.wrapping_shr(shift.into()))
    }

    #[inline(always)]
    fn reach([x, y]: [Self; 2], radius: i32, angle: i32, turn_bits: u32) -> [Self; 2] {
        let angle = (angle as u32) << turn_shift(turn_bits);
        let [dx, dy] = from_polar(radius >> 16, angle);
        [x.wrapping_add(dx as i16), y.wrapping_add(dy as i16)]
    }
}
