//! Picks the stored shape that a fit starts from.

use super::{PINNED, Scene, at_most_one};
use crate::decode::Decoder;
use crate::solver::Estimate;
use crate::vector::{add_scaled, copy, scaled, squared_distance};
use crate::{Error, Pose, Real, Scalar};

impl<const D: usize> Scene<'_, D> {
    /// Settles `estimate` on the start with the least mean distance to the points.
    #[inline(never)]
    pub(super) fn start(
        &mut self,
        decoder: &impl Decoder<f32, D>,
        estimate: &mut Estimate<'_, f32, D>,
        scratch: &mut [f32],
    ) -> Result<(), Error> {
        copy(self.trusts, self.counts);
        if self.calibration.wrong_distance.is_finite() {
            self.ignore_strays();
        }
        let (target, modes) = (self.target(0.0), decoder.modes());
        let (mut rest, mut best, mut least) = (self.calibration.starts, &[][..], f32::INFINITY);
        while let Some((start, others)) =
            rest.split_at_checked((modes + D * decoder.landmarks()).max(1))
        {
            rest = others;
            let coordinates = start.get(modes..).unwrap_or_default();
            for (out, &stored) in estimate
                .shape
                .as_flattened_mut()
                .iter_mut()
                .zip(coordinates)
            {
                *out = self.calibration.start_unit * f32::from(stored);
            }
            if let Ok(pose) = Pose::between(
                estimate.shape,
                target.points,
                target.confidences,
                target.freedom,
            ) {
                let mut cost = 0.0;
                let pairs = estimate.shape.iter().zip(target.points);
                for ((&placed, &point), &count) in pairs.zip(target.confidences) {
                    if count > 0.0 {
                        cost +=
                            count * squared_distance(pose.transform(placed), point).square_root();
                    }
                }
                if cost < least {
                    (best, least) = (start, cost);
                }
            }
        }
        estimate.weights.fill(0.0);
        for (weight, &stored) in estimate.weights.iter_mut().zip(best) {
            *weight = f32::from(stored) / f32::from(i16::DEVIATION);
        }
        estimate.settle(decoder, &target, scratch)
    }

    /// Leaves out points far from all the others, such as a detector's `(0, 0)` for "not found".
    /// One of those would decide a least-squares pose alone. The steps that follow see them again.
    fn ignore_strays(&mut self) {
        const MOST_ROUNDS: usize = 4;
        /// In mean distances from the centroid.
        const STRAY: f32 = 2.5;
        for _ in 0..MOST_ROUNDS {
            let counted = || {
                let all = self.points.iter().zip(&*self.counts);
                all.filter(|(_, count)| **count > 0.0)
            };
            let (total, sum) = counted().fold((0.0, [0.0; D]), |(total, sum), (&point, count)| {
                (
                    total + at_most_one(*count),
                    add_scaled(sum, at_most_one(*count), point),
                )
            });
            let centroid = scaled(f32::recip(total), sum);
            let distances = counted().map(|(&point, count)| {
                at_most_one(*count) * squared_distance(point, centroid).square_root()
            });
            let limit = STRAY * distances.sum::<f32>() / total;
            let mut has_strays = false;
            for (&point, count) in self.points.iter().zip(self.counts.iter_mut()) {
                let is_free = *count > 0.0 && *count < PINNED;
                if is_free && squared_distance(point, centroid) > limit * limit {
                    (*count, has_strays) = (0.0, true);
                }
            }
            if !has_strays {
                break;
            }
        }
    }
}
