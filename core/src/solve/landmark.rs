//! What the engine knows of one landmark.

use crate::kernel::point::narrowed;
use crate::kernel::scratch::Plain;
use crate::model::place::Place;

/// A confidence or a point's weight of one.
pub const ONE: i32 = 1 << 14;

/// The level of a landmark whose uncertainty is still to be worked out.
pub const UNKNOWN: u8 = 0;

/// One landmark's part in an estimate. Every point here is within ±2¹⁴, so that errors fit an `i16`
/// and their squares a `u32`. All but `shape` are in the pose's units, from the estimate's origin.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Landmark<const D: usize> {
    /// One if its point is wrong, or else zero.
    pub is_rejected: u8,
    /// One if the shape must pass through its point, or else zero.
    pub is_pinned: u8,
    /// The logarithm of `square` to base two, in eighths, when it was last needed. In a finished fit,
    /// the grade of its uncertainty if it has no weight.
    pub level: u8,
    /// One if its point came as its partner's on the other side of the body, or else zero.
    pub is_swapped: u8,
    /// How far its point is trusted, from zero if it is hidden to [`ONE`].
    pub confidence: i16,
    /// What its target counts for in the next step, up to [`ONE`].
    pub weight: i16,
    /// The squared distance from `placed` to `target`.
    pub square: u32,
    /// Where the coefficients put it, in lengths.
    pub shape: [i16; D],
    /// Where the pose takes that.
    pub placed: [i16; D],
    /// Where a step draws it. In a finished fit, where it is repaired to.
    pub target: [i16; D],
    /// Where it was seen.
    pub point: [i16; D],
}

// SAFETY: all fields are integers, and the four points fill whole words.
#[allow(unsafe_code)]
unsafe impl<const D: usize> Plain for Landmark<D> {}

impl<const D: usize> Landmark<D> {
    /// Its point, or else its target. A loop over this is compiled once, and has no branch for it.
    #[inline(always)]
    pub fn point_or_target(&self, point: bool) -> [i16; D] {
        *core::hint::select_unpredictable(point, &self.point, &self.target)
    }
}

impl<const D: usize> Place<D> for Landmark<D> {
    #[inline(always)]
    fn get(&self) -> [i16; D] {
        self.shape
    }

    #[inline(always)]
    fn set(&mut self, point: [i32; D]) {
        self.shape = narrowed(point);
    }
}

/// A square times a weight or a confidence, which is under 2⁴⁶. Under 2¹⁶ of these fit a `u64`.
#[inline(always)]
pub fn weighted(square: u32, weight: i16) -> u64 {
    let weight = u32::from(weight as u16);
    if cfg!(kernel = "thumb1") {
        return (u64::from((square >> 16) * weight) << 16) + u64::from((square & 0xffff) * weight);
    }
    u64::from(square) * u64::from(weight)
}
