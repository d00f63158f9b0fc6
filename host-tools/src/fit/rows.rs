//! Repairs a data set, row for row.

use pliant::fit::Verdict;
use rayon::prelude::*;

use super::{Fit, Fitter, columns, joints};
use crate::data::{Dataset, Shapes, make_way};
use crate::geometry::{in_dims, points, points_mut};
use crate::model::Matching;
use crate::model::{Kind, Model};
use crate::statistics::evenly_spaced;
use crate::words::counted;
use crate::{Error, Result};

/// How to repair, and what to report besides `ok`.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// Whether to believe every point.
    pub no_rejection: bool,
    /// Whether to add columns for the verdict, the residual, the rejected points and the weights.
    pub details: bool,
    /// Whether to add columns for a hybrid's joint angles and link lengths.
    pub joints: bool,
}

/// A repaired data set.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Repaired {
    /// The input's rows in its files' own coordinates, with its columns and the new ones. Its notes
    /// say how landmarks were matched.
    pub data: Dataset,
    /// How many rows are ok.
    pub ok: usize,
    /// How many points were rejected.
    pub rejected: usize,
}

/// Fits each row alone. A row whose points fix no shape is copied, with `ok` = 0.
pub fn fit_rows(model: &Model, data: &Dataset, options: &Options) -> Result<Repaired> {
    in_dims!(model.dims, repair(model, data, options, None))
}

/// Tracks the rows as frames. `time` names a column of their times; without one they are evenly
/// spaced. Tracking starts afresh wherever time runs backwards.
pub fn track_rows(
    model: &Model,
    data: &Dataset,
    time: Option<&str>,
    options: &Options,
) -> Result<Repaired> {
    let times = match time {
        Some(name) => times(data, name)?,
        None => (0..data.shapes.len()).map(|row| row as f64).collect(),
    };
    in_dims!(model.dims, repair(model, data, options, Some(&times)))
}

fn times(data: &Dataset, name: &str) -> Result<Vec<f64>> {
    let column = data.require_column(name)?;
    let time = |(row, cell): (usize, &str)| {
        let time = cell.parse().ok().filter(|time: &f64| time.is_finite());
        time.ok_or_else(|| {
            Error::new(format!(
                "{}: the time {cell:?} is not a number",
                data.place(row)
            ))
        })
    };
    column.iter().enumerate().map(time).collect()
}

fn repair<const D: usize>(
    model: &Model,
    data: &Dataset,
    options: &Options,
    times: Option<&[f64]>,
) -> Result<Repaired> {
    if options.joints && model.kind != Kind::Hybrid {
        return Err(Error::new(format!("a {} model has no joints", model.kind))
            .with_help("train it with --kind hybrid"));
    }
    let mut notes = Vec::new();
    let matching = Matching::new(model, data, &mut notes)?;
    let mut fitter = Fitter::<D>::new(model)?;
    fitter.rejects = !options.no_rejection;
    let fit_alone = |row| {
        let (points, confidences) = sighting(data, &matching, row);
        fitter.fit(&points, &confidences).ok()
    };
    let fits: Vec<Option<Fit<D>>> = match times {
        None => (0..data.shapes.len())
            .into_par_iter()
            .map(fit_alone)
            .collect(),
        Some(times) => track(&fitter, data, &matching, times),
    };

    if !model.both_hands {
        notes.extend(note_mirror_images(&fitter, data, &matching, &fits));
    }
    if fits.iter().all(Option::is_none) {
        notes.push("No row could be fitted: each has too few points, or lies so far from the origin, for its size, that single precision loses it. If so, subtract an origin.".to_owned());
    }

    let mut values = vec![f64::NAN; fits.len() * matching.landmarks * D];
    for (row, (out, fit)) in values
        .chunks_mut(matching.landmarks * D)
        .zip(&fits)
        .enumerate()
    {
        answer(data, &matching, row, fit.as_ref(), out);
    }
    let mut added = Vec::new();
    if options.details {
        added.extend(columns::details(model, &fits));
    }
    if options.joints {
        added.extend(joints::columns(model, &fitter, &fits, data)?);
    }
    added.push(columns::ok(&fits));

    let mut repaired = Dataset::from(Shapes::new(matching.landmarks, D, values)?);
    repaired.columns = data.columns.clone();
    notes.extend(make_way(&mut repaired.columns, &added));
    repaired.columns.extend(added);
    (repaired.names, repaired.notes) = (matching.names, notes);
    let fits = || fits.iter().flatten();
    Ok(Repaired {
        data: repaired,
        ok: fits().filter(|fit| fit.is_ok()).count(),
        rejected: fits()
            .flat_map(|fit| &fit.rejected)
            .filter(|&&is_rejected| is_rejected)
            .count(),
    })
}

