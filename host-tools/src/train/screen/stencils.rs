//! Where its neighbours put each landmark.
//!
//! A weighted mean of them, with weights that sum to one, follows any turn, mirroring or
//! foreshortening of the part. So it shows a wrong point where the distances all vary widely.

use nalgebra::{SMatrix, SVector};
use rayon::prelude::*;

use super::links::Links;
use super::tuning::{LEAST_STRAIN, NEIGHBOURS, STENCIL_REACH, TRIMMED};
use super::usual::Usual;
use crate::statistics::median;

pub struct Stencil {
    pub landmark: usize,
    /// Spare places repeat a neighbour.
    pub neighbours: [usize; NEIGHBOURS],
    pub weights: [f64; NEIGHBOURS],
    /// The landmark's distance from that mean, at the usual scale.
    pub usual: Usual,
    pub limit: f64,
}

impl Stencil {
    /// One for each landmark that is seen often enough with its neighbours.
    pub fn learn<const D: usize>(links: &Links, shapes: &[(&[[f64; D]], f64)]) -> Vec<Self> {
        let all = (0..links.neighbours.len()).into_par_iter();
        all.filter_map(|landmark| Self::about(landmark, links, shapes))
            .collect()
    }

    fn about<const D: usize>(
        landmark: usize,
        links: &Links,
        shapes: &[(&[[f64; D]], f64)],
    ) -> Option<Self> {
        const ROUNDS: usize = 4;
        let near = &links.neighbours[landmark];
        let last = near.len().checked_sub(1)?;
        let neighbours: [usize; NEIGHBOURS] = std::array::from_fn(|index| near[index.min(last)]);
        // Each shape's products of the offsets from the landmark, whose quadratic form is its miss.
        let products = |&(shape, scale): &(&[[f64; D]], f64)| {
            let offset = |near: usize, axis: usize| {
                (shape[neighbours[near]][axis] - shape[landmark][axis]) / scale
            };
            let offsets = SMatrix::<f64, NEIGHBOURS, D>::from_fn(offset);
            Some(offsets * offsets.transpose()).filter(|products| products.trace().is_finite())
        };
        let products: Vec<_> = shapes.iter().filter_map(products).collect();
        let misses = |weights: SVector<f64, NEIGHBOURS>| {
            products
                .iter()
                .map(move |products| (products * weights).dot(&weights).max(0.0).sqrt())
        };
        let mut weights = SVector::repeat(1.0 / NEIGHBOURS as f64);
        for _ in 0..ROUNDS {
            let typical = (!products.is_empty()).then(|| median(misses(weights)))?;
            let kept = products
                .iter()
                .zip(misses(weights))
                .filter(|&(_, miss)| miss <= TRIMMED * typical);
            let sum: SMatrix<f64, NEIGHBOURS, NEIGHBOURS> =
                kept.map(|(products, _)| products).sum();
            // The ridge settles neighbours that lie on one line.
            let ridge = SMatrix::identity() * (1e-4 * sum.trace());
            weights = (sum + ridge).cholesky()?.solve(&SVector::repeat(1.0));
            weights /= weights.sum();
        }
        let usual = Usual::of(misses(weights))?;
        let limit = usual.limits(STENCIL_REACH, 0.0)[1].max(LEAST_STRAIN * links.size);
        Some(Self {
            landmark,
            neighbours,
            weights: weights.into(),
            usual,
            limit,
        })
    }

    #[inline]
    pub fn is_missed<const D: usize>(&self, shape: &[[f64; D]], scale: f64) -> bool {
        self.squared_miss(shape) > (self.limit * scale).powi(2)
    }

    #[inline]
    pub fn squared_miss<const D: usize>(&self, shape: &[[f64; D]]) -> f64 {
        let mut miss = SVector::from(shape[self.landmark]);
        for near in 0..NEIGHBOURS {
            miss -= SVector::from(shape[self.neighbours[near]]) * self.weights[near];
        }
        miss.norm_squared()
    }
}
