//! Finds shapes that are mirror images of the rest, or unlike any of them.

use std::borrow::Cow;

use pliant::Pose;
use rayon::prelude::*;

use super::examples::{Examples, count, places};
use super::statistics::{median, thinned};
use super::{Options, align};
use crate::data::{Dataset, Shapes};
use crate::geometry::{centroid, in_dims, points, squared_distance};
use crate::model::Align;

/// How many times closer to the mean a mirrored shape must be.
const FAR_BETTER: f64 = 2.0;

/// Counts and names suspect shapes, and mirrors those that ask for it if the options do too.
pub(super) fn screen(
    data: &Dataset,
    examples: &mut Examples<'_>,
    options: &Options,
    notes: &mut Vec<String>,
) {
    // A mean of both hands is neither, so the first round may find only the clearest cases.
    const MIRROR_ROUNDS: usize = 5;
    let dims = examples.complete.dims();
    let mut distances = in_dims!(dims, distances_from_mean(&examples.complete));
    let mut is_mirrored = vec![false; examples.len()];
    for _ in 0..MIRROR_ROUNDS {
        let found: Vec<usize> = (0..examples.len())
            .filter(|&row| FAR_BETTER * distances[row][1] < distances[row][0])
            .collect();
        found.iter().for_each(|&row| is_mirrored[row] ^= true);
        if found.is_empty() || !options.mirror {
            break;
        }
        for shapes in [&mut examples.complete, &mut examples.seen] {
            mirror(shapes, &found);
        }
        distances = in_dims!(dims, distances_from_mean(&examples.complete));
    }
    let rows_where = |test: &dyn Fn(usize) -> bool| -> Vec<usize> {
        (0..examples.len())
            .filter(|&index| test(index))
            .map(|index| examples.rows[index])
            .collect()
    };
    let mirrored = rows_where(&|index| is_mirrored[index]);
    if !mirrored.is_empty() {
        let (count, places) = (count(&mirrored), places(data, &mirrored));
        notes.push(match options.mirror {
            true => format!("Mirrored {count}: {places}."),
            false => {
                format!("{count} would fit far better mirrored, which --mirror does: {places}.")
            }
        });
    }

    let typical = median(distances.iter().map(|pair| pair[0]));
    let spread = 1.48 * median(distances.iter().map(|pair| (pair[0] - typical).abs()));
    let limit = (typical + 6.0 * spread).max(3.0 * typical).max(1e-6);
    let outliers = rows_where(&|index| distances[index][0] > limit && !is_mirrored[index]);
    if !outliers.is_empty() {
        let (count, places) = (count(&outliers), places(data, &outliers));
        notes.push(format!(
            "Kept {count} far from all the others, as gross outliers are: {places}."
        ));
    }
}

/// Flips the x coordinates of some shapes about their own middles.
fn mirror(shapes: &mut Cow<'_, Shapes>, rows: &[usize]) {
    let (width, dims) = (shapes.width(), shapes.dims());
    let values = shapes.to_mut().values_mut();
    for &row in rows {
        let shape = &mut values[row * width..][..width];
        let middle =
            super::statistics::mean(shape.iter().step_by(dims).copied().filter(|x| !x.is_nan()));
        shape
            .iter_mut()
            .step_by(dims)
            .for_each(|x| *x = 2.0 * middle - *x);
    }
}

/// Each shape's Procrustes distance from the mean, as it is and mirrored.
fn distances_from_mean<const D: usize>(shapes: &Shapes) -> Vec<[f64; 2]> {
    let alignment = align::fit::<D>(
        &thinned(shapes, 1000),
        &Default::default(),
        Align::Similarity,
        Vec::new(),
    );
    let reference = points::<f64, D>(&alignment.reference);
    let reference_spread: f64 = alignment.reference.iter().map(|value| value * value).sum();
    let distances = |shape: &[f64]| {
        let shape = points::<f64, D>(shape);
        let middle = centroid(shape, &[]);
        let (mut spread, mut moments) = (0.0, [[0.0; D]; D]);
        for (point, goal) in shape.iter().zip(reference) {
            spread += squared_distance(point, &middle);
            for (from, column) in moments.iter_mut().enumerate() {
                column
                    .iter_mut()
                    .zip(goal)
                    .for_each(|(sum, to)| *sum += (point[from] - middle[from]) * to);
            }
        }
        let mut mirrored = moments;
        mirrored[0] = mirrored[0].map(|value| -value);
        [moments, mirrored].map(|moments| {
            let rotation = Pose::nearest_rotation(moments).rotation;
            let agreement = crate::geometry::dot(rotation.as_flattened(), moments.as_flattened());
            // The floor keeps rounding from telling two perfect fits apart.
            (1.0 - agreement * agreement / (spread * reference_spread))
                .max(1e-14)
                .sqrt()
        })
    };
    shapes
        .values()
        .par_chunks(shapes.width())
        .map(distances)
        .collect()
}
