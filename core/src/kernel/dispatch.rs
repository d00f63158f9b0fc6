//! Safe functions over the kernels, which fall back on [`portable`].

use core::mem::MaybeUninit;

#[cfg(kernel = "fpu")]
use super::fpu;
use super::half::Half;
#[cfg(kernel = "integer")]
use super::integer;
use super::matrix::Matrix;
use super::portable;
use super::tree::Tree;
use crate::num::scalar::Scalar;

/// Takes a matrix, its features, and room for a result from each row.
type Kernel = unsafe extern "C" fn(*const u8, *const u8, *mut u8);

impl<T: Scalar, const A: usize, const B: usize, const C: usize, const E: usize>
    Matrix<T, A, B, C, E>
{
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
        let (shift, out) = (
            crate::num::trigonometry::turn_shift(turn_bits),
            out.as_mut_ptr(),
        );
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
