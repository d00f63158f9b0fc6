//! Finds the shapes that a model fits worst.

use pliant::Pose;
use rayon::prelude::*;

use crate::data::{Dataset, Shapes};
use crate::geometry::{in_dims, points};
use crate::model::{Matching, Model};
use crate::statistics::visibility;
use crate::statistics::{median, size};
use crate::train::Nearest;
use crate::{Error, Result};

const SHOWN: usize = 8;

/// How well a model fits a data set. Errors are r.m.s. distances in percent of the shape's size.
pub(super) struct Misfits {
    /// How many shapes were fitted, and how many have too few points for it.
    pub(super) fitted: usize,
    pub(super) unfitted: usize,
    pub(super) median: f64,
    /// The worst first.
    pub(super) worst: Vec<Misfit>,
}

pub(super) struct Misfit {
    /// Where the shape came from.
    pub(super) place: String,
    pub(super) error: f64,
    /// The points of the data and of the model's nearest shape. A missing one is `None`.
    pub(super) seen: Vec<Option<Vec<f64>>>,
    pub(super) fitted: Vec<Option<Vec<f64>>>,
}

pub(super) fn find(model: &Model, data: &Dataset) -> Result<Misfits> {
    in_dims!(model.dims, find_in(model, data))
}

fn find_in<const D: usize>(model: &Model, data: &Dataset) -> Result<Misfits> {
    let matching = Matching::new(model, data, &mut Vec::new())?;
    let seen = |row: usize| matching.shape(data, row);
    let (nearest, mean) = (Nearest::<D>::new(model)?, model.generate(&[])?);
    let fit = |row: usize| fit(model, &nearest, &mean, &seen(row));
    let rows = (0..data.shapes.len()).into_par_iter();
    let mut errors: Vec<(usize, f64)> = rows.filter_map(|row| Some((row, fit(row)?.0))).collect();
    if errors.is_empty() {
        return Err(Error::new(
            "no shape in the data has enough points to be fitted",
        ));
    }
    errors.sort_by(|a, b| b.1.total_cmp(&a.1));
    let listed = |shape: &[f64]| {
        let seen = |point: &[f64]| (!point[0].is_nan()).then(|| point.to_vec());
        shape.chunks(D).map(seen).collect()
    };
    let misfit = |&(row, error): &(usize, f64)| {
        Some(Misfit {
            place: data.place(row),
            error,
            seen: listed(&seen(row)),
            fitted: listed(fit(row)?.1.values()),
        })
    };
    Ok(Misfits {
        fitted: errors.len(),
        unfitted: data.shapes.len() - errors.len(),
        median: median(errors.iter().map(|&(_, error)| error)),
        worst: errors.iter().take(SHOWN).filter_map(misfit).collect(),
    })
}

/// The error and the nearest shape, unless the seen points do not fix one. This is plain least
/// squares, as for held-out error: a fit that rejected outliers would hide what is sought.
fn fit<const D: usize>(
    model: &Model,
    nearest: &Nearest<'_, D>,
    mean: &[f64],
    seen: &[f64],
) -> Option<(f64, Shapes)> {
    let confidences = visibility::<D>(points(seen));
    let freedom = model.alignment.method.freedom();
    let pose = Pose::<f64, D>::between(points(mean), points(seen), &confidences, freedom).ok()?;
    // The mean stands in for missing points, only to give the search a start.
    let stand_in = |(&seen, &mean): (&[f64; D], &[f64; D])| match seen[0].is_nan() {
        true => pose.transform(mean),
        false => seen,
    };
    let start = points(seen).iter().zip(points(mean)).flat_map(stand_in);
    let fitted = nearest.fit(&start.collect::<Vec<_>>(), seen).ok()?;
    let shape = Shapes::new(model.landmarks, D, fitted.shape.into_flattened()).ok()?;
    let error = 100.0 * (fitted.squared_error / fitted.points).sqrt() / size(&shape);
    error.is_finite().then_some((error, shape))
}
