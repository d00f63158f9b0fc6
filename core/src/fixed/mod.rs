//! The integer pipeline over slices: the definition of the bits that every core must give.
//!
//! Weights are Q13, so every `i16` is a weight within ±4 standard deviations. Sums wrap rather
//! than trap; `pliant emit` scales its tables so that no weights can make a length wrap.

pub mod bones;
pub mod mirror;
pub mod polar;

mod q23;
mod trigonometry;

#[doc(hidden)]
pub use crate::kernel::tiling;
pub use q23::Q23;
#[cfg(kernel = "integer")]
pub(crate) use trigonometry::SINES;
pub use trigonometry::{sine_cosine, to_polar};

use crate::kernel::Arithmetic;

/// `sum + Σ row × values`.
#[inline]
pub fn accumulate(sum: i32, row: &[i16], values: &[i16]) -> i32 {
    i16::accumulate(sum, row, values)
}

/// One parameter: `2¹⁵ mean + Σ row × features`.
#[inline]
pub fn sum(mean: i16, row: &[i16], features: &[i16]) -> i32 {
    accumulate(i16::sum_from(mean), row, features)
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
