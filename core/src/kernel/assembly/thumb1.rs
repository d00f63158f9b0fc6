//! The integer kernel for Armv6-M and Armv8-M Baseline.

use crate::kernel::matrix::Size;

/// The most columns that are unrolled whole, with their features on the stack.
const STACKED_COLUMNS: usize = 17;

#[unsafe(naked)]
pub unsafe extern "C" fn multiply<S: Size, const WIDE: bool>(
    matrix: *const u8,
    features: *const u8,
    out: *mut u8,
) {
    template!(
        "thumb1.s",
        rows = S::ROWS,
        columns = S::COLUMNS,
        wide = WIDE,
        stacked = S::COLUMNS <= STACKED_COLUMNS,
    )
}
