//! The typical shapes that a fit starts from.

use crate::Result;
use crate::geometry::{in_dims, squared_distance};
use crate::model::{Model, Runtime, Training};

const ROUNDS: usize = 8;

/// The table that [`Calibration`](pliant::fit::Calibration) describes.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Starts {
    pub(super) unit: f32,
    pub(super) table: Vec<i16>,
}

impl Starts {
    pub(super) fn new(model: &Model, most: usize) -> Result<Self> {
        in_dims!(model.dims, Self::new_in(model, most))
    }

    fn new_in<const D: usize>(model: &Model, most: usize) -> Result<Self> {
        let (runtime, deviation) = (
            Runtime::<f64, D>::new(model)?,
            f64::from(<i16 as pliant::Scalar>::DEVIATION),
        );
        let whole = |values: &[f64], unit: f64| -> Vec<i16> {
            values
                .iter()
                .map(|value| (value / unit).round() as i16)
                .collect()
        };
        let start = |weights: Vec<f64>| {
            let stored = whole(&weights, deviation.recip());
            let weights: Vec<f64> = stored
                .iter()
                .map(|&weight| f64::from(weight) / deviation)
                .collect();
            (stored, runtime.generate(&weights).into_flattened())
        };
        let starts: Vec<_> = typical_weights(&model.training, most)
            .into_iter()
            .map(start)
            .collect();
        let coordinates = starts.iter().flat_map(|(_, shape)| shape);
        let unit =
            coordinates.fold(0.0, |most: f64, value| most.max(value.abs())) / f64::from(i16::MAX);
        let row =
            |(weights, shape): (Vec<i16>, Vec<f64>)| weights.into_iter().chain(whole(&shape, unit));
        Ok(Self {
            unit: unit as f32,
            table: starts.into_iter().flat_map(row).collect(),
        })
    }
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
