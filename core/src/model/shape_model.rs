//! The trait that all kinds of model share.

use crate::num::scalar::Scalar;

/// What every model of `N` landmarks in `D` dimensions with `M` modes can do.
pub trait ShapeModel<const N: usize, const D: usize, const M: usize> {
    /// The type of weights and coordinates.
    type Scalar: Scalar;

    /// Writes the shape for `weights` to `out`, in landmark order.
    fn generate(&self, weights: &[Self::Scalar; M], out: &mut [[Self::Scalar; D]; N]);

    /// Generated coordinates for each unit of the training data: 1 in `f32`.
    fn scale(&self) -> f32;
}
