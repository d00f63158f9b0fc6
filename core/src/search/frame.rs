//! A borrowed grey image, and lines of samples through it.

use crate::error::Error;

/// Sample positions have this many bits of fraction.
const FRACTION_BITS: u32 = 16;
/// A position in fixed point.
type Fixed = [i32; 2];
const PIXEL: f32 = (1 << FRACTION_BITS) as f32;
/// How far to either side of a line it is read, in strides.
const SIDEWAYS: f32 = 0.5;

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

    pub(super) fn about(&self, origin: [i16; 2]) -> Region<'a> {
        Region {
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

    /// Adds half the rise in the bilinear value over each of `out.len()` steps from `at`. `limit`
    /// brings a position inside the frame.
    #[inline(always)]
    fn add_half_rises(
        &self,
        [mut x, mut y]: Fixed,
        step: Fixed,
        limit: impl Fn(Fixed) -> Fixed,
        out: &mut [f32],
    ) -> Option<()> {
        let mut before = self.level(limit([x, y]))?;
        for rise in out {
            (x, y) = (x + step[0], y + step[1]);
            let level = self.level(limit([x, y]))?;
            *rise += (level - before) as f32 * (0.5 / PIXEL);
            before = level;
        }
        Some(())
    }

    /// The bilinear value at a position inside the frame, times 2¹⁶.
    #[inline(always)]
    fn level(&self, [x, y]: Fixed) -> Option<i32> {
        let index = (y >> FRACTION_BITS) as usize * self.stride + (x >> FRACTION_BITS) as usize;
        let square = self.pixels.get(index..index + self.stride + 2)?;
        let (&[a, b], &[c, d]) = (square.first_chunk()?, square.last_chunk()?);
        Some(blend(
            blend(a.into(), b.into(), x),
            blend(c.into(), d.into(), x),
            y,
        ))
    }
}

/// The value between two others that the fraction of `position` gives, times 2⁸.
#[inline(always)]
fn blend(from: i32, to: i32, position: i32) -> i32 {
    (from << 8) + (position >> 8 & 0xff) * (to - from)
}

/// A frame in coordinates about a pixel near the object. A search then rounds alike wherever in
/// the frame the object lies.
#[derive(Clone, Copy, Debug)]
pub(super) struct Region<'a> {
    pub(super) frame: Frame<'a>,
    pub(super) origin: [i16; 2],
}

impl Region<'_> {
    /// Where the origin is in the frame.
    pub(super) fn offset(&self) -> [f32; 2] {
        [self.origin[0].into(), self.origin[1].into()]
    }

    /// Adds to `out` the rise in grey level over each of its steps along a line whose middle is
    /// `point`. Each level is the mean of two, side by side, and beyond the border it is the
    /// border's. A point outside the frame has none.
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
        let is_inside = |[x, y]: Fixed| x >= 0 && x <= last[0] && y >= 0 && y <= last[1];
        // A side of at most 2³⁰ and 16 steps of at most 2²⁵ leave room in 32 bits.
        let is_readable = is_inside(middle)
            && step[0].abs() + step[1].abs() < 512.0
            && (point[0] + point[1]).is_finite();
        if !is_readable {
            return None;
        }
        let side = [fixed(-SIDEWAYS * step[1]), fixed(SIDEWAYS * step[0])];
        let step = [fixed(step[0]), fixed(step[1])];
        let steps = out.len() as i32;
        let half = [step[0] * steps / 2, step[1] * steps / 2];
        let [x, y] = [
            half[0].abs() + side[0].abs() + 1,
            half[1].abs() + side[1].abs() + 1,
        ];
        let is_clear =
            is_inside([middle[0] - x, middle[1] - y]) && is_inside([middle[0] + x, middle[1] + y]);
        let limit = |[x, y]: Fixed| [x.min(last[0]).max(0), y.min(last[1]).max(0)];
        for sign in &[-1, 1] {
            let first = [
                middle[0] - half[0] + sign * side[0],
                middle[1] - half[1] + sign * side[1],
            ];
            match is_clear {
                true => self.frame.add_half_rises(first, step, |at| at, out)?,
                false => self.frame.add_half_rises(first, step, limit, out)?,
            }
        }
        Some(())
    }
}
