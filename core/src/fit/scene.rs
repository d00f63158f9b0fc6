//! One frame's points, checked.

use super::{Calibration, Outcome, PINNED, Sighting, Verdict, at_most_one};
use crate::decode::take_flat;
use crate::solver::{Estimate, Target};
use crate::vector::{squared, squared_distance};
use crate::{Error, Freedom};

/// The sum of many squares of anything larger would overflow.
const LARGEST_COORDINATE: f32 = 1e15;

/// The points of one fit, and how much each counts.
pub(crate) struct Scene<'a, const D: usize> {
    pub(crate) calibration: &'a Calibration<'a>,
    pub(crate) points: &'a [[f32; D]],
    /// Zero for a hidden point, up to one for a seen point, or [`PINNED`].
    pub(crate) trusts: &'a [f32],
    /// What each point counts for in the next step. Between steps, its squared distance.
    pub(crate) counts: &'a mut [f32],
    /// The number of points that are not hidden.
    pub(crate) seen: usize,
    pub(crate) has_pins: bool,
}

impl<'a, const D: usize> Scene<'a, D> {
    pub(crate) fn new<'scratch: 'a>(
        landmarks: usize,
        calibration: &'a Calibration<'a>,
        sighting: Sighting<'a, D>,
        scratch: &mut &'scratch mut [f32],
    ) -> Result<Self, Error> {
        let points = sighting.points.get(..landmarks);
        let points = points.ok_or(Error::BufferTooSmall)?;
        let trusts = take_flat(scratch, landmarks)?;
        let (mut seen, mut has_pins) = (0, false);
        for (landmark, (trust, point)) in trusts.iter_mut().zip(points).enumerate() {
            // Without their signs, floats are in the order of their bits, and NaN comes last.
            let largest = point
                .iter()
                .fold(0, |most, value| value.abs().to_bits().max(most));
            *trust = match sighting.confidences.get(landmark) {
                _ if largest > f32::INFINITY.to_bits() => 0.0,
                None => 1.0,
                Some(&f32::INFINITY) => return Err(Error::Degenerate),
                Some(&PINNED) => PINNED,
                Some(&confidence) if confidence > 1e-6 => at_most_one(confidence),
                Some(_) => 0.0,
            };
            if trust.to_bits() != 0 {
                if largest > LARGEST_COORDINATE.to_bits() {
                    return Err(Error::Degenerate);
                }
                seen += 1;
                has_pins |= trust.to_bits() == PINNED.to_bits();
            }
        }
        let fewest = match calibration.freedom {
            Freedom::Fixed => 1,
            _ => D.min(landmarks),
        };
        if seen < fewest {
            return Err(Error::Degenerate);
        }
        Ok(Self {
            calibration,
            points,
            trusts,
            counts: take_flat(scratch, landmarks)?,
            seen,
            has_pins,
        })
    }

    /// The cost with the present counts. `prior` is a share of size.
    pub(crate) fn target(&self, prior: f32) -> Target<'_, f32, D> {
        Target {
            points: self.points,
            confidences: self.counts,
            prior: prior * self.calibration.size,
            freedom: self.calibration.freedom,
        }
    }

    /// Replaces each count by its point's squared distance from the estimate, as a share of size.
    pub(crate) fn measure(&mut self, estimate: &Estimate<'_, f32, D>) {
        let pose = estimate.pose;
        let per_square = squared(pose.scale * self.calibration.size).recip();
        let pairs = self.points.iter().zip(&*estimate.shape);
        for ((out, &trust), (&point, &placed)) in self.counts.iter_mut().zip(self.trusts).zip(pairs)
        {
            *out = match trust > 0.0 {
                true => per_square * squared_distance(pose.transform(placed), point),
                false => 0.0,
            };
        }
    }

    /// Takes the model's shape to the coordinates of the points, unless they are outside the model.
    pub(crate) fn repair(&self, outcome: &Outcome<D>, shape: &mut [[f32; D]]) {
        for ((out, &point), &trust) in shape.iter_mut().zip(self.points).zip(self.trusts) {
            *out = match outcome.verdict {
                Verdict::Outside if trust > 0.0 => point,
                _ => outcome.pose.transform(*out),
            };
        }
    }
}
