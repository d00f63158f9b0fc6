//! Turns half-given points, and numbers that stand for a point that was not seen, into NaN.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::Marker;
use super::context::Context;
use super::guess::markers::{Hit, MARKERS, Survey, is_at};
use crate::data::{Dataset, Shapes};
use crate::words::counted;
use crate::{Error, Result};

pub fn mark(dataset: &mut Dataset, context: &mut Context) -> Result<()> {
    // One quick pass spares most files the closer look.
    let is_suspect = |shape: &[f64]| {
        let pairs = shape.iter().zip(&shape[1..]);
        pairs.fold(false, |found, (a, b)| found | (a == b) | (a + b).is_nan())
    };
    let width = dataset.shapes.width();
    let shapes = dataset.shapes.values().par_chunks_exact(width).enumerate();
    let suspects = shapes.filter(|(_, shape)| is_suspect(shape));
    let suspects: Vec<usize> = suspects.map(|(row, _)| row).collect();
    mark_partial(dataset, &suspects);

    let mut values = context.stored.missing.clone();
    if let Some(Marker::Value(value)) = context.options.missing {
        (values, context.decided.missing) = (vec![value], vec![value]);
    }
    values.retain(|value| !MARKERS.contains(value));
    for value in values.into_iter().chain(MARKERS) {
        let hits = find(&dataset.shapes, &suspects, value);
        if !hits.is_empty() {
            settle(dataset, hits, value, context)?;
        }
    }
    Ok(())
}

fn mark_partial(dataset: &mut Dataset, rows: &[usize]) {
    let dims = dataset.shapes.dims();
    let (mut count, mut first) = (0, None);
    for &row in rows {
        for point in dataset.shapes.shape_mut(row).chunks_exact_mut(dims) {
            let absent = point.iter().filter(|value| value.is_nan()).count();
            if (1..dims).contains(&absent) {
                point.fill(f64::NAN);
                count += 1;
                first.get_or_insert(row);
            }
        }
    }
    if let Some(row) = first {
        let (points, place) = (counted(count, "point"), dataset.place(row));
        dataset.note(format!(
            "took {points} with only some coordinates as missing, the first in {place}"
        ));
    }
}

/// Erases those `hits`, which are the points at `value`, that are missing.
fn settle(dataset: &mut Dataset, hits: Vec<Hit>, value: f64, context: &mut Context) -> Result<()> {
    let survey = Survey::of(&dataset.shapes, value, &hits);
    context.decided.positive = Some(survey.is_positive);
    if let Some(marker) = context.options.missing {
        match marker == Marker::Value(value) {
            true => erase(dataset, &hits, value, ""),
            false => context.decided.real.push(value),
        }
        return Ok(());
    }
    let (mut missing, open) = split(hits, |&(row, _)| {
        let shape = dataset.shapes.shape(row);
        // A shape of nothing but markers is no shape, whatever the other points turn out to be.
        let is_collapsed = shape.iter().all(|it| *it == value || it.is_nan())
            && shape.iter().filter(|it| **it == value).count() > dataset.shapes.dims();
        is_collapsed || value == 0.0 && dataset.sources[row].zero_is_missing
    });
    let (lost, real) =
        judge(&survey, open, context).map_err(|hits| unclear(dataset, &hits, value))?;
    missing.extend(lost);
    erase(dataset, &missing, value, " (--missing none keeps them)");
    if !real.is_empty() {
        let (points, at) = (counted(real.len(), "point"), spelled(dataset, value));
        dataset.note(format!(
            "took {points} at {at} as real (--missing {value} drops them)"
        ));
    }
    Ok(())
}

