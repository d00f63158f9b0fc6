//! What training does at its default settings, on simulated shapes whose truth is known.

mod hands;
mod modes;
mod outliers;

use pliant::Pose;
use pliant_tools::data::{Dataset, Shapes};
use pliant_tools::synth;
use pliant_tools::train::{Options, Trained, train};
use rand::RngExt;
use rand_distr::StandardNormal;
use xtask::keypoints::random;

fn by_default(data: &Dataset) -> Trained {
    train(data, &Options::default()).unwrap()
}

/// Adds normal noise to each coordinate, and drops the columns.
fn noisy(data: Dataset, deviation: f64, seed: u64) -> Dataset {
    let (mut shapes, mut random) = (data.shapes, random(seed));
    for value in shapes.values_mut() {
        *value += deviation * random.sample::<f64, _>(StandardNormal);
    }
    shapes.into()
}

/// Fish of length 100 in an image, which differ in depth, arch and tail, with noise of 0.4.
fn fish(count: usize, seed: u64) -> Dataset {
    let ranges = [
        ("depth", 0.8..=1.2),
        ("arch", -6.0..=6.0),
        ("tail", 0.7..=1.3),
        ("scale", 0.9..=1.3),
        ("angle", -0.4..=0.4),
    ];
    let outline = |values: &[f64]| {
        let &[depth, arch, tail, scale, angle] = values else {
            unreachable!()
        };
        let back = [
            [50.0, 0.0],
            [38.0, 7.0],
            [8.0, 15.0],
            [-15.0, 9.0],
            [-36.0, 3.0],
        ];
        let belly = [[-36.0, -3.0], [-20.0, -9.0], [2.0, -12.0], [30.0, -9.0]];
        let fin = [[-50.0, 10.0 * tail], [-50.0, -9.0 * tail]];
        let bent = |[x, y]: [f64; 2]| [x, depth * y + arch * (x / 50.0).powi(2)];
        let mut shape: Vec<_> = back.into_iter().chain(fin).chain(belly).map(bent).collect();
        Pose::planar(scale, angle, [300.0, 200.0]).apply(&mut shape);
        shape
    };
    noisy(
        synth::sample(&ranges, count, seed, outline).unwrap(),
        0.4,
        seed,
    )
}

/// The furthest that a coordinate of one row is from the other's.
fn largest_gap(found: &Shapes, expected: &Shapes, row: usize) -> f64 {
    let pairs = found.shape(row).iter().zip(expected.shape(row));
    pairs
        .map(|(a, b)| (a - b).abs())
        .max_by(f64::total_cmp)
        .unwrap()
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
