//! The ellipse that has a region's moments.

use crate::num::real::Real;
use crate::num::vector::{add_scaled, difference};
use crate::pose::float::Pose;

/// The filled ellipse with the same centroid and second moments as some region.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Ellipse {
    /// The centroid.
    pub centre: [f32; 2],
    /// Half the long axis, and half the short one.
    pub radii: [f32; 2],
    /// The direction of the long axis, in radians.
    pub angle: f32,
}

impl Ellipse {
    /// From a region's centroid and the means of `x²`, `xy` and `y²` about it. A line is given a
    /// hundredth of its length as its width.
    pub fn from_moments(centre: [f32; 2], [xx, xy, yy]: [f32; 3]) -> Self {
        let (mean, lean) = (0.5 * (xx + yy), 0.5 * (xx - yy));
        let gap = (lean * lean + xy * xy).square_root();
        let (long, short) = (mean + gap, (mean - gap).max(1e-4 * mean));
        Self {
            centre,
            radii: [2.0 * long.square_root(), 2.0 * short.square_root()],
            angle: 0.5 * f32::angle_of([lean, xy]),
        }
    }

    /// The root of the mean square of the two radii.
    pub(super) fn radius(&self) -> f32 {
        let [long, short] = self.radii;
        (0.5 * (long * long + short * short)).square_root()
    }

    /// Moves `points` by the affine map that takes this ellipse to a circle, turns that by `turn`
    /// radians, and takes it to `other`.
    pub(super) fn carry(&self, points: &mut [[f32; 2]], turn: f32, other: &Self) {
        let rotation = |angle| Pose::planar(1.0, angle, [0.0; 2]);
        let (level, turn, tilt) = (rotation(-self.angle), rotation(turn), rotation(other.angle));
        for point in points {
            let [x, y] = level.turn(difference(*point, self.centre));
            let [x, y] = turn.turn([x / self.radii[0], y / self.radii[1]]);
            let tilted = tilt.turn([x * other.radii[0], y * other.radii[1]]);
            *point = add_scaled(other.centre, 1.0, tilted);
        }
    }
}
