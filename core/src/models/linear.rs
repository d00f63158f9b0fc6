//! The standard point distribution model.

use super::{ShapeModel, length_per_sum};
use crate::decode::{Decoder, Identity, Pipeline};
use crate::{Scalar, Table};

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

    fn decoder(&self) -> impl Decoder<f32, D> {
        let unit = length_per_sum::<T>(self.scale);
        Pipeline {
            rows: self.table.in_units(move |point, _| Some((point, unit))),
            degree: 1,
            remap: Identity,
            landmarks: N,
        }
    }
}
