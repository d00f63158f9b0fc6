//! Floating-point numbers: `f32` on the device, `f64` for training.

use core::fmt::Debug;

use num_traits::NumAssign;
use num_traits::float::FloatCore;

/// A floating-point type that poses and models can compute in.
///
/// The methods avoid the names of the standard library's, so that the same code runs whether or
/// not `std` is linked.
pub trait Real: FloatCore + NumAssign + Debug + Default + 'static {
    /// Converts a constant.
    fn of(value: f32) -> Self;

    /// The correctly rounded square root.
    fn square_root(self) -> Self;

    /// Sine and cosine of an angle in radians. In `f32`, within 3e-6 over four turns either way.
    fn sine_cosine(self) -> (Self, Self);

    /// The direction of a vector in radians, from −π to π, or zero if it has none.
    /// In `f32`, within 3e-6.
    fn angle_of(vector: [Self; 2]) -> Self;
}

impl Real for f64 {
    #[inline(always)]
    fn of(value: f32) -> Self {
        value.into()
    }

    #[inline]
    fn square_root(self) -> Self {
        libm::sqrt(self)
    }

    #[inline]
    fn sine_cosine(self) -> (Self, Self) {
        libm::sincos(self)
    }

    #[inline]
    fn angle_of([x, y]: [Self; 2]) -> Self {
        libm::atan2(y, x)
    }
}
