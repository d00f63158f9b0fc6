//! The stored half of a mirror-symmetric table.
//!
//! Modes are sorted into slots. Slot 0 has the mode that shares a word with the mean, chosen so
//! that the rest pair up within their kind. Then come the symmetric modes, then the antisymmetric.
//! Cells go two to a word: (slot 0, mean) for each axis, (slot 1, slot 2) for each axis, and so on.

use crate::Scalar;
use crate::fixed::mirror::{shared_mode, shares_symmetric, whole_mean};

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
    /// The slot of each mode.
    slots: [u8; M],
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
        let (modes, slots) = Self::sorted(antisymmetric);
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
        Self {
            pairs,
            modes,
            slots,
        }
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

    /// The mode in each slot, and the slot of each mode.
    const fn sorted(antisymmetric: &[bool; M]) -> ([u8; M], [u8; M]) {
        let shared = shared_mode(antisymmetric);
        let (mut modes, mut slots) = ([shared as u8; M], [0; M]);
        let (mut next, mut count, mut mode) = ([1, Self::LAST_SYMMETRIC + 1], 0, 0);
        while mode < M {
            let kind = antisymmetric[mode] as usize;
            if mode != shared && next[kind] < M {
                (modes[next[kind]], slots[mode]) = (mode as u8, next[kind] as u8);
                next[kind] += 1;
            }
            count += kind;
            mode += 1;
        }
        assert!(
            count == A,
            "the type has another count of antisymmetric modes"
        );
        (modes, slots)
    }

    #[inline(always)]
    const fn is_symmetric(slot: usize) -> bool {
        if slot == 0 {
            Self::SHARES_SYMMETRIC
        } else {
            slot <= Self::LAST_SYMMETRIC
        }
    }

    /// A landmark's pair, and whether it is the image there. The search spreads out from `near`.
    #[inline]
    pub fn find(&self, landmark: usize, near: usize) -> Option<(usize, bool)> {
        let side = |pair: usize| match self.pairs.get(pair)?.landmarks() {
            [_, image] if image == landmark => Some((pair, true)),
            [own, _] if own == landmark => Some((pair, false)),
            _ => None,
        };
        (0..H).find_map(|far| side(near.wrapping_add(far)).or_else(|| side(near.wrapping_sub(far))))
    }

    /// The mean, as a length, and the coefficients of one coordinate of a pair's landmark or image.
    #[inline(always)]
    pub fn row(
        &self,
        pair: usize,
        is_image: bool,
        axis: usize,
    ) -> Option<(f32, impl Iterator<Item = f32>)> {
        let pair = self.pairs.get(pair).filter(|_| axis < D)?;
        let sign = |is_negated: bool| if is_image && is_negated { -1.0 } else { 1.0 };
        let (even, odd) = (sign(axis == 0), sign(axis != 0));
        let signed =
            move |cell: T, symmetric: bool| cell.to_f32() * if symmetric { even } else { odd };
        let coefficients = self.slots.iter().map(move |&slot| {
            let slot = usize::from(slot);
            signed(pair.cell(Some(slot), axis), Self::is_symmetric(slot))
        });
        Some((signed(pair.cell(None, axis), true), coefficients))
    }
}
