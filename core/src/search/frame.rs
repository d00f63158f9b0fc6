//! A borrowed grey image, and lines of samples through it.

use crate::Error;

/// Sample positions have this many bits of fraction.
const FRACTION_BITS: u32 = 16;
const PIXEL: f32 = (1 << FRACTION_BITS) as f32;
/// How far to either side of a line it is also read, in strides.
const SIDEWAYS: f32 = 0.7;

/// An 8-bit grey image, row after row from the top.
///
/// ```
/// use pliant::search::Frame;
///
/// let buffer = [0; 160 * 120];
/// // The 64 × 48 pixels whose top-left one is (10, 20).
/// let part = Frame::new(&buffer[20 * 160 + 10..], 64, 48, 160)?;
/// assert!(Frame::new(&buffer, 160, 121, 160).is_err());
/// # Ok::<(), pliant::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    pixels: &'a [u8],
    pub(super) width: usize,
    pub(super) height: usize,
    stride: usize,
}

impl<'a> Frame<'a> {
    /// The most pixels along either side.
    pub const LONGEST_SIDE: usize = 16_384;

    /// A frame whose rows begin `stride` bytes apart. The last row needs no padding.
    ///
    /// # Errors
    /// [`Error::BadFrame`] if a side is zero or too long, or the stride is less than the width.
    /// [`Error::BufferTooSmall`] if `pixels` ends before the last row does.
    pub fn new(
        pixels: &'a [u8],
        width: usize,
        height: usize,
        stride: usize,
    ) -> Result<Self, Error> {
        let sides = 1..=Self::LONGEST_SIDE;
        if !sides.contains(&width) || !sides.contains(&height) || stride < width {
            return Err(Error::BadFrame);
        }
        let length = stride.saturating_mul(height - 1).saturating_add(width);
        Ok(Self {
            pixels: pixels.get(..length).ok_or(Error::BufferTooSmall)?,
            width,
            height,
            stride,
        })
    }

    pub(super) fn about(&self, origin: [i16; 2]) -> View<'a> {
        View {
            frame: *self,
            origin,
        }
    }

    /// The pixels `left..right` of row `y`, or none if it is not there.
    pub(super) fn row(&self, y: usize, left: usize, right: usize) -> &'a [u8] {
        let rest = self.pixels.get(y.wrapping_mul(self.stride)..);
        rest.and_then(|rest| rest.get(left..right))
            .unwrap_or_default()
    }

    /// The bilinear value at a fixed-point position, times 2¹⁶. Beyond the border it is the
    /// border's.
    #[inline(always)]
    fn read(&self, [x, y]: [i32; 2], last: [i32; 2]) -> i32 {
        let (x, y) = if x as u32 <= last[0] as u32 && y as u32 <= last[1] as u32 {
            (x, y)
        } else {
            nearest_within([x, y], last)
        };
        let upper = (y >> FRACTION_BITS) as usize * self.stride + (x >> FRACTION_BITS) as usize;
        let [across, down] = [x >> 8 & 0xff, y >> 8 & 0xff];
        let between = |index: usize| match self.pixels.get(index..) {
            Some(&[left, right, ..]) => {
                (i32::from(left) << 8) + across * (i32::from(right) - i32::from(left))
            }
            _ => 0,
        };
        let (upper, lower) = (between(upper), between(upper + self.stride));
        (upper << 8) + down * (lower - upper)
    }
}

#[cold]
fn nearest_within([x, y]: [i32; 2], last: [i32; 2]) -> (i32, i32) {
    (x.min(last[0]).max(0), y.min(last[1]).max(0))
}

/// A frame in coordinates about a pixel near the object. A search then rounds alike wherever in
/// the frame the object lies.
#[derive(Clone, Copy, Debug)]
pub(super) struct View<'a> {
    pub(super) frame: Frame<'a>,
    pub(super) origin: [i16; 2],
}

impl View<'_> {
    /// Where the origin is in the frame.
    pub(super) fn offset(&self) -> [f32; 2] {
        [self.origin[0].into(), self.origin[1].into()]
    }

    /// Writes the rise in grey level over each of `out.len()` steps along a line whose middle is
    /// `point`. Each level is the mean of three, side by side. A point outside the frame has none.
    #[inline(never)]
    pub(super) fn rises(&self, point: [f32; 2], step: [f32; 2], out: &mut [f32]) -> Option<()> {
        let fixed = |value: f32| (value * PIXEL) as i32;
        let place =
            |origin: i16, value| fixed(value).saturating_add(i32::from(origin) << FRACTION_BITS);
        let middle = [
            place(self.origin[0], point[0]),
            place(self.origin[1], point[1]),
        ];
        let end = |side: usize| ((side as i32 - 1) << FRACTION_BITS) - 1;
        let last = [end(self.frame.width), end(self.frame.height)];
        // A side of at most 2³⁰ and 16 steps of at most 2²⁵ leave room in 32 bits.
        let is_readable = (0..=last[0]).contains(&middle[0])
            && (0..=last[1]).contains(&middle[1])
            && step[0].abs() + step[1].abs() < 512.0
            && (point[0] + point[1]).is_finite();
        if !is_readable {
            return None;
        }
        let side = [fixed(-SIDEWAYS * step[1]), fixed(SIDEWAYS * step[0])];
        let step = [fixed(step[0]), fixed(step[1])];
        let back = |axis: usize| middle[axis] - step[axis] * out.len() as i32 / 2;
        let [mut x, mut y] = [back(0), back(1)];
        let mut before = 0;
        for index in 0..=out.len() {
            let level = self.frame.read([x - side[0], y - side[1]], last)
                + self.frame.read([x, y], last)
                + self.frame.read([x + side[0], y + side[1]], last);
            if let Some(rise) = out.get_mut(index.wrapping_sub(1)) {
                *rise = (level - before) as f32 * (1.0 / (3.0 * PIXEL));
            }
            (before, x, y) = (level, x + step[0], y + step[1]);
        }
        Some(())
    }
}
