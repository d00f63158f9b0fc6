//! The standard point distribution model.

use super::analysis::Analysis;
use super::shape_model::ShapeModel;
use super::table::Table;
use crate::num::scalar::Scalar;

/// A mean shape plus a weighted sum of modes (Heap and Hogg, equation 1).
#[derive(Clone, Debug)]
pub struct Linear<T: Scalar, const N: usize, const D: usize, const M: usize> {
    table: Table<T, N, D, M>,
    scale: f32,
}

impl<T: Scalar, const N: usize, const D: usize, const M: usize> Linear<T, N, D, M> {
    /// A model whose coordinates are `scale` times the training data's.
    pub const fn new(table: Table<T, N, D, M>, scale: f32) -> Self {
        Self { table, scale }
    }

    /// Writes the shape for `weights` to `out`, in landmark order. All zeros gives the mean.
    ///
    /// Costs `N × D × M` multiply-adds.
    #[inline]
    pub fn generate(&self, weights: &[T; M], out: &mut [[T; D]; N]) {
        self.table.multiply(weights, out);
    }
}

impl<T: Scalar, const N: usize, const D: usize, const M: usize> ShapeModel<N, D, M>
    for Linear<T, N, D, M>
{
    type Scalar = T;

    fn generate(&self, weights: &[T; M], out: &mut [[T; D]; N]) {
        self.generate(weights, out);
    }

    fn scale(&self) -> f32 {
        self.scale
    }
}

/// Projects shapes on to a [`Linear`] model.
#[derive(Clone, Debug)]
pub struct LinearProjector<T: Scalar, const N: usize, const D: usize, const M: usize> {
    analysis: Analysis<T, N, D, M>,
}

impl<T: Scalar, const N: usize, const D: usize, const M: usize> LinearProjector<T, N, D, M> {
    /// Wraps the table that `pliant emit` writes.
    pub const fn new(analysis: Analysis<T, N, D, M>) -> Self {
        Self { analysis }
    }

    /// Writes the weights of the nearest shape that the model can generate.
    ///
    /// `shape` must have the position, rotation and scale of generated shapes. Integer weights
    /// saturate at ±4 standard deviations. Costs `N × D × M` multiply-adds.
    #[inline]
    pub fn project(&self, shape: &[[T; D]; N], weights: &mut [T; M]) {
        self.analysis.weights(shape, weights);
    }
}
