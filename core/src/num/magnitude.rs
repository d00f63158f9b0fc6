//! A positive number held as its logarithm, for the few values of a fit whose size is not known
//! beforehand. Products, quotients and roots are then sums, differences and shifts.

use core::f64::consts::LN_2;
use core::ops::{Div, Mul};

use super::fixed::{bit_length, float_from, float_parts, limited, normalised, product, rounded};

/// The logarithm to base two, in Q16. Each conversion is within 7 × 10⁻⁵ of its exact result.
///
/// Only single values are held so, such as a pose's scale. Whatever there is one of for each table
/// entry is plain fixed point. No value passes 2^±2000, so no sum of a few logarithms can wrap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Magnitude(pub i32);

/// Chords of `log₂(1 + x)` and of `2ˣ − 1`, in 64 steps from 0 to 1. An entry's upper half is where
/// its chord starts and its lower half how far that rises, both in Q16.
static CHORDS: [[u32; 64]; 2] = {
    const fn curves(step: usize) -> [u32; 2] {
        let x = step as f64 / 64.0;
        let (ratio, mut order) = (x / (2.0 + x), 1.0);
        let (mut log, mut odd_power, mut exp, mut term) = (0.0, ratio, 0.0, 1.0);
        while order < 20.0 {
            log += 2.0 * odd_power / (2.0 * order - 1.0) / LN_2;
            (odd_power, term) = (odd_power * ratio * ratio, term * x * LN_2 / order);
            (exp, order) = (exp + term, order + 1.0);
        }
        // Chords lie below the logarithm, so it is rounded up.
        [
            (log * 65_536.0 + 0.99) as u32,
            (exp * 65_536.0 + 0.5) as u32,
        ]
    }
    let (mut table, mut index) = ([[0; 64]; 2], 0);
    while index < 128 {
        let (curve, step) = (index / 64, index % 64);
        let (from, to) = (curves(step)[curve], curves(step + 1)[curve]);
        table[curve][step] = (from << 16) + (to - from);
        index += 1;
    }
    table
};

/// One of the [`CHORDS`], in Q16, at a fraction in Q32.
#[inline(always)]
const fn along(curve: usize, fraction: u32) -> u32 {
    let chord = CHORDS[curve][(fraction >> 26) as usize];
    (chord & !0xffff).wrapping_add((chord & 0xffff) * (fraction >> 10 & 0xffff)) >> 16
}

impl Magnitude {
    /// What stands for zero.
    pub const ZERO: Self = Self::power_of_two(-400);
    /// One.
    pub const ONE: Self = Self(0);

    /// Two to a power.
    #[inline(always)]
    pub const fn power_of_two(exponent: i32) -> Self {
        Self(exponent << 16)
    }

    /// A whole number.
    #[inline(never)]
    pub const fn of(value: u32) -> Self {
        if value == 0 {
            return Self::ZERO;
        }
        let (top, zeros) = normalised(value);
        Self(((31 - zeros as i32) << 16) + along(0, top << 1) as i32)
    }

    /// A sum of squares, under 2⁶².
    #[inline(never)]
    pub fn of_sum(sum: u64) -> Self {
        let (upper, lower) = ((sum >> 32) as u32, sum as u32);
        if upper == 0 {
            return Self::of(lower);
        }
        let bits = bit_length(upper);
        Self::of(upper.wrapping_shl(32 - bits as u32) | lower.wrapping_shr(bits as u32))
            .shifted(bits)
    }

    /// A float that is not negative, read from its bits so that no float routine is linked.
    /// Infinity and NaN give about 2¹²⁸.
    #[inline(never)]
    pub const fn from_f32(value: f32) -> Self {
        let (mantissa, exponent) = float_parts(value);
        Self::of(if mantissa > 0 { mantissa as u32 } else { 0 }).shifted(exponent)
    }

    /// The value as a float.
    pub fn to_f32(self) -> f32 {
        float_from(self.mantissa(), self.exponent() - 14)
    }

    /// The value over 2 to its [exponent](Self::exponent), in Q14: from 2¹⁴ to under 2¹⁵.
    #[inline(never)]
    pub fn mantissa(self) -> i32 {
        self.fraction()
    }

    #[inline(always)]
    fn fraction(self) -> i32 {
        // Rounding from just under a half keeps it below 2¹⁵.
        ((along(1, (self.0 as u32) << 16) + (1 << 16) + 1) >> 2) as i32
    }

