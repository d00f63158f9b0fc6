//! Packs a fit into a few bytes that decode alone. `docs/fitting.md` specifies the format.
//!
//! Firmware calls the `PACKER` of its emitted file, which is a [`Packer`]. [`Format`] is the same
//! code over slices.

mod bits;
mod packer;
mod pose;
mod weights;

pub use packer::{Packer, Unpacked};

use bits::{Reader, Writer, check};

use crate::decode::{Decoder, take, take_flat};
use crate::{Error, Freedom, Pose};

/// The length of a packet unless another is asked for: one Bluetooth Low Energy notification.
pub const DEFAULT_BYTES: usize = 20;

/// How one model's packets are coded. `pliant emit` writes it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Format<'a> {
    /// Tells this model's packets from another's. It is the same for `f32` and `i16`.
    pub fingerprint: u16,
    /// Which parts of the pose are sent.
    pub freedom: Freedom,
    /// The largest distance between two landmarks of an average shape, in the model's units.
    pub size: f32,
    /// For each mode, how many more bits it deserves than a mode of rank zero.
    pub ranks: &'a [u8],
}

/// What a packet says besides its weights.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Header<const D: usize> {
    /// From the model's frame to the coordinates of the points.
    pub pose: Pose<f32, D>,
    /// Whether the fit was plausible.
    pub is_ok: bool,
}

impl Format<'_> {
    /// Fills `packet`, whatever its length. `shape` is the fitted shape in the coordinates of the
    /// points. `scratch` needs what [tracking](crate::track::scratch_len) does.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for a weight beyond ±16, a scale beyond 2^±16, or a position more than
    /// 13,000 sizes from the origin. [`Error::BufferTooSmall`] if the packet cannot hold the pose,
    /// or `scratch` is too short.
    pub fn pack<const D: usize>(
        &self,
        decoder: &impl Decoder<f32, D>,
        header: &Header<D>,
        (weights, shape): (&[f32], &[[f32; D]]),
        packet: &mut [u8],
        mut scratch: &mut [f32],
    ) -> Result<(), Error> {
        let (payload, tail) = packet.split_last_chunk_mut().ok_or(Error::BufferTooSmall)?;
        let rounded = take_flat(&mut scratch, decoder.modes())?;
        let decoded = take::<f32, D>(&mut scratch, decoder.landmarks())?;
        let mut out = Writer::new(payload);
        out.put(header.is_ok.into(), 1)?;
        let layout = pose::Layout::around(self, &header.pose)?;
        layout.write(&mut out)?;
        let spare = out.remaining().checked_sub(layout.bits());
        weights::write(
            self.ranks,
            spare.ok_or(Error::BufferTooSmall)?,
            weights,
            rounded,
            &mut out,
        )?;
        // Rounding the weights moves the shape as a whole too, and pose can take that back.
        decoder.shape(rounded, decoded, scratch)?;
        layout.write_pose(&Pose::between(decoded, shape, &[], self.freedom)?, &mut out)?;
        *tail = check(self.fingerprint, payload).to_be_bytes();
        Ok(())
    }

    /// Reads a packet, and writes its weights in standard deviations.
    ///
    /// # Errors
    /// [`Error::BadPacket`] if it is damaged, cut short or another model's.
    pub fn unpack<const D: usize>(
        &self,
        packet: &[u8],
        weights: &mut [f32],
    ) -> Result<Header<D>, Error> {
        let (payload, &tail) = packet.split_last_chunk().ok_or(Error::BadPacket)?;
        if check(self.fingerprint, payload) != u16::from_be_bytes(tail) {
            return Err(Error::BadPacket);
        }
        let mut bits = Reader::new(payload);
        let is_ok = bits.take(1)? == 1;
        let layout = pose::Layout::read(self, &mut bits)?;
        let spare = bits.remaining().checked_sub(layout.bits());
        weights::read(
            self.ranks,
            spare.ok_or(Error::BadPacket)?,
            weights,
            &mut bits,
        )?;
        Ok(Header {
            pose: layout.read_pose(&mut bits)?,
            is_ok,
        })
    }
}
