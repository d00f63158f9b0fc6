//! The polynomial regression model.

use super::{ShapeModel, length_per_sum};
use crate::decode::{Decoder, Identity, Pipeline};
use crate::{Scalar, Table};

/// A model whose modes are curves (Heap and Hogg, section 3, after Sozou et al.).
///
/// `F` is `M` times the degree. The paper takes a change of coordinates for each mode; multiplied
/// out, they are one table with a column for each power of each weight.
#[derive(Clone, Debug)]
pub struct Polynomial<T: Scalar, const N: usize, const D: usize, const M: usize, const F: usize> {
    table: Table<T, N, D, F>,
    scale: f32,
}

impl<T: Scalar, const N: usize, const D: usize, const M: usize, const F: usize>
    Polynomial<T, N, D, M, F>
{
    /// A model whose coordinates are `scale` times the training data's.
    ///
    /// # Panics
    /// While compiling, if `F` is not a multiple of `M`.
    pub const fn new(table: Table<T, N, D, F>, scale: f32) -> Self {
        const {
            assert!(
                M > 0 && F >= M && F.is_multiple_of(M),
                "each mode needs the same powers"
            )
        };
        Self { table, scale }
    }

    /// Writes the shape for `weights` to `out`, in landmark order.
    ///
    /// Costs `N × D × F` multiply-adds.
    #[inline]
    pub fn generate(&self, weights: &[T; M], out: &mut [[T; D]; N]) {
        let mut features = [T::default(); F];
        let mut unwritten = features.iter_mut();
        for &weight in weights {
            write_features(weight, unwritten.by_ref().take(const { F / M }));
        }
        self.table.multiply(&features, out);
    }
}

/// Writes one weight's powers, from the first up.
#[inline(always)]
pub(crate) fn write_features<'a, T: Scalar>(weight: T, features: impl Iterator<Item = &'a mut T>) {
    let mut feature = weight;
    for out in features {
        *out = feature;
        feature = T::next_power(feature, weight);
    }
}

impl<T: Scalar, const N: usize, const D: usize, const M: usize, const F: usize> ShapeModel<N, D, M>
    for Polynomial<T, N, D, M, F>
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
            degree: const { F / M },
            remap: Identity,
            landmarks: N,
        }
    }
}
