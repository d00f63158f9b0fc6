//! The kernels in safe Rust: what the assembly must equal, and what other cores run.

use super::matrix::Matrix;
use crate::Scalar;
use crate::topology::Tree;

/// Writes `finish` of each row's sum to `out`. The matrix must be in the plain layout.
#[inline]
pub(super) fn multiply<T, O, const A: usize, const B: usize, const C: usize, const E: usize>(
    matrix: &Matrix<T, A, B, C, E>,
    features: &[[T; E]; C],
    out: &mut [[O; B]; A],
    finish: impl Fn(T::Sum) -> O,
) where
    T: Scalar,
{
    let features = features.as_flattened();
    for (out, row) in (out.as_flattened_mut().iter_mut()).zip(matrix.rows.as_flattened()) {
        let coefficients = row.coefficients.as_flattened();
        *out = finish(T::accumulate(T::sum_from(row.mean), coefficients, features));
    }
}

/// Places the root, and then each point from its centre. `sums` are in the order of the steps.
#[inline]
pub(super) fn place_tree<T: Scalar, const P: usize>(
    tree: Tree<'_, P>,
    turn_bits: u32,
    sums: &[[T::Sum; 2]; P],
    points: &mut [[T; 2]; P],
) {
    for (step, &[first, second]) in tree.steps().iter().zip(sums) {
        let placed = match step.link.centre().and_then(|centre| points.get(centre)) {
            Some(&centre) => T::reach(centre, first, second, turn_bits),
            None => [T::length(first), T::length(second)],
        };
        if let Some(point) = points.get_mut(usize::from(step.point)) {
            *point = placed;
        }
    }
}
