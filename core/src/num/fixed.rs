//! Small operations on fixed-point numbers. "Qn" means that 2ⁿ stands for one.

/// The nearest `i16`.
#[inline(always)]
pub fn saturate(value: i32) -> i16 {
    limited(value, i16::MIN.into(), i16::MAX.into()) as i16
}

/// `Ord::clamp` without its panic.
#[inline(always)]
pub fn limited(value: i32, least: i32, most: i32) -> i32 {
    Ord::min(Ord::max(value, least), most)
}

/// `value / 2^bits`, to the nearest, for a value that leaves room for the half.
#[inline(always)]
pub fn rounded(value: i32, bits: u32) -> i32 {
    (value.wrapping_add(1i32.wrapping_shl(bits) >> 1)).wrapping_shr(bits)
}

/// `value × 2^left`, to the nearest. It saturates at ±`i32::MAX`.
#[inline(never)]
pub fn shifted(value: i32, left: i32) -> i32 {
    if left < 0 {
        // Rounding from one bit short needs no room for the half.
        let doubled = value.wrapping_shr(limited(!left, 0, 31) as u32);
        return doubled - (doubled >> 1);
    }
    let left = left.min(31) as u32;
    match value.wrapping_shl(left) {
        moved if moved.wrapping_shr(left) == value && moved != i32::MIN => moved,
        _ if value < 0 => -i32::MAX,
        _ => i32::MAX,
    }
}

/// A value shifted left until its top bit is set, and how far that is. Zero stays zero.
#[inline(always)]
pub const fn normalised(mut value: u32) -> (u32, u32) {
    if cfg!(kernel = "thumb1") || cfg!(kernel = "riscv") {
        // These cores cannot count zeros, and the library's way takes twice as long.
        let mut zeros = 0;
        macro_rules! take {
            ($($bits:literal)*) => {$(
                if value >> (32 - $bits) == 0 {
                    (value, zeros) = (value << $bits, zeros + $bits);
                }
            )*};
        }
        take!(16 8 4 2 1);
        return (value, zeros);
    }
    let zeros = (value | 1).leading_zeros();
    (value << zeros, zeros)
}

/// The least `n` for which a value is under 2ⁿ, but at least one.
#[cfg_attr(kernel = "thumb2", inline(always))]
#[cfg_attr(not(kernel = "thumb2"), inline(never))]
pub const fn bit_length(value: u32) -> i32 {
    (u32::BITS - normalised(value).1) as i32
}

/// A float as a whole number of up to 24 bits, and its exponent. No float routine is linked.
#[inline(always)]
pub const fn float_parts(value: f32) -> (i32, i32) {
    let bits = value.to_bits();
    let (size, exponent) = match (bits >> 23 & 0xff) as i32 {
        0 => (0, 0),
        biased => ((bits & 0x7f_ffff | 0x80_0000) as i32, biased),
    };
    (if bits >> 31 == 0 { size } else { -size }, exponent - 150)
}

/// `value × 2^exponent` as a float, which is zero for an exponent below the least.
#[inline(always)]
pub fn float_from(value: i32, exponent: i32) -> f32 {
    value as f32 * f32::from_bits((limited(exponent, -127, 127) as u32).wrapping_add(127) << 23)
}

/// `a × b / 2^BITS`, rounded down, for 16 to 32 bits. It wraps if that does not fit.
#[inline(always)]
pub fn product<const BITS: u32>(a: i32, b: i32) -> i32 {
    if cfg!(kernel = "thumb1") {
        return product_by_halves::<BITS>(a, b);
    }
    ((i64::from(a) * i64::from(b)) >> BITS) as i32
}

/// The same bits without a long multiply, which on Armv6-M is a library call of thrice the cost.
#[inline(always)]
fn product_by_halves<const BITS: u32>(a: i32, b: i32) -> i32 {
    let rest = BITS - 16;
    let (a_high, a_low, b_high, b_low) = (a >> 16, a & 0xffff, b >> 16, b & 0xffff);
    let lowest = (a_low as u32 * b_low as u32) >> 16;
    let first = a_high * b_low + lowest as i32;
    let second = a_low * b_high + (first & ((1 << rest) - 1));
    ((a_high * b_high) << (16 - rest))
        .wrapping_add(first >> rest)
        .wrapping_add(second >> rest)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn extreme_or_any() -> impl Strategy<Value = i32> {
        prop_oneof![Just(i32::MIN), Just(i32::MAX), Just(-1), any::<i32>()]
    }

    proptest! {
        #[test]
        fn a_product_by_halves_has_the_same_bits(a in extreme_or_any(), b in extreme_or_any()) {
            prop_assert_eq!(product_by_halves::<16>(a, b), product::<16>(a, b));
            prop_assert_eq!(product_by_halves::<23>(a, b), product::<23>(a, b));
            prop_assert_eq!(product_by_halves::<32>(a, b), product::<32>(a, b));
        }

        #[test]
        fn a_shift_rounds_and_saturates(value in extreme_or_any(), left in -70..70) {
            let exact = libm::floor(libm::ldexp(value.into(), left) + 0.5);
            prop_assert_eq!(shifted(value, left), (exact as i32).max(-i32::MAX));
        }
    }
}
