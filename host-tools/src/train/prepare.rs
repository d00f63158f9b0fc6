//! Turns a data set into examples, or says why it cannot be trained on.

use std::borrow::Cow;
use std::collections::HashMap;

use rayon::prelude::*;

use super::examples::{Examples, count, places};
use super::{Options, gaps, screen};
use crate::data::{Dataset, Shapes};
use crate::geometry::in_dims;
use crate::model::landmark_label;
use crate::{Error, Result};

const FEWEST_SHAPES: usize = 3;
/// The device squares coordinates in `f32`, so these keep well inside its range.
const LARGEST_COORDINATE: f64 = 1e12;
const SMALLEST_SHAPE: f64 = 1e-12;

#[derive(Clone, Copy, PartialEq)]
enum State {
    Complete,
    Partial,
    Unseen,
    Collapsed,
    Huge,
}

/// Checks a data set, drops shapes with too few points, mirrors if asked and fills gaps.
pub(crate) fn prepare_examples<'a>(
    data: &'a Dataset,
    options: &Options,
    notes: &mut Vec<String>,
) -> Result<Examples<'a>> {
    let all = &data.shapes;
    let mut states: Vec<State> = all
        .values()
        .par_chunks(all.width())
        .map(|shape| state(shape, all.dims()))
        .collect();
    // `fit`, `track` and `locate` write their failures too.
    let verdicts = data
        .column("ok")
        .into_iter()
        .flat_map(|column| column.iter());
    for (state, _) in states.iter_mut().zip(verdicts).filter(|(_, ok)| *ok == "0") {
        *state = State::Unseen;
    }
    refuse_unusable(data, &states)?;
    let (rows, dropped): (Vec<usize>, Vec<usize>) =
        (0..all.len()).partition(|&row| states[row] != State::Unseen);
    if rows.len() < FEWEST_SHAPES {
        return Err(Error::new(format!(
            "training needs at least {FEWEST_SHAPES} shapes, but {} of the {} read can be used",
            rows.len(),
            all.len()
        )));
    }
    let mut seen = Cow::Borrowed(all);
    if !dropped.is_empty() {
        notes.push(format!(
            "Left out {} with too few points seen, or with 0 for `ok`: {}.",
            count(&dropped),
            places(data, &dropped)
        ));
        seen = Cow::Owned(all.select(rows.iter().copied()));
    }
    let partial = states
        .iter()
        .filter(|&&state| state == State::Partial)
        .count();
    let mut complete = seen.clone();
    if partial > 0 {
        refuse_unseen_landmarks(data, &seen)?;
        complete = Cow::Owned(in_dims!(all.dims(), gaps::fill(&seen, options.align))?);
        notes.push(format!(
            "Estimated {} missing points in {partial} shapes; --complete-only drops such shapes instead.",
            seen.missing_points()
        ));
    }
    let groups = options
        .group
        .as_ref()
        .map(|name| groups(data, name, &rows))
        .transpose()?;
    let mut examples = Examples {
        complete,
        seen,
        rows,
        groups,
    };
    screen::screen(data, &mut examples, options, notes);
    Ok(examples)
}

fn state(shape: &[f64], dims: usize) -> State {
    let landmarks = shape.len() / dims;
    let seen = shape.chunks_exact(dims).filter(|point| !point[0].is_nan());
    let Some(first) = seen.clone().next() else {
        return State::Unseen;
    };
    let reach = first
        .iter()
        .fold(0.0f64, |most, value| most.max(value.abs()));
    let is_apart =
        |point: &[f64]| crate::geometry::distance(point, first) > SMALLEST_SHAPE.max(1e-13 * reach);
    // No early exit, so that the usual case is one vectorised pass.
    let is_plain = shape
        .iter()
        .fold(true, |all, value| all & (value.abs() <= LARGEST_COORDINATE));
    if !is_plain && shape.iter().any(|value| value.abs() > LARGEST_COORDINATE) {
        return State::Huge;
    }
    let count = if is_plain {
        landmarks
    } else {
        seen.clone().count()
    };
    match (count, seen.clone().any(is_apart)) {
        (count, true) if count == landmarks => State::Complete,
        (count, false) if count == landmarks => State::Collapsed,
        // It takes more points than a pose has freedom to say anything about shape.
        (count, true) if count > dims && 5 * count >= landmarks => State::Partial,
        _ => State::Unseen,
    }
}

fn refuse_unusable(data: &Dataset, states: &[State]) -> Result<()> {
    if data.shapes.landmarks() < 2 {
        return Err(Error::new(
            "a shape needs at least 2 landmarks, but these have 1",
        ));
    }
    let rows_in = |state| {
        (0..states.len())
            .filter(|&row| states[row] == state)
            .collect::<Vec<_>>()
    };
    if let Some(&row) = rows_in(State::Huge).first() {
        return Err(Error::new(format!(
            "{}: a coordinate lies beyond ±{LARGEST_COORDINATE:e}",
            data.place(row)
        )));
    }
    let collapsed = rows_in(State::Collapsed);
    if !collapsed.is_empty() {
        return Err(Error::new(format!(
            "all the points are in one place in {}: {}",
            count(&collapsed),
            places(data, &collapsed)
        ))
        .with_help("remove collapsed shapes, or leave their cells empty"));
    }
    Ok(())
}

fn refuse_unseen_landmarks(data: &Dataset, seen: &Shapes) -> Result<()> {
    let sightings = |landmark: usize| {
        seen.iter()
            .filter(|shape| !shape[landmark * seen.dims()].is_nan())
            .take(FEWEST_SHAPES)
            .count()
    };
    let rare = (0..seen.landmarks()).filter(|&landmark| sightings(landmark) < FEWEST_SHAPES);
    let rare: Vec<String> = rare
        .map(|landmark| landmark_label(&data.names, landmark))
        .collect();
    if rare.is_empty() {
        return Ok(());
    }
    Err(Error::new(format!(
        "these landmarks are seen in fewer than {FEWEST_SHAPES} shapes: {}",
        rare.join(", ")
    ))
    .with_help("choose the others with --landmarks"))
}

/// Numbers the different values of a column in the order that they first appear.
fn groups(data: &Dataset, name: &str, rows: &[usize]) -> Result<Vec<usize>> {
    let (column, mut numbers) = (data.require_column(name)?, HashMap::new());
    let number = |&row: &usize| {
        let next = numbers.len();
        *numbers.entry(column.cell(row)).or_insert(next)
    };
    let groups = rows.iter().map(number).collect();
    if numbers.len() < 2 {
        return Err(Error::new(format!(
            "column {name:?} has only one value, so no group can be held out"
        )));
    }
    Ok(groups)
}
