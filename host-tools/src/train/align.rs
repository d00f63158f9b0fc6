//! Generalised Procrustes alignment.

use pliant::Pose;
use rayon::prelude::*;

use super::distances::{Distances, at_one_scale};
use crate::data::Shapes;
use crate::geometry::{centroid, distance, points, points_mut};
use crate::model::{Align, Alignment, Structure};
use crate::numbers::mean;
use crate::statistics::mean_shape;
use crate::statistics::thinned;

/// Aligns shapes to their own mean until it stops moving. The result is centred, and has the
/// shapes' average rotation and extent.
pub(super) fn fit<const D: usize>(
    shapes: &Shapes,
    structure: &Structure,
    method: Align,
    weights: Vec<f64>,
) -> Alignment {
    const MOST_ROUNDS: usize = 100;
    const BLOCK: usize = 256;
    let shapes = with_pivots::<D>(shapes, structure);
    let each = || shapes.iter().map(points::<f64, D>);
    let mut alignment = Alignment {
        method,
        reference: shapes.shape(0).to_vec(),
        weights,
        extent: 0.0,
    };
    alignment.extent = mean(each().map(|shape| alignment.extent_of(structure, shape)));
    if method == Align::None {
        alignment.reference = mean_shape(&shapes);
        return alignment;
    }
    let mut turns = [[0.0; D]; D];
    for _ in 0..MOST_ROUNDS {
        // The split does not depend on the number of threads, so neither does the rounding.
        let blocks = shapes.values().par_chunks(BLOCK * shapes.width());
        let parts: Vec<_> = blocks
            .map(|block| summed::<D>(block, structure, &alignment))
            .collect();
        let mut sum = vec![[0.0; D]; shapes.landmarks()];
        turns = [[0.0; D]; D];
        for (points, rotations) in parts {
            add(&mut sum, points);
            add(&mut turns, rotations);
        }
        let middle = centroid(&sum, &[]);
        let centred = sum
            .iter()
            .flat_map(|point| (0..D).map(move |axis| point[axis] - middle[axis]));
        let next: Vec<f64> = centred.map(|value| value / shapes.len() as f64).collect();
        let movement = distance(&next, &alignment.reference);
        alignment.reference = next;
        if movement < 1e-6 * alignment.extent {
            break;
        }
    }
    Pose::nearest_rotation(turns).apply(points_mut(&mut alignment.reference));
    alignment
}

/// The sum of some shapes once aligned, and the sum of the rotations that undo that.
fn summed<const D: usize>(
    shapes: &[f64],
    structure: &Structure,
    alignment: &Alignment,
) -> (Vec<[f64; D]>, [[f64; D]; D]) {
    let width = alignment.reference.len();
    let (mut sum, mut turns) = (vec![[0.0; D]; width / D], [[0.0; D]; D]);
    for shape in shapes.chunks(width).map(points::<f64, D>) {
        let pose = alignment.pose(structure, shape);
        add(&mut sum, shape.iter().map(|&point| pose.transform(point)));
        add(&mut turns, pose.inverse().rotation);
    }
    (sum, turns)
}

fn add<const D: usize>(sums: &mut [[f64; D]], terms: impl IntoIterator<Item = [f64; D]>) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        sum.iter_mut()
            .zip(term)
            .for_each(|(sum, value)| *sum += value);
    }
}

/// A mean of shapes that disagree is smaller than any of them. This scales them all to make up for it.
pub(super) fn give_mean_the_average_size<const D: usize>(alignment: &mut Alignment) {
    let extent = alignment.extent_of::<D>(&Structure::default(), points(&alignment.reference));
    if alignment.method == Align::Similarity && extent > 0.0 {
        let growth = alignment.extent / extent;
        alignment
            .reference
            .iter_mut()
            .for_each(|value| *value *= growth);
        alignment.extent *= growth;
    }
}

/// The shapes with their hidden pivots after their landmarks.
pub(super) fn with_pivots<const D: usize>(shapes: &Shapes, structure: &Structure) -> Shapes {
    let count = shapes.landmarks() + structure.pivots.len();
    let mut all = vec![[0.0; D]; count * shapes.len()];
    for (shape, out) in shapes.iter().zip(all.chunks_mut(count)) {
        structure.add_pivots(points(shape), out);
    }
    Shapes::new(count, D, all.into_flattened()).expect("whole shapes")
}

/// The shapes in the model's frame, with their hidden pivots.
pub(super) fn placed<const D: usize>(
    shapes: &Shapes,
    structure: &Structure,
    alignment: &Alignment,
) -> Shapes {
    let mut all = with_pivots::<D>(shapes, structure);
    let width = all.width();
    let each = all
        .values_mut()
        .par_chunks_mut(width)
        .map(points_mut::<f64, D>);
    each.for_each(|shape| alignment.pose(structure, shape).apply(shape));
    all
}

/// The weights of Heap and Hogg's alignment, which is that of Cootes et al. (1992): the reciprocal
/// of the summed variances of a landmark's distances to the others.
pub(super) fn steadiness(shapes: &Shapes, method: Align) -> Vec<f64> {
    const MOST_OTHERS: usize = 200;
    let mut shapes = shapes.clone();
    if method == Align::Similarity {
        let spokes: Vec<[usize; 2]> = (1..shapes.landmarks())
            .flat_map(|a| [[a, a - 1], [a, a / 2], [a, 0]])
            .collect();
        shapes = at_one_scale(&shapes, &spokes);
    }
    let (distances, count) = (Distances::new(&shapes), shapes.landmarks());
    let summed = |a| {
        (0..count)
            .step_by(count.div_ceil(MOST_OTHERS))
            .map(|b| distances.between(a, b).deviation.powi(2))
            .sum::<f64>()
    };
    let variances: Vec<f64> = (0..count).map(summed).collect();
    let typical = mean(variances.iter().copied()).max(f64::MIN_POSITIVE);
    variances
        .into_iter()
        .map(|variance| typical / (variance + 1e-6 * typical))
        .collect()
}

/// The centred Procrustes mean of a sample of the shapes.
pub(super) fn rough_mean<const D: usize>(shapes: &Shapes) -> Vec<f64> {
    fit::<D>(
        &thinned(shapes, 1000),
        &Structure::default(),
        Align::Similarity,
        Vec::new(),
    )
    .reference
}
