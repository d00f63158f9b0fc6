//! Tells what the axes of an array are.

use super::array::{Array, with_axes};
use crate::data::source::Position;
use crate::data::{Column, Dataset};
use crate::read::context::{Context, from_word, to_word};
use crate::read::formats::holistic;
use crate::read::input::Input;
use crate::read::matrix::{self, Matrix};
use crate::read::{Layout, limits};
use crate::{Error, Result};

pub fn read(array: Array, input: &Input, context: &mut Context) -> Result<Dataset> {
    array.require_numeric()?;
    let stored_shape = array.shape.clone();
    if stored_shape.contains(&0) {
        return Err(Error::new("the array is empty"));
    }
    let axes = order_of_axes(&stored_shape, context)?;
    let shape: Vec<usize> = axes.iter().map(|&axis| stored_shape[axis]).collect();
    let is_turned = context.options.layout.is_some_and(|it| it != Layout::Rows);
    // `each` is the number of values for a point, where the array has an axis for them.
    let (outer, width, each) = match shape[..] {
        [width] if width >= 4 => (&shape[..0], width, None),
        [_, width] if width >= 4 || is_turned => (&shape[..1], width, None),
        [ref outer @ .., landmarks, each @ 2..=4] => {
            limits::check_landmarks(landmarks)?;
            (outer, landmarks * each, Some(each))
        }
        // Clips of frames, each a flat row.
        [_, _, width] if holistic::is_width(width) => (&shape[..2], width, None),
        _ => {
            let error = Error::new(format!(
                "found an array of shape {stored_shape:?}, expected [shapes, landmarks, 2 or 3]"
            ));
            return Err(error.with_help(
                "pass --layout landmarks for [landmarks, 2 or 3, shapes], or put its axes in order \
                 with numpy.transpose",
            ));
        }
    };
    let rows = outer
        .iter()
        .fold(1, |all: usize, &size| all.saturating_mul(size));
    limits::check_shapes(rows, width)?;
    let mut values = array.values()?;
    if !axes.is_sorted() {
        values = with_axes(&values, &stored_shape, &axes);
    }

    let sources =
        |shapes: usize| (1..=shapes as u64).map(|it| input.source(Position::Record("shape", it)));
    let mut dataset = match each {
        Some(each) => Dataset {
            sources: sources(rows).collect(),
            ..matrix::by_point(values, width, each, context)?
        },
        None => {
            let matrix = Matrix {
                values,
                width,
                layout: None,
                is_headed_by_r: false,
            };
            let arranged = matrix.arrange(context)?;
            let shapes = arranged.dataset.shapes.len();
            arranged.with_sources(sources(shapes))
        }
    };
    if let [_, inner] = *outer
        && dataset.shapes.len() == rows
    {
        let headings = if axes.is_sorted() {
            ["axis0", "axis1"]
        } else {
            ["track", "frame"]
        };
        let [first, second] = headings;
        dataset.columns = vec![
            Column::new(first, (0..rows).map(|row| (row / inner).to_string())),
            Column::new(second, (0..rows).map(|row| (row % inner).to_string())),
        ];
        dataset.note(format!("the columns {first:?} and {second:?} give each shape's place in the array; choose with --where"));
    }
    Ok(dataset)
}

/// The axes of an array of `shape`, with those that count shapes first.
fn order_of_axes(shape: &[usize], context: &mut Context) -> Result<Vec<usize>> {
    let as_stored = Vec::from_iter(0..shape.len());
    let trained = context.model.map(|it| [it.landmarks, it.dims]);
    let stored = from_word(&context.stored.layout).filter(|layout| match (layout, shape) {
        (Layout::Landmarks, &[landmarks, dims, _]) | (Layout::Tracks, &[_, landmarks, dims, _]) => {
            trained == Some([landmarks, dims])
        }
        (Layout::Rows, &[.., landmarks, _]) => trained.is_some_and(|it| it[0] == landmarks),
        _ => false,
    });
    let (layout, axes) = match (context.options.layout.or(stored), shape) {
        (Some(Layout::Landmarks), [_, 2 | 3, _]) => (Layout::Landmarks, vec![2, 0, 1]),
        // Two landmarks have no shape, and no point has one number or five.
        (None, &[_, landmarks, dims @ (2 | 3), last])
            if landmarks > 2 && (dims == 2 || !(2..=4).contains(&last)) =>
        {
            (Layout::Tracks, vec![3, 0, 1, 2])
        }
        (Some(Layout::Tracks), [_, _, 2 | 3, _]) => (Layout::Tracks, vec![3, 0, 1, 2]),
        (Some(Layout::Rows), [_, _, _, _] | [_, 2, 2..=4]) => (Layout::Rows, as_stored),
        (None, &[_, landmarks, 3, _]) if landmarks > 2 => {
            let error = Error::new(format!(
                "the last axis of this array of shape {shape:?} may be of tracks"
            ));
            return Err(error.with_help("pass --layout tracks if it is, or else --layout rows"));
        }
        (None, &[first, 2, 2..=4]) if first > 2 => {
            let error = Error::new(format!(
                "this array of shape {shape:?} may hold two landmarks a shape, or its shapes last"
            ));
            let help = "pass --layout landmarks for [landmarks, 2, shapes], or else --layout rows";
            return Err(error.with_help(help));
        }
        _ => return Ok(as_stored),
    };
    context.apply("--layout");
    context.decided.layout = to_word(layout);
    Ok(axes)
}
