//! Turns a data set into examples, or says why it cannot be trained on.

use std::collections::{BTreeMap, HashMap};

use rayon::prelude::*;

use super::amended::Amended;
use super::examples::Usable;
use super::screen::{Fault, Remedy, Screened, screen};
use super::{Options, gaps};
use crate::data::Dataset;
use crate::geometry::in_dims;
use crate::model::landmark_label;
use crate::words::{counted, first_few};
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

/// Checks a data set, drops shapes with too few points, mends outliers and fills gaps.
pub(crate) fn prepare_examples<'a>(
    data: &'a Dataset,
    options: &Options,
    notes: &mut Vec<String>,
) -> Result<(Usable<'a>, Screened)> {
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
    if !dropped.is_empty() {
        notes.push(format!(
            "Left out {} with too few points seen, or with 0 for `ok`: {}.",
            counted(dropped.len(), "shape"),
            places(data, &dropped)
        ));
    }
    let mut shapes = Amended::new(all, rows);
    let mut screened = in_dims!(all.dims(), screen(&mut shapes, options));
    for outlier in &screened.outliers {
        let known = &mut states[shapes.rows[outlier.row]];
        *known = match (&outlier.fault, outlier.remedy, *known) {
            (_, Remedy::LeftOut, _) => State::Unseen,
            (Fault::Points(_), Remedy::Mended, _) => state(shapes.shape(outlier.row), all.dims()),
            (_, _, known) => known,
        };
    }
    screened.renumber(&shapes.rows);
    screened.tell(data, notes);
    shapes.rows.retain(|&row| states[row] != State::Unseen);

    let is_partial = |&index: &usize| states[shapes.rows[index]] == State::Partial;
    let gappy: Vec<usize> = (0..shapes.len()).filter(is_partial).collect();
    let partial = fill_gaps(data, &mut shapes, &gappy, options, notes)
        .map_err(|error| screened.blame(error))?;
    let groups = options
        .group
        .as_ref()
        .map(|name| groups(data, name, &shapes.rows))
        .transpose()?;
    Ok((
        Usable {
            shapes,
            partial,
            groups,
        },
        screened,
    ))
}

/// Fills the shapes that are `gappy`, and returns them as they were.
fn fill_gaps(
    data: &Dataset,
    shapes: &mut Amended<'_>,
    gappy: &[usize],
    options: &Options,
    notes: &mut Vec<String>,
) -> Result<BTreeMap<usize, Vec<f64>>> {
    let partial = gappy
        .iter()
        .map(|&index| (index, shapes.shape(index).to_vec()))
        .collect();
    if !gappy.is_empty() {
        refuse_unseen_landmarks(data, shapes)?;
        in_dims!(shapes.dims(), gaps::fill(shapes, gappy, options.align))?;
    }
    // An outlier's wrong points have a note of their own.
    let missing = gappy.iter().map(|&index| {
        let given = data.shapes.shape(shapes.rows[index]).iter();
        given
            .step_by(shapes.dims())
            .filter(|value| value.is_nan())
            .count()
    });
    let missing: Vec<usize> = missing.filter(|&points| points > 0).collect();
    if !missing.is_empty() {
        notes.push(format!(
            "Estimated {} in {}; --complete-only drops such shapes instead.",
            counted(missing.iter().sum(), "missing point"),
            counted(missing.len(), "shape")
        ));
    }
    Ok(partial)
}

/// Where the first few of some rows came from.
fn places(data: &Dataset, rows: &[usize]) -> String {
    first_few(rows.iter().map(|&row| data.place(row)), 5, "; ")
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
            counted(collapsed.len(), "shape"),
            places(data, &collapsed)
        ))
        .with_help("remove collapsed shapes, or leave their cells empty"));
    }
    Ok(())
}

fn refuse_unseen_landmarks(data: &Dataset, seen: &Amended<'_>) -> Result<()> {
    let sightings = |landmark: usize| {
        (0..seen.len())
            .filter(|&index| !seen.shape(index)[landmark * seen.dims()].is_nan())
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