/// The missing and the real among `hits`, as training had them or else as the data suggest. The
/// error holds those that are in doubt.
fn judge(
    survey: &Survey,
    hits: Vec<Hit>,
    context: &mut Context,
) -> Result<(Vec<Hit>, Vec<Hit>), Vec<Hit>> {
    let (stored, value) = (&context.stored, survey.value);
    // What 0 means among pixels says nothing of what it means in centred shapes.
    let is_alike = value.abs() > 1.0 || stored.positive.is_none_or(|it| it == survey.is_positive);
    let was_missing = [(&stored.missing, true), (&stored.real, false)]
        .into_iter()
        .find_map(|(values, verdict)| (is_alike && values.contains(&value)).then_some(verdict));
    let was_origin = |it: &usize| is_alike && value == 0.0 && stored.origins.contains(it);
    let mut anchors = BTreeSet::from_iter(hits.iter().map(|hit| hit.1));
    anchors.retain(|&it| survey.is_fixed(it));
    anchors.extend(stored.origins.iter().copied().filter(was_origin));

    let (fixed, rest) = split(hits, |hit| anchors.contains(&hit.1));
    let (known, fixed) = split(fixed, |hit| was_origin(&hit.1));
    // Where a point has changed places with the origin, it says nothing of the other rows.
    let (swapped, occasional) = split(rest, |&(row, _)| {
        anchors.iter().any(|&it| survey.is_elsewhere((row, it)))
    });
    let Some(others_missing) = was_missing.or_else(|| survey.judge_occasional(&occasional)) else {
        return Err(occasional);
    };
    let Some(fixed_missing) = was_missing.or_else(|| survey.judge_fixed(&fixed, others_missing))
    else {
        return Err(fixed);
    };

    let decided = &mut context.decided;
    let are_origins = value == 0.0 && !fixed_missing;
    if are_origins {
        decided.origins.extend(anchors);
    }
    let verdicts = [
        (!occasional.is_empty()).then_some(others_missing),
        (!fixed.is_empty() && !are_origins).then_some(fixed_missing),
    ];
    match [true, false].map(|it| verdicts.contains(&Some(it))) {
        [true, false] => decided.missing.push(value),
        [false, true] => decided.real.push(value),
        _ => {}
    }
    let swapped_missing = others_missing || fixed_missing && !fixed.is_empty();
    let (mut missing, mut real) = (Vec::new(), known);
    for (hits, is_missing) in [
        (occasional, others_missing),
        (fixed, fixed_missing),
        (swapped, swapped_missing),
    ] {
        if is_missing { &mut missing } else { &mut real }.extend(hits);
    }
    Ok((missing, real))
}

fn split(hits: Vec<Hit>, is_first: impl Fn(&Hit) -> bool) -> (Vec<Hit>, Vec<Hit>) {
    hits.into_iter().partition(is_first)
}

fn find(shapes: &Shapes, rows: &[usize], value: f64) -> Vec<Hit> {
    let of_row = |&row: &usize| {
        let points = shapes.shape(row).chunks_exact(shapes.dims()).enumerate();
        let at_value = points.filter(|(_, point)| is_at(point, value));
        at_value.map(move |(landmark, _)| (row, landmark))
    };
    rows.iter().flat_map(of_row).collect()
}

fn erase(dataset: &mut Dataset, hits: &[Hit], value: f64, remedy: &str) {
    let dims = dataset.shapes.dims();
    for &(row, landmark) in hits {
        dataset.shapes.shape_mut(row)[landmark * dims..][..dims].fill(f64::NAN);
    }
    if !hits.is_empty() {
        let (points, at) = (counted(hits.len(), "point"), spelled(dataset, value));
        dataset.note(format!("took {points} at {at} as missing{remedy}"));
    }
}

fn unclear(dataset: &Dataset, hits: &[Hit], value: f64) -> Error {
    let (row, landmark) = hits[0];
    let (points, at) = (counted(hits.len(), "point"), spelled(dataset, value));
    let error = Error::new(format!(
        "landmark {landmark} is at exactly {at} ({points} in all), which may be real or mean missing"
    ));
    let help = format!("pass --missing {value} if such points were not seen, or --missing none");
    dataset.sources[row].locate(error).with_help(help)
}

fn spelled(dataset: &Dataset, value: f64) -> String {
    vec![value.to_string(); dataset.shapes.dims()].join(",")
}
