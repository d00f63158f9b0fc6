//! The stored half of a mirror-symmetric table.
//!
//! Modes are sorted into slots. Slot 0 has the mode that shares a word with the mean, chosen so
//! that the rest pair up within their kind. Then come the symmetric modes, then the antisymmetric.
//! Cells go two to a word: (slot 0, mean) for each axis, (slot 1, slot 2) for each axis, and so on.
//!
//! A coordinate has a symmetric and an antisymmetric sum. Each is cut to a length before the two
//! are combined, so a shape whose antisymmetric weights are zero is symmetric to the bit.

use crate::num::arithmetic::Arithmetic;
use crate::num::scalar::Scalar;

/// The rows of one landmark, and where it and its mirror image go. Every core has this layout.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(super) struct Pair<T, const D: usize, const M: usize> {
    cells: [[T; D]; M],
    more_cells: [T; D],
    offsets: Offsets,
}

/// In bytes, within a shape of `i16`.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(4))]
struct Offsets([u16; 2]);

/// `H` pairs that cover `N` landmarks, with `M` modes of which `A` are antisymmetric.
#[derive(Clone, Debug)]
pub struct Half<T, const N: usize, const D: usize, const M: usize, const H: usize, const A: usize> {
    pub(super) pairs: [Pair<T, D, M>; H],
    /// The mode in each slot.
    pub(super) modes: [u8; M],
}

/// One coordinate of a landmark and of its mirror image, from its two parts.
#[inline(always)]
pub fn both_sides<T: Scalar>(axis: usize, symmetric: T, antisymmetric: T) -> [T; 2] {
    let mirrored = match axis {
        0 => antisymmetric.minus(symmetric),
        _ => symmetric.minus(antisymmetric),
    };
    [symmetric.plus(antisymmetric), mirrored]
}

impl<T: Scalar, const D: usize, const M: usize> Pair<T, D, M> {
    /// Where the mean is, or else a slot's coefficient.
    #[inline(always)]
    const fn index(slot: Option<usize>, axis: usize) -> usize {
        let entry = match slot {
            None => 1,
            Some(0) => 0,
            Some(slot) => slot + 1,
        };
        if M.is_multiple_of(2) && entry == M {
            entry * D + axis
        } else {
            (entry & !1) * D + 2 * axis + entry % 2
        }
    }

    const fn cell_mut(pair: &mut Self, slot: Option<usize>, axis: usize) -> &mut T {
        match Self::index(slot, axis) {
            index if index < M * D => &mut pair.cells[index / D][index % D],
            index => &mut pair.more_cells[index - M * D],
        }
    }

    #[inline(always)]
    pub fn cell(&self, slot: Option<usize>, axis: usize) -> T {
        let index = Self::index(slot, axis);
        let cell = match index.checked_sub(M * D) {
            None => self.cells.as_flattened().get(index),
            Some(index) => self.more_cells.get(index),
        };
        cell.copied().unwrap_or_default()
    }

    #[inline(always)]
    pub fn landmarks(&self) -> [usize; 2] {
        let landmark = |offset: u16| usize::from(offset) / const { 2 * D };
        [landmark(self.offsets.0[0]), landmark(self.offsets.0[1])]
    }
}

impl<const N: usize, const D: usize, const M: usize, const H: usize, const A: usize>
    Half<i16, N, D, M, H, A>
{
    /// Turns an ordinary table's means into those that share a word.
    pub const fn with_whole_means(mut half: Self) -> Self {
        let mut row = 0;
        while row < H * D {
            let pair = &mut half.pairs[row / D];
            let shared = *Pair::cell_mut(pair, Some(0), row % D);
            let mean = Pair::cell_mut(pair, None, row % D);
            *mean = whole_mean(*mean, shared);
            row += 1;
        }
        half
    }
}

