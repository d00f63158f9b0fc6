//! The typical shapes that a fit starts from.

use pliant::fit::START_DEVIATION;

use crate::geometry::squared_distance;
use crate::model::Training;

const MOST_STARTS: usize = 16;
const ROUNDS: usize = 8;

/// The centres of k-means clusters of the training shapes' weights, one after another.
pub(super) fn typical_weights(training: &Training) -> Vec<i8> {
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
    while centres.len() < samples.len().min(MOST_STARTS) {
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
    let stored = |(value, deviation): (&f64, &f64)| {
        (value / deviation * f64::from(START_DEVIATION)).round() as i8
    };
    centres
        .iter()
        .flat_map(|centre| centre.iter().zip(&deviations).map(stored))
        .collect()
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
