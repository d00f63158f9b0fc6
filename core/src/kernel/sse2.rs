//! The table product on an x86-64 desktop, whose compiler does not find these instructions itself.

use core::arch::x86_64::{
    __m128i, _mm_add_epi32, _mm_loadl_epi64, _mm_loadu_si128, _mm_madd_epi16, _mm_setzero_si128,
    _mm_storeu_si128, _mm_unpackhi_epi32, _mm_unpackhi_epi64, _mm_unpacklo_epi32,
    _mm_unpacklo_epi64,
};

/// # Safety
/// `vector` and `sums` come in fours, and `table` has a row as long as the one for each of the other.
#[inline]
pub(super) unsafe fn products(table: &[i16], vector: &[i16], sums: &mut [i32]) {
    let (mut tile, length) = (table.as_ptr(), vector.len());
    for sums in sums.as_chunks_mut::<4>().0 {
        // SAFETY: each load is of eight cells, or of the last four, of the vector or of one of four rows.
        unsafe {
            let mut lanes = [_mm_setzero_si128(); 4];
            let mut add = |at: usize, load: unsafe fn(*const __m128i) -> __m128i| {
                let values = load(vector.as_ptr().add(at).cast());
                for (row, lanes) in lanes.iter_mut().enumerate() {
                    let cells = load(tile.add(row * length + at).cast());
                    *lanes = _mm_add_epi32(*lanes, _mm_madd_epi16(cells, values));
                }
            };
            (0..length / 8).for_each(|eight| add(8 * eight, _mm_loadu_si128));
            if length % 8 > 0 {
                add(length - 4, _mm_loadl_epi64);
            }
            let fold = |a, b| _mm_add_epi32(_mm_unpacklo_epi32(a, b), _mm_unpackhi_epi32(a, b));
            let (first, last) = (fold(lanes[0], lanes[1]), fold(lanes[2], lanes[3]));
            let totals = _mm_add_epi32(
                _mm_unpacklo_epi64(first, last),
                _mm_unpackhi_epi64(first, last),
            );
            _mm_storeu_si128(sums.as_mut_ptr().cast(), totals);
            tile = tile.add(4 * length);
        }
    }
}
