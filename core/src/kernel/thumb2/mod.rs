//! The integer kernels for Armv7-M and Armv8-M Mainline, with the DSP extension or without.

use crate::kernel::tiling::{Tiling, unrolled_links};

const DSP: bool = cfg!(kernel = "dsp");

#[cfg(kernel = "dsp")]
matrix_kernel!(
    resident,
    "passes.s" "dsp_resident.s",
    unrolled = Tiling::dsp_resident(S::ROWS, S::COLUMNS).tiles,
);

matrix_kernel!(
    multiply,
    "streaming.s",
    dsp = DSP,
    full_height = Tiling::thumb2(S::ROWS, S::COLUMNS, DSP).height,
    tiles = Tiling::thumb2(S::ROWS, S::COLUMNS, DSP).tiles,
    stacked = Tiling::thumb2(S::ROWS, S::COLUMNS, DSP).holds_features,
    unrolled = Tiling::thumb2(S::ROWS, S::COLUMNS, DSP).unrolled,
);

tree_kernel!(
    "passes.s" "tree.s",
    sines = crate::num::trigonometry::SINES,
    dsp = DSP,
    unrolled = unrolled_links(P.saturating_sub(1)),
);

products_kernel!(dsp = DSP);
