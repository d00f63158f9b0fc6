//! Boxes of pixels, and links as pairs of pixels.

use embedded_graphics_core::prelude::{Point, Size};
use embedded_graphics_core::primitives::Rectangle;

/// A pixel's column and row, with room to compute in.
pub(super) type Place = [i32; 2];

/// The pixels from `first` to `last`, both included. It is empty where `first` is the greater.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) first: Place,
    pub(super) last: Place,
}

impl Window {
    /// No pixels, and no effect on what it is made to [hold](Self::holding).
    pub(super) const EMPTY: Self = Self {
        first: [i16::MAX as i32; 2],
        last: [i16::MIN as i32; 2],
    };

    /// The part of a rectangle that `i16` coordinates can reach, so that no later sum overflows.
    pub(super) fn of(Rectangle { top_left, size }: Rectangle) -> Self {
        let near = |value: i32| i32::from(crate::num::fixed::saturate(value));
        let last = |first: i32, count| near(first.saturating_add_unsigned(count).saturating_sub(1));
        Self {
            first: [near(top_left.x), near(top_left.y)],
            last: [last(top_left.x, size.width), last(top_left.y, size.height)],
        }
    }

    pub(super) fn holding(self, [x, y]: Place) -> Self {
        Self {
            first: [self.first[0].min(x), self.first[1].min(y)],
            last: [self.last[0].max(x), self.last[1].max(y)],
        }
    }

    pub(super) fn within(self, Self { first, last }: Self) -> Self {
        Self {
            first: [self.first[0].max(first[0]), self.first[1].max(first[1])],
            last: [self.last[0].min(last[0]), self.last[1].min(last[1])],
        }
    }

    #[inline(always)]
    pub(super) fn contains(&self, [x, y]: Place) -> bool {
        self.first[0] <= x && x <= self.last[0] && self.first[1] <= y && y <= self.last[1]
    }

    /// The same pixels, unless there are none.
    #[inline(always)]
    pub(super) fn rectangle(self) -> Option<Rectangle> {
        let ([left, top], [right, bottom]) = (self.first, self.last);
        (left <= right && top <= bottom).then(|| Rectangle {
            top_left: Point::new(left, top),
            size: Size::new((right - left + 1) as u32, (bottom - top + 1) as u32),
        })
    }
}

/// Where a landmark is, unless it is not there.
#[inline(always)]
pub(super) fn place(pixels: &[[i16; 2]], landmark: u16) -> Option<Place> {
    let &[x, y] = pixels.get(usize::from(landmark))?;
    Some([x.into(), y.into()])
}

/// The ends of a link, the upper one first, unless it names a point that is not there.
///
/// With that order, a link's pixels depend on neither its direction nor a left-right mirroring.
#[inline(always)]
pub(super) fn ends(pixels: &[[i16; 2]], [from, to]: [u16; 2]) -> Option<[Place; 2]> {
    let (from, to) = (place(pixels, from)?, place(pixels, to)?);
    Some(if from[1] <= to[1] {
        [from, to]
    } else {
        [to, from]
    })
}
