//! Gathers shapes from a table that has a row for each point.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use crate::data::source::Position;
use crate::data::{Column, Dataset, Shapes};
use crate::read::collect::{same_size, unless_counting};
use crate::read::guess::columns::headings::names_landmarks;
use crate::read::options::keep_chosen;
use crate::read::{RowFilter, limits, number};
use crate::words::{counted, listed, quoted};
use crate::{Error, Result};

/// A division of the rows into groups, numbered as they first appear.
struct Groups {
    of_row: Vec<usize>,
    first_rows: Vec<usize>,
}

impl Groups {
    fn by<K: Hash + Eq>(keys: impl Iterator<Item = K>) -> Self {
        let (mut numbers, mut first_rows) = (HashMap::new(), Vec::new());
        let number = |(row, key)| {
            *numbers.entry(key).or_insert_with(|| {
                first_rows.push(row);
                first_rows.len() - 1
            })
        };
        Self {
            of_row: keys.enumerate().map(number).collect(),
            first_rows,
        }
    }

    fn len(&self) -> usize {
        self.first_rows.len()
    }

    fn split_by<K: Hash + Eq>(&self, keys: impl Iterator<Item = K>) -> Self {
        Self::by(self.of_row.iter().zip(keys))
    }

    /// For each row, how many rows before it are in its group.
    fn ranks(&self) -> Vec<usize> {
        let mut counts = vec![0; self.len()];
        let rank = |&group: &usize| {
            counts[group] += 1;
            counts[group] - 1
        };
        self.of_row.iter().map(rank).collect()
    }

    fn sizes(&self) -> Vec<usize> {
        let mut sizes = vec![0; self.len()];
        self.of_row.iter().for_each(|&group| sizes[group] += 1);
        sizes
    }
}

/// The shapes in `points`, whose every row is a single point.
pub fn gather(points: &Dataset, filters: &[RowFilter]) -> Result<Dataset> {
    // Shapes of several kinds may share a table, and only one kind can be gathered.
    gather_all(points).or_else(|_| {
        let mut wanted: Vec<_> = (0..points.shapes.len()).collect();
        for column in &points.columns {
            keep_chosen(&mut wanted, filters, &column.name, |&row| column.cell(row));
        }
        gather_all(&points.select_rows(wanted))
    })
}

fn gather_all(points: &Dataset) -> Result<Dataset> {
    let (shapes, landmarks, names, note) = match landmark_column(points) {
        Some(column) => {
            let (landmarks, names) = landmarks(column);
            let shapes = shapes_by_key(points, &landmarks)?;
            (
                shapes,
                landmarks,
                names,
                format!("column {} tells its landmark", quoted(&column.name)),
            )
        }
        None => {
            let shapes = shapes_by_run(points)?;
            let landmarks = shapes.ranks();
            (
                shapes,
                landmarks,
                Vec::new(),
                "the rows of a shape are in the order of its landmarks".to_owned(),
            )
        }
    };
    let (count, dims) = (
        landmarks.iter().max().map_or(0, |last| last + 1),
        points.shapes.dims(),
    );
    limits::check_sparse(shapes.len(), count, landmarks.len())?;
    let mut values = vec![f64::NAN; shapes.len() * count * dims];
    let mut confidences = points
        .confidences
        .as_ref()
        .map(|_| vec![f32::NAN; shapes.len() * count]);
    for (row, (shape, landmark)) in shapes.of_row.iter().zip(&landmarks).enumerate() {
        let at = shape * count + landmark;
        values[at * dims..][..dims].copy_from_slice(points.shapes.shape(row));
        if let (Some(all), Some(given)) = (&mut confidences, &points.confidences) {
            all[at] = given[row];
        }
    }
    let labels_shapes = |column: &&Column| {
        let mut cells = column.iter().zip(&shapes.of_row);
        cells.all(|(cell, &shape)| cell == column.cell(shapes.first_rows[shape]))
    };
    let mut dataset = Dataset {
        shapes: Shapes::new(count, dims, values)?,
        names,
        confidences,
        columns: points
            .columns
            .iter()
            .filter(labels_shapes)
            .map(|it| it.select(&shapes.first_rows))
            .collect(),
        ..points.select_rows(shapes.first_rows.iter().copied())
    };
    dataset.note(format!("each row is a point, and {note}"));
    Ok(dataset)
}

/// The column that is headed as one of landmarks, or else whose cells go round in a cycle.
fn landmark_column(points: &Dataset) -> Option<&Column> {
    let headed = |column: &&Column| {
        names_landmarks(&column.name) && column.iter().any(|it| it != column.cell(0))
    };
    let cycles = |column: &&Column| {
        let period = column
            .iter()
            .skip(1)
            .position(|cell| cell == column.cell(0))
            .map_or(0, |it| it + 1);
        let is_distinct = || column.iter().take(period).collect::<HashSet<_>>().len() == period;
        period >= 3
            && is_distinct()
            && column
                .iter()
                .zip(column.iter().skip(period))
                .all(|(a, b)| a == b)
    };
    // In a table sorted by landmark it is the frame that cycles.
    let tells_shapes = |column: &&Column| {
        let name = column.name.to_lowercase();
        [
            "frame", "time", "image", "file", "specimen", "shape", "subject",
        ]
        .iter()
        .any(|it| name.contains(it))
    };
    let columns = || points.columns.iter();
    columns()
        .find(headed)
        .or_else(|| columns().filter(|it| !tells_shapes(it)).find(cycles))
}

