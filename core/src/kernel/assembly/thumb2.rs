//! The integer kernels for Armv7-M and Armv8-M Mainline, with the DSP extension or without.

use crate::Step;
use crate::kernel::matrix::Size;
use crate::kernel::tiling::{Tiling, unrolled_links};

const DSP: bool = cfg!(kernel = "dsp");

#[cfg(kernel = "dsp")]
#[unsafe(naked)]
pub unsafe extern "C" fn resident<S: Size, const WIDE: bool>(
    matrix: *const u8,
    features: *const u8,
    out: *mut u8,
) {
    template!(
        "dsp_resident.s",
        rows = S::ROWS,
        columns = S::COLUMNS,
        wide = WIDE,
        unrolled = Tiling::dsp_resident(S::ROWS, S::COLUMNS).tiles,
    )
}

#[unsafe(naked)]
pub unsafe extern "C" fn multiply<S: Size, const WIDE: bool>(
    matrix: *const u8,
    features: *const u8,
    out: *mut u8,
) {
    template!(
        "thumb2_streaming.s",
        dsp = DSP,
        rows = S::ROWS,
        columns = S::COLUMNS,
        wide = WIDE,
        full_height = Tiling::thumb2(S::ROWS, S::COLUMNS, DSP).height,
        tiles = Tiling::thumb2(S::ROWS, S::COLUMNS, DSP).tiles,
        stacked = Tiling::thumb2(S::ROWS, S::COLUMNS, DSP).holds_features,
        unrolled = Tiling::thumb2(S::ROWS, S::COLUMNS, DSP).unrolled,
    )
}

#[unsafe(naked)]
pub unsafe extern "C" fn place_tree<const P: usize>(
    sums: *const u8,
    steps: &[Step; P],
    out: *mut u8,
    turn_shift: u32,
) {
    template!(
        "thumb2_tree.s",
        dsp = DSP,
        links = P.saturating_sub(1),
        unrolled = unrolled_links(P.saturating_sub(1));
        sines = crate::fixed::SINES
    )
}
