//! The polynomial regression model.

use super::analysis::Analysis;
use super::shape_model::ShapeModel;
use super::table::Table;
use super::weights::clamp_to;
use crate::num::scalar::Scalar;
use crate::num::vector::rolled;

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
            write_features(weight, weight, unwritten.by_ref().take(const { F / M }));
        }
        self.table.multiply(&features, out);
    }
}

/// Writes one mode's features, from the first up. Each is the one before times the weight.
#[inline(always)]
pub fn write_features<'a, T: Scalar>(
    mut feature: T,
    weight: T,
    features: impl Iterator<Item = &'a mut T>,
) {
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
}

/// Projects shapes on to a [`Polynomial`] model.
#[derive(Clone, Debug)]
pub struct PolynomialProjector<
    T: Scalar,
    const N: usize,
    const D: usize,
    const M: usize,
    const F: usize,
> {
    analysis: Analysis<T, N, D, M>,
    coupling: [[T; F]; M],
}

impl<T: Scalar, const N: usize, const D: usize, const M: usize, const F: usize>
    PolynomialProjector<T, N, D, M, F>
{
    /// Wraps the tables that `pliant emit` writes. `coupling` takes the curves of the earlier
    /// modes out of each mode's sum.
    pub const fn new(analysis: Analysis<T, N, D, M>, coupling: [[T; F]; M]) -> Self {
        Self { analysis, coupling }
    }

    /// Writes the weights of `shape`, one mode at a time from what the earlier modes leave.
    ///
    /// `shape` must have the position, rotation and scale of generated shapes. Weights stop at ±4
    /// standard deviations, beyond which the powers would throw every later mode off.
    pub fn project(&self, shape: &[[T; D]; N], weights: &mut [T; M]) {
        let mut features = [T::default(); F];
        let sums = self.analysis.sums(shape);
        let modes = sums.iter().zip(&self.analysis.shifts).zip(&self.coupling);
        for (mode, (weight, ((&sum, &shift), coupling))) in
            weights.iter_mut().zip(modes).enumerate()
        {
            *weight = T::weight_from(T::accumulate(sum, coupling, &features), shift);
            clamp_to(core::slice::from_mut(weight), T::LARGEST_WEIGHT);
            let degree = const { F / M };
            write_features(
                *weight,
                *weight,
                features.iter_mut().skip(mode * degree).take(degree),
            );
        }
    }
}

/// Writes one mode's column of the Jacobian, from the columns of its powers and its weight in Q15
/// of its range.
#[inline(never)]
pub(super) fn differentiate(powers: &[i16], weight: i32, out: &mut [i16]) {
    let (mut rest, mut factor, mut order) = (powers, 1i32 << 14, 1i32);
    out.fill(0);
    while let Some((column @ [_, ..], higher)) = rest.split_at_checked(out.len()) {
        for (out, &entry) in rolled(out.iter_mut().zip(column)) {
            // The factor is at most three in Q14, and an entry within ±2¹⁴.
            *out = out.wrapping_add(
                ((order * factor)
                    .wrapping_mul(entry.into())
                    .wrapping_add(1 << 13)
                    >> 14) as i16,
            );
        }
        (rest, factor, order) = (higher, factor.wrapping_mul(weight) >> 15, order + 1);
    }
}
