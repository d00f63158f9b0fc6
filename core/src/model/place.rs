//! Where the view writes a point.

use crate::num::fixed::saturate;
use crate::num::vector::by_axis;

/// A point, or something that holds one.
pub trait Place<const D: usize> {
    /// The point.
    fn get(&self) -> [i16; D];

    /// Sets it to the nearest that it can be.
    fn set(&mut self, point: [i32; D]);
}

impl<const D: usize> Place<D> for [i16; D] {
    #[inline(always)]
    fn get(&self) -> [i16; D] {
        *self
    }

    #[inline(always)]
    fn set(&mut self, point: [i32; D]) {
        *self = by_axis!(axis => saturate(point[axis]));
    }
}
