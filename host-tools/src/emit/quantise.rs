//! A model's table in 16-bit integers, scaled so that no weights can overflow it.

use std::f64::consts::TAU;

use pliant::fixed::{self, Q23, bones};
use pliant::{Link, Step};

use super::mirrored::Half;
use crate::geometry::{points, points_mut};
use crate::model::{Folded, Model};
use crate::{Error, Result};

/// What a mean, and a feature of one standard deviation, are multiplied by in a sum.
const MEAN_WEIGHT: f64 = 32768.0;
pub(super) const DEVIATION: f64 = 8192.0;
/// One unit of length in a sum.
pub(super) const LENGTH_UNIT: f64 = 65536.0;
const LARGEST: f64 = i16::MAX as f64;

/// The integer model, which gives on the desktop the bits that every device gives.
#[derive(Clone, Debug, PartialEq)]
pub struct Quantised {
    /// Integer coordinates for each unit of the training data.
    pub scale: f64,
    /// The bits of a turn in an angle's sum, or of fraction in a swing's.
    pub(super) turn_bits: u32,
    /// Each parameter's mean and coefficients.
    pub(super) rows: Vec<(i16, Vec<i16>)>,
    pub(super) rests: Vec<[i16; 4]>,
    steps: Vec<Step>,
    half: Option<Half>,
    dims: usize,
    landmarks: usize,
    degree: usize,
}

/// Whether a row of the table is an angle or a swing, and not a length.
pub(super) fn is_angular(links: &[Link], dims: usize, row: usize) -> bool {
    !row.is_multiple_of(dims)
        && links
            .get(row / dims)
            .is_some_and(|&link| link != Link::Cartesian)
}

impl Quantised {
    /// Rounds a model.
    pub fn new(model: &Model) -> Result<Self> {
        let (folded, dims) = (Folded::new(model)?, model.dims);
        let scale = largest_scale(&folded, dims);
        let turn_bits = turn_bits(&folded, dims)?;
        let angle_unit = match dims {
            2 => f64::from(1u32 << turn_bits) / TAU,
            _ => f64::from(1u32 << turn_bits),
        };
        let round = |(row, (mean, coefficients)): (usize, (f64, &[f64]))| {
            let (unit, mean) = match is_angular(&folded.links, dims, row) {
                true if dims == 2 => (angle_unit, (mean + TAU / 2.0).rem_euclid(TAU) - TAU / 2.0),
                true => (angle_unit, mean),
                // Half a unit more turns the device's truncation into rounding.
                false => (scale * LENGTH_UNIT, mean + 0.5 / scale),
            };
            let coefficients = coefficients
                .iter()
                .map(|value| nearest(value * unit / DEVIATION));
            (nearest(mean * unit / MEAN_WEIGHT), coefficients.collect())
        };
        let rest =
            |rest: [f64; 4]| rest.map(|part| nearest(part * f64::from(bones::QUATERNION_ONE)));
        Ok(Self {
            scale,
            turn_bits,
            rows: folded.rows().enumerate().map(round).collect(),
            rests: model.structure.rests().into_iter().map(rest).collect(),
            steps: folded.steps.clone(),
            half: Half::of(model),
            dims,
            landmarks: model.landmarks,
            degree: model.kind.degree(),
        })
    }

    /// The coordinates `x0, y0, x1, …` for `weights`, of which 8192 is one standard deviation.
    pub fn generate(&self, weights: &[i16]) -> Vec<i16> {
        if let Some(half) = &self.half {
            return half.generate(&self.rows, weights);
        }
        let powers = |&weight: &i16| {
            std::iter::successors(Some(weight), move |&power| {
                Some(fixed::next_power(power, weight))
            })
            .take(self.degree)
        };
        let features: Vec<i16> = weights.iter().flat_map(powers).collect();
        let sums: Vec<i32> = self
            .rows
            .iter()
            .map(|(mean, row)| fixed::sum(*mean, row, &features))
            .collect();
        let mut shape: Vec<i16> = sums.iter().copied().map(fixed::length).collect();
        if self.dims == 2 {
            fixed::polar::place(
                &self.steps,
                self.turn_bits,
                points(&sums),
                points_mut(&mut shape),
            );
        } else if !self.steps.is_empty() {
            let mut scratch = vec![Q23::default(); bones::SCRATCH * self.steps.len()];
            bones::place(
                &self.steps,
                &self.rests,
                self.turn_bits,
                points(&sums),
                points_mut(&mut shape),
                &mut scratch,
            );
        }
        shape.truncate(self.landmarks * self.dims);
        shape
    }
}

/// The nearest `i16` that can be negated.
pub(super) fn nearest(value: f64) -> i16 {
    value.round().clamp(-LARGEST, LARGEST) as i16
}

/// The largest magnitude of a row over all weights, each of which lies within ±4.
fn reach((mean, coefficients): (f64, &[f64])) -> f64 {
    mean.abs() + 4.0 * coefficients.iter().map(|value| value.abs()).sum::<f64>()
}

/// The largest unit of a sum at which a row's own entries fit.
fn largest_unit((mean, coefficients): (f64, &[f64])) -> f64 {
    let steepest = coefficients
        .iter()
        .fold(0.0f64, |most, value| most.max(value.abs()));
    (LARGEST - 2.0) / (mean.abs() / MEAN_WEIGHT).max(steepest / DEVIATION)
}

/// The largest scale, to three digits, at which every entry and every coordinate fits an `i16`.
fn largest_scale(folded: &Folded, dims: usize) -> f64 {
    let rows: Vec<_> = folded.rows().collect();
    // Each entry rounds by up to a quarter of a unit at the largest weight, and each result by one.
    let rounding = folded.columns as f64 / 4.0 + 3.0;
    let mut scale = f64::INFINITY;
    let mut bounds = vec![(0.0f64, rounding); rows.len() / dims];
    for (index, &row) in rows.iter().enumerate() {
        if !is_angular(&folded.links, dims, index) {
            scale = scale.min(largest_unit(row) / LENGTH_UNIT);
            bounds[index / dims].0 = bounds[index / dims].0.max(reach(row));
        }
    }
    for step in &folded.steps {
        if let Some(centre) = step.link.centre() {
            let (reach, slack) = bounds[centre];
            let bound = &mut bounds[usize::from(step.point)];
            *bound = (1.0005 * bound.0 + reach, bound.1 + slack);
        }
    }
    for (reach, slack) in bounds {
        scale = scale.min((LARGEST - slack).max(1.0) / reach);
    }
    // Through text, so that the result is the same everywhere and prints as it is.
    format!("{:.2e}", scale * 0.995)
        .parse()
        .expect("a float's own text")
}

/// The finest unit of angle at which every row fits. An angle's sum may wrap, as a turn does.
fn turn_bits(folded: &Folded, dims: usize) -> Result<u32> {
    let angular = folded
        .rows()
        .enumerate()
        .filter(|(row, _)| is_angular(&folded.links, dims, *row));
    let fits = |bits: &u32| {
        angular.clone().all(|(_, row)| match dims {
            2 => largest_unit((0.0, row.1)) >= f64::from(1u32 << bits) / TAU,
            _ => {
                let unit = f64::from(1u32 << bits);
                largest_unit(row) >= unit && reach(row) * unit < 0.98 * f64::from(i32::MAX)
            }
        })
    };
    let choices = if dims == 2 {
        24..=30
    } else {
        bones::SWING_BITS..=31
    };
    choices.rev().find(fits).ok_or_else(|| {
        Error::new("the model's joints swing too far for 16-bit integers")
            .with_help("emit f32, or train fewer modes")
    })
}
