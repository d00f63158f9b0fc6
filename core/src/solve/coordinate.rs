//! The edge of the engine, where `i16` and `f32` become fixed point and back.

use core::fmt::Debug;

use super::landmark::ONE;
use crate::error::Error;
use crate::num::fixed::{float_from, float_parts, limited, rounded, saturate, shifted};
use crate::num::magnitude::Magnitude;
use crate::num::scalar::Scalar;
use crate::pose::fixed::{FURTHEST, FixedPose};
use crate::pose::float::Pose;
use crate::pose::integer::IntegerPose;

/// The confidence that pins an `f32` point: the shape is made to pass through it, and it is never
/// rejected.
pub const PINNED: f32 = 1000.0;
/// The confidence that pins an `i16` point.
pub const INTEGER_PINNED: u16 = 64_000;
/// The coordinate that hides an `i16` point, as NaN hides an `f32` one.
pub const HIDDEN: i16 = i16::MIN;

/// One frame's points.
#[derive(Clone, Copy, Debug)]
pub struct Sighting<'a, T: Coordinate, const D: usize> {
    /// Where each landmark was seen.
    pub points: &'a [[T; D]],
    /// How far each point is trusted. One with no entry is trusted wholly.
    pub confidences: &'a [T::Confidence],
}

/// A number type that points can come in: `i16` or `f32`. Answers come in the same type.
///
/// Both run the same integer code. With `i16`, no floating-point routine is linked.
pub trait Coordinate: Scalar {
    /// How far a point is trusted: an `f32` up to 1, or a `u16` up to 255.
    type Confidence: Copy + Debug;
    /// A time step in any unit: an `f32`, or a `u32` of ticks.
    type Time: Copy;
    /// An angle: an `f32` of radians, or a `u16` of which 65,536 is a turn.
    type Angle: Copy;
    /// A distance in the points' unit: an `f32` or a `u32`.
    type Length: Copy;
    /// A [`Pose`] or an [`IntegerPose`].
    type Pose<const D: usize>: Copy + Debug + PartialEq;

    /// The bits of fraction in a weight or a share.
    #[doc(hidden)]
    const FRACTION: i32;
    /// The least and the greatest exponent of a unit that it can be read in.
    #[doc(hidden)]
    const EXPONENTS: [i32; 2];

    /// The least exponent at which it is within ±2²⁹. `None` hides the point.
    #[doc(hidden)]
    fn finest_exponent(self) -> Option<i32>;
    /// In units of `2^exponent`, up to [`FURTHEST`].
    #[doc(hidden)]
    fn to_fixed(self, exponent: i32) -> i32;
    /// `value × 2^exponent`, and whether that was in range. If not, it is the nearest that is.
    /// For `i16`, the product must fit 32 bits.
    #[doc(hidden)]
    fn from_fixed(value: i32, exponent: i32) -> (Self, bool);
    /// Up to [`ONE`], or one more for a pin.
    #[doc(hidden)]
    fn confidence(confidence: Self::Confidence) -> Result<i32, Error>;
    #[doc(hidden)]
    fn time(step: Self::Time) -> Result<Magnitude, Error>;
    /// From an angle of which 2³² is a turn.
    #[doc(hidden)]
    fn angle(angle: u32) -> Self::Angle;
    #[doc(hidden)]
    fn distance(distance: Magnitude) -> Self::Length;
    /// Takes what a length is in the training data's units, and in an `i16` model's.
    #[doc(hidden)]
    fn pose<const D: usize>(pose: &FixedPose<D>, units: [Magnitude; 2]) -> Self::Pose<D>;
}

impl Coordinate for i16 {
    type Confidence = u16;
    type Time = u32;
    type Angle = u16;
    type Length = u32;
    type Pose<const D: usize> = IntegerPose<D>;
    const FRACTION: i32 = 13;
    const EXPONENTS: [i32; 2] = [-15, 4];

    #[inline(always)]
    fn finest_exponent(self) -> Option<i32> {
        (self != HIDDEN).then_some(-14)
    }

