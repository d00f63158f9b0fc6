//! The integer kernels for 32-bit RISC-V with multiplication.

use crate::kernel::tiling::Tiling;

matrix_kernel!(
    multiply,
    "multiply.s",
    resident = Tiling::riscv(S::ROWS, S::COLUMNS).holds_features,
    full_height = Tiling::riscv(S::ROWS, S::COLUMNS).height,
    unrolled = Tiling::riscv(S::ROWS, S::COLUMNS).unrolled,
);

tree_kernel!("tree.s", sines = crate::num::trigonometry::SINES);

products_kernel!();
