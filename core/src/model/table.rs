//! The dense table that every model multiplies its weights by.

use core::array;

use crate::kernel::matrix::{Matrix, Row};
use crate::num::scalar::Scalar;

/// A mean and `F` coefficients for each of the `D` parameters of `P` points.
///
/// In `f32` a parameter is `mean + Σ coefficient × feature`. In `i16` it is the 32-bit sum
/// `2¹⁵ mean + Σ coefficient × feature`, and a length is that sum's upper half.
#[derive(Clone, Debug)]
pub struct Table<T: Scalar, const P: usize, const D: usize, const F: usize> {
    pub(crate) matrix: Matrix<T, P, D, 1, F>,
}

impl<const P: usize, const D: usize, const F: usize> Table<f32, P, D, F> {
    /// Takes `(mean, coefficients)` for each parameter of each point.
    pub const fn from_f32(rows: [[(f32, [f32; F]); D]; P]) -> Self {
        let matrix = Matrix::from_f32(Self::rows(&rows, 0.0));
        Self { matrix }
    }
}

impl<const P: usize, const D: usize, const F: usize> Table<i16, P, D, F> {
    /// Takes `(mean, coefficients)` for each parameter of each point.
    pub const fn from_i16(rows: [[(i16, [i16; F]); D]; P]) -> Self {
        let matrix = Matrix::from_i16(Self::rows(&rows, 0));
        Self { matrix }
    }
}

impl<T: Scalar, const P: usize, const D: usize, const F: usize> Table<T, P, D, F> {
    const fn rows(tuples: &[[(T, [T; F]); D]; P], zero: T) -> [[Row<T, 1, F>; D]; P] {
        let mut rows = [[Row::filled(zero); D]; P];
        let mut index = 0;
        while index < P * D {
            let (mean, coefficients) = tuples[index / D][index % D];
            rows[index / D][index % D] = Row {
                mean,
                coefficients: [coefficients],
            };
            index += 1;
        }
        rows
    }

    /// Writes the length that each row's sum stands for.
    #[inline(always)]
    pub(crate) fn multiply(&self, features: &[T; F], out: &mut [[T; D]; P]) {
        self.matrix.multiply(array::from_ref(features), out);
    }

    /// Lends each row's sum to `then`.
    #[inline(always)]
    pub(crate) fn with_sums(&self, features: &[T; F], then: impl FnOnce(&[[T::Sum; D]; P])) {
        self.matrix.with_sums(array::from_ref(features), then);
    }
}
