//! The dense table that turns parameters into weights.

use crate::kernel::matrix::{Matrix, Row};
use crate::num::scalar::Scalar;

/// For each of `M` modes, a bias and a coefficient for each of the `D` parameters of `P` points.
///
/// A weight is `bias + Σ coefficient × parameter`. In `i16` that sum is shifted right and
/// saturated; `pliant emit` keeps each row's magnitudes under 2¹⁵ in total, so that no shape can
/// overflow it.
#[derive(Clone, Debug)]
pub struct Analysis<T: Scalar, const P: usize, const D: usize, const M: usize> {
    matrix: Matrix<T, 1, M, P, D>,
    biases: [T::Sum; M],
    pub(crate) shifts: [u8; M],
}

impl<const P: usize, const D: usize, const M: usize> Analysis<f32, P, D, M> {
    /// Takes each mode's coefficients and bias.
    pub const fn from_f32(rows: [[[f32; D]; P]; M], biases: [f32; M]) -> Self {
        Self {
            matrix: Matrix::from_f32(Self::rows(&rows, 0.0)),
            biases,
            shifts: [0; M],
        }
    }
}

impl<const P: usize, const D: usize, const M: usize> Analysis<i16, P, D, M> {
    /// Takes each mode's coefficients, bias and shift.
    pub const fn from_i16(rows: [[[i16; D]; P]; M], biases: [i32; M], shifts: [u8; M]) -> Self {
        Self {
            matrix: Matrix::from_i16(Self::rows(&rows, 0)),
            biases,
            shifts,
        }
    }
}

impl<T: Scalar, const P: usize, const D: usize, const M: usize> Analysis<T, P, D, M> {
    /// Rows whose means are zero, as a bias may not fit in one.
    const fn rows(coefficients: &[[[T; D]; P]; M], zero: T) -> [[Row<T, P, D>; M]; 1] {
        let mut rows = [Row::filled(zero); M];
        let mut mode = 0;
        while mode < M {
            rows[mode].coefficients = coefficients[mode];
            mode += 1;
        }
        [rows]
    }

    #[inline]
    pub(crate) fn sums(&self, parameters: &[[T; D]; P]) -> [T::Sum; M] {
        let mut sums = self.biases;
        self.matrix.with_sums(parameters, |[products]| {
            for (sum, &product) in sums.iter_mut().zip(products) {
                *sum = T::add_sums(*sum, product);
            }
        });
        sums
    }

    #[inline]
    pub(crate) fn weights(&self, parameters: &[[T; D]; P], weights: &mut [T; M]) {
        let sums = self.sums(parameters);
        for (weight, (&sum, &shift)) in weights.iter_mut().zip(sums.iter().zip(&self.shifts)) {
            *weight = T::weight_from(sum, shift);
        }
    }
}
