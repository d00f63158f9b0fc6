//! Finds the cloud of the seen points, before there is a pose to read them by.

use super::levels::{level_of, typical_distance};
use super::scene::Scene;
use super::tuning::{STRAY, STRAY_ROUNDS};
use crate::error::Error;
use crate::kernel::point::{difference, dot, narrowed};
use crate::num::fixed::{bit_length, limited};
use crate::num::vector::{by_axis, rolled, rounds};
use crate::solve::coordinate::Coordinate;
use crate::solve::landmark::Landmark;

impl<const D: usize> Scene<'_, D> {
    /// Sets the targets of the points that have a weight, in a unit and from an origin that suit
    /// them, and takes the weights of strays away. The steps that follow see those again.
    ///
    /// # Errors
    /// [`Error::Degenerate`] if they are all in one place.
    #[inline(always)]
    pub(super) fn frame_cloud<T: Coordinate>(&mut self, points: &[[T; D]]) -> Result<(), Error> {
        let mut last = i32::MAX;
        for _ in rounds(STRAY_ROUNDS + 1) {
            self.frame_points(points)?;
            let exponent = self.estimate.pose.exponent;
            if !self.rejects() || exponent >= last || !self.drop_strays() {
                break;
            }
            last = exponent;
        }
        Ok(())
    }

    #[inline(never)]
    fn frame_points<T: Coordinate>(&mut self, points: &[[T; D]]) -> Result<(), Error> {
        let estimate = &mut self.estimate;
        // At this exponent the points are within ±2²⁹, so their box has sides under 2³⁰.
        let (finest, mut low, mut high) = (
            estimate.finest_exponent(points),
            [1 << 29; D],
            [-1 << 29; D],
        );
        for (point, landmark) in rolled(points.iter().zip(&*estimate.landmarks)) {
            if landmark.weight != 0 {
                let point = by_axis!(axis => point[axis].to_fixed(finest));
                (low, high) = (
                    by_axis!(axis => low[axis].min(point[axis])),
                    by_axis!(axis => high[axis].max(point[axis])),
                );
            }
        }
        let longest = (high[0] - low[0])
            .max(high[1] - low[1])
            .max(high[D - 1] - low[D - 1]);
        if longest <= 0 {
            return Err(Error::Degenerate);
        }
        let pose = &mut estimate.pose;
        pose.set_exponent(finest);
        pose.translation = by_axis!(axis => (low[axis] + high[axis]) >> 1);
        // The box then fills under half of the range, which leaves room for hidden points.
        pose.set_exponent(finest + limited(bit_length(longest as u32) - 14, 0, 16));
        estimate.origin = pose.translation;
        let (origin, exponent) = (estimate.origin, estimate.pose.exponent);
        for (point, landmark) in rolled(points.iter().zip(&mut *estimate.landmarks)) {
            landmark.target =
                narrowed(by_axis!(axis => point[axis].to_fixed(exponent) - origin[axis]));
        }
        Ok(())
    }

    /// Says whether there were any. They must be the fewer.
    #[inline(never)]
    fn drop_strays(&mut self) -> bool {
        let centroid = self.estimate.centroids().target;
        for landmark in rolled(&mut *self.estimate.landmarks) {
            let arm = difference(landmark.target, centroid);
            // One point at the centroid would drag a geometric mean down to nothing.
            landmark.square = dot(arm, arm) as u32 | 1 << 15;
        }
        let limit = level_of(typical_distance(self.estimate.landmarks, false) * STRAY);
        let is_stray = |landmark: &Landmark<D>| {
            i32::from(landmark.level) > limit && landmark.weight != 0 && landmark.is_pinned == 0
        };
        let (mut strays, mut others) = (0, 0);
        for landmark in rolled(&*self.estimate.landmarks) {
            strays += usize::from(is_stray(landmark));
            others += usize::from(!is_stray(landmark) && landmark.weight != 0);
        }
        let has_strays = (1..others).contains(&strays);
        if has_strays {
            rolled(&mut *self.estimate.landmarks)
                .filter(|landmark| is_stray(landmark))
                .for_each(|stray| stray.weight = 0);
        }
        has_strays
    }
}
