//! Deformable superquadrics: the extension that Pilu et al. propose (section 5).

use std::ops::RangeInclusive;

use super::superellipse::{Outline, POSITIVE, ROUNDNESS, within};
use super::{Superellipse, Superellipses, check_landmarks, sample};
use crate::Result;
use crate::data::Dataset;

/// The ranges that random superquadrics are drawn from.
///
/// Each is a superellipse in x and y with a superelliptic cross-section in x and z. The landmarks
/// are the bottom pole, the rings from the bottom up, and the top pole.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Superquadrics {
    /// The ranges of the profile in x and y. Its `points` is the number of landmarks in a ring.
    pub profile: Superellipses,
    /// The number of rings.
    pub rings: usize,
    /// Half the depth, in z.
    pub depth: RangeInclusive<f64>,
    /// ε of the cross-section.
    pub section_roundness: RangeInclusive<f64>,
}

impl Default for Superquadrics {
    fn default() -> Self {
        let profile = Superellipses {
            points: 12,
            ..Superellipses::default()
        };
        Self {
            rings: 7,
            depth: profile.width.clone(),
            section_roundness: profile.roundness.clone(),
            profile,
        }
    }
}

impl Superquadrics {
    /// Draws `count` superquadrics, with their parameters as columns.
    pub fn sample(&self, count: usize, seed: u64) -> Result<Dataset> {
        let around = self.profile.points;
        check_landmarks(self.rings.saturating_mul(around).saturating_add(2), 5)?;
        let mut ranges = self.profile.ranges()?;
        ranges.push(within("depth", &self.depth, POSITIVE)?);
        ranges.push(within(
            "section_roundness",
            &self.section_roundness,
            ROUNDNESS,
        )?);
        sample(&ranges, count, seed, |values| {
            let shape = Superellipse::from_values(values);
            let profile = Outline::new(shape.width, shape.height, shape.roundness);
            let section = Outline::new(shape.width, values[5], values[6]);
            // Rings lie at equal arc length along the profile, and their points round the section.
            let point = |ring: usize, index: usize| {
                let [reach, y] = profile.at(ring as f64 / (2 * self.rings + 2) as f64 - 0.25);
                let [x, z] = section
                    .at(index as f64 / around as f64)
                    .map(|value| value * reach / shape.width);
                let [bent_x, bent_y] = shape.deform([x, y]);
                [bent_x, bent_y, z * shape.widening(y)]
            };
            let rings =
                (1..=self.rings).flat_map(|ring| (0..around).map(move |index| point(ring, index)));
            [point(0, 0)]
                .into_iter()
                .chain(rings)
                .chain([point(self.rings + 1, 0)])
                .collect()
        })
    }
}
