//! The kernels for a mirrored model.

use super::half::Half;
use super::tiling;
use crate::num::scalar::Scalar;

/// Takes the pairs, the weights, the shape, and the mode in each slot.
type Kernel = unsafe extern "C" fn(*const u8, *const u8, *mut u8, *const u8);

macro_rules! kernel {
    ($name:ident, $($file:literal)+ $(, $constant:ident = $value:expr)*) => {
        #[unsafe(naked)]
        unsafe extern "C" fn $name(_: *const u8, _: *const u8, _: *mut u8, _: *const u8) {
            template!(
                "mirror_slots.s" $($file)+,
                pairs = H,
                dims = D,
                modes = M,
                antisymmetric = A,
                shares_symmetric = Self::SHARES_SYMMETRIC,
                last_symmetric = Self::LAST_SYMMETRIC,
                $($constant = $value),*
            )
        }
    };
}

impl<T: Scalar, const N: usize, const D: usize, const M: usize, const H: usize, const A: usize>
    Half<T, N, D, M, H, A>
{
    #[cfg(kernel = "riscv")]
    kernel!(general, "riscv/mirror.s");
    #[cfg(kernel = "thumb1")]
    kernel!(general, "thumb1/mirror.s");
    #[cfg(kernel = "thumb2")]
    kernel!(general, "thumb2/mirror.s", dsp = cfg!(kernel = "dsp"));
    #[cfg(kernel = "dsp")]
    kernel!(
        resident,
        "thumb2/passes.s" "thumb2/dsp_mirror.s",
        unrolled = tiling::unrolled_pairs(H)
    );
    #[cfg(kernel = "fpu")]
    kernel!(float, "fpu/mirror.s");

    /// This core's kernel, if it has one for the size.
    #[inline(always)]
    pub(super) fn kernel() -> Option<Kernel> {
        #[cfg(kernel = "fpu")]
        if const { size_of::<T>() == 4 && tiling::has_mirror_kernel(D, M) } {
            return Some(Self::float);
        }
        #[cfg(kernel = "dsp")]
        if const { size_of::<T>() == 2 && D == 2 && M <= tiling::DSP_RESIDENT_SLOTS && A > 0 } {
            return Some(Self::resident);
        }
        if const { size_of::<T>() == 2 && tiling::has_mirror_kernel(D, M) } {
            return Some(Self::general);
        }
        None
    }
}
