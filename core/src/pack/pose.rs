//! A packet's pose. Position is coded in the shape's own sizes, with as many bits as its distance
//! from the origin needs, so no range has to be known beforehand.

use super::angle;
use super::bits::{Reader, Writer, cell, middle};
use crate::error::Error;
use crate::num::fixed::{float_parts, product, shifted};
use crate::num::magnitude::Magnitude;
use crate::num::vector::rounds;
use crate::pose::fixed::{FixedPose, within_reach};
use crate::pose::freedom::Freedom;

const REACH_BITS: u32 = 4;
/// The bits of a coordinate within ±½ size. Each doubling of that range takes one more.
const POSITION_BITS: u32 = 10;
const QUATERNION_BITS: u32 = 10;
/// Half a cell of a quaternion's part, which spans ±√½, in Q31.
const HALF_CELL: i32 = 1_482_910;
/// Scale has five bits of exponent, from 2⁻¹⁶, and eight of fraction.
const SCALE_BITS: u32 = 13;

/// How one packet's pose is coded. Poses here start from the training data's origin. A fixed
/// one is not sent.
pub(super) struct Layout<const D: usize> {
    pub(super) freedom: Freedom,
    /// Of the model, and of a length, in the training data's units.
    pub(super) size: f32,
    pub(super) unit: Magnitude,
    /// How often the range of positions is doubled.
    pub(super) reach: u32,
}

impl<const D: usize> Layout<D> {
    /// Writes the least reach that holds `pose`, with room for rounded weights to move it.
    #[inline(never)]
    pub(super) fn write_reach(
        &mut self,
        pose: &FixedPose<D>,
        out: &mut Writer<'_>,
    ) -> Result<(), Error> {
        let (code, furthest) = (self.scale_code(pose)?, furthest(pose));
        // Four fifths of the range.
        let holds = |&reach: &u32| furthest < self.position(819 << reach, code, pose.exponent);
        self.reach = rounds(1 << REACH_BITS)
            .map(|reach| reach as u32)
            .find(holds)
            .ok_or(Error::OutOfRange)?;
        out.put(self.reach, REACH_BITS)
    }

    pub(super) fn read_reach(&mut self, bits: &mut Reader<'_>) -> Result<(), Error> {
        self.reach = bits.take(REACH_BITS)? & 15;
        Ok(())
    }

    /// The length of a pose.
    pub(super) fn bits(&self) -> usize {
        let rotation = if D == 2 {
            angle::BITS
        } else {
            2 + 3 * QUATERNION_BITS
        };
        let rigid = rotation + D as u32 * (POSITION_BITS + self.reach);
        (match self.freedom {
            Freedom::Similarity => SCALE_BITS + rigid,
            Freedom::Rigid => rigid,
            Freedom::Fixed => 0,
        }) as usize
    }

    #[inline(never)]
    pub(super) fn write_pose(
        &self,
        pose: &FixedPose<D>,
        out: &mut Writer<'_>,
    ) -> Result<(), Error> {
        let code = self.scale_code(pose)?;
        if self.freedom == Freedom::Similarity {
            out.put(code, SCALE_BITS)?;
        }
        if D == 2 {
            out.put(
                angle::cell_of([pose.rotation[0][0], pose.rotation[1][0]]),
                angle::BITS,
            )?;
        } else {
            write_quaternion(pose.quaternion(), out)?;
        }
        let width = POSITION_BITS + self.reach;
        let place = |halves: i32| self.position(halves, code, pose.exponent);
        if furthest(pose) > place(1i32.wrapping_shl(width)) {
            return Err(Error::OutOfRange);
        }
        (pose.translation.iter()).try_for_each(|&value| out.put(cell(value, width, &place), width))
    }

