//! Normal equations, solved by a packed Cholesky factorisation in place.

use crate::vector::{dot, product};
use crate::{Error, Real};

/// `JᵀWJ x = JᵀW r`, gathered a few rows of `J` at a time.
///
/// The lower triangle is stored row by row, followed by the right-hand side.
#[derive(Debug)]
pub struct NormalEquations<'a, R> {
    triangle: &'a mut [R],
    right: &'a mut [R],
}

impl<'a, R: Real> NormalEquations<'a, R> {
    /// How many numbers of storage `unknowns` need.
    pub const fn storage_len(unknowns: usize) -> usize {
        unknowns * (unknowns + 3) / 2
    }

    /// Empty equations in the first [`Self::storage_len`] numbers of `storage`.
    ///
    /// # Errors
    /// [`Error::BufferTooSmall`].
    pub fn new(unknowns: usize, storage: &'a mut [R]) -> Result<Self, Error> {
        let storage = storage
            .get_mut(..Self::storage_len(unknowns))
            .ok_or(Error::BufferTooSmall)?;
        storage.fill(R::zero());
        let (right, triangle) = storage
            .split_at_mut_checked(unknowns)
            .ok_or(Error::BufferTooSmall)?;
        Ok(Self { triangle, right })
    }

    /// Adds `K` terms, `weights[k] × (Σ slopes[i][k] x[i] − residuals[k])²`. One pass over the
    /// triangle serves them all, so six at once cost about half as much as three pairs.
    #[inline(never)]
    pub fn add_each<const K: usize>(
        &mut self,
        slopes: &[[R; K]],
        residuals: [R; K],
        weights: [R; K],
    ) {
        let slopes = slopes.get(..self.right.len()).unwrap_or(slopes);
        self.add_inline(slopes, residuals, weights);
    }

    /// [`Self::add_each`], for a caller to whom the number of slopes may be a constant.
    #[inline(always)]
    pub(super) fn add_inline<const K: usize>(
        &mut self,
        slopes: &[[R; K]],
        residuals: [R; K],
        weights: [R; K],
    ) {
        // Cut to lengths that are constants wherever the number of slopes is one.
        let (Some(mut entries), Some(right)) = (
            self.triangle
                .get_mut(..Self::storage_len(slopes.len()) - slopes.len()),
            self.right.get_mut(..slopes.len()),
        ) else {
            return;
        };
        // Two rows at a time stay in registers, and share each load of an earlier row.
        let (pairs, odd) = slopes.as_chunks();
        let mut length = 1;
        for &[first, second] in pairs {
            let Some((upper, rest)) = entries.split_at_mut_checked(length) else {
                return;
            };
            let Some((lower, [diagonal, rest @ ..])) = rest.split_at_mut_checked(length) else {
                return;
            };
            let weighted = [product(weights, first), product(weights, second)];
            *diagonal += dot(weighted[1], second);
            for ((upper, lower), &other) in upper.iter_mut().zip(lower).zip(slopes) {
                *upper += dot(weighted[0], other);
                *lower += dot(weighted[1], other);
            }
            (entries, length) = (rest, length + 2);
        }
        if let [last] = *odd {
            let weighted = product(weights, last);
            for (entry, &other) in entries.iter_mut().zip(slopes) {
                *entry += dot(weighted, other);
            }
        }
        let weighted = product(weights, residuals);
        for (right, &slope) in right.iter_mut().zip(slopes) {
            *right += dot(weighted, slope);
        }
    }

    /// Makes the diagonal larger by `share` of itself, as Marquardt does.
    pub(super) fn damp(&mut self, share: R) {
        for unknown in 0..self.right.len() {
            if let Some(diagonal) = self.triangle.get_mut(Self::storage_len(unknown)) {
                *diagonal += share * *diagonal;
            }
        }
    }

    /// Adds the term `weight × (x[unknown] − value)²`.
    pub fn add_prior(&mut self, unknown: usize, value: R, weight: R) {
        let diagonal = self.triangle.get_mut(Self::storage_len(unknown));
        if let (Some(diagonal), Some(right)) = (diagonal, self.right.get_mut(unknown)) {
            *diagonal += weight;
            *right += weight * value;
        }
    }

    /// The `x` of least cost. An unknown that the others already explain, or that no term
    /// involves, is left at zero.
    ///
    /// # Errors
    /// [`Error::Degenerate`] if a term was not finite.
    pub fn solve(self) -> Result<&'a mut [R], Error> {
        let unknowns = self.right.len();
        self.solve_for(unknowns)
    }

    /// [`Self::solve`], for a caller to whom the number of unknowns may be a constant.
    #[inline(always)]
    pub(super) fn solve_for(self, unknowns: usize) -> Result<&'a mut [R], Error> {
        let (Some(triangle), Some(right)) = (
            self.triangle
                .get_mut(..Self::storage_len(unknowns) - unknowns),
            self.right.get_mut(..unknowns),
        ) else {
            return Err(Error::BufferTooSmall);
        };
        factorise(triangle, right.len()).ok_or(Error::BufferTooSmall)?;
        substitute(triangle, right);
        let mut rest = &*triangle;
        for row in (0..right.len()).rev() {
            let found = rest.split_at_checked(rest.len().wrapping_sub(row + 1));
            let (above, entries) = found.ok_or(Error::BufferTooSmall)?;
            let (Some((unsolved, [value, ..])), Some(&inverse)) =
                (right.split_at_mut_checked(row), entries.last())
            else {
                return Err(Error::BufferTooSmall);
            };
            *value *= inverse;
            for (other, &entry) in unsolved.iter_mut().zip(entries) {
                *other -= entry * *value;
            }
            rest = above;
        }
        if right.iter().all(|value| value.is_finite()) {
            Ok(right)
        } else {
            Err(Error::Degenerate)
        }
    }
}

/// Replaces the triangle by its Cholesky factor, with reciprocals on the diagonal.
#[inline(always)]
fn factorise<R: Real>(triangle: &mut [R], unknowns: usize) -> Option<()> {
    let mut start = 0;
    for row in 0..unknowns {
        let (done, rest) = triangle.split_at_mut_checked(start)?;
        let (diagonal, entries) = rest.get_mut(..row + 1)?.split_last_mut()?;
        substitute(done, entries);
        let pivot = entries
            .iter()
            .fold(*diagonal, |sum, &entry| sum - entry * entry);
        let is_independent = pivot > *diagonal * R::epsilon() * R::of(16.0);
        *diagonal = if is_independent {
            pivot.square_root().recip()
        } else {
            R::zero()
        };
        start += row + 1;
    }
    Some(())
}

/// Solves `L y = values` in place, with as many rows of the factor `L` as there are values.
#[inline(always)]
fn substitute<R: Real>(factor: &[R], values: &mut [R]) {
    let mut rest = factor;
    for row in 0..values.len() {
        let Some((solved, [value, ..])) = values.split_at_mut_checked(row) else {
            return;
        };
        let Some((entries, [inverse, below @ ..])) = rest.split_at_checked(row) else {
            return;
        };
        let terms = solved.iter().zip(entries);
        let sum = terms.fold(*value, |sum, (&solved, &entry)| sum - solved * entry);
        (*value, rest) = (sum * *inverse, below);
    }
}
