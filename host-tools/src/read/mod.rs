//! Reads landmark files.

mod choose;
mod options;
mod table;

use std::path::Path;

pub use options::Options;

use crate::data::Dataset;
use crate::{Error, Result};

/// Reads the shapes in `inputs`, in order. A missing point is NaN in all its coordinates.
pub fn read(inputs: &[impl AsRef<Path>], options: &Options) -> Result<Dataset> {
    let [path] = inputs else {
        return Err(Error::new("expected one input file"));
    };
    let dataset = table::read(path.as_ref()).map_err(|error| error.in_file(path))?;
    if let Some(dims) = options.dims.filter(|&dims| dims != dataset.shapes.dims()) {
        return Err(Error::new(format!("the shapes are not {dims}-D")).in_file(path));
    }
    choose::choose(dataset, options)
}
