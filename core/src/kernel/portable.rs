//! The kernels in safe Rust: what the assembly must equal, and what other cores run.

use core::ops::Range;

use super::half::{Half, both_sides};
use super::matrix::Matrix;
use super::tree::Tree;
use crate::num::scalar::Scalar;
use crate::num::vector::each;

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
        let mean = T::sum_from(row.mean);
        *out = finish(match C {
            1 => T::accumulate(mean, coefficients, features),
            _ => long_row(mean, coefficients, features),
        });
    }
}

// Out of line, or a projection's few long rows are unrolled into tens of kilobytes.
#[inline(never)]
fn long_row<T: Scalar>(mean: T::Sum, coefficients: &[T], features: &[T]) -> T::Sum {
    T::accumulate(mean, coefficients, features)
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

/// Writes both landmarks of each pair. On the midline, where they are one, the image is what stays.
#[inline]
pub(super) fn mirror<
    T,
    const N: usize,
    const D: usize,
    const M: usize,
    const H: usize,
    const A: usize,
>(
    half: &Half<T, N, D, M, H, A>,
    weights: &[T; M],
    out: &mut [[T; D]; N],
) where
    T: Scalar,
{
    let weights = each(half.modes, |mode| {
        weights.get(usize::from(mode)).copied().unwrap_or_default()
    });
    // The symmetric slots.
    let first = usize::from(!Half::<T, N, D, M, H, A>::SHARES_SYMMETRIC);
    let end = Half::<T, N, D, M, H, A>::LAST_SYMMETRIC + 1;
    for pair in &half.pairs {
        let (mut own, mut image) = ([T::default(); D], [T::default(); D]);
        for (axis, (own, image)) in own.iter_mut().zip(&mut image).enumerate() {
            let add = |sum, slots: Range<usize>| {
                slots.fold(sum, |sum, slot| {
                    let weight = weights.get(slot).copied().unwrap_or_default();
                    T::multiply_add(sum, pair.cell(Some(slot), axis), weight)
                })
            };
            let mean = T::sum_from_whole(pair.cell(None, axis), pair.cell(Some(0), axis));
            let even = add(mean, first..end);
            let odd = add(add(T::Sum::default(), 0..first), end..M);
            [*own, *image] = both_sides(axis, T::length(even), T::length(odd));
        }
        let [first, second] = pair.landmarks();
        let mut write = |landmark: usize, point| {
            if let Some(out) = out.get_mut(landmark) {
                *out = point;
            }
        };
        write(first, own);
        write(second, image);
    }
}
