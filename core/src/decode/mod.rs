//! Shapes and their derivatives in floating point, for any size of model.
//!
//! Every model is one [`Pipeline`]: weights, their powers, a table, and a remap of the table's
//! parameters into points. Fitting, tracking, search and training see it as a [`Decoder`].

pub mod bones;
pub mod polar;

mod pipeline;
mod sized;
mod tree;

pub use pipeline::{Dense, Pipeline, next_power};
pub(crate) use sized::SizedDecoder;

use crate::{Error, Real, Step};

/// A model as a differentiable function from weights, in standard deviations, to landmarks.
pub trait Decoder<R: Real, const D: usize> {
    /// The number of landmarks, without hidden pivots.
    fn landmarks(&self) -> usize;

    /// The number of weights.
    fn modes(&self) -> usize;

    /// How many numbers of scratch the other methods need.
    fn scratch_len(&self) -> usize;

    /// Writes the landmarks for `weights` to `out`. Omitted weights are zero. If `out` is longer
    /// than the landmarks, the hidden pivots follow them.
    ///
    /// # Errors
    /// [`Error::BufferTooSmall`].
    fn shape(&self, weights: &[R], out: &mut [[R; D]], scratch: &mut [R]) -> Result<(), Error>;

    /// Calls `visit` with each landmark's index and its velocity by each weight, in landmark order.
    ///
    /// # Errors
    /// [`Error::BufferTooSmall`].
    fn derivatives(
        &self,
        weights: &[R],
        scratch: &mut [R],
        visit: impl FnMut(usize, &[[R; D]]),
    ) -> Result<(), Error>;

    /// [`Self::derivatives`], which may be quicker as the weights come with their [shape](Self::shape).
    ///
    /// # Errors
    /// [`Error::BufferTooSmall`].
    fn derivatives_at(
        &self,
        (weights, _): (&[R], &[[R; D]]),
        scratch: &mut [R],
        visit: impl FnMut(usize, &[[R; D]]),
    ) -> Result<(), Error> {
        self.derivatives(weights, scratch, visit)
    }
}

/// A table of means and coefficients, however it is stored.
pub trait Rows<R> {
    /// The number of points, hidden ones included.
    fn points(&self) -> usize;

    /// The number of coefficients in a row.
    fn columns(&self) -> usize;

    /// `(unit, mean, coefficients)` of one parameter of one point, which is
    /// `unit × (mean + Σ coefficient × feature)`.
    fn row(&self, point: usize, axis: usize) -> Option<(R, R, impl Iterator<Item = R>)>;
}

/// Turns each point's `D` parameters into its coordinates.
pub trait Remap<R, const D: usize> {
    /// Whether the parameters are the coordinates already.
    fn is_identity(&self) -> bool {
        false
    }

    /// The steps, if this is the [polar map](polar::Polar).
    fn polar_steps(&self) -> Option<&[Step]> {
        None
    }

    /// How many numbers of scratch [`Self::place`] needs for `width` directions.
    fn scratch_len(&self, width: usize) -> usize;

    /// Replaces the parameters in `points` by coordinates. `slopes` holds `width` rates of change
    /// of each point's parameters, point after point, and these become velocities.
    fn place(&self, points: &mut [[R; D]], slopes: &mut [[R; D]], width: usize, scratch: &mut [R]);
}

/// The remap of a linear or polynomial model.
#[derive(Clone, Copy, Debug)]
pub struct Identity;

impl<R, const D: usize> Remap<R, D> for Identity {
    fn is_identity(&self) -> bool {
        true
    }

    fn scratch_len(&self, _: usize) -> usize {
        0
    }

    fn place(&self, _: &mut [[R; D]], _: &mut [[R; D]], _: usize, _: &mut [R]) {}
}

/// Takes `count` groups of `K` numbers off the front of `scratch`.
pub(crate) fn take<'a, R, const K: usize>(
    scratch: &mut &'a mut [R],
    count: usize,
) -> Result<&'a mut [[R; K]], Error> {
    let (taken, rest) = core::mem::take(scratch)
        .split_at_mut_checked(count.saturating_mul(K))
        .ok_or(Error::BufferTooSmall)?;
    *scratch = rest;
    Ok(taken.as_chunks_mut().0)
}

/// Takes `count` numbers off the front of `scratch`.
pub(crate) fn take_flat<'a, R>(
    scratch: &mut &'a mut [R],
    count: usize,
) -> Result<&'a mut [R], Error> {
    Ok(take::<R, 1>(scratch, count)?.as_flattened_mut())
}

/// The `width` entries that belong to `point`, or none if it is out of range.
#[inline(always)]
fn lanes<T>(all: &[T], point: usize, width: usize) -> &[T] {
    let rest = all.get(point.wrapping_mul(width)..);
    rest.and_then(|rest| rest.get(..width)).unwrap_or_default()
}
