//! Reads a sighting into an estimate, and writes its answer, in the caller's number type.

use super::coordinate::{Coordinate, Sighting};
use super::estimate::Estimate;
use super::landmark::ONE;
use crate::error::Error;
use crate::kernel::point::{difference, dot, narrowed, widened};
use crate::num::fixed::limited;
use crate::num::vector::{by_axis, rolled};
use crate::pose::fixed::FURTHEST;

/// A coordinate that needs a larger exponent is beyond 2⁵⁰, which is just over 10¹⁵.
const LARGEST_EXPONENT: i32 = 50 - 29;

impl<const D: usize> Estimate<'_, D> {
    /// Takes the pose's translation as the origin, and reads each landmark's point and confidence.
    /// Its target is its point, its weight is its confidence, and it is not rejected. A point far
    /// from the origin is brought within ±2¹⁴ of it. Returns how many are seen.
    ///
    /// # Errors
    /// [`Error::Degenerate`] if a seen point is infinite or huge.
    #[inline(never)]
    pub fn read<T: Coordinate>(&mut self, sighting: &Sighting<'_, T, D>) -> Result<usize, Error> {
        self.origin = self.pose.translation;
        let (origin, exponent, mut seen) = (self.origin, self.pose.exponent, 0);
        let mut has_huge = false;
        let points = sighting
            .points
            .get(..self.view.landmarks)
            .unwrap_or_default();
        for (landmark, point) in self.landmarks.iter_mut().zip(points) {
            landmark.point =
                narrowed(by_axis!(axis => point[axis].to_fixed(exponent) - origin[axis]));
            let finest = finest_exponent(point);
            let confidence = finest.map_or(0, |_| ONE as i16);
            has_huge |= finest > Some(LARGEST_EXPONENT);
            (landmark.target, landmark.confidence, landmark.weight) =
                (landmark.point, confidence, confidence);
            (
                landmark.is_rejected,
                landmark.is_pinned,
                landmark.level,
                landmark.is_swapped,
            ) = (0, 0, 0, 0);
            seen += usize::from(confidence != 0);
        }
        self.surest = if sighting.confidences.is_empty() {
            ONE as i16
        } else {
            0
        };
        for (landmark, &given) in self.landmarks.iter_mut().zip(sighting.confidences) {
            if landmark.confidence != 0 {
                let confidence = T::confidence(given)?;
                (landmark.confidence, landmark.is_pinned) =
                    (confidence.min(ONE) as i16, u8::from(confidence > ONE));
                landmark.weight = landmark.confidence;
                self.surest = self.surest.max(landmark.confidence);
                self.has_pins |= confidence > ONE;
                seen -= usize::from(confidence == 0);
            }
        }
        if has_huge && self.finest_exponent(points) > LARGEST_EXPONENT {
            return Err(Error::Degenerate);
        }
        Ok(seen)
    }

    /// The least exponent at which every point that has a weight is within ±2²⁹.
    #[inline(always)]
    pub fn finest_exponent<T: Coordinate>(&self, points: &[[T; D]]) -> i32 {
        let counted = self
            .landmarks
            .iter()
            .zip(points)
            .filter(|(landmark, _)| landmark.weight != 0);
        let least = T::default()
            .finest_exponent()
            .unwrap_or(0)
            .max(T::EXPONENTS[0]);
        counted.fold(least, |most, (_, point)| {
            finest_exponent(point).unwrap_or(least).max(most)
        })
    }

    /// Writes the weights, in standard deviations.
    #[inline(never)]
    pub fn write_weights<T: Coordinate>(&self, weights: &mut [T]) {
        let exponent = T::FRACTION - 13;
        for (out, weight) in rolled(weights.iter_mut().zip(self.view.weights(self.coefficients))) {
            *out = T::from_fixed(
                weight.wrapping_shl(13u32.wrapping_sub(self.view.deviation_bits)),
                exponent,
            )
            .0;
        }
    }

    /// Writes the posed shape in the coordinates of the points, and says whether all was in range.
    #[inline(never)]
    pub fn write_shape<T: Coordinate>(&self, shape: &mut [[T; D]]) -> bool {
        let (turn, mut writer) = (
            self.pose.turn(),
            Writer::new::<T>(self.pose.translation, self.pose.exponent),
        );
        for (out, landmark) in rolled(shape.iter_mut().zip(&*self.landmarks)) {
            *out = writer.point(turn.of(landmark.shape));
        }
        writer.all_fit
    }

    /// The same for the targets. One that is at its landmark's point is that of `points`, bit for bit.
    #[inline(never)]
    pub fn write_targets<T: Coordinate>(&self, points: &[[T; D]], shape: &mut [[T; D]]) -> bool {
        let mut writer = Writer::new::<T>(self.origin, self.pose.exponent);
        for ((out, point), landmark) in rolled(shape.iter_mut().zip(points).zip(&*self.landmarks)) {
            let moved = difference(landmark.target, landmark.point);
            *out = match dot(moved, moved) == 0
                && landmark.confidence != 0
                && landmark.is_swapped == 0
            {
                true => *point,
                false => writer.point(widened(landmark.target)),
            };
        }
        writer.all_fit
    }

    /// The pose that takes generated shapes to the points.
    #[inline(never)]
    pub fn outer_pose<T: Coordinate>(&self) -> T::Pose<D> {
        let mut pose = self.pose;
        pose.move_origin(&self.view.origin, -1);
        T::pose(&pose, [self.view.unit, self.view.integer_unit])
    }
}

/// Takes points in a pose's units to the caller's coordinates.
struct Writer<const D: usize> {
    origin: [i32; D],
    exponent: i32,
    all_fit: bool,
}

impl<const D: usize> Writer<D> {
    #[inline(always)]
    fn new<T: Coordinate>(origin: [i32; D], exponent: i32) -> Self {
        // An `i16` is out of range long before this, and 2⁴ times the sum below then fits.
        let furthest = if T::EXPONENTS[1] > LARGEST_EXPONENT || exponent <= 0 {
            FURTHEST
        } else {
            1 << 25
        };
        Self {
            origin: by_axis!(axis => limited(origin[axis], -furthest, furthest)),
            exponent,
            all_fit: true,
        }
    }

    #[inline(always)]
    fn point<T: Coordinate>(&mut self, point: [i32; D]) -> [T; D] {
        by_axis!(axis => {
            let (value, fits) = T::from_fixed(point[axis] + self.origin[axis], self.exponent);
            self.all_fit &= fits;
            value
        })
    }
}

#[inline(always)]
fn finest_exponent<T: Coordinate, const D: usize>(point: &[T; D]) -> Option<i32> {
    Some(
        point[0]
            .finest_exponent()?
            .max(point[1].finest_exponent()?)
            .max(point[D - 1].finest_exponent()?),
    )
}
