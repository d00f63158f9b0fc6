//! Fields of a few bits, most significant first, and the check that ends a packet.

use crate::Error;

pub(super) struct Writer<'a> {
    bytes: &'a mut [u8],
    position: usize,
}

impl<'a> Writer<'a> {
    pub(super) fn new(bytes: &'a mut [u8]) -> Self {
        bytes.fill(0);
        Self { bytes, position: 0 }
    }

    pub(super) fn remaining(&self) -> usize {
        self.bytes
            .len()
            .saturating_mul(8)
            .saturating_sub(self.position)
    }

    /// Appends the lowest `width` bits of `value`.
    pub(super) fn put(&mut self, value: u32, width: u32) -> Result<(), Error> {
        for bit in (0..width).rev() {
            let byte = self.bytes.get_mut(self.position / 8);
            *byte.ok_or(Error::BufferTooSmall)? |=
                ((value.wrapping_shr(bit) & 1) as u8) << (7 - self.position % 8);
            self.position += 1;
        }
        Ok(())
    }

    pub(super) fn skip(&mut self, bits: usize) {
        self.position += bits;
    }
}

pub(super) struct Reader<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl<'a> Reader<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    pub(super) fn remaining(&self) -> usize {
        self.bytes
            .len()
            .saturating_mul(8)
            .saturating_sub(self.position)
    }

    pub(super) fn take(&mut self, width: u32) -> Result<u32, Error> {
        let mut value = 0;
        for _ in 0..width {
            let byte = self.bytes.get(self.position / 8).ok_or(Error::BadPacket)?;
            value = value << 1 | u32::from(byte >> (7 - self.position % 8) & 1);
            self.position += 1;
        }
        Ok(value)
    }

    pub(super) fn skip(&mut self, bits: usize) {
        self.position += bits;
    }
}

/// The cell that `value` falls in, of `2^width` equal cells over ±`range`, or else the nearest.
pub(super) fn cell(value: f32, range: f32, width: u32) -> u32 {
    let cells = 1u32.wrapping_shl(width);
    (((0.5 * value / range + 0.5) * cells as f32) as u32).min(cells - 1)
}

/// The middle of a [`cell`].
pub(super) fn middle(cell: u32, range: f32, width: u32) -> f32 {
    let cells = 1u32.wrapping_shl(width) as f32;
    range * (2.0 * cell as f32 + 1.0 - cells) / cells
}

/// CRC-16 (polynomial 0x1021) of the payload's length and then the payload, starting from the
/// fingerprint. Two fingerprints never give one payload the same check.
pub(super) fn check(fingerprint: u16, payload: &[u8]) -> u16 {
    payload
        .iter()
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
