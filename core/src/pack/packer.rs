//! Packing with the model's sizes and the packet's in the types.

use super::{DEFAULT_BYTES, Format, Header};
use crate::decode::{Decoder, SizedDecoder};
use crate::fit::Fit;
use crate::{Error, Pose, ShapeModel};

/// Packs fits of one model into `B` bytes, and unpacks them.
#[derive(Debug)]
pub struct Packer<
    'a,
    S,
    const N: usize,
    const D: usize,
    const M: usize,
    const B: usize = DEFAULT_BYTES,
> {
    model: &'a S,
    format: Format<'a>,
}

/// The shape that a packet holds.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Unpacked<const N: usize, const D: usize, const M: usize> {
    /// The landmarks, in the coordinates of the sender's points.
    pub shape: [[f32; D]; N],
    /// In standard deviations.
    pub weights: [f32; M],
    /// From the model's frame to those coordinates.
    pub pose: Pose<f32, D>,
    /// Whether the sender's fit was plausible.
    pub is_ok: bool,
}

impl<'a, S: ShapeModel<N, D, M>, const N: usize, const D: usize, const M: usize, const B: usize>
    Packer<'a, S, N, D, M, B>
{
    /// Wraps the format that `pliant emit` writes.
    pub const fn new(model: &'a S, format: Format<'a>) -> Self {
        Self { model, format }
    }

    /// A packer of the same model into `BYTES` bytes.
    pub const fn resized<const BYTES: usize>(&self) -> Packer<'a, S, N, D, M, BYTES> {
        Packer::new(self.model, self.format)
    }

    /// Packs a fit's pose and weights, and whether it [is ok](Fit::is_ok). `scratch` needs the
    /// emitted file's `SCRATCH` numbers.
    ///
    /// # Errors
    /// As for [`Format::pack`].
    pub fn pack(&self, fit: &Fit<N, D, M>, scratch: &mut [f32]) -> Result<[u8; B], Error> {
        let header = Header {
            pose: fit.pose,
            is_ok: fit.is_ok(),
        };
        let (decoder, mut packet) = (SizedDecoder::<S, N, M>(self.model), [0; B]);
        self.format.pack(
            &decoder,
            &header,
            (&fit.weights, &fit.shape),
            &mut packet,
            scratch,
        )?;
        Ok(packet)
    }

    /// Reads a packet.
    ///
    /// # Errors
    /// [`Error::BadPacket`] if it is damaged, is not `B` bytes long or is another model's.
    /// [`Error::BufferTooSmall`] if `scratch` is too short.
    pub fn unpack(&self, packet: &[u8], scratch: &mut [f32]) -> Result<Unpacked<N, D, M>, Error> {
        if packet.len() != B {
            return Err(Error::BadPacket);
        }
        let (mut weights, mut shape) = ([0.0; M], [[0.0; D]; N]);
        let Header { pose, is_ok } = self.format.unpack(packet, &mut weights)?;
        SizedDecoder::<S, N, M>(self.model).shape(&weights, &mut shape, scratch)?;
        pose.apply(&mut shape);
        Ok(Unpacked {
            shape,
            weights,
            pose,
            is_ok,
        })
    }
}
