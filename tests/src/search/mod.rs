//! Models, frames and measures for the checks of image search.

mod decoys;
mod device;

pub use decoys::{Decoy, decoy};
pub use device::{DeviceSearch, Job};

use std::f64::consts::TAU;

use pliant_tools::data::Shapes;
use pliant_tools::locate::learn_appearance;
use pliant_tools::locate::{Image, Scene};
use pliant_tools::model::{Align, Contour, Kind, Model};
use pliant_tools::synth::{self, Superellipses};
use pliant_tools::train::{self, Modes, Options};

use crate::Result;

/// An image, and where the shape is in it.
#[derive(Clone, Debug)]
pub struct Labelled {
    /// The image.
    pub image: Image,
    /// The true landmarks.
    pub truth: Vec<[f64; 2]>,
}

impl Labelled {
    /// The true landmarks, a twentieth larger and moved by a few pixels.
    pub fn rough_start(&self) -> Vec<[f32; 2]> {
        let [x0, y0] = self.truth[0];
        let rough = |&[x, y]: &[f64; 2]| [x + 0.05 * (x - x0) + 2.0, y + 0.05 * (y - y0) - 1.5];
        let start = self.truth.iter().map(rough);
        start.map(|point| point.map(|value| value as f32)).collect()
    }

    /// The mean distance of `shape` from the closed outline through the true landmarks.
    pub fn outline_error(&self, shape: &[[f32; 2]]) -> f64 {
        let outline = Contour {
            closed: true,
            landmarks: (0..self.truth.len()).collect(),
        };
        contour_error(shape, &self.truth, &[outline])
    }
}

/// Renders each shape into `scene`, at a random place and angle.
pub fn rendered(shapes: &Shapes, scene: &Scene) -> Result<Vec<Labelled>> {
    let render = |(shape, seed): (&[f64], u64)| {
        let truth = scene.place(shape.as_chunks().0, seed)?;
        Ok(Labelled {
            image: scene.render(&truth, seed),
            truth,
        })
    };
    shapes.iter().zip(0..).map(render).collect()
}

/// Frames of superellipses that no model was trained on, with outlines of 200 points.
pub fn superellipse_frames(count: usize, scene: &Scene) -> Result<Vec<Labelled>> {
    let mut family = Superellipses::default();
    family.points = 200;
    rendered(&family.sample(count, 2)?.shapes, scene)
}

/// A linear model of superellipses, which has no profiles.
pub fn superellipse_model(points: usize, modes: Modes) -> Result<Model> {
    let (mut family, mut options) = (Superellipses::default(), Options::default());
    family.points = points;
    (options.kind, options.align, options.modes) = (Some(Kind::Linear), Align::None, modes);
    Ok(train::train(&family.sample(500, 1)?, &options)?.model)
}

/// Frames of a five-lobed leaf of 56 landmarks, about as large as a hand in 160 × 120 pixels.
pub fn leaf_frames(count: usize, seed: u64) -> Result<Vec<Labelled>> {
    let names: Vec<String> = (0..12).map(|index| format!("wave{index}")).collect();
    let ranges: Vec<_> = names
        .iter()
        .map(|name| (name.as_str(), -1.0..=1.0))
        .collect();
    let leaf = |waves: &[f64]| {
        let point = |index: u32| {
            let angle = TAU * f64::from(index) / 56.0;
            let wave = |(pair, order): (&[f64], u32)| {
                let (sine, cosine) = (f64::from(order) * angle).sin_cos();
                4.0 * (pair[0] * sine + pair[1] * cosine) / f64::from(order)
            };
            let radius =
                33.0 + 6.0 * (5.0 * angle).cos() + waves.chunks(2).zip(2..).map(wave).sum::<f64>();
            [1.2 * radius * angle.cos(), 0.85 * radius * angle.sin()]
        };
        (0..56).map(point).collect()
    };
    rendered(
        &synth::sample(&ranges, count, seed, leaf)?.shapes,
        &Scene::default(),
    )
}

/// A model of `examples` with profiles.
pub fn model_with_profiles(examples: &[Labelled], options: &Options) -> Result<Model> {
    let values = examples
        .iter()
        .flat_map(|example| example.truth.as_flattened())
        .copied();
    let shapes = Shapes::new(examples[0].truth.len(), 2, values.collect())?;
    let mut model = train::train(&shapes.clone().into(), options)?.model;
    learn_appearance(&mut model, &shapes, |row| Ok(examples[row].image.clone()))?;
    Ok(model)
}

/// A leaf's model, with the sizes of a hand's: 56 landmarks, 12 modes and three levels.
pub fn leaf_model(kind: Kind) -> Result<Model> {
    let mut options = Options::default();
    (options.kind, options.modes) = (Some(kind), Modes::Exactly(12));
    model_with_profiles(&leaf_frames(30, 1)?, &options)
}

/// The mean distance of each point of `shape` from the same point of `truth`.
pub fn point_error(shape: &[[f32; 2]], truth: &[[f64; 2]]) -> f64 {
    mean(
        shape
            .iter()
            .zip(truth)
            .map(|(&point, &truth)| distance_to_side(point, truth, truth)),
    )
}

/// The mean distance of the points of `shape` from the nearest of the contours through `truth`.
pub fn contour_error(shape: &[[f32; 2]], truth: &[[f64; 2]], contours: &[Contour]) -> f64 {
    let nearest = |&point: &[f32; 2]| {
        let sides = contours.iter().flat_map(Contour::neighbours);
        let distances = sides.map(|[_, from, to]| distance_to_side(point, truth[from], truth[to]));
        distances.fold(f64::INFINITY, f64::min)
    };
    mean(shape.iter().map(nearest))
}

fn distance_to_side(point: [f32; 2], from: [f64; 2], to: [f64; 2]) -> f64 {
    let [x, y] = [0, 1].map(|axis| f64::from(point[axis]) - from[axis]);
    let [along_x, along_y] = [to[0] - from[0], to[1] - from[1]];
    let square = (along_x * along_x + along_y * along_y).max(f64::MIN_POSITIVE);
    let share = ((x * along_x + y * along_y) / square).clamp(0.0, 1.0);
    (x - share * along_x).hypot(y - share * along_y)
}

/// The arithmetic mean.
pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let values: Vec<f64> = values.into_iter().collect();
    values.iter().sum::<f64>() / values.len() as f64
}

/// The percentage of `cases` that hold.
pub fn percent(cases: impl IntoIterator<Item = bool>) -> f64 {
    100.0 * mean(cases.into_iter().map(f64::from))
}

/// `image` moved right and down by whole pixels, in a larger frame that repeats its border.
pub fn shifted(image: &Image, [right, down]: [u32; 2]) -> Result<Image> {
    let [width, height] = image.size();
    let pixel = |x: u32, y: u32| {
        image.pixels()[(y.saturating_sub(down) * width + x.saturating_sub(right)) as usize]
    };
    let pixels = (0..height + down).flat_map(|y| (0..width + right).map(move |x| pixel(x, y)));
    Ok(Image::new(width + right, pixels.collect())?)
}
