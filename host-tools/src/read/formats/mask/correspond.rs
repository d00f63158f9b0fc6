//! Chooses where each closed outline starts, so that its points correspond with the others'.
//!
//! With points as complex numbers, centred and of unit size, the full Procrustes distance between
//! two outlines is least where the modulus of their inner product is greatest (Dryden and Mardia,
//! *Statistical Shape Analysis*, on planar shapes). Each outline takes the start that brings it
//! nearest to the mean, and the mean is then made anew.

use nalgebra::Complex;
use rayon::prelude::*;

use crate::polyline::Polyline;

/// The number of points, and so of starts, at which outlines are compared.
const PROBES: usize = 128;
const ROUNDS: usize = 5;

type Points = Vec<Complex<f64>>;

/// `count` points at equal arc length on each outline. The first is where the mean outline is
/// furthest from its centre.
pub fn resample(outlines: &[&Polyline], count: usize) -> Vec<Vec<f64>> {
    let probes: Vec<Points> = outlines.iter().map(|it| probe(it, 0.0)).collect();
    let mut mean = probes[0].clone();
    let mut starts = Vec::new();
    for _ in 0..ROUNDS {
        starts = probes.par_iter().map(|it| best_start(it, &mean)).collect();
        let mut sum = vec![Complex::default(); PROBES];
        for (outline, &start) in outlines.iter().zip(&starts) {
            let points = probe(outline, start);
            let turn = inner_product(&mean, &points);
            sum.iter_mut()
                .zip(points)
                .for_each(|(sum, point)| *sum += point * turn);
        }
        mean = normalised(sum);
    }
    let tip = peak(&mean.iter().map(Complex::norm_sqr).collect::<Vec<_>>());
    let placed = |(outline, start): (&&Polyline, f64)| from_start(outline, start + tip, count);
    outlines.iter().zip(starts).map(placed).collect()
}

/// As [`resample`], but starting and running as the closed 2-D shape `template` does.
pub fn resample_like(template: &[f64], outlines: &[&Polyline], count: usize) -> Vec<Vec<f64>> {
    let mut mean = probe(&Polyline::new([template, &template[..2]].concat(), 2), 0.0);
    let anticlockwise = inner_product(&mean[1..], &mean).im < 0.0;
    if anticlockwise {
        mean[1..].reverse();
    }
    let placed = |outline: &&Polyline| {
        let mut shape = from_start(outline, best_start(&probe(outline, 0.0), &mean), count);
        if anticlockwise {
            shape[2..].as_chunks_mut::<2>().0.reverse();
        }
        shape
    };
    outlines.par_iter().map(placed).collect()
}

fn from_start(outline: &Polyline, start: f64, count: usize) -> Vec<f64> {
    outline.sample((0..count).map(|index| (start + index as f64 / count as f64).rem_euclid(1.0)))
}

fn probe(outline: &Polyline, start: f64) -> Points {
    let coordinates = from_start(outline, start, PROBES);
    normalised(
        coordinates
            .as_chunks::<2>()
            .0
            .iter()
            .map(|it| Complex::new(it[0], it[1]))
            .collect(),
    )
}

fn normalised(mut points: Points) -> Points {
    let centre = points.iter().sum::<Complex<f64>>() / points.len() as f64;
    points.iter_mut().for_each(|point| *point -= centre);
    let size = inner_product(&points, &points)
        .re
        .sqrt()
        .max(f64::MIN_POSITIVE);
    points.iter().map(|point| point / size).collect()
}

fn inner_product(a: &[Complex<f64>], b: &[Complex<f64>]) -> Complex<f64> {
    a.iter().zip(b).map(|(a, b)| a * b.conj()).sum()
}

/// The fraction of its length at which an outline is most like `mean`.
fn best_start(points: &Points, mean: &Points) -> f64 {
    let twice = points.repeat(2);
    let likeness = |shift| inner_product(mean, &twice[shift..]).norm_sqr();
    peak(&(0..PROBES).map(likeness).collect::<Vec<_>>())
}

/// Where a periodic series is greatest, as a fraction of its period, by a parabola through the top.
fn peak(series: &[f64]) -> f64 {
    let count = series.len();
    let top = (0..count)
        .max_by(|&a, &b| series[a].total_cmp(&series[b]))
        .unwrap_or(0);
    let (before, after) = (series[(top + count - 1) % count], series[(top + 1) % count]);
    let curvature = before - 2.0 * series[top] + after;
    let offset = if curvature < 0.0 {
        0.5 * (before - after) / curvature
    } else {
        0.0
    };
    (top as f64 + offset) / count as f64
}
