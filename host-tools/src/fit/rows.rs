//! Repairs a data set, row for row.

use pliant::fit::Verdict;
use rayon::prelude::*;

use super::stream::{self, MOST_SUBJECTS, Row, Tracked};
use super::times::times;
use super::{Fit, Fitter, columns, joints};
use crate::data::{Dataset, Shapes, make_way};
use crate::geometry::{in_dims, points, points_mut};
use crate::model::{Matching, Model};
use crate::numbers::evenly_spaced;
use crate::words::counted;
use crate::{Error, Result};

/// How to repair, and what to report besides `ok`.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// Whether to believe every point.
    pub no_rejection: bool,
    /// Whether to add columns for the verdict, a tracker's status, the residual, the rejected and
    /// swapped points, the weights and the uncertainties.
    pub details: bool,
    /// Whether to add columns for joint angles and link lengths.
    pub joints: bool,
    /// Whether to give the model's own shape, where the points are not outside it.
    pub model_shape: bool,
    /// In tracking, takes rows with one time as a frame of up to this many subjects, and adds the column
    /// `subject`.
    pub subjects: Option<usize>,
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
    match options.subjects {
        Some(most) if !(1..=MOST_SUBJECTS).contains(&most) => {
            return Err(Error::new(format!(
                "the number of subjects must be from 1 to {MOST_SUBJECTS}"
            )));
        }
        Some(_) if time.is_none() => {
            return Err(Error::new(
                "several subjects need a column that says which rows are one frame",
            )
            .with_help("name it with --time"));
        }
        _ => {}
    }
    let times = match time {
        Some(name) => times(data, name)?,
        None => (0..data.shapes.len()).map(|row| row as f64).collect(),
    };
    in_dims!(model.dims, repair(model, data, options, Some(&times)))
}

fn repair<const D: usize>(
    model: &Model,
    data: &Dataset,
    options: &Options,
    times: Option<&[f64]>,
) -> Result<Repaired> {
    let mut notes = Vec::new();
    let matching = Matching::new(model, data, &mut notes)?;
    let mut fitter = Fitter::<D>::new(model)?;
    fitter.rejects = !options.no_rejection;
    let fit_alone = |row| {
        let (points, confidences) = sighting(data, &matching, row);
        fitter.fit(&points, &confidences).ok()
    };
    let read = |row| sighting(data, &matching, row);
    let Tracked {
        mut fits,
        statuses,
        identities,
    } = match (times, options.subjects) {
        (None, _) => Tracked {
            fits: (0..data.shapes.len())
                .into_par_iter()
                .map(fit_alone)
                .collect(),
            statuses: Vec::new(),
            identities: Vec::new(),
        },
        (Some(times), None) => {
            notes.extend(note_shared_times(data, times));
            stream::one(&fitter, read, times)
        }
        (Some(times), Some(most)) => stream::several(&fitter, read, times, most),
    };
    let untracked = identities
        .iter()
        .zip(&fits)
        .filter(|(identity, fit)| identity.is_none() && fit.is_some())
        .count();
    if untracked > 0 {
        notes.push(format!("No tracker was free for {}, which have no subject and were fitted alone. Raise --subjects.", counted(untracked, "row")));
    }
    if options.model_shape {
        let inside = fits
            .iter_mut()
            .flatten()
            .filter(|fit| fit.outcome.verdict != Verdict::Outside);
        inside.for_each(|fit| fit.shape = fitter.model_shape(fit));
    }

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
    if !identities.is_empty() {
        added.push(columns::column("subject", &identities, u32::to_string));
    }
    if options.details {
        added.extend(columns::statuses(&statuses));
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

fn note_shared_times(data: &Dataset, times: &[f64]) -> Option<String> {
    let row = times.windows(2).position(|pair| pair[0] == pair[1])?;
    Some(format!(
        "Some rows have the time of the row before, the first in {}. If they are other subjects, add --subjects.",
        data.place(row + 1)
    ))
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

/// One row's points and confidences, in the model's order.
fn sighting<const D: usize>(data: &Dataset, matching: &Matching, row: usize) -> Row<D> {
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
