//! A [`Mirrored`](crate::Mirrored) model in integers.
//!
//! A coordinate has a symmetric and an antisymmetric sum. Each is cut to a length before the two
//! are combined, so a shape whose antisymmetric weights are zero is symmetric to the bit.

use super::length;
use crate::kernel::{Arithmetic, both_sides, shared_mode};

/// The upper half of the word that starts a symmetric sum.
///
/// Its lower half is one of the row's coefficients, which saves the DSP kernel a multiplication
/// for each row. So the sum starts from the nearest such word to `2¹⁵ mean`: within half a unit.
pub(crate) const fn whole_mean(mean: i16, shared: i16) -> i16 {
    ((((mean as i32 + 1) << 15) - shared as u16 as i32) >> 16) as i16
}

/// One coordinate of a landmark and of its mirror image, from the landmark's row of an ordinary
/// table.
pub fn coordinates(
    axis: usize,
    (mean, row): (i16, &[i16]),
    antisymmetric: &[bool],
    weights: &[i16],
) -> [i16; 2] {
    let shared = row.get(shared_mode(antisymmetric)).copied().unwrap_or(0);
    let (mut even, mut odd) = (i16::sum_from_whole(whole_mean(mean, shared), shared), 0);
    for ((&coefficient, &weight), &is_odd) in row.iter().zip(weights).zip(antisymmetric) {
        let sum = if is_odd { &mut odd } else { &mut even };
        *sum = i16::multiply_add(*sum, coefficient, weight);
    }
    both_sides(axis, length(even), length(odd))
}
