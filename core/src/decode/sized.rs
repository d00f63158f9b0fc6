//! A model's decoder with its sizes as constants.

use core::any::Any;

use super::Decoder;
use crate::{Error, ShapeModel};

/// Makes the model's decoder afresh in each call. Passed about by reference, its sizes would be
/// variables, and its loops two or three times as slow. It takes exactly `M` weights.
pub(crate) struct SizedDecoder<'a, S, const N: usize, const M: usize>(pub(crate) &'a S);

impl<S: ShapeModel<N, D, M>, const N: usize, const D: usize, const M: usize> Decoder<f32, D>
    for SizedDecoder<'_, S, N, M>
{
    fn landmarks(&self) -> usize {
        N
    }

    fn modes(&self) -> usize {
        M
    }

    fn scratch_len(&self) -> usize {
        self.0.decoder().scratch_len()
    }

    #[inline(never)]
    fn shape(
        &self,
        weights: &[f32],
        out: &mut [[f32; D]],
        scratch: &mut [f32],
    ) -> Result<(), Error> {
        let weights: &[f32; M] = weights.first_chunk().ok_or(Error::BufferTooSmall)?;
        let out: &mut [[f32; D]; N] = out.first_chunk_mut().ok_or(Error::BufferTooSmall)?;
        // The core's own kernel is faster, but in integers it rounds too much to judge a step by.
        if let (Some(weights), Some(out)) = (
            (weights as &dyn Any).downcast_ref(),
            (out as &mut dyn Any).downcast_mut(),
        ) {
            self.0.generate(weights, out);
            return Ok(());
        }
        self.0.decoder().shape(weights, out, scratch)
    }

    fn derivatives(
        &self,
        weights: &[f32],
        scratch: &mut [f32],
        visit: impl FnMut(usize, &[[f32; D]]),
    ) -> Result<(), Error> {
        self.0.decoder().derivatives(weights, scratch, visit)
    }

    #[inline(always)]
    fn derivatives_at(
        &self,
        (weights, shape): (&[f32], &[[f32; D]]),
        scratch: &mut [f32],
        visit: impl FnMut(usize, &[[f32; D]]),
    ) -> Result<(), Error> {
        let weights: &[f32; M] = weights.first_chunk().ok_or(Error::BufferTooSmall)?;
        self.0
            .decoder()
            .derivatives_at((weights, shape), scratch, visit)
    }
}
