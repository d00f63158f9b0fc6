//! The dense table that every model multiplies its weights by.

use crate::Scalar;
use crate::decode::Rows;

/// A mean and `F` coefficients for each of the `D` parameters of `P` points.
///
/// In `f32` a parameter is `mean + Σ coefficient × feature`. In `i16` it is the 32-bit sum
/// `2¹⁵ mean + Σ coefficient × feature`, and a length is that sum's upper half
/// (see [`fixed::sum`](crate::fixed::sum)).
#[derive(Clone, Debug)]
#[repr(C, align(4))]
pub struct Table<T: Scalar, const P: usize, const D: usize, const F: usize> {
    pub(crate) rows: [[(T, [T; F]); D]; P],
}

impl<const P: usize, const D: usize, const F: usize> Table<f32, P, D, F> {
    /// Takes `(mean, coefficients)` for each parameter of each point.
    pub const fn from_f32(rows: [[(f32, [f32; F]); D]; P]) -> Self {
        Self { rows }
    }
}

impl<const P: usize, const D: usize, const F: usize> Table<i16, P, D, F> {
    /// Takes `(mean, coefficients)` for each parameter of each point.
    pub const fn from_i16(rows: [[(i16, [i16; F]); D]; P]) -> Self {
        Self { rows }
    }
}

impl<T: Scalar, const P: usize, const D: usize, const F: usize> Table<T, P, D, F> {
    /// The table in `f32`. `unit(point, axis)` is what a sum of one is worth in that row.
    pub(crate) fn in_units(&self, unit: impl Fn(usize, usize) -> f32) -> impl Rows<f32> {
        InUnits { table: self, unit }
    }
}

struct InUnits<'a, T: Scalar, U, const P: usize, const D: usize, const F: usize> {
    table: &'a Table<T, P, D, F>,
    unit: U,
}

impl<T, U, const P: usize, const D: usize, const F: usize> Rows<f32> for InUnits<'_, T, U, P, D, F>
where
    T: Scalar,
    U: Fn(usize, usize) -> f32,
{
    fn points(&self) -> usize {
        P
    }

    fn columns(&self) -> usize {
        F
    }

    #[inline(always)]
    fn row(&self, point: usize, axis: usize) -> Option<(f32, f32, impl Iterator<Item = f32>)> {
        let (mean, coefficients) = self.table.rows.get(point)?.get(axis)?;
        let deviation = T::DEVIATION.to_f32();
        Some((
            (self.unit)(point, axis) * deviation,
            mean.to_f32() * (T::MEAN_WEIGHT / deviation),
            coefficients.iter().map(|value| value.to_f32()),
        ))
    }
}