    /// The whole part of the logarithm.
    #[inline(always)]
    pub const fn exponent(self) -> i32 {
        self.0 >> 16
    }

    /// The value times `2^left`.
    #[inline(always)]
    #[must_use]
    pub const fn shifted(self, left: i32) -> Self {
        Self(self.0.wrapping_add(left << 16))
    }

    /// The nearest whole number. It saturates.
    #[inline(never)]
    pub fn rounded(self) -> i32 {
        match 30 - self.exponent() {
            ..0 => i32::MAX,
            right @ 0..32 => ((((self.fraction() as u32) << 17 >> right) + 1) >> 1) as i32,
            _ => 0,
        }
    }

    /// The value, made ready to multiply whole numbers.
    #[inline(never)]
    pub fn factor(self) -> Factor {
        let left = limited(self.exponent() + 2, -30, 31);
        Factor {
            mantissa: self.fraction(),
            left: left.max(0) as u32,
            right: (-left).max(0) as u32,
        }
    }

    /// The sum, to 14 bits and up to 2²⁰⁰.
    #[inline(never)]
    #[must_use]
    pub fn plus(self, other: Self) -> Self {
        let (larger, smaller) = (self.max(other), self.min(other));
        if smaller <= Self::ZERO.root() {
            return larger;
        }
        let sum = (1 << 14) + (smaller / larger).shifted(14).rounded();
        (larger * Self::of(sum as u32).shifted(-14)).min(Self::power_of_two(200))
    }

    /// The value times itself.
    #[inline(always)]
    #[must_use]
    pub const fn squared(self) -> Self {
        Self(self.0.wrapping_mul(2))
    }

    /// The square root.
    #[inline(always)]
    #[must_use]
    pub const fn root(self) -> Self {
        Self(self.0 >> 1)
    }
}

impl Mul for Magnitude {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Div for Magnitude {
    type Output = Self;

    #[inline(always)]
    fn div(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

/// A [`Magnitude`] as its mantissa, and the shifts before and after it.
#[derive(Clone, Copy, Debug)]
pub struct Factor {
    mantissa: i32,
    left: u32,
    right: u32,
}

impl Factor {
    /// The product, within one. Past ±2²⁹ it may wrap.
    #[cfg_attr(kernel = "thumb1", inline(never))]
    #[cfg_attr(not(kernel = "thumb1"), inline(always))]
    pub fn times(&self, value: i32) -> i32 {
        rounded(
            product::<32>(value.wrapping_shl(self.left), self.mantissa << 16),
            self.right,
        )
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::Magnitude;

    fn exact(value: Magnitude) -> f64 {
        libm::exp2(f64::from(value.0) / 65_536.0)
    }

    #[test]
    fn every_mantissa_is_in_its_octave() {
        assert_eq!(
            (Magnitude::of(1), Magnitude::ONE.mantissa()),
            (Magnitude::ONE, 1 << 14)
        );
        assert!((0..1 << 16).all(|log| (1 << 14..1 << 15).contains(&Magnitude(log).mantissa())));
    }

    proptest! {
        #[test]
        fn conversions_are_as_accurate_as_documented(sum in 1..1u64 << 62, right in 0..62u32, log in -50 << 16..50 << 16, whole in any::<i32>()) {
            let (sum, value) = ((sum >> right).max(1), Magnitude(log));
            prop_assert!((exact(Magnitude::of_sum(sum)) / sum as f64 - 1.0).abs() < 7e-5);
            prop_assert!((f64::from(value.to_f32()) / exact(value) - 1.0).abs() < 7e-5);
            prop_assert!((exact(Magnitude::from_f32(value.to_f32())) / f64::from(value.to_f32()) - 1.0).abs() < 7e-5);
            let whole = whole >> (right / 2);
            let product: f64 = exact(value) * f64::from(whole);
            let error = f64::from(value.factor().times(whole)) - product;
            prop_assert!(product.abs() > 5e8 || error.abs() <= 1.0 + 1e-4 * product.abs());
            let nearest = exact(value).min(i32::MAX.into());
            prop_assert!((f64::from(value.rounded()) - nearest).abs() <= 0.5 + 1e-4 * nearest);
        }
    }
}
