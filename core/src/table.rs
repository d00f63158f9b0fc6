//! The dense table that every model multiplies its weights by.

use core::array;

use crate::Scalar;
use crate::decode::Rows;
use crate::kernel::{Matrix, Row};

/// A mean and `F` coefficients for each of the `D` parameters of `P` points.
///
/// In `f32` a parameter is `mean + Σ coefficient × feature`. In `i16` it is the 32-bit sum
/// `2¹⁵ mean + Σ coefficient × feature`, and a length is that sum's upper half
/// (see [`fixed::sum`](crate::fixed::sum)).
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

    /// The table in `f32`. `find(point, axis)` gives the point's place in the table, and what a
    /// sum of one is worth in that row.
    pub(crate) fn in_units(
        &self,
        find: impl Fn(usize, usize) -> Option<(usize, f32)>,
    ) -> impl Rows<f32> {
        InUnits { table: self, find }
    }
}

struct InUnits<'a, T: Scalar, U, const P: usize, const D: usize, const F: usize> {
    table: &'a Table<T, P, D, F>,
    find: U,
}

impl<T, U, const P: usize, const D: usize, const F: usize> Rows<f32> for InUnits<'_, T, U, P, D, F>
where
    T: Scalar,
    U: Fn(usize, usize) -> Option<(usize, f32)>,
{
    fn points(&self) -> usize {
        P
    }

    fn columns(&self) -> usize {
        F
    }

    #[inline(always)]
    fn row(&self, point: usize, axis: usize) -> Option<(f32, f32, impl Iterator<Item = f32>)> {
        let (place, unit) = (self.find)(point, axis)?;
        if place >= P || axis >= D {
            return None;
        }
        let (mean, coefficients) = self.table.matrix.row(place * D + axis)?;
        let deviation = T::DEVIATION.to_f32();
        Some((
            unit * deviation,
            mean.to_f32() * (T::MEAN_WEIGHT / deviation),
            coefficients.map(T::to_f32),
        ))
    }
}
