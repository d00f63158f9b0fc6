//! Frames in which nothing should be found. None is drawn as the trainer draws its own decoys.

use std::f64::consts::TAU;

use pliant::Pose;
use pliant_tools::locate::{Image, Scene};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::Result;

/// What a frame holds in place of the object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decoy {
    /// One grey level, with or without a camera's noise.
    Blank,
    /// Independent random pixels.
    Noise,
    /// Random waves, from 6 to 60 pixels long.
    Clouds,
    /// A star of five to seven points.
    Star,
    /// Two bars that cross.
    Cross,
    /// Two bars that meet at their ends.
    Corner,
    /// A ring with a third missing.
    Horseshoe,
}

impl Decoy {
    /// Every kind.
    pub const ALL: [Self; 7] = [
        Self::Blank,
        Self::Noise,
        Self::Clouds,
        Self::Star,
        Self::Cross,
        Self::Corner,
        Self::Horseshoe,
    ];
}

/// A frame of the given size. An object in it is near `centre`, and reaches about `radius` from it.
pub fn decoy(
    kind: Decoy,
    size: [u32; 2],
    centre: [f64; 2],
    radius: f64,
    seed: u64,
) -> Result<Image> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut scene = Scene::sized(size)?;
    let polar =
        |radius: f64, turns: f64| [radius * (TAU * turns).cos(), radius * (TAU * turns).sin()];
    let mut outline: Vec<[f64; 2]> = match kind {
        Decoy::Blank => {
            (scene.background, scene.noise) = (random.random(), (seed % 3 * 4) as f64);
            Vec::new()
        }
        Decoy::Noise => {
            (scene.background, scene.noise) = (128, random.random_range(10.0..100.0));
            Vec::new()
        }
        Decoy::Clouds => return clouds(size, &mut random),
        Decoy::Star => {
            let corners = 2 * random.random_range(5..=7u32);
            let corner = |index: u32| {
                polar(
                    [1.0, 0.45][index as usize % 2],
                    f64::from(index) / f64::from(corners),
                )
            };
            (0..corners).map(corner).collect()
        }
        Decoy::Cross => {
            let arm = [[0.3, -0.3], [1.0, -0.3], [1.0, 0.3]];
            let turned = |quarter: u32| {
                arm.map(|point| {
                    Pose::planar(1.0, TAU * f64::from(quarter) / 4.0, [0.0; 2]).turn(point)
                })
            };
            (0..4).flat_map(turned).collect()
        }
        Decoy::Corner => vec![
            [-0.7, -0.7],
            [0.7, -0.7],
            [0.7, -0.2],
            [-0.2, -0.2],
            [-0.2, 0.7],
            [-0.7, 0.7],
        ],
        Decoy::Horseshoe => {
            let arc =
                |radius: f64| (0..=20u32).map(move |step| polar(radius, f64::from(step) / 30.0));
            arc(1.0).chain(arc(0.6).rev()).collect()
        }
    };
    let scale = radius * random.random_range(0.8..1.2);
    Pose::planar(scale, random.random_range(0.0..TAU), centre).apply(&mut outline);
    if !outline.is_empty() && random.random() {
        std::mem::swap(&mut scene.object, &mut scene.background);
    }
    Ok(scene.render(&outline, seed))
}

fn clouds([width, height]: [u32; 2], random: &mut ChaCha8Rng) -> Result<Image> {
    let highest = TAU / (6.0 * 10f64.powf(random.random()));
    let waves: [[f64; 3]; 12] = std::array::from_fn(|_| {
        [highest, highest, TAU].map(|most| random.random_range(-most..most))
    });
    let pixel = |index: u32| {
        let (x, y) = (f64::from(index % width), f64::from(index / width));
        let sum: f64 = waves
            .iter()
            .map(|[across, down, phase]| (across * x + down * y + phase).sin())
            .sum();
        (128.0 + 15.0 * sum) as u8
    };
    Ok(Image::new(width, (0..width * height).map(pixel).collect())?)
}
