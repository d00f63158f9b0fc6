//! A fixed-point number for the rotations of a skeleton.

use core::ops::{Add, Mul, Neg, Sub};

use super::fixed::product;
use super::rotation::Number;

/// A number within ±256 with 23 bits of fraction. Its arithmetic wraps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(transparent)]
pub struct Q23(pub i32);

impl Q23 {
    pub const BITS: u32 = 23;
}

impl Add for Q23 {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Q23 {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl Neg for Q23 {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

impl Mul for Q23 {
    type Output = Self;

    #[cfg_attr(kernel = "thumb1", inline(never))]
    #[cfg_attr(not(kernel = "thumb1"), inline(always))]
    fn mul(self, other: Self) -> Self {
        Self(product::<{ Self::BITS }>(self.0, other.0))
    }
}

impl Number for Q23 {
    #[inline(always)]
    fn unity() -> Self {
        Self(1 << Self::BITS)
    }

    // A 64-bit division would take several times as long, and link a kilobyte.
    #[inline]
    fn over(self, divisor: Self) -> Self {
        if divisor.0 <= 0 {
            return Self(0);
        }
        // Scale both so that the divisor lies from 1 to 2.
        let zeros = divisor.0.leading_zeros();
        let scaled = |value: Self| match zeros.checked_sub(31 - Self::BITS) {
            Some(left) => Self(value.0.wrapping_shl(left)),
            None => Self(value.0.wrapping_shr(31 - Self::BITS - zeros)),
        };
        let (divisor, one) = (scaled(divisor), Self::unity());
        // A line within 1/17 of the reciprocal, and Newton steps that each square the error.
        let mut reciprocal = Self((24 << Self::BITS) / 17) - Self((8 << Self::BITS) / 17) * divisor;
        for _ in 0..3 {
            reciprocal = reciprocal + reciprocal * (one - divisor * reciprocal);
        }
        scaled(self) * reciprocal
    }

    fn length([x, y, z]: [Self; 3]) -> Self {
        let square = |value: Self| (i64::from(value.0) * i64::from(value.0)) as u64;
        let square = square(x) + square(y) + square(z);
        // Bit by bit, since `isqrt` divides and so links a panic.
        let root = (0..31).rev().fold(0u32, |root, bit| {
            let trial = root | 1u32.wrapping_shl(bit);
            if u64::from(trial) * u64::from(trial) <= square {
                trial
            } else {
                root
            }
        });
        Self(root as i32)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn a_quotient_is_within_two_millionths(bits in 0..30, b in 1.0..2.0, ratio in -2.0..2.0) {
            let b: f64 = b * f64::from(1 << bits);
            let (a, b) = ((ratio * b / 2.0) as i32, b as i32);
            let found = f64::from(Q23(a).over(Q23(b)).0) / f64::from(1 << Q23::BITS);
            prop_assert!((found - f64::from(a) / f64::from(b)).abs() < 2e-6);
        }
    }
}
