//! The typical shapes that a fit starts from.

use pliant::export::{self, Magnitude, padded, point};

use crate::geometry::{in_dims, squared_distance};
use crate::model::{Model, Training, ViewTables};

const ROUNDS: usize = 8;

/// The device's [`Starts`](export::Starts), owned.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Starts {
    coefficients: Vec<i16>,
    shapes: Vec<i16>,
    extents: Vec<Magnitude>,
}

impl Starts {
    pub(super) fn new(model: &Model, tables: &ViewTables, most: usize) -> Self {
        in_dims!(model.dims, Self::new_in(model, tables, most))
    }

    fn new_in<const D: usize>(model: &Model, tables: &ViewTables, most: usize) -> Self {
        let (view, typical) = (tables.view::<D>(), typical_weights(&model.training, most));
        let (count, mut scratch) = (
            padded(typical.len()),
            vec![0; export::step_scratch_len(&view)],
        );
        let (mut coefficients, mut shapes) = (
            vec![0; count * padded(model.modes())],
            vec![0; count * view.column_len()],
        );
        let rows = coefficients
            .chunks_mut(padded(model.modes()))
            .zip(shapes.chunks_mut(view.column_len()));
        let mut extents = Vec::new();
        for ((coefficients, shape), weights) in rows.zip(typical.iter().cycle()) {
            view.set_weights(
                coefficients,
                weights
                    .iter()
                    .map(|weight| (weight * f64::from(1 << 24)) as i32),
            );
            let shape = &mut shape.as_chunks_mut::<D>().0[..view.points()];
            view.generate(coefficients, shape, &mut scratch);
            shape
                .iter_mut()
                .for_each(|point| *point = point::narrowed(point::widened(*point)));
            extents.push(extent(&shape[..model.landmarks]));
        }
        Self {
            coefficients,
            shapes,
            extents,
        }
    }

    pub(super) fn borrow(&self) -> export::Starts<'_> {
        export::Starts {
            coefficients: &self.coefficients,
            shapes: &self.shapes,
            extents: &self.extents,
        }
    }
}

/// The root of the points' summed squared distances from their centroid.
fn extent<const D: usize>(shape: &[[i16; D]]) -> Magnitude {
    let spread = |axis: usize| {
        let values = shape.iter().map(|point| f64::from(point[axis]));
        let mean = values.clone().sum::<f64>() / shape.len() as f64;
        values.map(|value| (value - mean).powi(2)).sum::<f64>()
    };
    Magnitude::from_f32((0..D).map(spread).sum::<f64>().sqrt().max(1.0) as f32)
}

/// The centres of k-means clusters of the training shapes' weights.
fn typical_weights(training: &Training, most: usize) -> Vec<Vec<f64>> {
    // Scaled by their modes' deviations, weights are as far apart as their shapes.
    let deviations: Vec<f64> = training
        .variances
        .iter()
        .map(|variance| variance.sqrt())
        .collect();
    let scaled = |weights: &Vec<f32>| -> Vec<f64> {
        let pairs = weights.iter().zip(&deviations);
        pairs
            .map(|(&weight, deviation)| f64::from(weight) * deviation)
            .collect()
    };
    let samples: Vec<Vec<f64>> = training.sample_weights.iter().map(scaled).collect();

    // Each seed is the sample furthest from those before it, so rare postures get a start too.
    let mut centres = vec![vec![0.0; deviations.len()]];
    while centres.len() < samples.len().min(most) {
        let gaps = samples
            .iter()
            .map(|sample| (nearest(&centres, sample).1, sample));
        centres.extend(
            gaps.max_by(|a, b| a.0.total_cmp(&b.0))
                .map(|(_, sample)| sample.clone()),
        );
    }
    for _ in 0..ROUNDS {
        let owners: Vec<usize> = samples
            .iter()
            .map(|sample| nearest(&centres, sample).0)
            .collect();
        let mut counts = vec![0.0; centres.len()];
        for (sample, owner) in samples.iter().zip(owners) {
            counts[owner] += 1.0;
            for (mean, value) in centres[owner].iter_mut().zip(sample) {
                *mean += (value - *mean) / counts[owner];
            }
        }
    }
    for centre in &mut centres {
        centre
            .iter_mut()
            .zip(&deviations)
            .for_each(|(value, deviation)| *value /= deviation);
    }
    centres
}

/// The index of the nearest centre, and the squared distance to it.
fn nearest(centres: &[Vec<f64>], sample: &[f64]) -> (usize, f64) {
    let distances = centres
        .iter()
        .map(|centre| squared_distance(centre, sample));
    distances
        .enumerate()
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .unwrap_or_default()
}
