//! A packet's weights, which share the bits that the pose leaves.

use super::bits::{Reader, Writer, middle};
use crate::error::Error;
use crate::num::fixed::limited;
use crate::num::vector::rolled;

/// The bits of fraction in a weight here.
pub const FRACTION: u32 = 24;
const WIDEST: u32 = 16;
const STRETCH_BITS: u32 = 3;
/// One of these quarters multiplies every weight's range, so that an unusual shape is not clipped.
const STRETCHES: [u8; 1 << STRETCH_BITS] = [2, 3, 4, 5, 6, 8, 12, 16];

/// How many bits each mode gets. In turn for each level from the highest rank down, every mode of
/// that rank or more gets one, until none is left.
#[derive(Clone, Copy)]
struct Shares {
    /// The level at which the bits run out.
    level: i32,
    /// How many are left for that level.
    left: usize,
}

impl Shares {
    #[inline(never)]
    fn new(ranks: &[u8], bits: usize) -> Self {
        let mut shares = Self {
            level: top_rank(ranks).into(),
            left: bits,
        };
        while shares.level > -(WIDEST as i32) {
            let takers =
                rolled(core::hint::black_box(ranks)).filter(|&&rank| shares.above(rank) < WIDEST);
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

    /// The width of the next mode, which has this rank.
    #[inline(always)]
    fn next_width(&mut self, rank: u8) -> u32 {
        match self.above(rank) {
            width if width < WIDEST && self.left > 0 => {
                self.left -= 1;
                width + 1
            }
            width => limited(width as i32, 0, WIDEST as i32) as u32,
        }
    }
}

/// In eighths of a standard deviation. For few bits, a narrow range loses less than it clips.
fn range(width: u32, stretch: u8) -> i32 {
    i32::from(stretch) * (2 + width.min(6) as i32)
}

/// The weight that a cell stands for. It is within ±16, which is 2²⁸.
fn weight_of(cell: u32, width: u32, stretch: u8) -> i32 {
    (range(width, stretch) * middle(cell, width)).wrapping_shl(FRACTION - 3 - width)
}

/// The cell that a weight falls in, or else the nearest.
#[inline(always)]
fn cell_of(weight: i32, width: u32, stretch: u8) -> u32 {
    let range = range(width, stretch);
    let above_least = (weight + (range << (FRACTION - 3))).max(0) as u32;
    let cell = above_least
        .checked_div(range as u32)
        .unwrap_or(0)
        .wrapping_shr(FRACTION - 2 - width);
    cell.min(1u32.wrapping_shl(width) - 1)
}

/// Writes exactly `bits` bits, and replaces the weights, which are within ±16, by what they will be
/// read as.
#[inline(never)]
pub(super) fn write(
    ranks: &[u8],
    bits: usize,
    weights: &mut [i32],
    out: &mut Writer<'_>,
) -> Result<(), Error> {
    let mut spare = bits
        .checked_sub(STRETCH_BITS as usize)
        .ok_or(Error::BufferTooSmall)?;
    let (mut shares, top) = (Shares::new(ranks, spare), top_rank(ranks));
    let (mut best, mut least) = ((0, 0), u32::MAX);
    for (index, &stretch) in (0..).zip(&STRETCHES) {
        // The sum saturates only where a leading weight is clipped by a standard deviation.
        let (mut shares, mut cost, mut clips) = (shares, 0, false);
        for (&weight, &rank) in rolled(weights.iter().zip(ranks)) {
            let width = shares.next_width(rank);
            let error = weight.abs_diff(weight_of(cell_of(weight, width, stretch), width, stretch));
            cost = (error >> (8 + (top - rank).min(23)))
                .min(0xffff)
                .pow(2)
                .saturating_add(cost);
            clips |= width > 0 && weight.abs() > range(width, stretch) << (FRACTION - 3);
        }
        if cost <= least {
            (best, least) = ((index, stretch), cost);
        } else if !clips {
            // Once nothing is clipped, a wider range is only coarser.
            break;
        }
    }
    out.put(best.0, STRETCH_BITS)?;
    for (weight, &rank) in rolled(weights.iter_mut().zip(ranks)) {
        let width = shares.next_width(rank);
        let cell = cell_of(*weight, width, best.1);
        out.put(cell, width)?;
        *weight = weight_of(cell, width, best.1);
        spare = spare.saturating_sub(width as usize);
    }
    out.skip(spare);
    Ok(())
}

/// Reads exactly `count` bits.
#[inline(never)]
pub(super) fn read(
    ranks: &[u8],
    count: usize,
    weights: &mut [i32],
    bits: &mut Reader<'_>,
) -> Result<(), Error> {
    let mut spare = count
        .checked_sub(STRETCH_BITS as usize)
        .ok_or(Error::BadPacket)?;
    let stretch = STRETCHES.get(bits.take(STRETCH_BITS)? as usize);
    let (stretch, mut shares) = (*stretch.ok_or(Error::BadPacket)?, Shares::new(ranks, spare));
    for (weight, &rank) in rolled(weights.iter_mut().zip(ranks)) {
        let width = shares.next_width(rank);
        *weight = weight_of(bits.take(width)?, width, stretch);
        spare = spare.saturating_sub(width as usize);
    }
    bits.skip(spare);
    Ok(())
}

fn top_rank(ranks: &[u8]) -> u8 {
    rolled(ranks.iter()).fold(0, |top, &rank| rank.max(top))
}
