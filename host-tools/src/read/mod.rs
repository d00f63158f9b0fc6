//! Reads landmark files: tables, TPS, `.pts`, COCO, YOLO, dlib, `.npy`, TRC and masks.
//!
//! A format's reader yields the file's own numbers. Missing points are found among those, since
//! markers such as `0,0` are only recognisable there; then origin, direction and scale are converted.

mod choose;
mod collect;
pub(crate) mod files;
mod find;
mod formats;
mod guess;
pub mod limits;
mod merge;
mod number;
mod options;
mod text;

use std::path::{Path, PathBuf};

pub use number::Decimal;
pub use options::{Layout, Marker, Options, Order, RowFilter};

use crate::data::{Dataset, Shapes};
use crate::model::Model;
use crate::{Error, Result};
use find::Format;
use formats::{coco, dlib, mask, npy, pts, table, tps, yolo};
use guess::missing;

/// Reads the shapes in `inputs`, which are files or folders, in order.
///
/// A missing point is NaN in all its coordinates, and a shape with no point seen keeps its row.
/// What was decided from the data is in [`Dataset::notes`].
///
/// # Errors
/// If a file is malformed, past the [`limits`], or ambiguous without one of the `options`.
pub fn read(inputs: &[impl AsRef<Path>], options: &Options) -> Result<Dataset> {
    read_all(inputs, options, None)
}

/// As [`read`], but the outline of a mask gets `model`'s number of landmarks, and starts and runs as
/// its mean shape does.
pub fn read_for(model: &Model, inputs: &[impl AsRef<Path>], options: &Options) -> Result<Dataset> {
    read_all(inputs, options, Some(model))
}

fn read_all(
    inputs: &[impl AsRef<Path>],
    options: &Options,
    model: Option<&Model>,
) -> Result<Dataset> {
    options.check()?;
    let mut notes = Vec::new();
    let groups = find::find(inputs, &mut notes)?;
    let parts = groups
        .iter()
        .map(|(format, paths)| read_as(*format, paths, options, model));
    let mut dataset = merge::merge(parts)?;
    dataset.notes.splice(..0, notes);
    merge::label_with_files(&mut dataset);

    reduce_to_dims(&mut dataset, options.dims)?;
    missing::mark(&mut dataset, options)?;
    convert(&mut dataset);
    choose::choose(dataset, options)
}

fn read_as(
    format: Format,
    paths: &[PathBuf],
    options: &Options,
    model: Option<&Model>,
) -> Result<Dataset> {
    let each = |read: fn(&Path, &Options) -> Result<Dataset>| {
        let read_one = |path: &PathBuf| read(path, options).map_err(|error| error.in_file(path));
        merge::merge(paths.iter().map(read_one))
    };
    match format {
        Format::Table => each(table::read),
        Format::Pts => each(|path, _| pts::read(path)),
        Format::Coco => each(coco::read),
        Format::Dlib => each(|path, _| dlib::read(path)),
        Format::Npy => each(npy::read),
        // These decide something over all their files together.
        Format::Tps => tps::read(paths, options, model),
        Format::Yolo => yolo::read(paths, options),
        Format::Mask => mask::read(paths, options, model),
    }
}

fn reduce_to_dims(dataset: &mut Dataset, dims: Option<usize>) -> Result<()> {
    let shapes = &dataset.shapes;
    match (shapes.dims(), dims) {
        (2, Some(3)) => {
            let message = format!("{} is 2-D, but --dims is 3", dataset.place(0));
            return Err(Error::new(message));
        }
        (3, Some(2)) => {
            let points = shapes.values().chunks_exact(3);
            let flat = points.flat_map(|point| [point[0], point[1]]).collect();
            dataset.shapes = Shapes::new(shapes.landmarks(), 2, flat)?;
            dataset.note("left out z, as --dims is 2");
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
