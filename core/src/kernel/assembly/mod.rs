//! All of the crate's assembly and `unsafe`, behind safe functions that fall back on
//! [`portable`].
//!
//! Each kernel is a template that the assembler unrolls for one size of matrix, so it is as fast
//! at every optimisation level. A kernel keeps to the C calling convention, reads only the matrix
//! and its features, and writes each of its outputs and nothing else but its own stack frame.
//! Callers' `i16` arrays may be only 2-aligned: they never meet `LDM` or `STM`, nor a word access
//! on Armv6-M.

#![allow(unsafe_code)]

/// The body of a naked function: a template, the constants that it reads as `.Lname`, and a static
/// that it reads as `{name}`.
#[cfg(kernel = "integer")]
macro_rules! template {
    ($($file:literal)+, $($name:ident = $value:expr),* $(,)? $(; $table:ident = $path:path)?) => {
        core::arch::naked_asm!(
            // The assembler is not told of optional extensions.
            ".if {dsp_is_optional}\n.cpu cortex-m33\n.endif",
            ".if {is_riscv}\n.option push\n.option arch, +m\n.endif",
            $(concat!(".set .L", stringify!($name), ", {}"),)*
            // `%(sum)` then passes a macro a number, which lets templates compute registers.
            ".altmacro",
            $(include_str!($file),)+
            ".noaltmacro",
            ".if {is_riscv}\n.option pop\n.endif",
            $(const $value as usize,)*
            $($table = sym $path,)?
            dsp_is_optional = const cfg!(kernel = "optional-dsp") as u8,
            is_riscv = const cfg!(kernel = "riscv") as u8,
        )
    };
}

/// Declares a [`Kernel`] for a matrix of size `S`, which writes sums if `WIDE`.
#[cfg(kernel = "integer")]
macro_rules! matrix_kernel {
    ($name:ident, $($file:literal)+, $($constant:ident = $value:expr),* $(,)?) => {
        #[unsafe(naked)]
        pub unsafe extern "C" fn $name<S: super::Size, const WIDE: bool>(
            matrix: *const u8,
            features: *const u8,
            out: *mut u8,
        ) {
            template!($($file)+, rows = S::ROWS, columns = S::COLUMNS, wide = WIDE, $($constant = $value),*)
        }
    };
}

/// Declares `place_tree` for `P` points, whose template reads the static `$table`.
#[cfg(kernel = "integer")]
macro_rules! tree_kernel {
    ($($file:literal)+, $table:ident = $path:path $(, $constant:ident = $value:expr)* $(,)?) => {
        #[unsafe(naked)]
        pub unsafe extern "C" fn place_tree<const P: usize>(
            sums: *const u8,
            steps: &[crate::Step; P],
            out: *mut u8,
            turn_shift: u32,
        ) {
            template!($($file)+, links = P.saturating_sub(1) $(, $constant = $value)*; $table = $path)
        }
    };
}

#[cfg(kernel = "fpu")]
mod fpu;
#[cfg(kernel = "integer")]
#[cfg_attr(kernel = "riscv", path = "riscv.rs")]
#[cfg_attr(kernel = "thumb1", path = "thumb1.rs")]
#[cfg_attr(kernel = "thumb2", path = "thumb2.rs")]
mod integer;
#[cfg(kernel = "integer")]
mod mirror;

use core::mem::MaybeUninit;
use core::slice;

use super::half::Half;
use super::matrix::{Matrix, Size};
use super::portable;
use crate::Scalar;
use crate::topology::Tree;

/// Takes a matrix, its features, and room for a result from each row.
type Kernel = unsafe extern "C" fn(*const u8, *const u8, *mut u8);

