//! Floating-point numbers: `f32` on the device, `f64` for training.

use core::f32::consts::FRAC_1_PI;
use core::fmt::Debug;

use num_traits::NumAssign;
use num_traits::float::FloatCore;

/// A floating-point type that the decoder and the solver can compute in.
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

/// The constants of the `f32` sine and cosine, in one block for the assembly.
#[rustfmt::skip]
pub(crate) static SINE_COSINE: [f32; 11] = [
    FRAC_1_PI,
    // Adding 1.5 × 2²³ rounds to a whole number and leaves its parity in the lowest bit.
    12_582_912.0,
    // Least-squares fits to sin πx and cos πx at the Chebyshev nodes of ±½.
    3.141_582, -5.167_141_4, 2.541_887, -0.554_608_9,
    1.0, -4.934_795_4, 4.058_447_4, -1.332_068_1, 0.220_030_05,
];

impl Real for f32 {
    #[inline(always)]
    fn of(value: f32) -> Self {
        value
    }

    #[inline(always)]
    fn square_root(self) -> Self {
        crate::kernel::square_root(self)
    }

    // `libm::sincosf` works in `f64`, which costs a Cortex-M4F two thousand instructions.
    #[inline(always)]
    fn sine_cosine(self) -> (Self, Self) {
        let [inverse_pi, rounder, s1, s3, s5, s7, c0, c2, c4, c6, c8] = SINE_COSINE;
        let half_turns = self * inverse_pi;
        let rounded = half_turns + rounder;
        let x = half_turns - (rounded - rounder);
        let square = x * x;
        let sine = x * (s1 + square * (s3 + square * (s5 + square * s7)));
        let cosine = c0 + square * (c2 + square * (c4 + square * (c6 + square * c8)));
        let sign = rounded.to_bits() << 31;
        let flip = |value: f32| f32::from_bits(value.to_bits() ^ sign);
        (flip(sine), flip(cosine))
    }

    fn angle_of([x, y]: [Self; 2]) -> Self {
        let guess = micromath::F32Ext::atan2(y, x);
        // One Newton step: the vector's angle from the guess is so small that it equals its tangent.
        let (sine, cosine) = guess.sine_cosine();
        let angle = guess + (y * cosine - x * sine) / (x * cosine + y * sine);
        if angle.is_finite() { angle } else { 0.0 }
    }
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

#[cfg(test)]
mod tests {
    use super::Real;

    #[test]
    fn single_precision_trigonometry_is_as_accurate_as_documented() {
        for step in -100_000..=100_000 {
            let angle = step as f32 * 2.5e-4;
            let (sine, cosine) = angle.sine_cosine();
            let (true_sine, true_cosine) = libm::sincos(angle.into());
            assert!((f64::from(sine) - true_sine).abs() < 3e-6, "sin {angle}");
            assert!(
                (f64::from(cosine) - true_cosine).abs() < 3e-6,
                "cos {angle}"
            );

            let vector = [7.0 * true_cosine as f32, 7.0 * true_sine as f32];
            let found = f64::from(f32::angle_of(vector));
            let error = libm::remainder(found - f64::from(angle), core::f64::consts::TAU);
            assert!(error.abs() < 3e-6, "angle {angle} read as {found}");
        }
    }

    #[test]
    fn a_vector_with_no_direction_has_angle_zero() {
        assert_eq!(f32::angle_of([0.0, 0.0]), 0.0);
        assert_eq!(f32::angle_of([f32::NAN, 1.0]), 0.0);
    }
}
