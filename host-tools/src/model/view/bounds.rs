//! How far a model's points reach and how fast they move, which decide the units of its view.

use std::f64::consts::TAU;

use pliant::export::Link;

use crate::Result;
use crate::geometry::{distance, dot};
use crate::model::{Folded, Model};

/// A plausible parameter is within this many of its own standard deviations from its mean.
const PLAUSIBLE: f64 = 5.0;

/// The largest plausible change of one row. A polynomial's features are alike at a weight of four.
fn spread(row: &[f64], degree: usize) -> f64 {
    let square = |powers: &[f64]| powers.iter().map(|value| value.abs()).sum::<f64>().powi(2);
    PLAUSIBLE * row.chunks(degree).map(square).sum::<f64>().sqrt()
}

/// For each point, the longest plausible length of its link, or else its furthest distance from
/// `origin`.
pub(super) fn own_reaches(folded: &Folded, degree: usize, origin: &[f64]) -> Vec<f64> {
    let mut reaches = vec![0.0f64; folded.mean.len() / folded.dims];
    for (index, (mean, row)) in folded
        .rows()
        .enumerate()
        .filter(|&(index, _)| !folded.is_angular(index))
    {
        let reach = (mean - offset(folded, origin, index)).abs() + spread(row, degree);
        reaches[index / folded.dims] =
            distance(&[reaches[index / folded.dims], 0.0], &[0.0, reach]);
    }
    reaches
}

/// The furthest plausible distance of any point.
pub(super) fn reach(folded: &Folded, own_reaches: &[f64]) -> f64 {
    // A limb reaches as far as the sum of its links, whose own changes partly cancel.
    let mut limbs: Vec<_> = own_reaches
        .iter()
        .map(|&reach| (reach, vec![0.0; folded.columns]))
        .collect();
    let rows: Vec<_> = folded.rows().collect();
    for step in &folded.steps {
        if let Some(centre) = step.link.centre() {
            let ((mean, row), (before, changes)) =
                (rows[folded.dims * usize::from(step.point)], &limbs[centre]);
            let changes = changes
                .iter()
                .zip(row)
                .map(|(sum, change)| sum + change)
                .collect();
            limbs[usize::from(step.point)] = (before + mean.abs(), changes);
        }
    }
    limbs
        .iter()
        .map(|(length, changes)| length + spread(changes, 1))
        .fold(0.0, f64::max)
}

/// The same for a polynomial, whose powers may soar just past the shapes that it was trained on.
pub(super) fn trained_reach(model: &Model, origin: &[f64]) -> Result<f64> {
    let mut furthest = 0.0f64;
    for weights in &model.training.sample_weights {
        let shape = model.generate(
            &weights
                .iter()
                .map(|&weight| weight.into())
                .collect::<Vec<_>>(),
        )?;
        let distances = shape
            .chunks(model.dims)
            .map(|point| distance(point, origin));
        furthest = distances.fold(furthest, f64::max);
    }
    Ok(if furthest > 0.0 {
        2.0 * furthest
    } else {
        f64::MAX
    })
}

/// The middle of the box around the Cartesian points' means.
pub(super) fn middle(folded: &Folded) -> Vec<f64> {
    let along = |axis: usize| {
        let rows = (axis..folded.mean.len()).step_by(folded.dims);
        let means = rows
            .filter(|&row| is_coordinate(folded, row))
            .map(|row| folded.mean[row]);
        (means.clone().fold(f64::MAX, f64::min) + means.fold(f64::MIN, f64::max)) / 2.0
    };
    (0..folded.dims).map(along).collect()
}

/// What of `origin` a row is measured from.
pub(super) fn offset(folded: &Folded, origin: &[f64], row: usize) -> f64 {
    if is_coordinate(folded, row) {
        origin[row % folded.dims]
    } else {
        0.0
    }
}

fn is_coordinate(folded: &Folded, row: usize) -> bool {
    folded
        .links
        .get(row / folded.dims)
        .is_none_or(|&link| link == Link::Cartesian)
}

/// For one unit of a mode, the most that the points move, as the root of their summed squares, and
/// that any link turns, in radians.
/// `rate` gives the most that a row's parameter changes by, and `mean_shape` has the landmarks.
pub(super) fn speeds(
    folded: &Folded,
    (own_reaches, mean_shape): (&[f64], &[f64]),
    rate: impl Fn(usize) -> f64,
) -> [f64; 2] {
    let dims = folded.dims;
    let lengths =
        |point: usize| (point * dims..(point + 1) * dims).filter(|&row| !folded.is_angular(row));
    let own = |point: usize| {
        lengths(point)
            .map(|row| rate(row).powi(2))
            .sum::<f64>()
            .sqrt()
    };
    let mut speeds: Vec<f64> = (0..own_reaches.len()).map(own).collect();
    let mut spins = vec![0.0; speeds.len()];
    for step in &folded.steps {
        let (point, Some(centre)) = (usize::from(step.point), step.link.centre()) else {
            continue;
        };
        let hangs = |point: usize, centre| folded.links[point].centre() == Some(centre);
        spins[point] = match step.link.axis() {
            // A swing coordinate is the tangent of a quarter of the angle.
            _ if dims == 3 => spins[centre] + 4.0 * (rate(3 * point + 1) + rate(3 * point + 2)),
            None => rate(2 * point + 1),
            Some(axis) if hangs(axis, centre) => rate(2 * point + 1) + spins[axis],
            Some(axis) if hangs(centre, axis) => rate(2 * point + 1) + spins[centre],
            Some(axis) => {
                let at = |point: usize| mean_shape.get(2 * point..2 * point + 2);
                let arm = at(axis)
                    .zip(at(centre))
                    .map_or(0.0, |(a, b)| distance(a, b));
                let shortest = own_reaches[point] / TAU + f64::MIN_POSITIVE;
                rate(2 * point + 1) + (speeds[axis] + speeds[centre]) / arm.max(shortest)
            }
        };
        speeds[point] += speeds[centre] + own_reaches[point] * spins[point];
    }
    [
        dot(&speeds, &speeds).sqrt(),
        spins.into_iter().fold(0.0, f64::max),
    ]
}
