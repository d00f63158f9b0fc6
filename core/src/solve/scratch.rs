//! The caller's scratch, and the check of its size.

use super::coordinate::Coordinate;
use crate::error::Error;
use crate::kernel::scratch::as_words;

/// Memory that a call may use as it likes: `[0; model::SCRATCH]`, `[0.0; model::SCRATCH]`, or a
/// slice of either. An array that is too short does not compile, and such a slice is an error.
pub trait Scratch {
    /// The type of the points in an answer that has no other way to tell: `i16` for integer scratch.
    type Coordinate: Coordinate;

    #[doc(hidden)]
    const MOST: usize = usize::MAX;

    #[doc(hidden)]
    fn words(&mut self) -> &mut [i32];
}

/// The words of `scratch`, which stops the compiler if it is an array of fewer than `NEEDED`.
#[inline(always)]
pub fn enough<S: Scratch + ?Sized, const NEEDED: usize>(
    scratch: &mut S,
) -> Result<&mut [i32], Error> {
    const {
        assert!(
            S::MOST >= NEEDED,
            "the scratch is too small: declare it as `[0; model::SCRATCH]`, with the largest `SCRATCH` of the models that share it"
        );
    }
    scratch
        .words()
        .get_mut(..NEEDED)
        .ok_or(Error::BufferTooSmall)
}

impl Scratch for [i32] {
    type Coordinate = i16;

    fn words(&mut self) -> &mut [i32] {
        self
    }
}

impl Scratch for [f32] {
    type Coordinate = f32;

    fn words(&mut self) -> &mut [i32] {
        as_words(self)
    }
}

impl<const K: usize> Scratch for [i32; K] {
    type Coordinate = i16;
    const MOST: usize = K;

    fn words(&mut self) -> &mut [i32] {
        self
    }
}

impl<const K: usize> Scratch for [f32; K] {
    type Coordinate = f32;
    const MOST: usize = K;

    fn words(&mut self) -> &mut [i32] {
        as_words(self)
    }
}

impl<S: Scratch + ?Sized> Scratch for &mut S {
    type Coordinate = S::Coordinate;
    const MOST: usize = S::MOST;

    fn words(&mut self) -> &mut [i32] {
        S::words(self)
    }
}
