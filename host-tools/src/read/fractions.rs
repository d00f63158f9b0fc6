//! Brings fractions of a frame and pixels together. Unless the frame is square, fractions distort a
//! shape, so its size is asked for where they meet anything else.

use super::context::Context;
use super::guess::fractions::{are_small, look_like_fractions};
use crate::Result;
use crate::data::Dataset;
use crate::data::source::{Conversion, Space};

pub fn settle(dataset: &mut Dataset, context: &mut Context) -> Result<()> {
    let (small, large) = small_and_large(dataset);
    let (given, stored) = (context.options.image_size, &context.stored);
    let is_model_in_fractions = stored.fractions == Some(true);

    let is_stated = |&row: &usize| dataset.sources[row].space != Space::Unstated;
    // Small numbers that were lengths in training are lengths still.
    let were_lengths =
        stored.fractions == Some(false) && !stored.large && stored.image_size.is_none();
    let are_fractions = !small.is_empty()
        && (given.is_some()
            || is_model_in_fractions
            || small.iter().any(is_stated)
            || !were_lengths && look_like_fractions(&dataset.shapes, &small));
    let size = given.or(stored.image_size);
    let needs_size = !is_model_in_fractions && (stored.fractions.is_some() || !large.is_empty());

    context.decided.large = !large.is_empty();
    context.decided.fractions = Some(are_fractions && size.is_none());
    if is_model_in_fractions {
        to_fractions(dataset, &large, context)?;
    }
    if !are_fractions {
        return Ok(());
    }
    context.apply("--image-size");
    let conversion = match size {
        None if needs_size => {
            let others = if large.is_empty() {
                "the model's"
            } else {
                "those of other files"
            };
            return Err(dataset.sources[small[0]].ask_for_image_size(&format!(
                "the coordinates look like fractions of a frame, but {others} are not"
            )));
        }
        None => {
            dataset.note(
                "the coordinates look like fractions of a frame, which distort shapes unless it is \
                 square (--image-size)",
            );
            Conversion::NONE
        }
        Some(_) if is_model_in_fractions => Conversion::NONE,
        Some(size @ [width, height]) => {
            context.decided.image_size = Some(size);
            if size != [1, 1] {
                dataset.note(format!(
                    "took the coordinates for fractions of {width}x{height} pixels (--image-size)"
                ));
            }
            Conversion::to_pixels(size)
        }
    };
    for row in small {
        let source = &mut dataset.sources[row];
        (source.space, source.conversion) = (Space::Fractions(size), conversion);
    }
    Ok(())
}

/// The rows that may still be fractions, and those that are too large for that.
fn small_and_large(dataset: &Dataset) -> (Vec<usize>, Vec<usize>) {
    let (mut small, mut large) = (Vec::new(), Vec::new());
    for rows in dataset.rows_by_file() {
        match (
            dataset.sources[rows.start].space,
            are_small(&dataset.shapes, rows.clone()),
        ) {
            (Space::Fractions(None), _) | (Space::Unstated, Some(true)) => small.extend(rows),
            (Space::Fractions(Some(_)), _) | (_, Some(false)) => large.extend(rows),
            _ => {}
        }
    }
    (small, large)
}

/// Divides the pixels of `rows` by the size of their frame.
fn to_fractions(dataset: &mut Dataset, rows: &[usize], context: &mut Context) -> Result<()> {
    for &row in rows {
        context.apply("--image-size");
        let source = &mut dataset.sources[row];
        let size = match source.space {
            Space::Fractions(size) => size,
            _ => context.options.image_size,
        };
        let size = size.ok_or_else(|| {
            source.ask_for_image_size(
                "the model seems to be trained on fractions of a frame, but these coordinates are not",
            )
        })?;
        let Conversion { scale, offset, .. } = &mut source.conversion;
        for (axis, pixels) in Conversion::to_pixels(size).scale.into_iter().enumerate() {
            (scale[axis], offset[axis]) = (scale[axis] / pixels, offset[axis] / pixels);
        }
    }
    Ok(())
}
