//! A [`Mirrored`](crate::Mirrored) model in integers.
//!
//! A coordinate has a symmetric and an antisymmetric sum. Each is cut to a length before the two
//! are combined, so a shape whose antisymmetric weights are zero is symmetric to the bit.

use super::{length, multiply_add};

pub(crate) const fn shares_symmetric(modes: usize, antisymmetric: usize) -> bool {
    antisymmetric == 0 || (modes - antisymmetric) % 2 == 1
}

/// The mode in slot 0: the first of its kind.
pub(crate) const fn shared_mode(antisymmetric: &[bool]) -> usize {
    let (mut count, mut first) = (0, [0; 2]);
    let mut mode = antisymmetric.len();
    while mode > 0 {
        mode -= 1;
        if mode < antisymmetric.len() {
            count += antisymmetric[mode] as usize;
            first[antisymmetric[mode] as usize] = mode;
        }
    }
    first[!shares_symmetric(antisymmetric.len(), count) as usize]
}

/// The sum of a mean that is a whole length, and that has `shared` beside it in a word.
#[inline(always)]
pub(crate) fn sum_from_whole(mean: i16, shared: i16) -> i32 {
    i32::from(mean) << 16 | i32::from(shared as u16)
}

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
    let (mut even, mut odd) = (sum_from_whole(whole_mean(mean, shared), shared), 0);
    for ((&coefficient, &weight), &is_odd) in row.iter().zip(weights).zip(antisymmetric) {
        let sum = if is_odd { &mut odd } else { &mut even };
        *sum = multiply_add(*sum, coefficient, weight);
    }
    let (even, odd) = (length(even), length(odd));
    let image = match axis {
        0 => odd.wrapping_sub(even),
        _ => even.wrapping_sub(odd),
    };
    [even.wrapping_add(odd), image]
}
