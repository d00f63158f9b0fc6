//! Packing with the model's sizes and the packet's in the types.

use super::format::Format;
use crate::error::Error;
use crate::fit::fitter::Fit;
use crate::solve::coordinate::Coordinate;
use crate::solve::scratch::{Scratch, enough};

/// Packs fits of one model into `B` bytes, and unpacks them. `pliant emit` writes one as `PACKER`,
/// for the 20 bytes of one Bluetooth Low Energy notification.
#[derive(Debug)]
pub struct Packer<
    'a,
    const N: usize,
    const D: usize,
    const M: usize,
    const W: usize,
    const B: usize = 20,
> {
    format: Format<'a, D>,
}

/// The shape that a packet holds. Its fields have the units of a [`Fit`]'s.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Unpacked<T: Coordinate, const N: usize, const D: usize, const M: usize> {
    /// The landmarks, in the coordinates of the sender's points.
    pub shape: [[T; D]; N],
    /// In standard deviations.
    pub weights: [T; M],
    /// From the shape that a model in `T` generates to those coordinates.
    pub pose: T::Pose<D>,
    /// Whether the sender's fit was plausible.
    pub is_ok: bool,
}

impl<'a, const N: usize, const D: usize, const M: usize, const W: usize, const B: usize>
    Packer<'a, N, D, M, W, B>
{
    /// Wraps the format that `pliant emit` writes.
    #[doc(hidden)]
    pub const fn new(format: Format<'a, D>) -> Self {
        Self { format }
    }

    /// A packer of the same model into `BYTES` bytes.
    pub const fn resized<const BYTES: usize>(&self) -> Packer<'a, N, D, M, W, BYTES> {
        Packer::new(self.format)
    }

    /// Packs a fit's pose and weights, and whether it [is ok](Fit::is_ok).
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for a scale beyond 2^±16, a position more than 13,000 sizes from the
    /// origin, or a shape far outside the model. [`Error::BufferTooSmall`] if `B` bytes cannot hold
    /// the pose, or `scratch` is a slice that is too short.
    #[inline]
    pub fn pack<T: Coordinate>(
        &self,
        fit: &Fit<T, N, D, M>,
        scratch: &mut (impl Scratch + ?Sized),
    ) -> Result<[u8; B], Error> {
        let (found, mut packet) = (
            (&fit.coefficients[..], &fit.fixed_pose, fit.is_ok()),
            [0; B],
        );
        self.format
            .pack(found, &mut packet, enough::<_, W>(scratch)?)?;
        Ok(packet)
    }

    /// Reads a packet, whichever type of points it was made from. The answer is in `i16` if
    /// `scratch` is of integers, and in `f32` if it is of floats.
    ///
    /// # Errors
    /// [`Error::BadPacket`] if it is damaged, is not `B` bytes long or is another model's.
    /// [`Error::OutOfRange`] if the answer's type cannot hold the shape.
    /// [`Error::BufferTooSmall`] if `scratch` is a slice that is too short.
    #[inline]
    pub fn unpack<S: Scratch + ?Sized>(
        &self,
        packet: &[u8],
        scratch: &mut S,
    ) -> Result<Unpacked<S::Coordinate, N, D, M>, Error> {
        if packet.len() != B {
            return Err(Error::BadPacket);
        }
        let zero = S::Coordinate::default();
        let (mut weights, mut shape) = ([zero; M], [[zero; D]; N]);
        let (pose, is_ok) =
            self.format
                .unpack(packet, (&mut weights, &mut shape), enough::<_, W>(scratch)?)?;
        Ok(Unpacked {
            shape,
            weights,
            pose,
            is_ok,
        })
    }
}
