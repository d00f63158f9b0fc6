//! Shapes from formulae: a model can train a model (Pilu et al., section 5).

mod lamp;
mod superellipse;
mod superquadric;
mod worm;

pub use lamp::Lamp;
pub use superellipse::{Superellipse, Superellipses};
pub use superquadric::Superquadrics;
pub use worm::Worm;

use std::ops::RangeInclusive;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rand_distr::StandardNormal;

use crate::data::{Column, Dataset, Shapes};
use crate::train::{self, Trained};
use crate::{Error, Result};

const MOST_SHAPES: usize = 1_000_000;
const MOST_LANDMARKS: usize = 5000;
const MOST_COORDINATES: usize = 200_000_000;

/// A parameter's name, and the range that it is drawn from uniformly.
pub type Range<'a> = (&'a str, RangeInclusive<f64>);

/// Draws `count` sets of parameters and makes a shape of each. The parameters become columns.
pub fn sample<const D: usize>(
    ranges: &[Range<'_>],
    count: usize,
    seed: u64,
    mut shape: impl FnMut(&[f64]) -> Vec<[f64; D]>,
) -> Result<Dataset> {
    check_ranges(ranges)?;
    let names: Vec<&str> = ranges.iter().map(|(name, _)| *name).collect();
    collect(&names, count, seed, |random| {
        let values = draw(ranges, random);
        (shape(&values), values)
    })
}

/// Trains a model on any function from parameters to landmarks, with a map from those parameters
/// to its weights.
///
/// ```
/// use pliant_tools::model::Align;
/// use pliant_tools::{synth, train};
///
/// let mut options = train::Options::default();
/// options.align = Align::None;
/// let ranges = [("width", 1.0..=3.0), ("lean", -1.0..=1.0)];
/// let triangle = |p: &[f64]| vec![[0.0, 0.0], [p[0], 0.0], [p[1], 2.0]];
/// let model = synth::train_on(&ranges, 200, 1, triangle, &options)?.model;
///
/// let weights = model.parameters.as_ref().unwrap().weights(&[2.5, 0.0]);
/// assert!((model.generate(&weights)?[2] - 2.5).abs() < 1e-9);
/// # Ok::<(), pliant_tools::Error>(())
/// ```
pub fn train_on<const D: usize>(
    ranges: &[Range<'_>],
    count: usize,
    seed: u64,
    shape: impl FnMut(&[f64]) -> Vec<[f64; D]>,
    options: &train::Options,
) -> Result<Trained> {
    let mut options = options.clone();
    let varying = ranges
        .iter()
        .filter(|(_, range)| range.start() < range.end());
    options
        .parameters
        .get_or_insert_with(|| varying.map(|(name, _)| (*name).to_owned()).collect());
    train::train(&sample(ranges, count, seed, shape)?, &options)
}

fn check_ranges(ranges: &[Range<'_>]) -> Result<()> {
    match ranges
        .iter()
        .find(|(_, range)| range.is_empty() || !(range.end() - range.start()).is_finite())
    {
        Some((name, range)) => Err(Error::new(format!(
            "the range of {name}, {range:?}, is empty or not finite"
        ))),
        None => Ok(()),
    }
}

fn check_landmarks(count: usize, fewest: usize) -> Result<()> {
    if (fewest..=MOST_LANDMARKS).contains(&count) {
        return Ok(());
    }
    Err(Error::new(format!(
        "this shape takes from {fewest} to {MOST_LANDMARKS} landmarks, not {count}"
    )))
}

fn draw(ranges: &[Range<'_>], random: &mut ChaCha8Rng) -> Vec<f64> {
    ranges
        .iter()
        .map(|(_, range)| random.random_range(range.clone()))
        .collect()
}

fn add_noise(shape: &mut [[f64; 2]], deviation: f64, random: &mut ChaCha8Rng) {
    for value in shape.as_flattened_mut() {
        *value += deviation * random.sample::<f64, _>(StandardNormal);
    }
}

/// Gathers `count` shapes, each with a value for every one of `names`.
fn collect<const D: usize>(
    names: &[&str],
    count: usize,
    seed: u64,
    mut make: impl FnMut(&mut ChaCha8Rng) -> (Vec<[f64; D]>, Vec<f64>),
) -> Result<Dataset> {
    if !(1..=MOST_SHAPES).contains(&count) {
        return Err(Error::new(format!(
            "from 1 to {MOST_SHAPES} shapes can be made, not {count}"
        )));
    }
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let (mut coordinates, mut known, mut landmarks) = (Vec::new(), Vec::new(), None);
    for _ in 0..count {
        let (shape, values) = make(&mut random);
        let expected = *landmarks.get_or_insert(shape.len());
        if expected * D * count > MOST_COORDINATES {
            return Err(Error::new(format!(
                "that would be over the limit of {MOST_COORDINATES} coordinates"
            )));
        }
        if shape.len() != expected || !shape.as_flattened().iter().all(|value| value.is_finite()) {
            return Err(Error::new(format!(
                "the parameters {values:?} do not give {expected} finite landmarks"
            )));
        }
        coordinates.extend(shape.into_flattened());
        known.extend(values);
    }
    let mut data = Dataset::from(Shapes::new(landmarks.unwrap_or(0), D, coordinates)?);
    let column = |(index, name): (usize, &&str)| {
        Column::from_numbers(
            *name,
            known.iter().skip(index).step_by(names.len()).copied(),
        )
    };
    data.columns = names.iter().enumerate().map(column).collect();
    Ok(data)
}
