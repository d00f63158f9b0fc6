//! Deformable superellipses (Pilu et al., section 2).

use std::f64::consts::FRAC_PI_2;
use std::ops::RangeInclusive;

use super::{Range, check_landmarks, sample};
use crate::data::Dataset;
use crate::polyline::Polyline;
use crate::{Error, Result};

/// One superellipse about the origin, long in y.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Superellipse {
    /// Half its width: the paper's aₓ.
    pub width: f64,
    /// Half its height: a_y.
    pub height: f64,
    /// ε: near 0 for a rectangle, 1 for an ellipse.
    pub roundness: f64,
    /// K: the top is `1 + K` times as wide as the middle.
    pub taper: f64,
    /// b: the angle in radians that the spine turns through from middle to top.
    pub bend: f64,
}

impl Superellipse {
    /// Points at equal arc length on the undeformed outline, from `(width, 0)` towards +y, then
    /// tapered and bent.
    pub fn outline(&self, points: usize) -> Vec<[f64; 2]> {
        let outline = Outline::new(self.width, self.height, self.roundness);
        let point = |index: usize| outline.at(index as f64 / points as f64);
        (0..points)
            .map(point)
            .map(|point| self.deform(point))
            .collect()
    }

    /// How much wider the taper makes the shape at height `y`. The paper prints `K/a² + 1`, which
    /// does not depend on y.
    pub(super) fn widening(&self, y: f64) -> f64 {
        1.0 + self.taper * y / self.height
    }

    /// Tapers a point and then bends it round a circle. The printed bend is not circular and
    /// divides by zero at b = 0; this is Solina and Bajcsy's (1990).
    pub(super) fn deform(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let (x, curvature) = (x * self.widening(y), self.bend / self.height);
        if curvature == 0.0 {
            return [x, y];
        }
        let angle = curvature * y;
        // 1 − cos γ would lose all its digits for a slight bend.
        let sag = 2.0 * (angle / 2.0).sin().powi(2) / curvature;
        [x * angle.cos() + sag, angle.sin() * (1.0 / curvature - x)]
    }
}

/// An undeformed superellipse that can be walked by arc length.
pub(super) struct Outline {
    /// The first quadrant.
    quadrant: Polyline,
}

impl Outline {
    pub(super) fn new(width: f64, height: f64, roundness: f64) -> Self {
        // Even steps in polar angle put landmarks within 0.03% of the long axis.
        const SEGMENTS: u32 = 128;
        let mut corners = vec![width, 0.0];
        for step in 1..=SEGMENTS {
            let (sine, cosine) = (FRAC_PI_2 * f64::from(step) / f64::from(SEGMENTS)).sin_cos();
            let (small, large) = (sine.min(cosine), sine.max(cosine));
            let radius =
                (1.0 + (small / large).powf(2.0 / roundness)).powf(-roundness / 2.0) / large;
            corners.extend([width * radius * cosine, height * radius * sine]);
        }
        Self {
            quadrant: Polyline::new(corners, 2),
        }
    }

    /// The point at a share of the whole perimeter from `(width, 0)`.
    pub(super) fn at(&self, share: f64) -> [f64; 2] {
        let quarters = 4.0 * share.rem_euclid(1.0);
        let (quadrant, within) = (quarters as usize, quarters.fract());
        let along = if quadrant.is_multiple_of(2) {
            within
        } else {
            1.0 - within
        };
        let point = self.quadrant.sample([along].into_iter());
        let (x, y) = (point[0], point[1]);
        [[x, y], [-x, y], [-x, -y], [x, -y]][quadrant % 4]
    }
}

/// The ranges that random superellipses are drawn from; see [`Superellipse`].
///
/// The default roundness, taper and bend are the paper's. Its ranges of width and height cannot be
/// meant as printed, so these are calibrated to its table of variances.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Superellipses {
    /// The number of landmarks.
    pub points: usize,
    /// Half the width.
    pub width: RangeInclusive<f64>,
    /// Half the height.
    pub height: RangeInclusive<f64>,
    /// ε, above 0 and at most 2.
    pub roundness: RangeInclusive<f64>,
    /// K, within ±1.
    pub taper: RangeInclusive<f64>,
    /// b, in radians.
    pub bend: RangeInclusive<f64>,
}

impl Default for Superellipses {
    fn default() -> Self {
        Self {
            points: 80,
            width: 5.0..=25.0,
            height: 10.0..=58.0,
            roundness: 0.1..=0.9,
            taper: -0.7..=0.7,
            bend: -0.7..=0.7,
        }
    }
}

impl Superellipses {
    /// Draws `count` superellipses, with their parameters as columns.
    pub fn sample(&self, count: usize, seed: u64) -> Result<Dataset> {
        check_landmarks(self.points, 4)?;
        sample(&self.ranges()?, count, seed, |values| {
            Superellipse::from_values(values).outline(self.points)
        })
    }

    pub(super) fn ranges(&self) -> Result<Vec<Range<'static>>> {
        Ok(vec![
            within("width", &self.width, POSITIVE)?,
            within("height", &self.height, POSITIVE)?,
            within("roundness", &self.roundness, ROUNDNESS)?,
            within("taper", &self.taper, -1.0..=1.0)?,
            within("bend", &self.bend, -3.2..=3.2)?,
        ])
    }
}

impl Superellipse {
    /// From values in the order of [`Superellipses::ranges`].
    pub(super) fn from_values(values: &[f64]) -> Self {
        Self {
            width: values[0],
            height: values[1],
            roundness: values[2],
            taper: values[3],
            bend: values[4],
        }
    }
}

pub(super) const POSITIVE: RangeInclusive<f64> = 1e-9..=1e9;
pub(super) const ROUNDNESS: RangeInclusive<f64> = 0.001..=2.0;

pub(super) fn within(
    name: &'static str,
    range: &RangeInclusive<f64>,
    limits: RangeInclusive<f64>,
) -> Result<Range<'static>> {
    if limits.contains(range.start()) && limits.contains(range.end()) {
        return Ok((name, range.clone()));
    }
    Err(Error::new(format!(
        "{name} must lie within {limits:?}, not {range:?}"
    )))
}
