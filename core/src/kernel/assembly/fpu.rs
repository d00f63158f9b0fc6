//! The `f32` kernels for Cortex-M cores with a floating-point unit.

use crate::Step;
use crate::kernel::matrix::Size;

/// The features that fit in s16 to s31.
const RESIDENT_COLUMNS: usize = 16;

/// The rows in a tile: as many as leave the code under 1.5 KB.
const fn height(rows: usize, columns: usize) -> usize {
    match (rows, columns) {
        (1..=7, _) => rows,
        (_, ..=12) => 6,
        _ => 4,
    }
}

#[unsafe(naked)]
pub unsafe extern "C" fn multiply<S: Size>(matrix: *const u8, features: *const u8, out: *mut u8) {
    template!(
        "fpu_multiply.s",
        rows = S::ROWS,
        columns = S::COLUMNS,
        resident = S::COLUMNS <= RESIDENT_COLUMNS,
        full_height = height(S::ROWS, S::COLUMNS),
    )
}

#[unsafe(naked)]
pub unsafe extern "C" fn place_tree<const P: usize>(
    sums: *const u8,
    steps: &[Step; P],
    out: *mut u8,
) {
    template!("fpu_tree.s", links = P.saturating_sub(1); constants = crate::real::SINE_COSINE)
}

#[inline(always)]
pub fn square_root(value: f32) -> f32 {
    let mut bits = value.to_bits();
    // SAFETY: touches only the registers that it names. `asm!` takes no `sreg` operands here.
    unsafe {
        core::arch::asm!(
            "vmov s0, {0}",
            "vsqrt.f32 s0, s0",
            "vmov {0}, s0",
            inout(reg) bits,
            out("s0") _,
            options(pure, nomem, nostack),
        );
    }
    f32::from_bits(bits)
}
