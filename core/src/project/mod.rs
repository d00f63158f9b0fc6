//! Closed-form projection: from a shape in the model's own frame back to weights.
//!
//! Each projector is a static of its own, so firmware that only generates links none of this.

mod analysis;
mod hybrid;

pub use analysis::Analysis;
pub use hybrid::{HybridProjector, PivotTerm};

use crate::models::write_features;
use crate::{Scalar, Skeleton, clamp_to};

/// Projects shapes on to a [`Linear`](crate::Linear) model.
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

/// Projects shapes on to a [`Polynomial`](crate::Polynomial) model.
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
                features.iter_mut().skip(mode * degree).take(degree),
            );
        }
    }
}

/// Projects shapes on to a [`Skeleton`].
#[derive(Clone, Debug)]
pub struct SkeletonProjector<'a, T: Scalar, const N: usize, const M: usize> {
    model: &'a Skeleton<T, N, M>,
    analysis: Analysis<T, N, 3, M>,
}

impl<'a, T: Scalar, const N: usize, const M: usize> SkeletonProjector<'a, T, N, M> {
    /// Wraps the table that `pliant emit` writes.
    pub const fn new(model: &'a Skeleton<T, N, M>, analysis: Analysis<T, N, 3, M>) -> Self {
        Self { model, analysis }
    }

    /// Writes the weights of `shape`, which must have the rotation and scale of generated shapes.
    pub fn project(&self, shape: &[[T; 3]; N], weights: &mut [T; M]) {
        let parameters = T::measure_bones(&self.model.steps, &self.model.rests, shape);
        self.analysis.weights(&parameters, weights);
    }
}