impl<T: Scalar, const A: usize, const B: usize, const C: usize, const E: usize>
    Matrix<T, A, B, C, E>
{
    const CELLS: usize = Self::ROWS * (Self::COLUMNS + 1);

    #[inline(always)]
    pub(super) const fn cells(&self) -> &[T] {
        // SAFETY: a row is `repr(C)` and all `T`, so the rows are `CELLS` values with no padding.
        unsafe { slice::from_raw_parts(self.rows.as_ptr().cast(), Self::CELLS) }
    }

    pub(super) const fn cells_mut(&mut self) -> &mut [T] {
        // SAFETY: as for `cells`.
        unsafe { slice::from_raw_parts_mut(self.rows.as_mut_ptr().cast(), Self::CELLS) }
    }

    /// This core's kernel, which writes sums if `WIDE` and otherwise lengths. There is one
    /// wherever the layout is not plain.
    #[inline(always)]
    fn kernel<const WIDE: bool>() -> Option<Kernel> {
        #[cfg(kernel = "dsp")]
        if const { size_of::<T>() == 2 && matches!(C * E, 1..=super::tiling::DSP_RESIDENT_COLUMNS) }
        {
            return Some(integer::resident::<Self, WIDE>);
        }
        #[cfg(kernel = "integer")]
        if const { size_of::<T>() == 2 && matches!(C * E, 1..=super::tiling::MOST_COLUMNS) } {
            return Some(integer::multiply::<Self, WIDE>);
        }
        #[cfg(kernel = "fpu")]
        if const { size_of::<T>() == 4 && C * E > 0 } {
            return Some(fpu::multiply::<Self, WIDE>);
        }
        None
    }

    /// Writes the length that each row's sum stands for.
    #[inline(always)]
    pub fn multiply(&self, features: &[[T; E]; C], out: &mut [[T; B]; A]) {
        let Some(kernel) = Self::kernel::<false>() else {
            return portable::multiply(self, features, out, T::length);
        };
        // SAFETY: the kernel was built for these sizes and this layout.
        unsafe { kernel(address(self), address(features), out.as_mut_ptr().cast()) }
    }

    /// Lends each row's sum to `then`, which spares clearing and copying them.
    #[inline(always)]
    pub fn with_sums(&self, features: &[[T; E]; C], then: impl FnOnce(&[[T::Sum; B]; A])) {
        let mut sums = [[MaybeUninit::<T::Sum>::uninit(); B]; A];
        match Self::kernel::<true>() {
            // SAFETY: the kernel was built for these sizes and this layout.
            Some(kernel) => unsafe {
                kernel(address(self), address(features), sums.as_mut_ptr().cast());
            },
            None => portable::multiply(self, features, &mut sums, MaybeUninit::new),
        }
        // SAFETY: either way, every sum has been written.
        then(unsafe { &*sums.as_ptr().cast() });
    }
}

impl<T: Scalar, const N: usize, const D: usize, const M: usize, const H: usize, const A: usize>
    Half<T, N, D, M, H, A>
{
    /// Writes both landmarks of each pair.
    #[inline(always)]
    pub fn generate(&self, weights: &[T; M], out: &mut [[T; D]; N]) {
        #[cfg(kernel = "integer")]
        if let Some(kernel) = Self::kernel() {
            let (pairs, modes) = (address(&self.pairs), address(&self.modes));
            // SAFETY: the kernel was built for these sizes, and a `Half` names no landmark beyond
            // `N` and no mode beyond `M`.
            return unsafe { kernel(pairs, address(weights), out.as_mut_ptr().cast(), modes) };
        }
        portable::mirror(self, weights, out);
    }
}

#[inline(always)]
fn address<T>(value: &T) -> *const u8 {
    core::ptr::from_ref(value).cast()
}

/// Places the points of a tree from their sums, which are in the order of its steps.
#[inline(always)]
pub(crate) fn place_tree<T: Scalar, const P: usize>(
    tree: Tree<'_, P>,
    turn_bits: u32,
    sums: &[[T::Sum; 2]; P],
    out: &mut [[T; 2]; P],
) {
    #[cfg(kernel = "integer")]
    if const { size_of::<T>() == 2 } {
        let (shift, out) = (crate::fixed::polar::turn_shift(turn_bits), out.as_mut_ptr());
        // SAFETY: a `Tree` has a root, then polar steps only, and names no point beyond `P`.
        return unsafe { integer::place_tree(address(sums), tree.steps(), out.cast(), shift) };
    }
    #[cfg(kernel = "fpu")]
    if const { size_of::<T>() == 4 } {
        // SAFETY: as above.
        return unsafe { fpu::place_tree(address(sums), tree.steps(), out.as_mut_ptr().cast(), 0) };
    }
    portable::place_tree(tree, turn_bits, sums, out);
}

/// The correctly rounded square root, which `libm` finds without the FPU.
#[inline(always)]
pub(crate) fn square_root(value: f32) -> f32 {
    #[cfg(kernel = "fpu")]
    return fpu::square_root(value);
    #[cfg(not(kernel = "fpu"))]
    libm::sqrtf(value)
}
