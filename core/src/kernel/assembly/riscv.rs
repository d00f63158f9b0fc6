//! The integer kernels for 32-bit RISC-V with multiplication.

use super::unrolling::{longest_loop, tallest_tile, written_rows};
use crate::Step;
use crate::kernel::matrix::Size;

/// The loads, multiplies and additions that fit in 1.5 KB of code.
const BUDGET: usize = 112;

/// Whether the features fit in registers beside a tile's sums.
const fn is_resident(columns: usize) -> bool {
    columns <= 12
}

const fn height(rows: usize, columns: usize) -> usize {
    let most = if is_resident(columns) { 4 } else { 8 };
    tallest_tile(rows, columns, most, 2047)
}

const fn unrolled(rows: usize, columns: usize) -> usize {
    match BUDGET.checked_div(written_rows(rows, height(rows, columns))) {
        Some(room) => longest_loop(columns, room),
        None => columns,
    }
}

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
        resident = is_resident(S::COLUMNS),
        full_height = height(S::ROWS, S::COLUMNS),
        unrolled = unrolled(S::ROWS, S::COLUMNS),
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
