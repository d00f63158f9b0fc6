//! What a finished fit keeps of each landmark besides its place.

use super::limits::share_of;
use crate::num::magnitude::Magnitude;
use crate::solve::coordinate::Coordinate;

/// The grade of a landmark's uncertainty, and below that a bit for a swapped point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Mark(u8);

impl Mark {
    #[inline(always)]
    pub(super) fn new(grade: u8, is_swapped: u8) -> Self {
        Self(grade << 1 | is_swapped)
    }

    /// As a share of size, in the unit of a weight.
    pub fn uncertainty<T: Coordinate>(self) -> T {
        share(share_of(self.0 >> 1))
    }

    /// Whether the point came as its partner's.
    pub fn is_swapped(self) -> bool {
        self.0 & 1 != 0
    }
}

/// A share of size in the unit of a weight.
#[inline(always)]
pub(super) fn share<T: Coordinate>(share: Magnitude) -> T {
    T::from_fixed(share.shifted(20).rounded().min(1 << 29), T::FRACTION - 20).0
}
