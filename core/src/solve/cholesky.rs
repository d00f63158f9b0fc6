//! Cholesky's method in 16 bits, a row at a time.
//!
//! Each unknown is scaled by a power of two so that its diagonal entry is from 2²⁸ to 2³⁰. A row of
//! the factor is then no longer than 2¹⁵, so its entries fit an `i16` and no sum of products of two
//! rows can pass 2³⁰.

use crate::kernel::triangle::{Pivot, Triangle};
use crate::num::fixed::bit_length;
use crate::num::magnitude::Magnitude;

/// What is added to each scaled diagonal entry, which is more than rounding can take away. It
/// damps a step along whatever the points hardly fix.
const DAMPING: i32 = 1 << 15;
/// The bits of fraction in the scaled solution, whose range is so ±64.
pub const SOLUTION_BITS: i32 = 9;

/// Takes the next row of the matrix, whose diagonal entry is under 2³⁰, into its factor.
#[inline(always)]
pub fn add_row(factor: &mut Triangle<'_>, entries: &[i32], diagonal: i32) -> Option<()> {
    let left = (30 - bit_length((diagonal + (diagonal >> 11)) as u32 | 256)).max(0) as u32 / 2;
    let square = factor.substitute(entries, left)?;
    let pivot = (diagonal << (2 * left))
        .wrapping_add(DAMPING)
        .wrapping_sub(square)
        .max(DAMPING);
    let inverse = (Magnitude::power_of_two(33) / Magnitude::of(pivot as u32).root()).rounded();
    factor.push(Pivot { inverse, left })
}
