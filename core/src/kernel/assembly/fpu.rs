//! The `f32` kernels for Cortex-M cores with a floating-point unit.

use crate::kernel::tiling::Tiling;

matrix_kernel!(
    multiply,
    "fpu_multiply.s",
    resident = Tiling::fpu(S::ROWS, S::COLUMNS).holds_features,
    full_height = Tiling::fpu(S::ROWS, S::COLUMNS).height,
);

tree_kernel!("fpu_tree.s", constants = crate::real::SINE_COSINE);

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
