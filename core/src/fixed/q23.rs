//! A fixed-point number for the rotations of a skeleton.

use core::ops::{Add, Mul, Neg, Sub};

use crate::decode::bones::Number;

/// A number within ±256 with 23 bits of fraction. Its arithmetic wraps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Q23(pub(super) i32);

impl Q23 {
    pub(super) const BITS: u32 = 23;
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

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self(
            i64::from(self.0)
                .wrapping_mul(other.0.into())
                .wrapping_shr(Self::BITS) as i32,
        )
    }
}

impl Number for Q23 {
    #[inline(always)]
    fn unity() -> Self {
        Self(1 << Self::BITS)
    }

    #[inline]
    fn over(self, divisor: Self) -> Self {
        let quotient = (i64::from(self.0) << Self::BITS).checked_div(divisor.0.max(0).into());
        Self(quotient.unwrap_or(0) as i32)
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
