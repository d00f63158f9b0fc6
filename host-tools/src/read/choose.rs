//! Keeps the landmarks and rows that the user asked for.

use std::collections::BTreeSet;

use super::{Options, RowFilter, counted, listed};
use crate::data::{Dataset, find_landmarks};
use crate::model::Model;
use crate::{Error, Result};

pub fn choose(mut dataset: Dataset, options: &Options, model: Option<&Model>) -> Result<Dataset> {
    for filter in &options.rows {
        dataset = filter_rows(&dataset, filter)?;
    }
    if let Some(list) = &options.landmarks {
        let chosen = find_landmarks(&dataset.names, dataset.shapes.landmarks(), list)?;
        dataset = dataset.select_landmarks(&chosen)?;
    }
    if let Some(model) = model {
        dataset = match_model(dataset, model)?;
    }
    if options.complete_only {
        dataset = drop_incomplete(dataset)?;
    }
    Ok(dataset)
}

fn filter_rows(dataset: &Dataset, filter: &RowFilter) -> Result<Dataset> {
    let name = &filter.column;
    let Some(column) = dataset.column(name) else {
        let help = match dataset.columns.as_slice() {
            [] => "the input has no labels".to_owned(),
            all => format!("the columns are {}", listed(all.iter().map(|it| &it.name))),
        };
        return Err(Error::new(format!("there is no column {name:?}")).with_help(help));
    };
    let rows = (0..column.len()).filter(|&row| filter.accepts(column.cell(row)));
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

fn match_model(mut dataset: Dataset, model: &Model) -> Result<Dataset> {
    let (ours, theirs) = (&dataset.names, &model.names);
    if !ours.is_empty() && !theirs.is_empty() && ours != theirs {
        let lacking = listed(theirs.iter().filter(|name| !ours.contains(name)));
        if let Some(order) = dataset.order_of(theirs) {
            dataset = dataset.select_landmarks(&order)?;
            dataset.note("matched the landmarks to the model's by name");
        } else if ours
            .iter()
            .zip(theirs)
            .any(|(our, their)| our != their && theirs.contains(our))
        {
            let error = Error::new(format!("the model's landmarks {lacking} are not there"));
            return Err(error.in_file(&dataset.sources[0].file));
        } else {
            dataset.note(format!(
                "there is no {lacking}; matched the landmarks to the model's by their order"
            ));
        }
    }
    let (found, dims) = (dataset.shapes.landmarks(), dataset.shapes.dims());
    if (found, dims) != (model.landmarks, model.dims) {
        let error = Error::new(format!(
            "found {found} landmarks in {dims}-D, expected the model's {} in {}-D",
            model.landmarks, model.dims
        ));
        let help = "read it with the options that the model was trained with, such as --landmarks or --dims";
        return Err(error.in_file(&dataset.sources[0].file).with_help(help));
    }
    Ok(dataset)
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