    #[inline(always)]
    fn to_fixed(self, exponent: i32) -> i32 {
        (i32::from(self) << 15).wrapping_shr((exponent + 15) as u32)
    }

    #[inline(always)]
    fn from_fixed(value: i32, exponent: i32) -> (Self, bool) {
        let left = exponent.max(0);
        let whole = rounded(value, (left - exponent) as u32).wrapping_shl(left as u32);
        (saturate(whole), i32::from(saturate(whole)) == whole)
    }

    #[inline(always)]
    fn confidence(confidence: u16) -> Result<i32, Error> {
        Ok(match confidence {
            INTEGER_PINNED => ONE + 1,
            255.. => ONE,
            _ => (i32::from(confidence) * 257) >> 2,
        })
    }

    #[inline]
    fn time(ticks: u32) -> Result<Magnitude, Error> {
        Ok(Magnitude::of(ticks))
    }

    #[inline]
    fn angle(angle: u32) -> u16 {
        rounded(angle as i32, 16) as u16
    }

    #[inline]
    fn distance(distance: Magnitude) -> u32 {
        distance.rounded() as u32
    }

    #[inline]
    fn pose<const D: usize>(pose: &FixedPose<D>, [_, unit]: [Magnitude; 2]) -> IntegerPose<D> {
        pose.to_integer(unit)
    }
}

impl Coordinate for f32 {
    type Confidence = f32;
    type Time = f32;
    type Angle = f32;
    type Length = f32;
    type Pose<const D: usize> = Pose<f32, D>;
    const FRACTION: i32 = 0;
    const EXPONENTS: [i32; 2] = [-120, 90];

    #[inline(always)]
    fn finest_exponent(self) -> Option<i32> {
        // Without their signs, floats are in the order of their bits, and NaN comes last.
        let bits = self.to_bits() << 1;
        (bits <= Self::INFINITY.to_bits() << 1).then_some((bits >> 24) as i32 - 126 - 29)
    }

    #[inline(always)]
    fn to_fixed(self, exponent: i32) -> i32 {
        if cfg!(kernel = "fpu") {
            // Scaling by a power of two is exact, so this has the bits of the code below.
            return limited(
                (self * float_from(1, -exponent)) as i32,
                -FURTHEST,
                FURTHEST,
            );
        }
        let (mantissa, own) = float_parts(self);
        match own - exponent {
            _ if self.finest_exponent().is_none() => 0,
            left @ ..0 => mantissa.signum() * (mantissa.abs() >> (-left).min(31)),
            left => limited(shifted(mantissa, left), -FURTHEST, FURTHEST),
        }
    }

    #[inline(always)]
    fn from_fixed(value: i32, exponent: i32) -> (Self, bool) {
        (float_from(value, exponent), true)
    }

    #[inline(always)]
    fn confidence(confidence: f32) -> Result<i32, Error> {
        const INFINITE: u32 = f32::INFINITY.to_bits();
        Ok(match confidence.to_bits() {
            INFINITE => return Err(Error::Degenerate),
            bits if bits == PINNED.to_bits() => ONE + 1,
            bits if bits > 1e-6f32.to_bits() && bits < INFINITE => {
                limited(confidence.to_fixed(-14), 1, ONE)
            }
            _ => 0,
        })
    }

    #[inline]
    fn time(step: f32) -> Result<Magnitude, Error> {
        let is_sound = step.to_bits() < Self::INFINITY.to_bits() || step.to_bits() << 1 == 0;
        is_sound
            .then(|| Magnitude::from_f32(step))
            .ok_or(Error::OutOfRange)
    }

    #[inline]
    fn angle(angle: u32) -> f32 {
        angle as f32 * (core::f32::consts::TAU / 4_294_967_296.0)
    }

    #[inline]
    fn distance(distance: Magnitude) -> f32 {
        distance.to_f32()
    }

    #[inline]
    fn pose<const D: usize>(pose: &FixedPose<D>, [unit, _]: [Magnitude; 2]) -> Pose<f32, D> {
        pose.to_float(unit)
    }
}