/// The landmark of each row, and the landmarks' names. Numbers are put in order.
fn landmarks(column: &Column) -> (Vec<usize>, Vec<String>) {
    let spellings = Groups::by(column.iter());
    let folded = spellings
        .first_rows
        .iter()
        .map(|&row| column.cell(row).to_lowercase());
    let names = Groups::by(folded);
    let sizes = spellings.sizes();
    // Spellings that are each in every shape are different landmarks, as `B` and `b` may be.
    let are_twins = names.len() < spellings.len()
        && sizes.iter().all(|&it| it == sizes[0])
        && names.sizes().contains(&1);
    let groups = match are_twins {
        true => spellings,
        false => Groups::by(spellings.of_row.iter().map(|&it| names.of_row[it])),
    };
    let name = |group: usize| column.cell(groups.first_rows[group]);
    let number = |group: usize| number::finite(name(group));
    let mut order: Vec<usize> = (0..groups.len()).collect();
    if order.iter().all(|&group| number(group).is_some()) {
        order.sort_by(|&a, &b| {
            number(a)
                .unwrap_or(0.0)
                .total_cmp(&number(b).unwrap_or(0.0))
        });
    }
    let mut places = vec![0; order.len()];
    order
        .iter()
        .enumerate()
        .for_each(|(place, &group)| places[group] = place);
    let names = order.iter().map(|&group| name(group).to_owned()).collect();
    (
        groups.of_row.iter().map(|&group| places[group]).collect(),
        unless_counting(names),
    )
}

/// Splits the rows by as few columns as leave each landmark once in a shape.
fn shapes_by_key(points: &Dataset, landmarks: &[usize]) -> Result<Groups> {
    let rows = landmarks.len();
    let repeats = |shapes: &Groups| rows - shapes.split_by(landmarks.iter()).len();
    let mut shapes = Groups::by(std::iter::repeat_n((), rows));
    let mut left = repeats(&shapes);
    while left > 0 {
        let splits = points
            .columns
            .iter()
            .map(|column| shapes.split_by(column.iter()));
        // A column that differs from point to point would make each a shape.
        let splits = splits
            .filter(|split| 2 * split.len() <= rows)
            .map(|split| (repeats(&split), split));
        match splits.min_by_key(|(repeats, split)| (*repeats, split.len())) {
            Some((fewer, split)) if fewer < left => (left, shapes) = (fewer, split),
            _ => break,
        }
    }
    // Shapes that no label tells apart can still be told by their order, if each is whole.
    let same_point = shapes.split_by(landmarks.iter());
    let (times, ranks) = (same_point.sizes(), same_point.ranks());
    let times = |row: usize| times[same_point.of_row[row]];
    let is_uneven = |row: usize| times(row) != times(shapes.first_rows[shapes.of_row[row]]);
    if let Some(row) = (0..rows).find(|&row| is_uneven(row)) {
        let first = shapes.first_rows[shapes.of_row[row]];
        let [found, expected] = [row, first].map(|row| counted(times(row), "row"));
        let error = Error::new(format!(
            "found {found} for this landmark, but {expected} with the same labels for that of {}",
            points.place(first)
        ));
        return Err(points.sources[row]
            .locate(error)
            .with_help("add a column that tells the shapes apart"));
    }
    Ok(shapes.split_by(ranks.into_iter()))
}

/// Starts a shape where a label changes or, if there is none, after a blank line.
fn shapes_by_run(points: &Dataset) -> Result<Groups> {
    let rows = points.shapes.len();
    let changes = |column: &Column, row: usize| column.cell(row) != column.cell(row - 1);
    let is_key = |column: &&Column| {
        (1..=rows / 3).contains(&(1..rows).filter(|&row| changes(column, row)).count())
    };
    let keys: Vec<&Column> = points.columns.iter().filter(is_key).collect();
    let after_gap = |row: usize| match [row - 1, row].map(|it| points.sources[it].position) {
        [Position::Line(before), Position::Line(line)] => line > before + 1,
        _ => false,
    };
    // A blank line after every row is only what doubled line ends leave.
    let has_blocks = keys.is_empty() && !(1..rows).all(after_gap);
    let starts = |row: usize| {
        row > 0 && (keys.iter().any(|it| changes(it, row)) || has_blocks && after_gap(row))
    };
    let shapes = Groups::by((0..rows).scan(0, |shape, row| {
        *shape += usize::from(starts(row));
        Some(*shape)
    }));
    let (sizes, dims) = (shapes.sizes(), points.shapes.dims());
    for (&size, &row) in sizes.iter().zip(&shapes.first_rows) {
        same_size(
            &points.sources[row],
            [size, dims],
            &points.sources[0],
            [sizes[0], dims],
        )?;
    }
    let repeats = |column: &&Column| (2..=rows / 3).contains(&Groups::by(column.iter()).len());
    let unused: Vec<_> = points
        .columns
        .iter()
        .filter(repeats)
        .map(|it| &it.name)
        .collect();
    if !unused.is_empty() && (shapes.len() == 1 || keys.len() < unused.len()) {
        let error = Error::new(format!(
            "each row is a point, but it is not clear which of {} tells its landmark",
            listed(unused)
        ));
        return Err(error.with_help("head that column `landmark`"));
    }
    Ok(shapes)
}
