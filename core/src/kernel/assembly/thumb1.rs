//! The integer kernels for Armv6-M and Armv8-M Baseline.

use crate::Step;
use crate::kernel::matrix::Size;
use crate::kernel::tiling::Tiling;

#[unsafe(naked)]
pub unsafe extern "C" fn multiply<S: Size, const WIDE: bool>(
    matrix: *const u8,
    features: *const u8,
    out: *mut u8,
) {
    template!(
        "thumb1_multiply.s",
        rows = S::ROWS,
        columns = S::COLUMNS,
        wide = WIDE,
        stacked = Tiling::thumb1(S::COLUMNS).holds_features,
    )
}

#[unsafe(naked)]
pub unsafe extern "C" fn place_tree<const P: usize>(
    sums: *const u8,
    steps: &[Step; P],
    out: *mut u8,
    turn_shift: u32,
) {
    template!("thumb1_tree.s", links = P.saturating_sub(1); sines = crate::fixed::SINES)
}
