//! Each landmark's nearest neighbours, and how far from them it gets.

use super::{Model, Runtime};
use crate::Result;
use crate::geometry::{distance, in_dims, squared_distance};
use crate::numbers::{evenly_spaced, percentile};

const COUNT: usize = 8;
const MOST_SHAPES: usize = 250;

type Shape<const D: usize> = Vec<[f64; D]>;

/// A landmark near to another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Neighbour {
    pub(super) landmark: usize,
    /// The 1st and the 99th percentile of their distance in the training shapes, as shares of size.
    pub(super) span: [f64; 2],
}

impl Model {
    /// Each landmark's neighbours, those that it keeps closest to first.
    pub(super) fn neighbours(&self) -> Result<Vec<Vec<Neighbour>>> {
        in_dims!(self.dims, neighbours(self))
    }

    /// For each landmark, the 99th percentile of its distance from the mean shape, as a share of size.
    pub(super) fn travels(&self) -> Result<Vec<f64>> {
        in_dims!(self.dims, travels(self))
    }

    /// Up to `most` of the training shapes, as the model makes them.
    pub(super) fn sample_shapes<const D: usize>(&self, most: usize) -> Result<Vec<Shape<D>>> {
        let (runtime, samples) = (Runtime::<f64, D>::new(self)?, &self.training.sample_weights);
        let generate = |index: usize| {
            runtime.generate(
                &samples[index]
                    .iter()
                    .map(|&weight| weight.into())
                    .collect::<Vec<_>>(),
            )
        };
        Ok(evenly_spaced(samples.len(), most)
            .into_iter()
            .map(generate)
            .collect())
    }
}

/// The samples include the mean, so that there is always one.
fn mean_and_samples<const D: usize>(model: &Model) -> Result<(Vec<f64>, Vec<Shape<D>>)> {
    let (mean, mut shapes) = (model.generate(&[])?, model.sample_shapes::<D>(MOST_SHAPES)?);
    shapes.push(mean.as_chunks().0.to_vec());
    Ok((mean, shapes))
}

fn neighbours<const D: usize>(model: &Model) -> Result<Vec<Vec<Neighbour>>> {
    let (mean, shapes) = mean_and_samples::<D>(model)?;
    let measure = |(own, others): (usize, [u16; COUNT])| {
        let neighbour = |landmark: usize| {
            let lengths: Vec<f64> = shapes
                .iter()
                .map(|shape| distance(&shape[own], &shape[landmark]) / model.size)
                .collect();
            let span = [1, 99].map(|percent| percentile(lengths.iter().copied(), percent));
            Neighbour { landmark, span }
        };
        let others = others.into_iter().filter(|&other| other != u16::MAX);
        let mut neighbours: Vec<Neighbour> = others.map(usize::from).map(neighbour).collect();
        neighbours.sort_by(|a, b| a.span[1].total_cmp(&b.span[1]));
        neighbours
    };
    Ok(nearest(&mean, D)
        .into_iter()
        .enumerate()
        .map(measure)
        .collect())
}

fn travels<const D: usize>(model: &Model) -> Result<Vec<f64>> {
    let (mean, shapes) = mean_and_samples::<D>(model)?;
    let travel = |(landmark, place): (usize, &[f64])| {
        let distances = shapes.iter().map(|shape| distance(&shape[landmark], place));
        percentile(distances, 99) / model.size
    };
    Ok(mean
        .chunks(D)
        .take(model.landmarks)
        .enumerate()
        .map(travel)
        .collect())
}

/// For each landmark of a shape, the others that are nearest, or `u16::MAX` for want of them.
fn nearest(shape: &[f64], dims: usize) -> Vec<[u16; COUNT]> {
    let points: Vec<&[f64]> = shape.chunks(dims).collect();
    let span = |axis: usize| {
        let values = points.iter().map(|point| point[axis]);
        values.clone().fold(f64::MIN, f64::max) - values.fold(f64::MAX, f64::min)
    };
    // In their order along the longest axis, a search can stop once that alone is too far.
    let axis = (0..dims)
        .max_by(|&a, &b| span(a).total_cmp(&span(b)))
        .unwrap_or(0);
    let mut order: Vec<usize> = (0..points.len()).collect();
    order.sort_by(|&a, &b| points[a][axis].total_cmp(&points[b][axis]));
    let mut all = vec![[0; COUNT]; points.len()];
    for (place, &landmark) in order.iter().enumerate() {
        let (own, mut nearest) = (points[landmark], [(f64::INFINITY, u16::MAX); COUNT]);
        let mut search = |others: &mut dyn Iterator<Item = &usize>| {
            for &other in others {
                if (points[other][axis] - own[axis]).powi(2) >= nearest[COUNT - 1].0 {
                    break;
                }
                let square = squared_distance(own, points[other]);
                if square < nearest[COUNT - 1].0 {
                    nearest[COUNT - 1] = (square, other as u16);
                    nearest.sort_by(|a, b| a.0.total_cmp(&b.0));
                }
            }
        };
        search(&mut order[..place].iter().rev());
        search(&mut order[place + 1..].iter());
        all[landmark] = nearest.map(|(_, other)| other);
    }
    all
}
