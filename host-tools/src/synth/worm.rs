//! A simulated worm: a chain that bends smoothly.

use std::f64::consts::PI;

use rand::RngExt;
use rand_distr::StandardNormal;

use super::{add_noise, check_landmarks, collect};
use crate::Result;
use crate::data::Dataset;

/// The standard deviations of the three bends, in radians.
const BENDS: [f64; 3] = [0.8, 0.5, 0.3];

/// A worm of length one whose tangent angle at `s` along it is `Σ bendₖ cos(kπs)`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Worm {
    /// The number of landmarks.
    pub points: usize,
    /// The standard deviation of the noise on each coordinate.
    pub noise: f64,
}

impl Default for Worm {
    fn default() -> Self {
        Self {
            points: 20,
            noise: 0.002,
        }
    }
}

impl Worm {
    /// Draws `count` worms, with their three bends as columns.
    pub fn sample(&self, count: usize, seed: u64) -> Result<Dataset> {
        check_landmarks(self.points, 3)?;
        let link = 1.0 / (self.points - 1) as f64;
        collect(&["bend_a", "bend_b", "bend_c"], count, seed, |random| {
            let bends = BENDS.map(|deviation| deviation * random.sample::<f64, _>(StandardNormal));
            let mut shape = vec![[0.0; 2]];
            for index in 0..self.points - 1 {
                let along = (index as f64 + 0.5) * link;
                let angle: f64 = (1..)
                    .zip(bends)
                    .map(|(k, bend)| bend * (f64::from(k) * PI * along).cos())
                    .sum();
                let [x, y] = shape[index];
                shape.push([x + link * angle.cos(), y + link * angle.sin()]);
            }
            add_noise(&mut shape, self.noise, random);
            (shape, bends.to_vec())
        })
    }
}
