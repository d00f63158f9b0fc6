//! Synthetic camera frames: a flat shape on a flat background, with noise.

use std::f64::consts::PI;

use image::GrayImage;
use pliant::Pose;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rand_distr::StandardNormal;

use super::Image;
use crate::model::crossings;
use crate::{Error, Result};

/// How many lines through each row of pixels measure the share that the shape covers.
const LINES_A_ROW: u32 = 8;
/// The least number of pixels between a placed shape and the border.
const MARGIN: f64 = 2.0;

/// How frames are rendered.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scene {
    /// The width and the height.
    pub(crate) size: [u32; 2],
    /// The grey level of the shape.
    pub object: u8,
    /// The grey level around it.
    pub background: u8,
    /// The standard deviation of each pixel's noise, in grey levels.
    pub noise: f64,
}

impl Default for Scene {
    /// 160 × 120 pixels, with contrast 90 and noise 8.
    fn default() -> Self {
        Self {
            size: [160, 120],
            object: 170,
            background: 80,
            noise: 8.0,
        }
    }
}

impl Scene {
    /// The default scene with another width and height, each from 1 to 4096.
    pub fn sized(size: [u32; 2]) -> Result<Self> {
        if !size.iter().all(|side| (1..=4096).contains(side)) {
            return Err(Error::new("a rendered frame has sides of 1 to 4096 pixels"));
        }
        Ok(Self {
            size,
            ..Self::default()
        })
    }

    /// The outline at its own size, turned and moved at random, wholly inside the frame.
    ///
    /// # Errors
    /// If it lacks a point, or fits at no angle that was tried.
    pub fn place(&self, outline: &[[f64; 2]], seed: u64) -> Result<Vec<[f64; 2]>> {
        if outline.as_flattened().iter().any(|value| value.is_nan()) {
            return Err(Error::new("the shape lacks a point"));
        }
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        for _ in 0..200 {
            let mut placed = outline.to_vec();
            Pose::planar(1.0, random.random_range(-PI..PI), [0.0; 2]).apply(&mut placed);
            let room = [0, 1].map(|axis| {
                let values = || placed.iter().map(|point| point[axis]);
                let (least, greatest) = (
                    values().fold(f64::MAX, f64::min),
                    values().fold(f64::MIN, f64::max),
                );
                MARGIN - least..f64::from(self.size[axis]) - 1.0 - MARGIN - greatest
            });
            if room.iter().all(|room| !room.is_empty()) {
                Pose::planar(1.0, 0.0, room.map(|room| random.random_range(room)))
                    .apply(&mut placed);
                return Ok(placed);
            }
        }
        let [width, height] = self.size;
        Err(Error::new(format!(
            "the shape does not fit in {width}×{height} pixels"
        )))
    }

    /// Fills the polygon through `outline`. A pixel on its edge has the level that its cover gives.
    pub fn render(&self, outline: &[[f64; 2]], seed: u64) -> Image {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let (background, object) = (f64::from(self.background), f64::from(self.object));
        let mut image = GrayImage::new(self.size[0], self.size[1]);
        for (y, row) in (0..).zip(image.rows_mut()) {
            for (pixel, cover) in row.zip(self.cover(outline, y)) {
                let noise = self.noise * random.sample::<f64, _>(StandardNormal);
                pixel.0 = [(background + cover * (object - background) + noise).round() as u8];
            }
        }
        Image(image)
    }

    fn cover(&self, outline: &[[f64; 2]], y: u32) -> Vec<f64> {
        let mut cover = vec![0.0; self.size[0] as usize];
        let share = f64::from(LINES_A_ROW).recip();
        for line in 0..LINES_A_ROW {
            let height = f64::from(y) - 0.5 + (f64::from(line) + 0.5) * share;
            // Measured from the left of the first pixel, not from its centre.
            let mut ends: Vec<f64> = crossings(outline, height).map(|x| x + 0.5).collect();
            ends.sort_by(f64::total_cmp);
            for &[from, to] in ends.as_chunks().0 {
                for (x, cover) in cover
                    .iter_mut()
                    .enumerate()
                    .take(to.ceil() as usize)
                    .skip(from as usize)
                {
                    *cover += share * (to.min(x as f64 + 1.0) - from.max(x as f64));
                }
            }
        }
        cover
    }
}
