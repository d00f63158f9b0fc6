//! Arithmetic on one point of `i16` coordinates. Where the core always has the DSP extension, a
//! planar point is a word, and most of these are one instruction. All of it wraps.

use crate::num::fixed::limited;
use crate::num::vector::by_axis;

/// The largest coordinate that [`narrowed`] gives, so that any two differ by an `i16`.
pub const LARGEST: i32 = (1 << 14) - 1;

/// Returns what the instructions make of their operands, if there is a DSP and points are planar.
macro_rules! with_dsp {
    ($($instruction:literal)+, $($operand:expr),+ => $finish:expr) => {
        #[cfg(all(kernel = "dsp", not(kernel = "optional-dsp")))]
        if D == 2 {
            let out: i32;
            // SAFETY: each touches only the registers that it names, and flags that Rust never reads.
            unsafe {
                core::arch::asm!($($instruction,)+ $(in(reg) $operand,)+ out = lateout(reg) out, options(pure, nomem, nostack));
            }
            return $finish(out);
        }
    };
}

#[cfg(all(kernel = "dsp", not(kernel = "optional-dsp")))]
#[inline(always)]
fn word<const D: usize>(point: [i16; D]) -> i32 {
    // SAFETY: this is called only for two coordinates, which are four bytes.
    unsafe { core::mem::transmute_copy(&point) }
}

#[cfg(all(kernel = "dsp", not(kernel = "optional-dsp")))]
#[inline(always)]
fn planar<const D: usize>(word: i32) -> [i16; D] {
    // SAFETY: as above.
    unsafe { core::mem::transmute_copy(&word) }
}

/// The coordinates in 32 bits.
#[inline(always)]
pub fn widened<const D: usize>(point: [i16; D]) -> [i32; D] {
    by_axis!(axis => i32::from(point[axis]))
}

/// The nearest point within ±2¹⁴.
#[inline(always)]
pub fn narrowed<const D: usize>(mut point: [i32; D]) -> [i16; D] {
    let biased = |axis: usize| point[axis].wrapping_add(LARGEST + 1);
    // Thumb-2 saturates in one instruction. Elsewhere one test that seldom fails is quicker.
    if cfg!(kernel = "thumb2") || (biased(0) | biased(1) | biased(D - 1)) >> 15 != 0 {
        point = by_axis!(axis => limited(point[axis], !LARGEST, LARGEST));
    }
    truncated(point)
}

/// The lower halves of the coordinates.
#[inline(always)]
pub fn truncated<const D: usize>(point: [i32; D]) -> [i16; D] {
    with_dsp!("pkhbt {out}, {0}, {1}, lsl #16", point[0], point[1] => planar);
    by_axis!(axis => point[axis] as i16)
}

/// The upper halves of the coordinates.
#[inline(always)]
pub fn upper_halves<const D: usize>(point: [i32; D]) -> [i16; D] {
    with_dsp!("pkhtb {out}, {1}, {0}, asr #16", point[0], point[1] => planar);
    by_axis!(axis => (point[axis] >> 16) as i16)
}

/// `sum + a · b`.
#[inline(always)]
pub fn add_dot<const D: usize>(sum: i32, a: [i16; D], b: [i16; D]) -> i32 {
    with_dsp!("smlad {out}, {0}, {1}, {2}", word(a), word(b), sum => i32::from);
    let terms = by_axis!(axis => i32::from(a[axis]) * i32::from(b[axis]));
    let third = if D > 2 { terms[D - 1] } else { 0 };
    sum.wrapping_add(terms[0])
        .wrapping_add(terms[1])
        .wrapping_add(third)
}

/// `a · b`.
#[inline(always)]
pub fn dot<const D: usize>(a: [i16; D], b: [i16; D]) -> i32 {
    with_dsp!("smuad {out}, {0}, {1}", word(a), word(b) => i32::from);
    add_dot(0, a, b)
}

/// The cross product of the first two coordinates.
#[inline(always)]
pub fn cross<const D: usize>(a: [i16; D], b: [i16; D]) -> i32 {
    with_dsp!("smusdx {out}, {0}, {1}", word(a), word(b) => i32::from);
    (i32::from(a[0]) * i32::from(b[1])).wrapping_sub(i32::from(a[1]) * i32::from(b[0]))
}

/// `a + b`.
#[inline(always)]
pub fn sum<const D: usize>(a: [i16; D], b: [i16; D]) -> [i16; D] {
    with_dsp!("sadd16 {out}, {0}, {1}", word(a), word(b) => planar);
    by_axis!(axis => a[axis].wrapping_add(b[axis]))
}

/// `a − b`.
#[inline(always)]
pub fn difference<const D: usize>(a: [i16; D], b: [i16; D]) -> [i16; D] {
    with_dsp!("ssub16 {out}, {0}, {1}", word(a), word(b) => planar);
    by_axis!(axis => a[axis].wrapping_sub(b[axis]))
}

/// The nearest point to `a + b` within ±2¹⁴.
#[inline(always)]
pub fn narrowed_sum<const D: usize>(a: [i16; D], b: [i16; D]) -> [i16; D] {
    with_dsp!("qadd16 {out}, {0}, {1}" "ssat16 {out}, #15, {out}", word(a), word(b) => planar);
    narrowed(by_axis!(axis => i32::from(a[axis]) + i32::from(b[axis])))
}

/// `point × factor / 2^bits`, to the nearest.
#[inline(always)]
pub fn scaled<const D: usize>(point: [i16; D], factor: i16, bits: u32) -> [i16; D] {
    let half = 1i32.wrapping_shl(bits) >> 1;
    #[inline(always)]
    fn product<const D: usize>(point: [i16; D], axis: usize, factor: i16, half: i32) -> i32 {
        if axis == 0 {
            with_dsp!("smlabb {out}, {0}, {1}, {2}", word(point), factor, half => i32::from);
        } else {
            with_dsp!("smlatb {out}, {0}, {1}, {2}", word(point), factor, half => i32::from);
        }
        (i32::from(point[axis]) * i32::from(factor)).wrapping_add(half)
    }
    truncated(by_axis!(axis => product(point, axis, factor, half).wrapping_shr(bits)))
}

/// The sum of two points, each times its factor in Q15, to the nearest.
#[inline(always)]
pub fn mixed<const D: usize>([a, b]: [[i16; D]; 2], factors: [i16; 2]) -> [i16; D] {
    truncated(by_axis!(axis => add_dot(1 << 14, [a[axis], b[axis]], factors) >> 15))
}

/// Each row's product with a point, over `2^bits`, to the nearest.
#[inline(always)]
pub fn turned<const D: usize>(rows: &[[i16; D]; D], point: [i16; D], bits: u32) -> [i32; D] {
    let half = 1i32.wrapping_shl(bits) >> 1;
    by_axis!(axis => add_dot(half, rows[axis], point).wrapping_shr(bits))
}
