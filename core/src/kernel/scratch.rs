//! The caller's scratch, cut into arrays of other types.

use core::slice;

use crate::num::q23::Q23;

/// A type that can live in scratch.
///
/// # Safety
/// It has no padding, every pattern of bits is a value, and it needs at most a word's alignment.
pub unsafe trait Plain: Copy {}

// SAFETY: each is made of numbers of one size.
unsafe impl Plain for f32 {}
// SAFETY: as above.
unsafe impl Plain for i16 {}
// SAFETY: as above.
unsafe impl Plain for i32 {}
// SAFETY: as above.
unsafe impl Plain for Q23 {}
// SAFETY: an array has no padding between its items.
unsafe impl<T: Plain, const K: usize> Plain for [T; K] {}

/// How many words `count` values take.
#[inline(always)]
pub const fn words<T>(count: usize) -> usize {
    count.wrapping_mul(size_of::<T>()).wrapping_add(3) / 4
}

/// Takes `count` values off the front of `scratch`, or none if it is too short. They hold whatever
/// was there.
#[inline(always)]
pub fn take<'a, T: Plain>(scratch: &mut &'a mut [i32], count: usize) -> &'a mut [T] {
    const { assert!(size_of::<T>() < 128) };
    let (start, count) = cut(scratch, count, size_of::<T>());
    // SAFETY: these words have left `scratch`, they hold `count` values, and `T` is plain.
    unsafe { slice::from_raw_parts_mut(start.cast(), count) }
}

#[inline(never)]
fn cut(scratch: &mut &mut [i32], count: usize, size: usize) -> (*mut i32, usize) {
    let words = count.wrapping_mul(size).wrapping_add(3) / 4;
    match core::mem::take(scratch).split_at_mut_checked(words) {
        // So few values cannot wrap the count of bytes.
        Some((taken, rest)) if count >> 24 == 0 => {
            *scratch = rest;
            (taken.as_mut_ptr(), count)
        }
        _ => (core::ptr::dangling_mut(), 0),
    }
}

/// Scratch of floats, as words.
#[inline(always)]
pub fn as_words(scratch: &mut [f32]) -> &mut [i32] {
    // SAFETY: the two types have the same size and alignment, and no invalid bits.
    unsafe { slice::from_raw_parts_mut(scratch.as_mut_ptr().cast(), scratch.len()) }
}
