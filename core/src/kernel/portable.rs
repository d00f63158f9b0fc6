//! The kernels in safe Rust: what the assembly must equal, and what other cores run.

use super::matrix::{Matrix, Row};
use crate::Scalar;

/// Runs `$body` for each `$index` below `$count`, at most 16. Unrolled here, it stays unrolled at
/// every optimisation level.
macro_rules! unrolled {
    ($index:ident < $count:expr => $body:block) => {
        unrolled!($index, $count, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    };
    ($index:ident, $count:expr, $body:block, $($value:literal)*) => {
        $(if const { $value + 1 <= $count } {
            let $index: usize = $value;
            $body
        })*
    };
}

/// Writes `finish` of each row's sum to `out`. The matrix must be in the plain layout.
#[inline(never)]
pub(super) fn multiply<T, O, const A: usize, const B: usize, const C: usize, const E: usize>(
    matrix: &Matrix<T, A, B, C, E>,
    features: &[[T; E]; C],
    out: &mut [[O; B]; A],
    finish: impl Fn(T::Sum) -> O + Copy,
) where
    T: Scalar,
{
    let (rows, out) = (matrix.rows.as_flattened(), out.as_flattened_mut());
    if const { size_of::<T>() != size_of::<i16>() } {
        // Where floats are library calls, unrolling would only add code.
        for (out, row) in out.iter_mut().zip(rows) {
            let coefficients = row.coefficients.as_flattened();
            let start = T::sum_from(row.mean);
            *out = finish(T::accumulate(start, coefficients, features.as_flattened()));
        }
        return;
    }
    let (blocks, last_rows) = rows.as_chunks::<4>();
    let (out_blocks, last_out) = out.as_chunks_mut::<4>();
    let mut blocks = blocks.iter();
    for out in out_blocks {
        if let Some(rows) = blocks.next() {
            block::<T, O, 4, C, E>(rows, features, out, finish);
        }
    }
    match const { A * B % 4 } {
        1 => block::<T, O, 1, C, E>(last_rows, features, last_out, finish),
        2 => block::<T, O, 2, C, E>(last_rows, features, last_out, finish),
        3 => block::<T, O, 3, C, E>(last_rows, features, last_out, finish),
        _ => {}
    }
}

/// The columns of one pass. Up to 16 features stay in registers from one block to the next.
const fn pass(columns: usize) -> usize {
    if columns <= 16 { 17 } else { 8 }
}

/// Multiplies `R` rows side by side, so that they share each feature.
#[inline(always)]
fn block<T: Scalar, O, const R: usize, const C: usize, const E: usize>(
    rows: &[Row<T, C, E>],
    features: &[[T; E]; C],
    out: &mut [O],
    finish: impl Fn(T::Sum) -> O,
) {
    let (Some(rows), Some(out)) = (rows.first_chunk::<R>(), out.first_chunk_mut::<R>()) else {
        return;
    };
    let mut sums = [T::Sum::default(); R];
    macro_rules! add_column {
        ($column:expr) => {
            unrolled!(row < R => {
                let coefficient = rows.get(row).and_then(|row| row.coefficients.as_flattened().get($column));
                let feature = features.as_flattened().get($column);
                if let (Some(sum), Some(&a), Some(&b)) = (sums.get_mut(row), coefficient, feature) {
                    *sum = T::multiply_add(*sum, a, b);
                }
            });
        };
    }
    unrolled!(row < R => {
        if let (Some(sum), Some(row)) = (sums.get_mut(row), rows.get(row)) {
            *sum = T::sum_from(row.mean);
        }
    });
    let whole = const { C * E - C * E % pass(C * E) };
    if const { C * E >= pass(C * E) } {
        for eighth in 0..whole / 8 {
            unrolled!(column < 8 => { add_column!(8 * eighth + column); });
        }
    }
    unrolled!(column < C * E % pass(C * E) => { add_column!(whole + column); });
    unrolled!(row < R => {
        if let (Some(out), Some(&sum)) = (out.get_mut(row), sums.get(row)) {
            *out = finish(sum);
        }
    });
}
