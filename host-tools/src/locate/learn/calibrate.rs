//! Sets the thresholds of quality between what the object scores and what decoys do.

use image::imageops::{FilterType, resize};
use pliant::Pose;
use pliant::search::Start;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::example::{Example, mean_windows};
use crate::Result;
use crate::locate::{Image, Locator, Scene, single};
use crate::model::{Model, SearchTables};
use crate::numbers::{evenly_spaced, percentile};
use crate::synth::Superellipse;

const MOST_GENUINE: usize = 40;
/// Of each kind.
const DECOYS: u64 = 24;
/// Decoys are drawn for an object of at most this size in pixels, so that all cost the same.
const LARGEST_DECOY: f32 = 96.0;

/// The thresholds from a given start and from none.
pub(super) fn thresholds(
    model: &Model,
    tables: &SearchTables,
    examples: &[Example],
    image: &(impl Fn(usize) -> Result<Image> + Sync),
    notes: &mut Vec<String>,
) -> Result<[f32; 2]> {
    // Each image is judged by the profiles of the others, as a new one would be.
    let held_out = |index: usize| {
        let (example, mut tables) = (&examples[index], tables.clone());
        if let Some(appearance) = &mut tables.appearance {
            appearance.windows =
                mean_windows(examples.iter().filter(|other| other.row != example.row));
        }
        let locator = Locator::with_tables(model, tables)?;
        Ok(locator
            .locate(&image(example.row)?, Start::Shape(&example.shape))
            .verdict
            .quality)
    };
    let chosen = evenly_spaced(examples.len(), MOST_GENUINE);
    let genuine = chosen
        .into_par_iter()
        .map(held_out)
        .collect::<Result<Vec<f32>>>()?;
    let (poor, typical) = (ranked(&genuine, 5), ranked(&genuine, 50));

    let decoys = Decoys::new(model, tables.clone())?;
    let (mottled, shapes) = (decoys.scores(mottle), decoys.scores(plain_shape));
    // An object that is itself a plain shape cannot be told from one, and need not be.
    let is_plain = shapes[0] > 0.95 * typical;
    let rivals = [0, 1].map(|start| {
        if is_plain {
            mottled[start]
        } else {
            mottled[start].max(shapes[start])
        }
    });
    notes.push(format!(
        "Held-out images score {typical:.2}, and poor ones {poor:.2}. Decoys score up to {:.2} from a start and {:.2} from none.",
        rivals[0], rivals[1]
    ));
    if rivals[0] >= poor {
        notes.push("Decoys score as well as some true images, so some true ones will not be found. Check the labels, or add images.".to_owned());
    }
    // The threshold goes some way from the decoys towards the poor images. It is never far below
    // the typical score, since the object with its parts mixed up also beats the decoys.
    let between = |rival: f32, way: f32, least_share: f32| {
        (rival + (way * (poor - rival)).clamp(0.0, 0.06))
            .max(least_share * typical)
            .max(0.1)
    };
    Ok([
        between(rivals[0], 0.4, 0.47),
        between(rivals[0].max(rivals[1]), 0.25, 0.62),
    ])
}

struct Decoys {
    locator: Locator,
    /// The mean shape about the origin, as it usually stands.
    start: Vec<[f32; 2]>,
    /// Of the object, in pixels.
    size: f64,
}

impl Decoys {
    fn new(model: &Model, mut tables: SearchTables) -> Result<Self> {
        let mut start = single(&model.generate(&[])?);
        let mut pose = Pose::default();
        if let Some(appearance) = &mut tables.appearance {
            appearance.scale = appearance.scale.min(LARGEST_DECOY / model.size as f32);
            pose = Pose::planar(appearance.scale, appearance.angle, [0.0; 2]);
        }
        pose.translation = pose.turn(tables.ellipse.centre.map(|value| -value));
        pose.apply(&mut start);
        Ok(Self {
            locator: Locator::with_tables(model, tables)?,
            start,
            size: f64::from(pose.scale) * model.size,
        })
    }

    /// What the luckiest few decoys score, from a start and from none.
    fn scores(&self, draw: fn(&Scene, f64, &mut ChaCha8Rng) -> Image) -> [f32; 2] {
        let scene = Scene::default();
        let middle = scene.size.map(|side| side as f32 / 2.0);
        let score = |seed: u64| {
            let mut random = ChaCha8Rng::seed_from_u64(seed);
            let image = draw(&scene, self.size, &mut random);
            let given = [(); 4].map(|()| {
                let [x, y] = middle
                    .map(|middle| middle + 0.1 * self.size as f32 * random.random_range(-1.0..1.0));
                let start: Vec<_> = self
                    .start
                    .iter()
                    .map(|point| [point[0] + x, point[1] + y])
                    .collect();
                self.locator
                    .locate(&image, Start::Shape(&start))
                    .verdict
                    .quality
            });
            (
                given,
                self.locator.locate(&image, Start::Anywhere).verdict.quality,
            )
        };
        let (given, anywhere): (Vec<[f32; 4]>, Vec<f32>) =
            (0..DECOYS).into_par_iter().map(score).unzip();
        [ranked(given.as_flattened(), 98), ranked(&anywhere, 99)]
    }
}

/// Smooth noise, with blotches from a twentieth of the object's size to a half.
fn mottle(scene: &Scene, size: f64, random: &mut ChaCha8Rng) -> Image {
    let blotch = (size * 0.05 * 10f64.powf(random.random())).max(1.0);
    let [across, down] = scene
        .size
        .map(|side| (f64::from(side) / blotch).ceil() as u32);
    let coarse =
        image::GrayImage::from_fn(across, down, |_, _| [random.random_range(30..220)].into());
    Image(resize(
        &coarse,
        scene.size[0],
        scene.size[1],
        FilterType::CatmullRom,
    ))
}

/// A bright or dark superellipse of about the object's size.
fn plain_shape(scene: &Scene, size: f64, random: &mut ChaCha8Rng) -> Image {
    let height = size * random.random_range(0.25..0.55);
    let shape = Superellipse {
        width: height * random.random_range(0.6..1.0),
        height,
        roundness: random.random_range(0.4..1.0),
        taper: 0.0,
        bend: 0.0,
    };
    let mut outline = shape.outline(40);
    let middle = scene.size.map(|side| f64::from(side) / 2.0);
    Pose::planar(1.0, random.random_range(0.0..std::f64::consts::PI), middle).apply(&mut outline);
    let mut scene = scene.clone();
    if random.random() {
        std::mem::swap(&mut scene.object, &mut scene.background);
    }
    scene.render(&outline, random.random())
}

fn ranked(values: &[f32], percent: usize) -> f32 {
    percentile(values.iter().copied().map(f64::from), percent) as f32
}