fn is_clean<const D: usize>(fit: &Fit<D>) -> bool {
    fit.is_ok() && !fit.rejected.contains(&true)
}

/// A note on the usual cause of failure that the user can mend.
fn note_mirror_images<const D: usize>(
    fitter: &Fitter<D>,
    data: &Dataset,
    matching: &Matching,
    fits: &[Option<Fit<D>>],
) -> Option<String> {
    const MOST_TRIED: usize = 200;
    let doubtful: Vec<usize> = (0..fits.len())
        .filter(|&row| fits[row].as_ref().is_some_and(|fit| !is_clean(fit)))
        .collect();
    let is_clean_mirrored = |&row: &usize| {
        let (mut points, confidences) = sighting::<D>(data, matching, row);
        points.iter_mut().for_each(|point| point[0] = -point[0]);
        fitter
            .fit(&points, &confidences)
            .is_ok_and(|fit| is_clean(&fit))
    };
    let tried = evenly_spaced(doubtful.len(), MOST_TRIED)
        .into_iter()
        .map(|index| doubtful[index]);
    let mirrored: Vec<usize> = tried.filter(is_clean_mirrored).collect();
    let first = data.place(*mirrored.first()?);
    Some(format!(
        "At least {} would fit far better mirrored, the first in {first}. A mirror image is another shape: is it the other hand, or does y point the other way, as in TPS?",
        counted(mirrored.len(), "shape"),
    ))
}

fn track<const D: usize>(
    fitter: &Fitter<D>,
    data: &Dataset,
    matching: &Matching,
    times: &[f64],
) -> Vec<Option<Fit<D>>> {
    let mut tracker = fitter.tracker();
    let follow = |row: usize| {
        let step = (times[row] - times[row.saturating_sub(1)]) as f32;
        if step < 0.0 {
            tracker = fitter.tracker();
        }
        let (points, confidences) = sighting(data, matching, row);
        tracker.update(&points, &confidences, step.max(0.0)).ok()
    };
    (0..times.len()).map(follow).collect()
}

/// One row's points and confidences, in the model's order.
fn sighting<const D: usize>(
    data: &Dataset,
    matching: &Matching,
    row: usize,
) -> (Vec<[f32; D]>, Vec<f32>) {
    let seen = points::<f64, D>(data.shapes.shape(row));
    let likelihoods = data
        .confidences
        .as_ref()
        .map_or(&[][..], |all| &all[row * seen.len()..][..seen.len()]);
    let sight = |&place: &usize| {
        let point = seen
            .get(place)
            .map_or([f32::NAN; D], |point| point.map(|value| value as f32));
        let likelihood = likelihoods
            .get(place)
            .filter(|likelihood| !likelihood.is_nan());
        (point, likelihood.copied().unwrap_or(1.0))
    };
    matching.places.iter().map(sight).unzip()
}

/// Writes one row in its file's coordinates: the points as they were seen, with the fitted ones
/// over them.
fn answer<const D: usize>(
    data: &Dataset,
    matching: &Matching,
    row: usize,
    fit: Option<&Fit<D>>,
    out: &mut [f64],
) {
    let seen = data.shapes.shape(row);
    out[..seen.len()].copy_from_slice(seen);
    data.to_file_coordinates(row, out);
    let Some(fit) = fit else {
        return;
    };
    let mut fitted: Vec<f64> = fit
        .shape
        .as_flattened()
        .iter()
        .map(|&value| value.into())
        .collect();
    data.to_file_coordinates(row, &mut fitted);
    // Digits beyond those of `f32` would be noise.
    let largest = fitted
        .iter()
        .fold(1e-30, |most: f64, value| most.max(value.abs()));
    let per_unit = 10f64.powi((7 - largest.log10().floor() as i32).max(0));
    for (&place, point) in matching.places.iter().zip(points::<f64, D>(&fitted)) {
        let out = &mut points_mut::<f64, D>(out)[place];
        if fit.outcome.verdict != Verdict::Outside || out[0].is_nan() {
            *out = point.map(|value| (value * per_unit).round() / per_unit + 0.0);
        }
    }
}
