//! Finds shapes that are mirror images of the rest, or have points grossly out of place.

use std::borrow::Cow;

use pliant::Pose;
use rayon::prelude::*;

use super::examples::{Examples, count, places};
use super::structure::spanning_tree;
use super::{Options, align};
use crate::data::{Dataset, Shapes};
use crate::geometry::{centroid, dot, in_dims, points, squared_distance};
use crate::statistics::{mean, median, size, thinned};

/// Enough shapes to say what is usual.
const SAMPLE: usize = 250;

/// Counts and names suspect shapes, and mirrors those that ask for it if the options do too.
pub(super) fn screen(
    data: &Dataset,
    examples: &mut Examples<'_>,
    options: &Options,
    notes: &mut Vec<String>,
) {
    // A mean of both hands is neither, so the first round may find only the clearest cases.
    const MOST_ROUNDS: usize = 8;
    if options.are_drawings && !options.mirror {
        return;
    }
    let dims = examples.complete.dims();
    let mut reference = Vec::new();
    let mut is_mirrored = vec![false; examples.len()];
    for _ in 0..MOST_ROUNDS {
        reference = in_dims!(dims, align::rough_mean(&examples.complete));
        let found = in_dims!(dims, better_mirrored(&examples.complete, &reference));
        is_mirrored
            .iter_mut()
            .zip(&found)
            .for_each(|(is_mirrored, found)| *is_mirrored ^= found);
        if !options.mirror || !found.contains(&true) {
            break;
        }
        mirror(&mut examples.complete, &found);
        mirror(&mut examples.seen, &found);
    }
    let mut note = |flags: &[bool], before: &str, after: &str| {
        let flagged = examples.rows.iter().zip(flags).filter(|(_, flag)| **flag);
        let rows: Vec<usize> = flagged.map(|(&row, _)| row).collect();
        if !rows.is_empty() {
            notes.push(format!(
                "{before}{}{after}: {}.",
                count(&rows),
                places(data, &rows)
            ));
        }
    };
    match options.mirror {
        true => note(&is_mirrored, "Mirrored ", ""),
        false => note(
            &is_mirrored,
            "",
            " would fit far better mirrored, which --mirror does",
        ),
    }
    note(
        &in_dims!(dims, gross_outliers(&examples.complete, &reference)),
        "Kept gross outliers, with points far out of place, in ",
        "",
    );
}

/// Flips the x coordinates of some shapes about their own middles.
fn mirror(shapes: &mut Cow<'_, Shapes>, flags: &[bool]) {
    let (width, dims) = (shapes.width(), shapes.dims());
    for (shape, _) in shapes
        .to_mut()
        .values_mut()
        .chunks_mut(width)
        .zip(flags)
        .filter(|(_, flag)| **flag)
    {
        let middle = mean(shape.iter().step_by(dims).copied().filter(|x| !x.is_nan()));
        shape
            .iter_mut()
            .step_by(dims)
            .for_each(|x| *x = 2.0 * middle - *x);
    }
}

/// Whether mirroring each shape would halve its Procrustes distance from a centred reference.
fn better_mirrored<const D: usize>(shapes: &Shapes, reference: &[f64]) -> Vec<bool> {
    let reference_spread = dot(reference, reference);
    let is_better = |shape: &[f64]| {
        let shape = points::<f64, D>(shape);
        let middle = centroid(shape, &[]);
        let (mut spread, mut moments) = (0.0, [[0.0; D]; D]);
        for (point, goal) in shape.iter().zip(points::<f64, D>(reference)) {
            spread += squared_distance(point, &middle);
            for (from, column) in moments.iter_mut().enumerate() {
                column
                    .iter_mut()
                    .zip(goal)
                    .for_each(|(sum, to)| *sum += (point[from] - middle[from]) * to);
            }
        }
        let squared_distance = |moments: [[f64; D]; D]| {
            let agreement = dot(
                Pose::nearest_rotation(moments).rotation.as_flattened(),
                moments.as_flattened(),
            );
            // The floor keeps rounding from telling two perfect fits apart.
            (1.0 - agreement * agreement / (spread * reference_spread)).max(1e-12)
        };
        let mut mirrored = moments;
        mirrored[0] = mirrored[0].map(|value| -value);
        4.0 * squared_distance(mirrored) < squared_distance(moments)
    };
    shapes
        .values()
        .par_chunks(shapes.width())
        .map(is_better)
        .collect()
}

/// Whether each shape has neighbouring landmarks at a distance that is out by a tenth of the size
/// and by ten times its usual scatter. Distance from the mean would blame every tightly curled worm.
fn gross_outliers<const D: usize>(shapes: &Shapes, reference: &[f64]) -> Vec<bool> {
    let at = |landmark: usize| &points::<f64, D>(reference)[landmark];
    let links = spanning_tree(shapes.landmarks(), |a, b| squared_distance(at(a), at(b)));
    let shares = |shape: &[f64], out: &mut Vec<f64>| {
        out.clear();
        let shape = points::<f64, D>(shape);
        out.extend(
            links
                .iter()
                .map(|&[a, b]| squared_distance(&shape[a], &shape[b])),
        );
        // In a pass of their own, the roots are taken several at a time.
        out.iter_mut().for_each(|square| *square = square.sqrt());
        let total: f64 = out.iter().sum();
        out.iter_mut().for_each(|length| *length *= total.recip());
        total
    };
    let sample = thinned(shapes, SAMPLE);
    let mut sampled = vec![Vec::new(); sample.len()];
    let total = mean(
        sample
            .iter()
            .zip(&mut sampled)
            .map(|(shape, out)| shares(shape, out)),
    );
    let tenth = 0.1 * size(&sample) / total;
    let usual = |link: usize| {
        let middle = median(sampled.iter().map(|shares| shares[link]));
        let scatter = 1.48 * median(sampled.iter().map(|shares| (shares[link] - middle).abs()));
        (middle, tenth.max(10.0 * scatter))
    };
    let usual: Vec<(f64, f64)> = (0..links.len()).map(usual).collect();
    let is_outlier = |found: &mut Vec<f64>, shape| {
        shares(shape, found);
        found
            .iter()
            .zip(&usual)
            .any(|(share, (middle, limit))| (share - middle).abs() > *limit)
    };
    shapes
        .values()
        .par_chunks(shapes.width())
        .map_init(Vec::new, is_outlier)
        .collect()
}
