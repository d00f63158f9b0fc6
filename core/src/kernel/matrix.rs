//! The dense matrix behind every table, laid out for the core's kernel while compiling.

use core::slice;

use super::layout::Layout;
use super::tree::Step;
use crate::num::scalar::Scalar;

/// The room for one row. Outside [`Layout::Plain`] it may hold any of the matrix's cells.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Row<T, const C: usize, const E: usize> {
    pub mean: T,
    pub coefficients: [[T; E]; C],
}

impl<T: Copy, const C: usize, const E: usize> Row<T, C, E> {
    pub const fn filled(value: T) -> Self {
        Self {
            mean: value,
            coefficients: [[value; E]; C],
        }
    }
}

/// `A × B` rows, each of a mean and `C × E` coefficients. A type cannot multiply its parameters,
/// so both counts come as two factors.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(4))]
pub struct Matrix<T, const A: usize, const B: usize, const C: usize, const E: usize> {
    pub(super) rows: [[Row<T, C, E>; B]; A],
}

/// A matrix's size, which is all that a kernel is built from.
pub(super) trait Size {
    const ROWS: usize;
    const COLUMNS: usize;
}

impl<T, const A: usize, const B: usize, const C: usize, const E: usize> Size
    for Matrix<T, A, B, C, E>
{
    const ROWS: usize = A * B;
    const COLUMNS: usize = C * E;
}

impl<const A: usize, const B: usize, const C: usize, const E: usize> Matrix<f32, A, B, C, E> {
    pub const fn from_f32(rows: [[Row<f32, C, E>; B]; A]) -> Self {
        Self { rows }
    }
}

impl<const A: usize, const B: usize, const C: usize, const E: usize> Matrix<i16, A, B, C, E> {
    pub const fn from_i16(rows: [[Row<i16, C, E>; B]; A]) -> Self {
        let plain = Self { rows };
        if matches!(Self::LAYOUT, Layout::Plain) {
            return plain;
        }
        let mut arranged = plain;
        let (from, to) = (plain.cells(), arranged.cells_mut());
        let mut row = 0;
        while row < Self::ROWS {
            let place = Self::LAYOUT.place(Self::ROWS, Self::COLUMNS, row);
            let flip = if place.unsigned { i16::MIN } else { 0 };
            let start = row * (Self::COLUMNS + 1);
            to[place.mean] = from[start] ^ flip;
            let mut column = 0;
            while column < Self::COLUMNS {
                to[place.first + column * place.stride] = from[start + 1 + column] ^ flip;
                column += 1;
            }
            row += 1;
        }
        arranged
    }
}

impl<T: Scalar, const A: usize, const C: usize, const E: usize> Matrix<T, A, 2, C, E> {
    /// The matrix with each point's two rows moved to where its step is.
    pub const fn in_order_of(&self, steps: &[Step; A]) -> Self {
        let mut ordered = *self;
        let (from, to) = (self.cells(), ordered.cells_mut());
        let mut row = 0;
        while row < Self::ROWS {
            let source = 2 * steps[row / 2].point as usize + row % 2;
            let old = Self::LAYOUT.place(Self::ROWS, Self::COLUMNS, source);
            let new = Self::LAYOUT.place(Self::ROWS, Self::COLUMNS, row);
            to[new.mean] = from[old.mean];
            let mut column = 0;
            while column < Self::COLUMNS {
                to[new.first + column * new.stride] = from[old.first + column * old.stride];
                column += 1;
            }
            row += 1;
        }
        ordered
    }
}

impl<T: Scalar, const A: usize, const B: usize, const C: usize, const E: usize>
    Matrix<T, A, B, C, E>
{
    const LAYOUT: Layout = Layout::of::<T>(C * E);
    const CELLS: usize = Self::ROWS * (Self::COLUMNS + 1);

    const fn cells(&self) -> &[T] {
        // SAFETY: a row is `repr(C)` and all `T`, so the rows are `CELLS` values with no padding.
        unsafe { slice::from_raw_parts(self.rows.as_ptr().cast(), Self::CELLS) }
    }

    const fn cells_mut(&mut self) -> &mut [T] {
        // SAFETY: as for `cells`.
        unsafe { slice::from_raw_parts_mut(self.rows.as_mut_ptr().cast(), Self::CELLS) }
    }
}
