//! A lower triangular matrix of `i16`, grown a row at a time by forward substitution.

use super::point::add_dot;
use crate::num::fixed::{product, saturate};
use crate::num::vector::rolled;

/// What a row has in place of its diagonal entry.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Pivot {
    /// 2³³ over that entry.
    pub inverse: i32,
    /// How far left this row and its column are scaled.
    pub left: u32,
}

impl Pivot {
    /// A value over the diagonal entry, to the nearest.
    #[inline(always)]
    pub fn divide(self, value: i32) -> i16 {
        saturate((product::<32>(value, self.inverse) + 1) >> 1)
    }
}

/// Each row is its entries before the diagonal, in whole pairs, and then its [`Pivot`].
pub struct Triangle<'a> {
    words: &'a mut [i32],
    rows: usize,
}

/// The word at which a row starts.
#[inline(always)]
const fn start(row: usize) -> usize {
    (row.wrapping_mul(row) / 4).wrapping_add(row.wrapping_mul(2))
}

impl<'a> Triangle<'a> {
    /// How many words it takes to hold `rows`, and to substitute once more.
    pub const fn scratch_len(rows: usize) -> usize {
        start(rows + 1)
    }

    /// The matrix whose first `rows` are in `words`.
    #[inline(always)]
    pub fn new(words: &'a mut [i32], rows: usize) -> Self {
        Self { words, rows }
    }

    /// Writes the next row: the one whose products with the others are the first of `entries`, each
    /// scaled by `left` and by the other's own. Returns its squared length. Sums wrap.
    #[inline(never)]
    pub fn substitute(&mut self, entries: &[i32], left: u32) -> Option<i32> {
        let (entries, mut square) = (entries.get(..self.rows)?, 0i32);
        let mut other = self
            .words
            .get_mut(..start(self.rows + 1))?
            .as_mut_ptr()
            .cast::<[i16; 2]>();
        // SAFETY: the words hold every row up to this one. `other` passes over those before it, and
        // nothing is written beyond its pivot.
        unsafe {
            let own = other.add(start(self.rows));
            let mut unwritten = own.cast::<i16>();
            for &entry in entries {
                // A pair's second half is zero until it is reached, so whole pairs can be multiplied.
                let (mut pair, mut known) = (own, 0);
                while pair.cast() < unwritten {
                    known = add_dot(known, *other, *pair);
                    (other, pair) = (other.add(1), pair.add(1));
                }
                let pivot = *other.cast::<Pivot>();
                let value = pivot.divide(
                    entry
                        .wrapping_shl(left.wrapping_add(pivot.left))
                        .wrapping_sub(known),
                );
                *unwritten.cast() = [value, 0];
                (other, unwritten) = (other.add(2), unwritten.add(1));
                square = square.wrapping_add(i32::from(value) * i32::from(value));
            }
        }
        Some(square)
    }

    /// Keeps the row that was last written.
    #[inline(always)]
    pub fn push(&mut self, pivot: Pivot) -> Option<()> {
        *self
            .words
            .get_mut(..start(self.rows + 1))?
            .last_chunk_mut()? = [pivot.inverse, pivot.left as i32];
        self.rows += 1;
        Some(())
    }

    /// Replaces `values` by the `x` for which `L Lᵀ x` is they, with `bits` of fraction. It needs them
    /// to make a row of `L` like the others.
    #[inline(never)]
    pub fn solve(&mut self, mut values: &mut [i32], bits: u32) -> Option<()> {
        (values.len() == self.rows).then(|| self.substitute(values, 0))??;
        // SAFETY: that has checked the words, and written one more row. The rows before it are whole.
        unsafe {
            let mut row = self.words.as_ptr().add(start(self.rows));
            for (index, value) in rolled(values.iter_mut().enumerate()) {
                *value = i32::from(*row.cast::<i16>().add(index)).wrapping_shl(bits);
            }
            while let [unsolved @ .., value] = values {
                let pivot = *row.sub(2).cast::<Pivot>();
                let solved = i32::from(pivot.divide(*value));
                (*value, row) = (
                    solved.wrapping_shl(pivot.left),
                    row.sub(2 + unsolved.len().div_ceil(2)),
                );
                for (index, other) in rolled(unsolved.iter_mut().enumerate()) {
                    *other = other.wrapping_sub(solved * i32::from(*row.cast::<i16>().add(index)));
                }
                values = unsolved;
            }
        }
        Some(())
    }
}
