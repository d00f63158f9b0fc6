//! Keeps the landmarks and rows that the user asked for.

use super::Options;
use crate::Result;
use crate::data::{Dataset, find_landmarks};

pub fn choose(mut dataset: Dataset, options: &Options) -> Result<Dataset> {
    if let Some(list) = &options.landmarks {
        let chosen = find_landmarks(&dataset.names, dataset.shapes.landmarks(), list)?;
        dataset = dataset.select_landmarks(&chosen)?;
    }
    if options.complete_only {
        let complete = |&row: &usize| !dataset.shapes.shape(row).iter().any(|v| v.is_nan());
        dataset = dataset.select_rows((0..dataset.shapes.len()).filter(complete));
    }
    Ok(dataset)
}
