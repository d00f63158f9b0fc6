//! The `f32` kernels for Cortex-M cores with a floating-point unit.

use crate::kernel::tiling::Tiling;

matrix_kernel!(
    multiply,
    "multiply.s",
    resident = Tiling::fpu(S::ROWS, S::COLUMNS).holds_features,
    full_height = Tiling::fpu(S::ROWS, S::COLUMNS).height,
);

tree_kernel!("tree.s", constants = crate::kernel::float::SINE_COSINE);
