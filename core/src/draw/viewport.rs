//! From a model's coordinates to a display's pixels.

use core::fmt::Debug;
use core::ops::{Add, Mul, Neg, Sub};

use embedded_graphics_core::primitives::Rectangle;

use super::window::Window;
use crate::num::scalar::Scalar;

/// The fraction bits of an integer viewport. With 18 bits of coordinate and 16 of pixels, a
/// product stays within an `i64`.
const FRACTION: u32 = 24;

/// A number type that a [`Viewport`] can turn into pixels: `f32` or `i16`.
pub trait Drawable: Scalar {
    /// What the viewport computes in.
    type Wide: Copy
        + Debug
        + Default
        + PartialOrd
        + From<Self>
        + Add<Output = Self::Wide>
        + Sub<Output = Self::Wide>
        + Mul<Output = Self::Wide>
        + Neg<Output = Self::Wide>;

    /// The gain that takes `length` to `pixels`, unless there is no length.
    fn gain(pixels: u16, length: Self::Wide) -> Option<Self::Wide>;

    /// The pixel nearest to half of `doubled + offset`, where `offset` is a length times a gain.
    fn pixel(doubled: i32, offset: Self::Wide) -> i16;
}

impl Drawable for f32 {
    type Wide = f32;

    #[inline]
    fn gain(pixels: u16, length: f32) -> Option<f32> {
        (length > 0.0).then(|| f32::from(pixels) / length)
    }

    #[inline]
    fn pixel(doubled: i32, offset: f32) -> i16 {
        i16::from_f32(0.5 * (doubled as f32 + offset))
    }
}

impl Drawable for i16 {
    type Wide = i64;

    #[inline]
    fn gain(pixels: u16, length: i64) -> Option<i64> {
        let gain = (u64::from(pixels) << FRACTION).checked_div(length.try_into().ok()?)?;
        Some(gain as i64)
    }

    #[inline]
    fn pixel(doubled: i32, offset: i64) -> i16 {
        let nearest = (i64::from(doubled + 1) + (offset >> FRACTION)) >> 1;
        nearest.max(Self::MIN.into()).min(Self::MAX.into()) as Self
    }
}

/// Fits a model on a display, without stretching it. A 3-D shape is seen along its z axis.
///
/// To turn a shape or to place it yourself, use [`IntegerPose`](crate::IntegerPose) or
/// [`Pose`](crate::Pose).
///
/// ```
/// use embedded_graphics::prelude::{Point, Size};
/// use embedded_graphics::primitives::Rectangle;
/// use pliant::draw::Viewport;
///
/// // An emitted file has these as `BOUNDS`, and a display has `bounding_box()`.
/// let bounds = [[-4000i16, -1000], [4000, 1000]];
/// let display = Rectangle::new(Point::zero(), Size::new(81, 41));
///
/// let viewport = Viewport::fit(&bounds, display);
/// assert_eq!(viewport.pixels(&[[-4000, 0], [0, 1000]]), [[0, 20], [40, 30]]);
/// assert_eq!(viewport.y_up().pixels(&[[0, 1000]]), [[40, 10]]);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Viewport<T: Drawable> {
    /// Twice the middle of the bounds and of the area, which keeps both whole.
    from: [T::Wide; 2],
    to: [i32; 2],
    gain: [T::Wide; 2],
}

impl<T: Drawable> Viewport<T> {
    /// Centres the box between two corners, least and greatest, in `area`, as large as fits.
    /// The y axis points down, as it does in an image.
    pub fn fit<const D: usize>(&[least, greatest]: &[[T; D]; 2], area: Rectangle) -> Self {
        let ([left, top], [right, bottom]) = (planar(least), planar(greatest));
        let Window { first, last } = Window::of(area);
        let gain = |first: i32, last: i32, length| T::gain((last - first).max(0) as u16, length);
        let across = gain(first[0], last[0], right - left);
        let down = gain(first[1], last[1], bottom - top);
        let gain = match (across, down) {
            (Some(across), Some(down)) if down < across => down,
            _ => across.or(down).unwrap_or_default(),
        };
        Self {
            from: [left + right, top + bottom],
            to: [first[0] + last[0], first[1] + last[1]],
            gain: [gain; 2],
        }
    }

    /// The same viewport for data whose y axis points up, as it does in a graph.
    #[must_use]
    pub fn y_up(mut self) -> Self {
        self.gain[1] = -self.gain[0];
        self
    }

    /// The nearest pixel to each point of a shape. Those far outside the area saturate.
    pub fn pixels<const N: usize, const D: usize>(&self, shape: &[[T; D]; N]) -> [[i16; 2]; N] {
        let mut pixels = [[0; 2]; N];
        for (pixel, &point) in pixels.iter_mut().zip(shape) {
            let [x, y] = planar(point);
            *pixel = [
                T::pixel(self.to[0], (x + x - self.from[0]) * self.gain[0]),
                T::pixel(self.to[1], (y + y - self.from[1]) * self.gain[1]),
            ];
        }
        pixels
    }
}

#[inline(always)]
fn planar<T: Drawable, const D: usize>(point: [T; D]) -> [T::Wide; 2] {
    match *point.as_slice() {
        [x, y, ..] => [x.into(), y.into()],
        _ => Default::default(),
    }
}