    /// Reads the pose, in units within `exponents`. It must come as training had it.
    #[inline(never)]
    pub(super) fn read_pose(
        &self,
        bits: &mut Reader<'_>,
        exponents: [i32; 2],
        pose: &mut FixedPose<D>,
    ) -> Result<(), Error> {
        let mut code = 0;
        if self.freedom == Freedom::Similarity {
            code = bits.take(SCALE_BITS)?;
            let (mantissa, exponent) = self.scale_of(code);
            pose.scale = pose.scale * Magnitude::of(mantissa as u32).shifted(exponent);
            pose.normalise(exponents);
        }
        if D == 2 {
            let [cosine, sine] = angle::direction(middle(bits.take(angle::BITS)?, angle::BITS));
            pose.point_along(&mut [cosine, sine, 0, 0]);
        } else {
            pose.point_along(&mut read_quaternion(bits)?);
        }
        let width = POSITION_BITS + self.reach;
        for value in &mut pose.translation {
            *value = self.position(middle(bits.take(width)?, width), code, pose.exponent);
        }
        Ok(())
    }

    #[inline(never)]
    fn scale_code(&self, pose: &FixedPose<D>) -> Result<u32, Error> {
        let scale = (pose.scale / self.unit).shifted(pose.exponent + 16);
        let code = (scale.exponent() << 8 | scale.mantissa() >> 6 & 0xff) as u32;
        (code >> SCALE_BITS == 0)
            .then_some(code)
            .ok_or(Error::OutOfRange)
    }

    /// As a whole number of ten bits, and its exponent.
    #[inline(always)]
    fn scale_of(&self, code: u32) -> (i32, i32) {
        match self.freedom {
            Freedom::Similarity => (513 + 2 * (code & 0xff) as i32, (code >> 8 & 31) as i32 - 25),
            _ => (512, -9),
        }
    }

    /// Where up to 2²⁵ half cells reach, in units of `2^exponent`. A cell is 2⁻¹⁰ of the shape's
    /// size, which must keep all of its 24 bits for the furthest to be right.
    #[inline(never)]
    fn position(&self, halves: i32, scale_code: u32, exponent: i32) -> i32 {
        let ((size, size_exponent), (scale, scale_exponent)) =
            (float_parts(self.size), self.scale_of(scale_code));
        // Two products each drop 32 bits, their factors gain 33, and a half cell is 2⁻¹¹.
        let step = upper_product(size << 7, scale << 21);
        within_reach(shifted(
            upper_product(halves << 5, step),
            size_exponent + scale_exponent + 64 - 33 - 11 - exponent,
        ))
    }
}

#[inline(never)]
fn upper_product(a: i32, b: i32) -> i32 {
    product::<32>(a, b)
}

fn furthest<const D: usize>(pose: &FixedPose<D>) -> i32 {
    pose.translation
        .iter()
        .fold(0, |most, value| value.abs().max(most))
}

fn part_at(halves: i32) -> i32 {
    (halves * HALF_CELL + (1 << 15)) >> 16
}

/// Sends the index of the largest part and the other three, signed so that it is positive.
fn write_quaternion(quaternion: [i32; 4], out: &mut Writer<'_>) -> Result<(), Error> {
    let mut largest = (0, 0i32);
    for (index, &part) in (0..).zip(&quaternion) {
        if part.abs() > largest.1.abs() {
            largest = (index, part);
        }
    }
    out.put(largest.0, 2)?;
    for (_, part) in (0..)
        .zip(&quaternion)
        .filter(|(index, _)| *index != largest.0)
    {
        out.put(
            cell(part * largest.1.signum(), QUATERNION_BITS, &part_at),
            QUATERNION_BITS,
        )?;
    }
    Ok(())
}

fn read_quaternion(bits: &mut Reader<'_>) -> Result<[i32; 4], Error> {
    let largest = bits.take(2)?;
    let mut part = || {
        Ok(part_at(middle(
            bits.take(QUATERNION_BITS)?,
            QUATERNION_BITS,
        )))
    };
    let [a, b, c] = [part()?, part()?, part()?];
    // Each square is at most 2²⁹.
    let rest = Magnitude::of(((1 << 30) - a * a - b * b - c * c).max(0) as u32)
        .root()
        .rounded();
    Ok(match largest {
        0 => [rest, a, b, c],
        1 => [a, rest, b, c],
        2 => [a, b, rest, c],
        _ => [a, b, c, rest],
    })
}
