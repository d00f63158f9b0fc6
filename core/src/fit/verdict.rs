//! Which points are wrong, and whether a fit can be believed.

use super::{Outcome, PINNED, Scene, Verdict, at_most_one};
use crate::solver::Estimate;
use crate::vector::{difference, dot, squared, squared_distance};
use crate::{Error, Freedom, Real};

/// Further from the origin than this many sizes, `f32` cannot tell the shape from its rounding.
const FURTHEST: f32 = 50_000.0;
/// The share of the seen points that a plausible fit may reject.
const MOST_REJECTED: f32 = 0.3;
/// A fit this many times past a limit is not doubtful, but outside the model.
const FAR_OUT: f32 = 1.4;
/// A point of this confidence or more counts as wholly seen.
const CLEARLY_SEEN: f32 = 0.25;
/// How far a plausible shape may pass from a pin, as a share of size.
const PIN_TOLERANCE: f32 = 0.01;

/// How much smaller than the model's usual `size` a shape is, from 0 to 1. Where scale is not pose,
/// a mode may shrink the shape until it passes close to any small cloud of points.
#[inline]
pub fn shrinkage<R: Real, const D: usize>(shape: &[[R; D]], size: R, freedom: Freedom) -> R {
    let Some(&first) = shape.first().filter(|_| freedom != Freedom::Similarity) else {
        return R::one();
    };
    let (mut low, mut high) = (first, first);
    for point in shape {
        for ((low, high), &value) in low.iter_mut().zip(&mut high).zip(point) {
            (*low, *high) = (low.min(value), high.max(value));
        }
    }
    let diagonal = difference(high, low);
    (dot(diagonal, diagonal).square_root() / size)
        .min(R::one())
        .max(R::of(1e-3))
}

impl<const D: usize> Scene<'_, D> {
    /// Marks the points that are wrong, and gives the verdict.
    pub(super) fn judge(
        &mut self,
        estimate: &Estimate<'_, f32, D>,
        rejected: &mut [bool],
    ) -> Result<Outcome<D>, Error> {
        self.measure(estimate);
        self.judge_measured(estimate, rejected)
    }

    /// [`Self::judge`], for an estimate that has just been measured.
    #[inline(never)]
    pub(crate) fn judge_measured(
        &self,
        estimate: &Estimate<'_, f32, D>,
        rejected: &mut [bool],
    ) -> Result<Outcome<D>, Error> {
        let calibration = self.calibration;
        let (mut kept, mut lost, mut misfit, mut misses_pin) = (0.0, 0.0, 0.0, false);
        let measured = self.counts.iter().zip(self.trusts);
        for (is_rejected, (&square, &trust)) in rejected.iter_mut().zip(measured) {
            let presence = at_most_one(trust / CLEARLY_SEEN);
            *is_rejected = square > squared(calibration.wrong_distance) && trust < PINNED;
            if *is_rejected {
                lost += presence;
            } else {
                (kept, misfit) = (kept + presence, misfit + presence * square);
                if self.has_pins {
                    misses_pin |= trust == PINNED && square > squared(PIN_TOLERANCE);
                }
            }
        }
        let residual = match kept > 0.0 {
            true => {
                (misfit / kept).square_root()
                    / shrinkage(estimate.shape, calibration.size, calibration.freedom)
            }
            false => calibration.wrong_distance,
        };
        let (modes, pose) = (estimate.weights.len(), estimate.pose);
        let squares = estimate.weights.iter().copied().map(squared);
        let weight = (squares.sum::<f32>() / modes as f32).square_root();
        let reach = dot(pose.translation, pose.translation).square_root();
        if !((residual + weight).is_finite() && reach <= FURTHEST * pose.scale * calibration.size) {
            return Err(Error::Degenerate);
        }

        let passes_limits = |times: f32| {
            residual > times * calibration.residual_limit
                || weight > times * calibration.weight_limit
                || lost > times * MOST_REJECTED * (kept + lost)
        };
        let is_far_out = passes_limits(FAR_OUT);
        let mut limb = 0;
        if lost > 0.0 && !is_far_out {
            limb = self.strays_together(estimate, rejected);
            // Among many wrong points, a few go together by chance.
            limb *= usize::from(limb as f32 > 0.5 * lost);
        }
        let verdict = if is_far_out || limb > 2 {
            rejected.fill(false);
            Verdict::Outside
        } else if passes_limits(1.0) || limb == 2 || misses_pin {
            Verdict::Doubtful
        } else if kept < self.enough_points(modes) && !self.has_pins {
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

    /// A coordinate for each unknown, or half the landmarks; and more than a pose alone can fit.
    fn enough_points(&self, modes: usize) -> f32 {
        let landmarks = self.points.len();
        let unknowns = modes + self.calibration.freedom.count(D);
        let enough = unknowns.div_ceil(D).min(landmarks.div_ceil(2));
        enough.max(landmarks.min(D + 1)) as f32
    }

    /// How many rejected points have moved along with the seen point next to them. Wrong points
    /// go their own ways, while those of a limb that the model has missed go together.
    pub(crate) fn strays_together(
        &self,
        estimate: &Estimate<'_, f32, D>,
        rejected: &[bool],
    ) -> usize {
        let all = || estimate.shape.iter().zip(self.points).enumerate();
        let mut count = 0;
        for ((landmark, (&placed, &point)), _) in
            all().zip(rejected).filter(|(_, is_rejected)| **is_rejected)
        {
            let (mut nearest, mut least) = ((placed, point), f32::INFINITY);
            for ((other, (&other_placed, &other_point)), &trust) in all().zip(self.trusts) {
                let square = squared_distance(placed, other_placed);
                if square < least && other != landmark && trust > 0.0 {
                    (nearest, least) = ((other_placed, other_point), square);
                }
            }
            let error = difference(point, estimate.pose.transform(placed));
            let other_error = difference(nearest.1, estimate.pose.transform(nearest.0));
            let is_along = squared_distance(error, other_error) < 0.3 * dot(error, error);
            // A detector may put all that it has not found in one place.
            count += usize::from(is_along && point != nearest.1);
        }
        count
    }
}
