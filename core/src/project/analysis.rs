//! The dense table that turns parameters into weights.

use crate::Scalar;

/// For each of `M` modes, a bias and a coefficient for each of the `D` parameters of `P` points.
///
/// A weight is `bias + Σ coefficient × parameter`. In `i16` that sum is shifted right and
/// saturated; `pliant emit` keeps each row's magnitudes under 2¹⁵ in total, so that no shape can
/// overflow it.
#[derive(Clone, Debug)]
#[repr(C, align(4))]
pub struct Analysis<T: Scalar, const P: usize, const D: usize, const M: usize> {
    rows: [[[T; D]; P]; M],
    biases: [T::Sum; M],
    pub(super) shifts: [u8; M],
}

impl<const P: usize, const D: usize, const M: usize> Analysis<f32, P, D, M> {
    /// Takes each mode's coefficients and bias.
    pub const fn from_f32(rows: [[[f32; D]; P]; M], biases: [f32; M]) -> Self {
        Self {
            rows,
            biases,
            shifts: [0; M],
        }
    }
}

impl<const P: usize, const D: usize, const M: usize> Analysis<i16, P, D, M> {
    /// Takes each mode's coefficients, bias and shift.
    pub const fn from_i16(rows: [[[i16; D]; P]; M], biases: [i32; M], shifts: [u8; M]) -> Self {
        Self {
            rows,
            biases,
            shifts,
        }
    }
}

impl<T: Scalar, const P: usize, const D: usize, const M: usize> Analysis<T, P, D, M> {
    #[inline]
    pub(super) fn sums(&self, parameters: &[[T; D]; P]) -> [T::Sum; M] {
        let mut sums = self.biases;
        for (sum, row) in sums.iter_mut().zip(&self.rows) {
            *sum = T::accumulate(*sum, row.as_flattened(), parameters.as_flattened());
        }
        sums
    }

    #[inline]
    pub(super) fn weights(&self, parameters: &[[T; D]; P], weights: &mut [T; M]) {
        let sums = self.sums(parameters);
        for (weight, (&sum, &shift)) in weights.iter_mut().zip(sums.iter().zip(&self.shifts)) {
            *weight = T::weight_from(sum, shift);
        }
    }
}
