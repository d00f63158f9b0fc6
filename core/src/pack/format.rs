//! Packets of a model of any size.

use super::bits::{Reader, Writer, check};
use super::pose::Layout;
use super::weights::{self, FRACTION};
use crate::error::Error;
use crate::kernel::point::LARGEST;
use crate::kernel::scratch::take;
use crate::model::view::View;
use crate::num::vector::{clear, copy, rolled};
use crate::pose::fixed::FixedPose;
use crate::pose::freedom::Freedom;
use crate::solve::coordinate::Coordinate;
use crate::solve::estimate::Estimate;
use crate::solve::landmark::ONE;

/// How one model's packets are coded.
#[derive(Clone, Copy, Debug)]
pub struct Format<'a, const D: usize> {
    /// The model.
    pub view: &'a View<'a, D>,
    /// Tells this model's packets from another's. It is the same for `f32` and `i16`.
    pub fingerprint: u16,
    /// Which parts of the pose are sent.
    pub freedom: Freedom,
    /// The largest distance between two landmarks of an average shape, in the model's units.
    pub size: f32,
    /// For each mode, how many more bits it deserves than a mode of rank zero.
    pub ranks: &'a [u8],
}

impl<'a, const D: usize> Format<'a, D> {
    /// Fills `packet`, whatever its length, from a fit's coefficients and pose and whether it is ok.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for a scale beyond 2^±16, or a position more than 13,000 sizes from the
    /// origin. [`Error::BufferTooSmall`] if the packet cannot hold the pose, or `scratch` is short.
    #[inline(never)]
    pub fn pack(
        &self,
        (coefficients, pose, is_ok): (&[i16], &FixedPose<D>, bool),
        packet: &mut [u8],
        scratch: &mut [i32],
    ) -> Result<(), Error> {
        let (payload, tail) = packet.split_last_chunk_mut().ok_or(Error::BufferTooSmall)?;
        clear(payload);
        let (view, mut layout, mut out) = (self.view, self.layout(), Writer::new(payload));
        let (estimate, is_posed) = (
            &mut Estimate::new(view, self.freedom, [0; 2], scratch),
            self.freedom != Freedom::Fixed,
        );
        // Twice the unit leaves room for every point of a shape that is not at the end of its range.
        estimate.pose = *pose;
        estimate.pose.set_exponent(pose.exponent + 1);
        if pose.is_mirrored {
            estimate.pose.reflect();
        }
        estimate.origin = estimate.pose.translation;
        copy(coefficients, estimate.coefficients);
        estimate.generate();
        estimate.measure();
        for landmark in rolled(estimate.landmarks.iter_mut().take(view.landmarks)) {
            (landmark.target, landmark.weight) = (landmark.placed, ONE as i16);
        }
        out.put(
            u32::from(pose.is_mirrored) << 1 | u32::from(is_ok),
            self.flags(),
        )?;
        if is_posed {
            estimate.pose.move_origin(&view.origin, -1);
            layout.write_reach(&estimate.pose, &mut out)?;
        }
        let weights = take::<i32>(&mut &mut *estimate.work, view.modes());
        for (out, weight) in weights.iter_mut().zip(view.weights(coefficients)) {
            *out = weight.wrapping_shl(FRACTION.wrapping_sub(view.deviation_bits));
        }
        let spare = out.remaining().checked_sub(layout.bits());
        weights::write(
            self.ranks,
            spare.ok_or(Error::BufferTooSmall)?,
            weights,
            &mut out,
        )?;
        generate(estimate)?;
        if is_posed {
            // Rounding the weights moves the shape as a whole too, and pose can take that back.
            estimate.align();
            estimate.pose.move_origin(&view.origin, -1);
            layout.write_pose(&estimate.pose, &mut out)?;
        }
        *tail = check(self.fingerprint, payload).to_be_bytes();
        Ok(())
    }

    /// Reads a packet into `weights` and `shape`, and returns its pose and whether its fit was ok.
    ///
    /// # Errors
    /// [`Error::BadPacket`] if it is damaged, cut short or another model's. [`Error::OutOfRange`] if
    /// its shape is beyond what the view or `T` can hold. [`Error::BufferTooSmall`].
    #[inline(never)]
    pub fn unpack<T: Coordinate>(
        &self,
        packet: &[u8],
        (weights, shape): (&mut [T], &mut [[T; D]]),
        scratch: &mut [i32],
    ) -> Result<(T::Pose<D>, bool), Error> {
        let (payload, &tail) = packet.split_last_chunk().ok_or(Error::BadPacket)?;
        if check(self.fingerprint, payload) != u16::from_be_bytes(tail) {
            return Err(Error::BadPacket);
        }
        let (view, mut layout, mut bits) = (self.view, self.layout(), Reader::new(payload));
        let (estimate, is_posed) = (
            &mut Estimate::new(view, self.freedom, T::EXPONENTS, scratch),
            self.freedom != Freedom::Fixed,
        );
        let flags = bits.take(self.flags())?;
        if is_posed {
            layout.read_reach(&mut bits)?;
        }
        let (exact, spare) = (
            take::<i32>(&mut &mut *estimate.work, view.modes()),
            bits.remaining().checked_sub(layout.bits()),
        );
        weights::read(self.ranks, spare.ok_or(Error::BadPacket)?, exact, &mut bits)?;
        for (out, &weight) in rolled(weights.iter_mut().zip(&*exact)) {
            *out = T::from_fixed(weight, T::FRACTION - FRACTION as i32).0;
        }
        generate(estimate)?;
        if is_posed {
            layout.read_pose(&mut bits, T::EXPONENTS, &mut estimate.pose)?;
            estimate.pose.move_origin(&view.origin, 1);
        }
        if flags > 1 {
            estimate.pose.reflect();
        }
        estimate
            .write_shape(shape)
            .then(|| (estimate.outer_pose::<T>(), flags & 1 == 1))
            .ok_or(Error::OutOfRange)
    }

    /// The bits that say whether a fit is mirrored, if it can be, and whether it is ok.
    fn flags(&self) -> u32 {
        1 + u32::from(self.view.both_hands)
    }

    fn layout(&self) -> Layout<D> {
        Layout {
            freedom: self.freedom,
            size: self.size,
            unit: self.view.unit,
            reach: 0,
        }
    }
}

/// Generates the shape of the weights that an estimate's scratch starts with, if it is in range.
#[inline(never)]
fn generate<const D: usize>(estimate: &mut Estimate<'_, D>) -> Result<(), Error> {
    let all_fit = estimate
        .view
        .set_weights(estimate.coefficients, estimate.work.iter().copied());
    estimate.generate();
    let mut coordinates = rolled(estimate.landmarks.iter()).flat_map(|landmark| &landmark.shape);
    (all_fit && coordinates.all(|&value| i32::from(value).abs() < LARGEST))
        .then_some(())
        .ok_or(Error::OutOfRange)
}
