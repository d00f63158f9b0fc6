//! Fields of a few bits, most significant first, and the check that ends a packet.

use crate::num::vector::rolled;
use core::ops::Range;

use crate::error::Error;

/// A place in a packet's bytes.
pub(super) struct Cursor<B> {
    bytes: B,
    position: usize,
}

pub(super) type Writer<'a> = Cursor<&'a mut [u8]>;
pub(super) type Reader<'a> = Cursor<&'a [u8]>;

impl<B: AsRef<[u8]>> Cursor<B> {
    pub(super) fn new(bytes: B) -> Self {
        Self { bytes, position: 0 }
    }

    pub(super) fn remaining(&self) -> usize {
        self.bytes
            .as_ref()
            .len()
            .saturating_mul(8)
            .saturating_sub(self.position)
    }

    pub(super) fn skip(&mut self, bits: usize) {
        self.position += bits;
    }

    /// Passes a field of up to 25 bits. Gives its bytes, and the bits after it in the last of them.
    #[inline(always)]
    fn pass(&mut self, width: u32) -> (Range<usize>, u32) {
        let first = self.position / 8;
        self.skip(width as usize);
        (
            first..self.position.div_ceil(8),
            self.position.wrapping_neg() as u32 % 8,
        )
    }
}

impl Writer<'_> {
    /// Appends the lowest `width` bits of `value`, over zeros.
    #[inline(never)]
    pub(super) fn put(&mut self, value: u32, width: u32) -> Result<(), Error> {
        let (bytes, after) = self.pass(width);
        let mut bits = lowest(value, width) << after;
        let bytes = self.bytes.get_mut(bytes).ok_or(Error::BufferTooSmall)?;
        for byte in rolled(bytes.iter_mut().rev()) {
            (*byte, bits) = (*byte | bits as u8, bits >> 8);
        }
        Ok(())
    }
}

impl Reader<'_> {
    #[inline(never)]
    pub(super) fn take(&mut self, width: u32) -> Result<u32, Error> {
        let (bytes, after) = self.pass(width);
        let bytes = rolled(self.bytes.get(bytes).ok_or(Error::BadPacket)?);
        Ok(lowest(
            bytes.fold(0, |bits, &byte| bits << 8 | u32::from(byte)) >> after,
            width,
        ))
    }
}

#[inline(always)]
fn lowest(value: u32, width: u32) -> u32 {
    value & !u32::MAX.wrapping_shl(width)
}

/// The cell that `value` falls in, of `2^width` equal cells about zero, or else the nearest.
/// `place` gives where a count of half cells from zero lies, and must rise with it.
#[inline(never)]
pub(super) fn cell(value: i32, width: u32, place: &dyn Fn(i32) -> i32) -> u32 {
    rolled((0..width).rev()).fold(0, |cell, bit| {
        let trial = cell | 1u32.wrapping_shl(bit);
        if place(middle(trial, width) - 1) <= value {
            trial
        } else {
            cell
        }
    })
}

/// The middle of a [`cell`], in half cells from zero. A width is at most 25 bits.
#[inline(always)]
pub(super) fn middle(cell: u32, width: u32) -> i32 {
    (2 * cell + 1).wrapping_sub(1u32.wrapping_shl(width)) as i32
}

/// CRC-16 (polynomial 0x1021) of the payload's length and then the payload, starting from the
/// fingerprint. Two fingerprints never give one payload the same check.
#[inline(never)]
pub(super) fn check(fingerprint: u16, payload: &[u8]) -> u16 {
    rolled(core::hint::black_box(payload))
        .fold(crc_step(fingerprint, payload.len() as u8), |crc, &byte| {
            crc_step(crc, byte)
        })
}

fn crc_step(crc: u16, byte: u8) -> u16 {
    // The polynomial's eight shifts at once.
    let top = crc >> 8 ^ u16::from(byte);
    let top = top ^ top >> 4;
    crc << 8 ^ top << 12 ^ top << 5 ^ top
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_check_is_the_catalogued_crc() {
        // CRC-16/IBM-3740, also called CCITT-FALSE.
        let crc = b"123456789".iter().copied().fold(0xffff, super::crc_step);
        assert_eq!(crc, 0x29b1);
    }
}
