//! The integer kernels for Armv6-M and Armv8-M Baseline.

use crate::kernel::tiling::Tiling;

matrix_kernel!(
    multiply,
    "multiply.s",
    stacked = Tiling::thumb1(S::COLUMNS).holds_features
);

tree_kernel!("tree.s", sines = crate::num::trigonometry::SINES);

products_kernel!();
