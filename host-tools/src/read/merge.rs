//! Joins the data sets of several files.

use super::collect::same_size;
use super::limits;
use crate::data::{Column, Dataset};
use crate::words::{listed, same_name};
use crate::{Error, Result};

pub fn merge(mut parts: impl Iterator<Item = Result<Dataset>>) -> Result<Dataset> {
    let first = parts
        .next()
        .ok_or_else(|| Error::new("no input was given"))??;
    parts.try_fold(first, |mut all, part| {
        append(&mut all, part?)?;
        Ok(all)
    })
}

fn append(all: &mut Dataset, mut part: Dataset) -> Result<()> {
    let size = |dataset: &Dataset| [dataset.shapes.landmarks(), dataset.shapes.dims()];
    same_size(&part.sources[0], size(&part), &all.sources[0], size(all))?;
    if all.names.is_empty() {
        all.names.clone_from(&part.names);
    } else if !part.names.is_empty() && part.names != all.names {
        part = reorder(&part, all)?;
    }
    let before = all.shapes.len();
    let rows = before + part.shapes.len();
    limits::check_shapes(rows, all.shapes.width()).map_err(|it| part.sources[0].locate(it))?;

    for column in &part.columns {
        // Headings may repeat, so a column that has its new cells is passed over.
        let is_match = |ours: &Column| same_name(&ours.name, &column.name) && ours.len() == before;
        let is_exact = |ours: &Column| ours.name == column.name && is_match(ours);
        let found = all.columns.iter().position(is_exact);
        let found = found.or_else(|| all.columns.iter().position(is_match));
        let at = found.unwrap_or_else(|| {
            all.columns
                .push(Column::new(&column.name, vec![""; before]));
            all.columns.len() - 1
        });
        all.columns[at].append(column);
    }
    for column in &mut all.columns {
        (column.len()..rows).for_each(|_| column.push(""));
    }
    let landmarks = all.shapes.landmarks();
    if let Some(added) = part.confidences {
        let ours = all.confidences.get_or_insert_default();
        ours.resize(before * landmarks, f32::NAN);
        ours.extend(added);
    } else if let Some(ours) = &mut all.confidences {
        ours.resize(rows * landmarks, f32::NAN);
    }
    if all.links.is_empty() {
        all.links = part.links;
    }
    all.shapes.append(&part.shapes);
    all.sources.extend(part.sources);
    part.notes.into_iter().for_each(|note| all.note(note));
    Ok(())
}

/// `part` with its landmarks in the order that `all` has them.
fn reorder(part: &Dataset, all: &Dataset) -> Result<Dataset> {
    let Some(order) = part
        .places_of(&all.names)
        .into_iter()
        .collect::<Option<Vec<_>>>()
    else {
        let only = |of: &Dataset, not: &Dataset| {
            listed(
                of.names
                    .iter()
                    .filter(|it| !not.names.iter().any(|name| same_name(name, it))),
            )
        };
        let (found, expected, first) = (only(part, all), only(all, part), all.place(0));
        let message = format!("found the landmarks {found}, expected {expected} as in {first}");
        return Err(Error::new(message).in_file(&part.sources[0].file));
    };
    let mut part = part.select_landmarks(&order)?;
    if !order.is_sorted() {
        part.note("the files list their landmarks in different orders; matched them by name");
    }
    Ok(part)
}

/// Adds a column that tells the shapes of several files apart.
pub fn label_with_files(dataset: &mut Dataset) {
    let files = || dataset.sources.iter().map(|source| &source.file);
    let several = files().next() != files().next_back();
    if several && dataset.column("file").is_none() {
        let column = Column::new("file", files().map(|file| file.to_string_lossy()));
        dataset.columns.push(column);
    }
}
