//! The integer pipeline over slices: the definition of the bits that every core must give.
//!
//! Weights are Q13, so every `i16` is a weight within ±4 standard deviations. Sums wrap rather
//! than trap; `pliant emit` scales its tables so that no weights can make a length wrap.

pub mod bones;
pub mod mirror;
pub mod polar;

mod q23;
mod trigonometry;

pub use q23::Q23;
#[cfg(kernel = "integer")]
pub(crate) use trigonometry::SINES;
pub use trigonometry::{sine_cosine, to_polar};

/// `sum + a × b`.
#[inline(always)]
pub(crate) fn multiply_add(sum: i32, a: i16, b: i16) -> i32 {
    sum.wrapping_add(i32::from(a) * i32::from(b))
}

/// The sum of a mean alone.
#[inline(always)]
pub(crate) fn sum_from(mean: i16) -> i32 {
    i32::from(mean) << 15
}

/// One parameter: `2¹⁵ mean + Σ row × features`.
#[inline]
pub fn sum(mean: i16, row: &[i16], features: &[i16]) -> i32 {
    let terms = row.iter().zip(features);
    terms.fold(sum_from(mean), |sum, (&a, &b)| multiply_add(sum, a, b))
}

/// The coordinate or length that a sum stands for: its upper half. Tables carry the half unit
/// that rounds it in their means.
#[inline(always)]
pub fn length(sum: i32) -> i16 {
    (sum >> 16) as i16
}

/// A polynomial's next feature, as [`decode::next_power`](crate::decode::next_power) defines it.
#[inline(always)]
pub fn next_power(feature: i16, weight: i16) -> i16 {
    saturate((i32::from(feature) * i32::from(weight) + (1 << 14)) >> 15)
}

/// The nearest `i16`.
#[inline(always)]
pub fn saturate(value: i32) -> i16 {
    Ord::max(Ord::min(value, i16::MAX.into()), i16::MIN.into()) as i16
}
