//! Keeps the landmarks and rows that the user asked for.

use std::collections::BTreeSet;

use super::{Options, RowFilter};
use crate::data::{Dataset, find_landmarks};
use crate::words::{counted, listed};
use crate::{Error, Result};

pub fn choose(mut dataset: Dataset, options: &Options) -> Result<Dataset> {
    for filter in &options.rows {
        dataset = filter_rows(&dataset, filter)?;
    }
    if let Some(list) = &options.landmarks {
        let chosen = find_landmarks(&dataset.names, dataset.shapes.landmarks(), list)?;
        dataset = dataset.select_landmarks(&chosen)?;
    }
    if options.complete_only {
        dataset = drop_incomplete(dataset)?;
    }
    Ok(dataset)
}

fn filter_rows(dataset: &Dataset, filter: &RowFilter) -> Result<Dataset> {
    let name = &filter.column;
    let column = dataset.require_column(name)?;
    let is_accepted = filter.accepts(column.iter());
    let rows = (0..column.len()).filter(|&row| is_accepted[row]);
    let mut kept = dataset.select_rows(rows);
    if kept.shapes.is_empty() {
        let values = listed(column.iter().collect::<BTreeSet<_>>());
        let error = Error::new(format!("no row meets the condition on {name:?}"));
        return Err(error.with_help(format!("its values are {values}")));
    }
    let (count, all) = (kept.shapes.len(), counted(column.len(), "shape"));
    kept.note(format!("kept {count} of {all} by {name:?}"));
    Ok(kept)
}

fn drop_incomplete(dataset: Dataset) -> Result<Dataset> {
    let shapes = &dataset.shapes;
    let is_complete = |&row: &usize| !shapes.shape(row).iter().any(|value| value.is_nan());
    let complete: Vec<_> = (0..shapes.len()).filter(is_complete).collect();
    if complete.is_empty() {
        let help =
            "leave out --complete-only, or keep the landmarks that are seen with --landmarks";
        return Err(Error::new("no shape is complete").with_help(help));
    }
    let dropped = shapes.len() - complete.len();
    if dropped == 0 {
        return Ok(dataset);
    }
    let mut kept = dataset.select_rows(complete);
    kept.note(format!("dropped {}", counted(dropped, "incomplete shape")));
    Ok(kept)
}
