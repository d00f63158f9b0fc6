//! The integer kernels for 32-bit RISC-V with multiplication.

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
        "riscv_multiply.s",
        rows = S::ROWS,
        columns = S::COLUMNS,
        wide = WIDE,
        resident = Tiling::riscv(S::ROWS, S::COLUMNS).holds_features,
        full_height = Tiling::riscv(S::ROWS, S::COLUMNS).height,
        unrolled = Tiling::riscv(S::ROWS, S::COLUMNS).unrolled,
    )
}

#[unsafe(naked)]
pub unsafe extern "C" fn place_tree<const P: usize>(
    sums: *const u8,
    steps: &[Step; P],
    out: *mut u8,
    turn_shift: u32,
) {
    template!("riscv_tree.s", links = P.saturating_sub(1); sines = crate::fixed::SINES)
}
