//! What the tests and benchmarks of fitting, tracking and packing share.

mod device;
mod harm;
mod one_euro;
mod trial;
mod walker;

pub use device::{BUDGETED, Costs, Input, Job, Spread, code_bytes, table_bytes};
pub use harm::{Change, Comparison};
pub use one_euro::tuned_one_euro;
pub use trial::{Rejection, Trial};
pub use walker::{Disturbance, Frame, WALKER_LANDMARKS, Walker, walkers};

use pliant_tools::data::{Dataset, Shapes};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rand_distr::StandardNormal;

/// Landmarks as a fitter takes them.
pub type Shape<const D: usize> = Vec<[f32; D]>;

/// The root of the mean squared distance between landmarks.
#[derive(Default)]
pub struct Rms {
    sum: f64,
    points: f64,
}

impl Rms {
    /// Counts each pair of points.
    pub fn add<const D: usize>(&mut self, found: &[[f32; D]], truth: &[[f32; D]]) {
        for (&found, &truth) in found.iter().zip(truth) {
            self.sum += f64::from(distance(found, truth)).powi(2);
            self.points += 1.0;
        }
    }

    /// Counts each pair of which neither is hidden.
    pub fn add_seen<const D: usize>(&mut self, found: &[[f32; D]], truth: &[[f32; D]]) {
        for (&found, &truth) in found.iter().zip(truth) {
            if !distance(found, truth).is_nan() {
                self.add(&[found], &[truth]);
            }
        }
    }

    /// The result so far, in percent of `size`.
    pub fn percent_of(&self, size: f32) -> f64 {
        100.0 * (self.sum / self.points).sqrt() / f64::from(size)
    }
}

/// The distance between two points.
pub fn distance<const D: usize>(a: [f32; D], b: [f32; D]) -> f32 {
    a.iter()
        .zip(b)
        .map(|(a, b)| (a - b).powi(2))
        .sum::<f32>()
        .sqrt()
}

/// The shapes of a data set.
pub fn shapes<const D: usize>(data: &Dataset) -> Vec<Shape<D>> {
    let narrow = |point: &[f64; D]| point.map(|value| value as f32);
    let shape = |shape: &[f64]| shape.as_chunks().0.iter().map(narrow).collect();
    data.shapes.iter().map(shape).collect()
}

/// A seeded source of random numbers.
pub fn random(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

/// Adds normal noise to each coordinate.
pub fn jitter<const D: usize>(shape: &mut [[f32; D]], deviation: f32, random: &mut impl RngExt) {
    for value in shape.as_flattened_mut() {
        *value += deviation * random.sample::<f32, _>(StandardNormal);
    }
}

/// Frames of a worm of length 100 that swims, drifts and turns, with a little noise.
pub fn swimming(landmarks: usize, frames: usize) -> Dataset {
    let (mut random, mut values) = (random(1), Vec::new());
    for frame in 0..frames {
        let time = 0.4 * frame as f32;
        let mut shape = vec![[200.0 + 0.3 * time, 150.0]];
        for link in 1..landmarks {
            let along = link as f32 / landmarks as f32;
            let wave = (0.7 + 0.2 * (0.031 * time).sin()) * (7.0 * along - 0.13 * time).sin();
            let angle = 0.02 * time + wave + 1.5 * along * (0.047 * time).sin();
            let ([x, y], length) = (shape[link - 1], 100.0 / (landmarks - 1) as f32);
            shape.push([x + length * angle.cos(), y + length * angle.sin()]);
        }
        jitter(&mut shape, 0.15, &mut random);
        values.extend(shape.as_flattened().iter().map(|&value| f64::from(value)));
    }
    Shapes::new(landmarks, 2, values).unwrap().into()
}

/// The same worm in space, where it curls upwards too and rolls about the x axis.
pub fn twisting(landmarks: usize, frames: usize) -> Dataset {
    let mut values = Vec::new();
    for (frame, flat) in swimming(landmarks, frames).shapes.iter().enumerate() {
        let (sine, cosine) = (0.01 * frame as f64).sin_cos();
        for (landmark, &[x, y]) in flat.as_chunks().0.iter().enumerate() {
            let along = landmark as f64 / landmarks as f64;
            let z = 25.0 * along * along * (0.03 * frame as f64).sin();
            values.extend([
                x,
                cosine * (y - 150.0) - sine * z,
                sine * (y - 150.0) + cosine * z,
            ]);
        }
    }
    Shapes::new(landmarks, 3, values).unwrap().into()
}
