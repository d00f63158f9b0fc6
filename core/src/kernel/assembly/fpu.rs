//! The `f32` kernels for Cortex-M cores with a floating-point unit.

use crate::Step;
use crate::kernel::matrix::Size;
use crate::kernel::tiling::Tiling;

#[unsafe(naked)]
pub unsafe extern "C" fn multiply<S: Size>(matrix: *const u8, features: *const u8, out: *mut u8) {
    template!(
        "fpu_multiply.s",
        rows = S::ROWS,
        columns = S::COLUMNS,
        resident = Tiling::fpu(S::ROWS, S::COLUMNS).holds_features,
        full_height = Tiling::fpu(S::ROWS, S::COLUMNS).height,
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
