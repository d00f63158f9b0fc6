//! Summaries of shapes, and others that only training needs.

use crate::data::Shapes;
use crate::geometry::{in_dims, points, span, squared_distance};
use crate::numbers::{evenly_spaced, mean, percentile};

/// At most `most` of the shapes, evenly spread.
pub(crate) fn thinned(shapes: &Shapes, most: usize) -> Shapes {
    shapes.select(evenly_spaced(shapes.len(), most))
}

/// The mean and the variance, with divisor N.
pub(crate) fn moments(values: impl Iterator<Item = f64> + Clone) -> (f64, f64) {
    let middle = mean(values.clone());
    (middle, mean(values.map(|value| (value - middle).powi(2))))
}

pub(crate) fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    percentile(values, 50)
}

/// One for each seen point, and zero for each missing one.
pub(crate) fn visibility<const D: usize>(shape: &[[f64; D]]) -> Vec<f64> {
    shape
        .iter()
        .map(|point| f64::from(!point[0].is_nan()))
        .collect()
}

/// The item of least `cost`; the first, if several tie.
pub(crate) fn cheapest<T>(
    items: impl IntoIterator<Item = T>,
    mut cost: impl FnMut(&T) -> f64,
) -> Option<T> {
    let costed = items.into_iter().map(|item| (cost(&item), item));
    let comparable = costed.filter(|(cost, _)| !cost.is_nan());
    comparable
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, item)| item)
}

/// The mean of each coordinate.
pub(crate) fn mean_shape(shapes: &Shapes) -> Vec<f64> {
    let mut sum = vec![0.0; shapes.width()];
    for shape in shapes.iter() {
        sum.iter_mut()
            .zip(shape)
            .for_each(|(sum, value)| *sum += value);
    }
    sum.into_iter()
        .map(|sum| sum / shapes.len() as f64)
        .collect()
}

/// The mean and variance of the distance between two landmarks.
pub(crate) fn span_moments(shapes: &Shapes, pair: [usize; 2]) -> (f64, f64) {
    moments(shapes.iter().map(|shape| span(shape, shapes.dims(), pair)))
}

/// The size that errors are measured against: the mean, over complete shapes, of the largest
/// distance between two landmarks. Large sets are sampled.
pub(crate) fn size(shapes: &Shapes) -> f64 {
    let most = (2_000_000 / shapes.landmarks().min(MOST_COMPARED).pow(2)).min(2000);
    let diameter = |row: usize| in_dims!(shapes.dims(), diameter(shapes.shape(row)));
    mean(evenly_spaced(shapes.len(), most).into_iter().map(diameter))
}

/// Every two of at most this many landmarks are compared.
const MOST_COMPARED: usize = 400;

/// The largest distance between two seen landmarks. It may be a little short where hundreds of them
/// lie on a circle.
pub(crate) fn diameter<const D: usize>(shape: &[f64]) -> f64 {
    let all = points::<f64, D>(shape);
    let furthest = |from: &[f64; D], among: &[[f64; D]]| {
        let mut found = (0.0, *from);
        for other in among {
            // Unlike `max`, a comparison that seldom holds does not wait for the last one.
            let square = squared_distance(from, other);
            if square > found.0 {
                found = (square, *other);
            }
        }
        found
    };
    let Some(first) = all.iter().find(|point| !point[0].is_nan()) else {
        return f64::NAN;
    };
    let (_, start) = furthest(first, all);
    let (square, end) = furthest(&start, all);
    // The ends of a longer line are too far from the middle of this one to be many.
    let middle = std::array::from_fn(|axis| (start[axis] + end[axis]) / 2.0);
    let least = (square.sqrt() - furthest(&middle, all).0.sqrt())
        .max(0.0)
        .powi(2);
    let outer = all
        .iter()
        .filter(|point| squared_distance(*point, &middle) >= least);
    let outer: Vec<[f64; D]> = outer.copied().collect();
    let step = outer.len().div_ceil(MOST_COMPARED).max(1);
    let outer: Vec<[f64; D]> = outer.into_iter().step_by(step).collect();
    let squares = (0..outer.len()).map(|index| furthest(&outer[index], &outer[..index]).0);
    squares.fold(square, f64::max).sqrt()
}
