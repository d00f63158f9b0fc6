//! Projection on to a planar hybrid.

use super::polar::Polar;
use crate::kernel::tree::Link;
use crate::model::analysis::Analysis;
use crate::num::scalar::Scalar;

/// One landmark's share in the position of a hidden pivot.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct PivotTerm<T> {
    /// The hidden point.
    pub pivot: u16,
    /// The landmark.
    pub landmark: u16,
    /// What the landmark is multiplied by, both read as complex numbers. As `i16`, 4096 is one.
    pub factor: [T; 2],
}

/// Projects shapes on to a [`Hybrid`](super::sized::Hybrid) model.
#[derive(Clone, Debug)]
pub struct HybridProjector<'a, T: Scalar, const N: usize, const M: usize, const P: usize> {
    analysis: Analysis<T, P, 2, M>,
    links: [(Link, T); P],
    pivot_terms: &'a [PivotTerm<T>],
}

impl<'a, T: Polar, const N: usize, const M: usize, const P: usize> HybridProjector<'a, T, N, M, P> {
    /// Wraps the tables that `pliant emit` writes. Each link comes with the middle of its angle's
    /// range: in radians, or as `i16` with 2¹⁶ to a turn.
    pub const fn new(
        analysis: Analysis<T, P, 2, M>,
        links: [(Link, T); P],
        pivot_terms: &'a [PivotTerm<T>],
    ) -> Self {
        Self {
            analysis,
            links,
            pivot_terms,
        }
    }

    /// Writes the weights of `shape`, which must have the position, rotation and scale of
    /// generated shapes.
    ///
    /// Costs `2 × P × M` multiply-adds, and the length and angle of each polar point.
    pub fn project(&self, shape: &[[T; 2]; N], weights: &mut [T; M]) {
        let mut points = [[T::default(); 2]; P];
        if let Some(landmarks) = points.first_chunk_mut() {
            *landmarks = *shape;
        }
        add_pivots(self.pivot_terms, shape, &mut points);
        let mut parameters = points;
        for (point, (out, &(link, middle))) in parameters.iter_mut().zip(&self.links).enumerate() {
            *out = T::measure(point, link, middle, &points);
        }
        self.analysis.weights(&parameters, weights);
    }
}

/// Adds each term to its hidden pivot, among `points`.
#[inline]
pub fn add_pivots<T: Polar>(terms: &[PivotTerm<T>], shape: &[[T; 2]], points: &mut [[T; 2]]) {
    for term in terms {
        let landmark = shape.get(usize::from(term.landmark));
        if let (Some(pivot), Some(&at)) = (points.get_mut(usize::from(term.pivot)), landmark) {
            *pivot = T::add_pivot_term(*pivot, term.factor, at);
        }
    }
}
