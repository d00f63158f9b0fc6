//! One frame's points, checked, and what a fit to them is worth.

use super::{Calibration, Outcome, PINNED, Sighting, Verdict};
use crate::decode::take_flat;
use crate::solver::{Estimate, Target};
use crate::vector::{dot, squared_distance};
use crate::{Error, Freedom, Real};

/// The sum of many squares of anything larger would overflow.
const LARGEST_COORDINATE: f32 = 1e15;
/// Further from the origin than this many sizes, `f32` cannot tell the shape from its rounding.
const FURTHEST: f32 = 50_000.0;
/// The share of the seen points that a plausible fit may reject.
const MOST_REJECTED: f32 = 0.34;
/// A point of this confidence or more counts as wholly seen.
const CLEARLY_SEEN: f32 = 0.25;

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
            *trust = match sighting.confidences.get(landmark).copied().unwrap_or(1.0) {
                _ if point.iter().any(|value| value.is_nan()) => 0.0,
                f32::INFINITY => return Err(Error::Degenerate),
                PINNED => PINNED,
                confidence if confidence > 1.0 => 1.0,
                confidence if confidence > 1e-6 => confidence,
                _ => 0.0,
            };
            if *trust > 0.0 {
                if point.iter().any(|value| value.abs() > LARGEST_COORDINATE) {
                    return Err(Error::Degenerate);
                }
                seen += 1;
                has_pins |= *trust == PINNED;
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
        let mut to_shares = estimate.pose;
        let size = to_shares.scale * self.calibration.size;
        let per_square = (size * size).recip();
        to_shares.scale = estimate.pose.scale;
        let pairs = self.points.iter().zip(&*estimate.shape);
        for ((out, &trust), (&point, &placed)) in self.counts.iter_mut().zip(self.trusts).zip(pairs)
        {
            *out = match trust > 0.0 {
                true => per_square * squared_distance(to_shares.transform(placed), point),
                false => 0.0,
            };
        }
    }

    /// Marks the points that are wrong, and gives the verdict.
    pub(crate) fn judge(
        &mut self,
        estimate: &Estimate<'_, f32, D>,
        rejected: &mut [bool],
    ) -> Result<Outcome<D>, Error> {
        self.measure(estimate);
        let calibration = self.calibration;
        let wrong = calibration.wrong_distance * calibration.wrong_distance;
        let (mut kept, mut lost, mut misfit, mut misses_pin) = (0.0, 0.0, 0.0, false);
        for ((is_rejected, &square), &trust) in
            rejected.iter_mut().zip(&*self.counts).zip(self.trusts)
        {
            let presence = (trust / CLEARLY_SEEN).min(1.0);
            *is_rejected = square > wrong && trust < PINNED;
            misses_pin |= trust == PINNED && square > 1e-4;
            if *is_rejected {
                lost += presence;
            } else {
                (kept, misfit) = (kept + presence, misfit + presence * square);
            }
        }
        let residual = match kept > 0.0 {
            true => (misfit / kept).square_root(),
            false => calibration.wrong_distance,
        };
        let (modes, pose) = (estimate.weights.len(), estimate.pose);
        let squares = estimate.weights.iter().map(|weight| weight * weight);
        let weight = (squares.sum::<f32>() / modes as f32).square_root();
        let reach = dot(pose.translation, pose.translation).square_root();
        if !((residual + weight).is_finite() && reach <= FURTHEST * pose.scale * calibration.size) {
            return Err(Error::Degenerate);
        }

        // How many times over the worst of the three limits is passed.
        let excess = (residual / calibration.residual_limit)
            .max(weight / calibration.weight_limit)
            .max(lost / (MOST_REJECTED * (kept + lost)));
        let landmarks = self.points.len() as f32;
        let unknowns = (modes + calibration.freedom.count(D)) as f32;
        let enough = (unknowns / D as f32)
            .min(0.5 * landmarks)
            .max(landmarks.min(D as f32 + 1.0));
        let verdict = if excess > 1.3 {
            rejected.fill(false);
            Verdict::Outside
        } else if excess > 1.0 || misses_pin {
            Verdict::Doubtful
        } else if kept < enough && !self.has_pins {
            Verdict::TooFewPoints
        } else {
            Verdict::Plausible
        };
        Ok(Outcome {
            pose,
            residual,
            verdict,
        })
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
