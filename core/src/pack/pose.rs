//! A packet's pose. Position is coded in the shape's own sizes, with as many bits as its distance
//! from the origin needs, so no range has to be known beforehand.

use core::f32::consts::{FRAC_1_SQRT_2, PI};

use super::Format;
use super::bits::{Reader, Writer, cell, middle};
use crate::vector::{each, resized};
use crate::{Error, Freedom, Pose, Real};

const REACH_BITS: u32 = 4;
/// The bits of a coordinate within ±½ size. Each doubling of that range takes one more.
const POSITION_BITS: u32 = 10;
const ANGLE_BITS: u32 = 11;
const QUATERNION_BITS: u32 = 10;
/// Scale is an `f32` cut to five bits of exponent and eight of fraction.
const SCALE_BITS: u32 = 13;
const DROPPED_BITS: u32 = 15;
/// 2⁻¹⁶, without the dropped bits.
const LEAST_SCALE: u32 = (127 - 16) << 8;

/// The sizes of a pose's fields.
pub(super) struct Layout<const D: usize> {
    freedom: Freedom,
    size: f32,
    /// How often the range of positions is doubled.
    reach: u32,
}

impl<const D: usize> Layout<D> {
    fn new(format: &Format<'_>, reach: u32) -> Self {
        Self {
            freedom: format.freedom,
            size: format.size,
            reach,
        }
    }

    /// The smallest layout that holds `pose`, with room for rounded weights to move it.
    pub(super) fn around(format: &Format<'_>, pose: &Pose<f32, D>) -> Result<Self, Error> {
        let holds = |layout: &Self| {
            let room = 0.8 * layout.range(pose.scale);
            pose.translation.iter().all(|value| value.abs() < room)
        };
        let mut layouts = (0..1 << REACH_BITS).map(|reach| Self::new(format, reach));
        layouts.find(holds).ok_or(Error::OutOfRange)
    }

    fn range(&self, scale: f32) -> f32 {
        0.5 * scale * self.size * 1u32.wrapping_shl(self.reach) as f32
    }

    fn reach_bits(freedom: Freedom) -> u32 {
        if freedom == Freedom::Fixed {
            0
        } else {
            REACH_BITS
        }
    }

    pub(super) fn write(&self, out: &mut Writer<'_>) -> Result<(), Error> {
        out.put(self.reach, Self::reach_bits(self.freedom))
    }

    pub(super) fn read(format: &Format<'_>, bits: &mut Reader<'_>) -> Result<Self, Error> {
        Ok(Self::new(
            format,
            bits.take(Self::reach_bits(format.freedom))?,
        ))
    }

    /// The length of a pose.
    pub(super) fn bits(&self) -> usize {
        let rotation = if D == 2 {
            ANGLE_BITS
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

    pub(super) fn write_pose(
        &self,
        pose: &Pose<f32, D>,
        out: &mut Writer<'_>,
    ) -> Result<(), Error> {
        let mut scale = 1.0;
        if self.freedom == Freedom::Fixed {
            return Ok(());
        } else if self.freedom == Freedom::Similarity {
            let code = (pose.scale.to_bits() >> DROPPED_BITS).wrapping_sub(LEAST_SCALE);
            if code >> SCALE_BITS != 0 {
                return Err(Error::OutOfRange);
            }
            out.put(code, SCALE_BITS)?;
            scale = scale_of(code);
        }
        let rotation: [[f32; 3]; 3] = resized(each(pose.rotation, resized));
        if D == 2 {
            out.put(
                cell(f32::angle_of(resized(rotation[0])), PI, ANGLE_BITS),
                ANGLE_BITS,
            )?;
        } else {
            write_quaternion(
                Pose {
                    rotation,
                    ..Pose::default()
                }
                .quaternion(),
                out,
            )?;
        }
        let (range, width) = (self.range(scale), POSITION_BITS + self.reach);
        for &value in &pose.translation {
            if value.abs() > range {
                return Err(Error::OutOfRange);
            }
            out.put(cell(value, range, width), width)?;
        }
        Ok(())
    }

    pub(super) fn read_pose(&self, bits: &mut Reader<'_>) -> Result<Pose<f32, D>, Error> {
        let mut pose = Pose::default();
        match self.freedom {
            Freedom::Fixed => return Ok(pose),
            Freedom::Similarity => pose.scale = scale_of(bits.take(SCALE_BITS)?),
            Freedom::Rigid => {}
        }
        let rotation: [[f32; 3]; 3] = if D == 2 {
            let (sine, cosine) = middle(bits.take(ANGLE_BITS)?, PI, ANGLE_BITS).sine_cosine();
            resized([[cosine, sine, 0.0], [-sine, cosine, 0.0]])
        } else {
            Pose::spatial(1.0, read_quaternion(bits)?, [0.0; 3]).rotation
        };
        for (axis, &padded) in pose.rotation.iter_mut().zip(&rotation) {
            *axis = resized(padded);
        }
        let (range, width) = (self.range(pose.scale), POSITION_BITS + self.reach);
        for value in &mut pose.translation {
            *value = middle(bits.take(width)?, range, width);
        }
        Ok(pose)
    }
}

fn scale_of(code: u32) -> f32 {
    f32::from_bits((code + LEAST_SCALE) << DROPPED_BITS | 1 << (DROPPED_BITS - 1))
}

/// Sends the index of the largest part and the other three, signed so that it is positive.
fn write_quaternion(quaternion: [f32; 4], out: &mut Writer<'_>) -> Result<(), Error> {
    let mut largest = (0, 0.0f32);
    for (index, &part) in (0..).zip(&quaternion) {
        if part.abs() > largest.1.abs() {
            largest = (index, part);
        }
    }
    out.put(largest.0, 2)?;
    for (_, &part) in (0..)
        .zip(&quaternion)
        .filter(|(index, _)| *index != largest.0)
    {
        let part = if largest.1 < 0.0 { -part } else { part };
        out.put(cell(part, FRAC_1_SQRT_2, QUATERNION_BITS), QUATERNION_BITS)?;
    }
    Ok(())
}

fn read_quaternion(bits: &mut Reader<'_>) -> Result<[f32; 4], Error> {
    let largest = bits.take(2)?;
    let mut part = || {
        Ok(middle(
            bits.take(QUATERNION_BITS)?,
            FRAC_1_SQRT_2,
            QUATERNION_BITS,
        ))
    };
    let [a, b, c] = [part()?, part()?, part()?];
    let rest = (1.0 - a * a - b * b - c * c).max(0.0).square_root();
    Ok(match largest {
        0 => [rest, a, b, c],
        1 => [a, rest, b, c],
        2 => [a, b, rest, c],
        _ => [a, b, c, rest],
    })
}
