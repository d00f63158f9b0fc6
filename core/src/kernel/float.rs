//! The square root and trigonometry of `f32`, as the floating-point kernels have them.

use core::f32::consts::FRAC_1_PI;

use crate::num::real::Real;

/// The constants of the `f32` sine and cosine, in one block for the assembly.
#[rustfmt::skip]
pub(super) static SINE_COSINE: [f32; 11] = [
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
        #[cfg(kernel = "fpu")]
        return fpu_square_root(self);
        #[cfg(not(kernel = "fpu"))]
        libm::sqrtf(self)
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

#[cfg(kernel = "fpu")]
#[inline(always)]
fn fpu_square_root(value: f32) -> f32 {
    let mut bits = value.to_bits();
    // SAFETY: touches only the registers that it names. `asm!` takes no `sreg` operands here.
    unsafe {
        core::arch::asm!(
            "vmov s0, {0}",
            "vsqrt.f32 s0, s0",
            "vmov {0}, s0",
            inout(reg) bits,
            out("s0") _,
            options(pure, nomem, nostack),
        );
    }
    f32::from_bits(bits)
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
