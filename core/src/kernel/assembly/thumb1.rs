//! The integer kernels for Armv6-M and Armv8-M Baseline.

use crate::kernel::tiling::Tiling;

matrix_kernel!(
    multiply,
    "thumb1_multiply.s",
    stacked = Tiling::thumb1(S::COLUMNS).holds_features
);

tree_kernel!("thumb1_tree.s", sines = crate::fixed::SINES);