impl<T: Scalar, const N: usize, const D: usize, const M: usize, const H: usize, const A: usize>
    Half<T, N, D, M, H, A>
{
    pub(super) const SHARES_SYMMETRIC: bool = shares_symmetric(M, A);
    /// Slots from 1 to this are symmetric.
    pub(super) const LAST_SYMMETRIC: usize = M - A - Self::SHARES_SYMMETRIC as usize;

    /// Panics unless `landmarks` and `antisymmetric` suit the sizes, which the kernels rely on.
    pub const fn new(
        rows: &[[(T, [T; M]); D]; H],
        landmarks: &[[u16; 2]; H],
        antisymmetric: &[bool; M],
    ) -> Self {
        const {
            assert!(matches!(D, 2 | 3) && matches!(M, 1..=256) && H > 0 && A <= M);
            assert!(
                N * D < 1 << 15,
                "a mirrored model has at most 32,767 coordinates"
            );
        }
        Self::check_pairs(landmarks);
        let modes = Self::sorted(antisymmetric);
        let blank = rows[0][0].0;
        let mut pairs = [Pair {
            cells: [[blank; D]; M],
            more_cells: [blank; D],
            offsets: Offsets([0; 2]),
        }; H];
        let mut row = 0;
        while row < H * D {
            let (pair, axis) = (&mut pairs[row / D], row % D);
            let ([own, image], (mean, coefficients)) = (landmarks[row / D], &rows[row / D][axis]);
            pair.offsets = Offsets([own * 2 * D as u16, image * 2 * D as u16]);
            *Pair::cell_mut(pair, None, axis) = *mean;
            let mut slot = 0;
            while slot < M {
                *Pair::cell_mut(pair, Some(slot), axis) = coefficients[modes[slot] as usize];
                slot += 1;
            }
            row += 1;
        }
        Self { pairs, modes }
    }

    const fn check_pairs(landmarks: &[[u16; 2]; H]) {
        let (mut seen, mut count, mut pair) = ([false; N], 0, 0);
        while pair < H {
            let (own, image) = (landmarks[pair][0] as usize, landmarks[pair][1] as usize);
            assert!(
                own < N && image < N,
                "a pair names a landmark that the model lacks"
            );
            assert!(!seen[own] && !seen[image], "a landmark is in two pairs");
            (seen[own], seen[image]) = (true, true);
            count += if own == image { 1 } else { 2 };
            pair += 1;
        }
        assert!(count == N, "a landmark is in no pair");
    }

    /// The mode in each slot.
    const fn sorted(antisymmetric: &[bool; M]) -> [u8; M] {
        let shared = shared_mode(antisymmetric);
        let mut modes = [shared as u8; M];
        let (mut next, mut count, mut mode) = ([1, Self::LAST_SYMMETRIC + 1], 0, 0);
        while mode < M {
            let kind = antisymmetric[mode] as usize;
            if mode != shared && next[kind] < M {
                modes[next[kind]] = mode as u8;
                next[kind] += 1;
            }
            count += kind;
            mode += 1;
        }
        assert!(
            count == A,
            "the type has another count of antisymmetric modes"
        );
        modes
    }
}

const fn shares_symmetric(modes: usize, antisymmetric: usize) -> bool {
    antisymmetric == 0 || (modes - antisymmetric) % 2 == 1
}

/// The mode in slot 0: the first of its kind.
const fn shared_mode(antisymmetric: &[bool]) -> usize {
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

/// The upper half of the word that starts a symmetric sum.
///
/// Its lower half is one of the row's coefficients, which saves the DSP kernel a multiplication
/// for each row. So the sum starts from the nearest such word to `2¹⁵ mean`: within half a unit.
const fn whole_mean(mean: i16, shared: i16) -> i16 {
    ((((mean as i32 + 1) << 15) - shared as u16 as i32) >> 16) as i16
}

/// One coordinate of a landmark and of its mirror image, from the landmark's row of an ordinary
/// table.
pub fn mirrored_coordinates(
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
    both_sides(axis, i16::length(even), i16::length(odd))
}
