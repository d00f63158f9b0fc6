//! Reads landmark files: tables, workbooks, arrays, masks, and what labelling tools and keypoint
//! networks write.
//!
//! A format's reader yields the file's own numbers. Missing points are found among those, since
//! markers such as `0,0` are only recognisable there; then origin, direction and scale are converted.

mod archive;
mod arrangement;
mod choose;
mod collect;
mod confidence;
mod context;
pub(crate) mod files;
mod find;
mod foreign;
mod formats;
mod fractions;
mod guess;
mod input;
mod instances;
pub mod limits;
mod matrix;
mod merge;
mod missing;
mod number;
mod options;
mod recognise;
mod text;
mod units;

use std::path::Path;

pub use number::Decimal;
pub use options::{Layout, Marker, Options, Order, RowFilter};

pub(crate) use text::rows::Row;

use crate::data::{Dataset, Shapes};
use crate::model::Model;
use crate::{Error, Result};
use context::Context;
use formats::{
    coco, cvat, dlib, labelme, mask, mediapipe, numpy, openpose, pts, slicer, table, tps, workbook,
    yolo,
};
use input::Input;
use recognise::Format;

/// Reads the shapes in `inputs`, which are files, folders or `-` for standard input, in order.
///
/// A missing point is NaN in all its coordinates, and a shape with no point seen keeps its row.
/// What was decided from the data is in [`Dataset::notes`].
///
/// # Errors
/// If a file is malformed, past the [`limits`], or ambiguous without one of the `options`, or if
/// an option applies to none of the files.
pub fn read(inputs: &[impl AsRef<Path>], options: &Options) -> Result<Dataset> {
    read_all(inputs, Context::new(options, None))
}

/// As [`read`], but files of the kind that `model` was trained on are read as those were, and the
/// outline of a mask gets its number of landmarks, and starts and runs as its mean shape does.
pub fn read_for(model: &Model, inputs: &[impl AsRef<Path>], options: &Options) -> Result<Dataset> {
    read_all(inputs, Context::new(options, Some(model)))
}

/// The rows of a small table of text or of a workbook, without their `#` comments.
pub(crate) fn rows(path: &Path) -> Result<Vec<Row>> {
    let mut input = Input::named(path)?;
    input.open(limits::MAX_ROW_BYTES as u64)?;
    if recognise::is_workbook(&input)? {
        input = workbook::first_sheet(&input)?;
    }
    let text = text::load_even_if_empty(&input)?;
    let row = |(line, content)| Row::cut(line, text::rows::before_comment(content));
    let rows = text::lines(&text).map(row);
    Ok(rows.filter(|row| row.filled() > 0).collect())
}

fn read_all(inputs: &[impl AsRef<Path>], mut context: Context) -> Result<Dataset> {
    context.options.check()?;
    let groups = find::find(inputs, &mut context.notes)?;
    let parts = groups
        .iter()
        .map(|(format, inputs)| read_as(format, inputs, &mut context));
    let mut dataset = merge::merge(parts)?;
    let notes = [
        std::mem::take(&mut context.notes),
        std::mem::take(&mut dataset.notes),
    ];
    notes.into_iter().flatten().for_each(|it| dataset.note(it));
    merge::label_with_files(&mut dataset);

    reduce_to_dims(&mut dataset, &mut context)?;
    confidence::apply(&mut dataset, &mut context)?;
    missing::mark(&mut dataset, &mut context)?;
    units::unify(&mut dataset, &mut context);
    fractions::settle(&mut dataset, &mut context)?;
    context.check_applied()?;
    convert(&mut dataset);
    dataset.reading = serde_json::json!(context.decided);
    choose::choose(dataset, context.options)
}

fn read_as(format: &Format, inputs: &[Input], context: &mut Context) -> Result<Dataset> {
    let mut each = |read: fn(&Input, &mut Context) -> Result<Dataset>| {
        merge::merge(input::each(inputs, |input| read(input, context)))
    };
    let together = match format {
        Format::Table => return each(table::read),
        Format::Workbook => return each(workbook::read),
        Format::Pts => return each(pts::read),
        Format::Coco => return each(coco::read),
        Format::Dlib => return each(dlib::read),
        Format::Slicer => return each(slicer::read),
        Format::Npy => return each(numpy::read_npy),
        Format::Npz => return each(numpy::read_npz),
        // These decide something over all their files together.
        Format::Tps => tps::read(inputs, context),
        Format::Yolo(yaml) => yolo::read(inputs, yaml.as_deref(), context),
        Format::Mask => mask::read(inputs, context),
        Format::OpenPose => openpose::read(inputs, context),
        Format::MediaPipe => mediapipe::read(inputs, context),
        Format::LabelMe => labelme::read(inputs, context),
        Format::Cvat => cvat::read(inputs, context),
        Format::Foreign(foreign) => Err(foreign.refusal()),
    };
    together.map_err(|error| error.in_file(&inputs[0].path))
}

fn reduce_to_dims(dataset: &mut Dataset, context: &mut Context) -> Result<()> {
    let shapes = &dataset.shapes;
    let dims = context.options.dims;
    match (
        shapes.dims(),
        dims.or(context.stored.without_z.then_some(2)),
    ) {
        (2, Some(3)) => {
            let message = format!("{} is 2-D, but --dims is 3", dataset.place(0));
            return Err(Error::new(message));
        }
        (3, Some(2)) => {
            let points = shapes.values().as_chunks::<3>().0.iter();
            let flat = points.flat_map(|&[x, y, _]| [x, y]).collect();
            dataset.shapes = Shapes::new(shapes.landmarks(), 2, flat)?;
            dataset.note(match dims {
                Some(_) => "left out z, as --dims is 2",
                None => "left out z, as in training",
            });
            context.decided.without_z = true;
        }
        _ => {}
    }
    Ok(())
}

fn convert(dataset: &mut Dataset) {
    let (width, dims) = (dataset.shapes.width(), dataset.shapes.dims());
    let shapes = dataset.shapes.values_mut().chunks_exact_mut(width);
    for (shape, source) in shapes.zip(&dataset.sources) {
        source.conversion.apply(shape, dims);
    }
}
