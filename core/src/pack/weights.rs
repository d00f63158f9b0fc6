//! A packet's weights, which share the bits that the pose leaves.

use super::bits::{Reader, Writer, cell, middle};
use crate::Error;

const WIDEST: u32 = 16;
const LARGEST_WEIGHT: f32 = 16.0;
const STRETCH_BITS: u32 = 3;
/// One of these multiplies every weight's range, so that an unusual shape is not clipped.
const STRETCHES: [f32; 1 << STRETCH_BITS] = [0.5, 0.75, 1.0, 1.25, 1.5, 2.0, 3.0, 4.0];

/// How many bits each mode gets. In turn for each level from the highest rank down, every mode of
/// that rank or more gets one, until none is left.
#[derive(Clone, Copy)]
struct Shares<'a> {
    ranks: &'a [u8],
    /// The level at which the bits run out.
    level: i32,
    /// How many are left for that level.
    left: usize,
}

impl<'a> Shares<'a> {
    fn new(ranks: &'a [u8], bits: usize) -> Self {
        let top = ranks.iter().fold(0, |top, &rank| rank.max(top));
        let mut shares = Self {
            ranks,
            level: top.into(),
            left: bits,
        };
        while shares.level > -(WIDEST as i32) {
            let takers = ranks.iter().filter(|&&rank| shares.above(rank) < WIDEST);
            let Some(left) = shares.left.checked_sub(takers.count()) else {
                break;
            };
            (shares.level, shares.left) = (shares.level - 1, left);
        }
        shares
    }

    /// How far a rank is above the level; huge if it is below.
    fn above(&self, rank: u8) -> u32 {
        (i32::from(rank) - self.level) as u32
    }

    fn widths(mut self) -> impl Iterator<Item = u32> {
        self.ranks.iter().map(move |&rank| match self.above(rank) {
            width if width < WIDEST && self.left > 0 => {
                self.left -= 1;
                width + 1
            }
            width => (width as i32).max(0).unsigned_abs().min(WIDEST),
        })
    }
}

/// In standard deviations. For few bits, a narrow range loses less than it clips.
fn range(width: u32, stretch: f32) -> f32 {
    stretch * (1.0 + 0.5 * width.min(6) as f32)
}

/// Writes exactly `bits` bits, and gives the weights that they will be read as in `rounded`.
pub(super) fn write(
    ranks: &[u8],
    bits: usize,
    weights: &[f32],
    rounded: &mut [f32],
    out: &mut Writer<'_>,
) -> Result<(), Error> {
    if !weights.iter().all(|weight| weight.abs() <= LARGEST_WEIGHT) {
        return Err(Error::OutOfRange);
    }
    let mut spare = bits
        .checked_sub(STRETCH_BITS as usize)
        .ok_or(Error::BufferTooSmall)?;
    let shares = Shares::new(ranks, spare);
    let (mut best, mut least) = ((0, 1.0), f32::INFINITY);
    for (index, &stretch) in (0..).zip(&STRETCHES) {
        let mut cost = 0.0;
        for ((width, &weight), &rank) in shares.widths().zip(weights).zip(ranks) {
            let range = range(width, stretch);
            let error = weight - middle(cell(weight, range, width), range, width);
            let moved = error * 1u32.wrapping_shl(rank.into()) as f32;
            cost += moved * moved;
        }
        if cost < least {
            (best, least) = ((index, stretch), cost);
        }
    }
    out.put(best.0, STRETCH_BITS)?;
    for ((width, &weight), rounded) in shares.widths().zip(weights).zip(rounded) {
        let range = range(width, best.1);
        let cell = cell(weight, range, width);
        out.put(cell, width)?;
        *rounded = middle(cell, range, width);
        spare = spare.saturating_sub(width as usize);
    }
    out.skip(spare);
    Ok(())
}

/// Reads exactly `count` bits.
pub(super) fn read(
    ranks: &[u8],
    count: usize,
    weights: &mut [f32],
    bits: &mut Reader<'_>,
) -> Result<(), Error> {
    let mut spare = count
        .checked_sub(STRETCH_BITS as usize)
        .ok_or(Error::BadPacket)?;
    let stretch = STRETCHES.get(bits.take(STRETCH_BITS)? as usize);
    let stretch = *stretch.ok_or(Error::BadPacket)?;
    let weights = weights
        .get_mut(..ranks.len())
        .ok_or(Error::BufferTooSmall)?;
    for (width, weight) in Shares::new(ranks, spare).widths().zip(weights) {
        *weight = middle(bits.take(width)?, range(width, stretch), width);
        spare = spare.saturating_sub(width as usize);
    }
    bits.skip(spare);
    Ok(())
}
