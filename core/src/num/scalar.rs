//! The two number types that a model can be emitted in.

use core::fmt::Debug;

use super::arithmetic::Arithmetic;

/// `f32`, or `i16` with 32-bit sums. Integers are faster on every core.
pub trait Scalar: Arithmetic + Copy + Default + PartialOrd + Debug + 'static {
    /// The weight of one standard deviation: `1.0`, or `8192`.
    const DEVIATION: Self;

    /// The value as a float, with no change of unit.
    fn to_f32(self) -> f32;

    /// The nearest value to a float, with no change of unit. Integers saturate, and NaN gives zero.
    fn from_f32(value: f32) -> Self;
}

impl Scalar for f32 {
    const DEVIATION: Self = 1.0;

    #[inline(always)]
    fn to_f32(self) -> f32 {
        self
    }

    #[inline(always)]
    fn from_f32(value: f32) -> Self {
        value
    }
}

impl Scalar for i16 {
    const DEVIATION: Self = 8192;

    #[inline(always)]
    fn to_f32(self) -> f32 {
        self.into()
    }

    #[inline]
    fn from_f32(value: f32) -> Self {
        (value + 0.5f32.copysign(value)) as Self
    }
}
