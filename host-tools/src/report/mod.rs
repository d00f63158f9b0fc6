//! A model as one HTML file that works offline.
//!
//! Charts and tables are written here. Shapes are drawn by the page's script, which lets the reader
//! move and turn them.

mod charts;
mod costs;
mod misfits;
mod page;
mod script_data;

pub use page::is_report;

use crate::data::Dataset;
use crate::model::Model;
use crate::{Error, Result};

/// At about 20 bytes a number, more would make a page that browsers struggle to open.
const MOST_TABLE_ENTRIES: usize = 2_000_000;

/// Writes the report on `model`, under `title`. With `data`, it also shows which of those shapes
/// the model fits worst. The same inputs give the same bytes.
///
/// ```
/// use pliant_tools::{report, synth, train};
///
/// let lamps = synth::Lamp::default().sample(30, 1)?;
/// let model = train::train(&lamps, &train::Options::default())?.model;
/// let html = report::report(&model, "Lamp", Some(&lamps))?;
/// assert!(html.contains("Worst-fitting shapes"));
/// # Ok::<(), pliant_tools::Error>(())
/// ```
///
/// # Errors
/// If the model's table has over two million entries, or the data has other landmarks.
pub fn report(model: &Model, title: &str, data: Option<&Dataset>) -> Result<String> {
    let entries = model.mean.len() * (model.columns.len() + 1);
    if entries > MOST_TABLE_ENTRIES {
        return Err(Error::new(format!(
            "the model's table has {entries} entries, but a report can hold {MOST_TABLE_ENTRIES}"
        ))
        .with_help("train with fewer modes or landmarks"));
    }
    let misfits = data.map(|data| misfits::find(model, data)).transpose()?;
    let script_data = script_data::json(model, misfits.as_ref())?;
    Ok(page::page(model, title, misfits.as_ref(), &script_data).into_string())
}
