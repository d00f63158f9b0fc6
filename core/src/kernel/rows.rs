//! Kernels over rows of `i16` whose sizes are known only at run time.
//!
//! Rows come in tiles of four, and their lengths in fours. Every core has the same layout.

#[cfg(kernel = "integer")]
use super::integer;

/// What a count of rows, or their length, is a multiple of.
const TILE: usize = 4;

/// A count of rows or columns with the padding that the kernels need.
#[inline(always)]
pub const fn padded(count: usize) -> usize {
    count.wrapping_add(TILE - 1) & !(TILE - 1)
}

/// A table that starts on a word, which some cores read faster.
#[derive(Debug)]
#[repr(C, align(4))]
pub struct Aligned<T>(pub T);

/// Row `index` of rows of `length`, or nothing if it is not there.
#[inline(always)]
pub fn row<T>(rows: &[T], index: usize, length: usize) -> &[T] {
    let rest = rows.get(index.wrapping_mul(length)..);
    rest.and_then(|rest| rest.get(..length)).unwrap_or_default()
}

/// The same, to write to.
#[inline(always)]
pub fn row_mut<T>(rows: &mut [T], index: usize, length: usize) -> &mut [T] {
    let rest = rows.get_mut(index.wrapping_mul(length)..);
    rest.and_then(|rest| rest.get_mut(..length))
        .unwrap_or_default()
}

/// Writes the product of each row with `vector` to `sums`. Sums wrap.
/// Nothing is written unless the sizes are [`padded`] and the table has a row for each sum.
#[inline(never)]
pub fn products(table: &[i16], vector: &[i16], sums: &mut [i32]) {
    let (rows, length) = (sums.len(), vector.len());
    // The limit keeps the count of cells from wrapping, with no long multiply.
    let is_small = rows.min(length).wrapping_sub(1) >> 12 | (rows | length) >> 18 == 0;
    if !(is_small && (rows | length).is_multiple_of(TILE) && rows * length <= table.len()) {
        return;
    }
    #[cfg(kernel = "integer")]
    {
        let (table, vector, sums) = (table.as_ptr(), vector.as_ptr(), sums.as_mut_ptr_range());
        // SAFETY: there are whole tiles, at least one each way, and the table holds them all.
        unsafe { integer::products(table, 2 * length, vector, sums.start, sums.end) }
    }
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    // SAFETY: the target has SSE2, and the sizes are as above.
    unsafe {
        super::sse2::products(table, vector, sums)
    }
    #[cfg(not(any(
        kernel = "integer",
        all(target_arch = "x86_64", target_feature = "sse2")
    )))]
    for (index, sum) in sums.iter_mut().enumerate() {
        let terms = row(table, index, length).iter().zip(vector);
        *sum = terms.fold(0i32, |sum, (&a, &b)| {
            sum.wrapping_add(i32::from(a) * i32::from(b))
        });
    }
}
