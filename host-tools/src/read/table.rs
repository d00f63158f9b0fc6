//! Reads comma-separated shapes under a header.

use std::path::Path;
use std::sync::Arc;

use crate::data::source::{Conversion, Position, Source};
use crate::data::spreadsheet::unprotect;
use crate::data::{AXES, Column, Dataset, Shapes};
use crate::{Error, Result};

pub fn read(path: &Path) -> Result<Dataset> {
    let failed = |error: csv::Error| Error::new(error.to_string());
    let mut reader = csv::Reader::from_path(path).map_err(failed)?;
    let header = reader.headers().map_err(failed)?.clone();
    let axes: Vec<_> = header.iter().map(axis).collect();
    let dims = if axes.contains(&Some('z')) { 3 } else { 2 };
    let others = header.iter().filter(|heading| axis(heading).is_none());
    let mut columns: Vec<_> = others.map(unprotect).map(Column::empty).collect();
    let file: Arc<Path> = path.into();
    let (mut values, mut sources) = (Vec::new(), Vec::new());
    for record in reader.records() {
        let record = record.map_err(failed)?;
        let line = record.position().map_or(0, csv::Position::line);
        let mut others = columns.iter_mut();
        for (cell, axis) in record.iter().zip(&axes) {
            if axis.is_some() {
                values.push(coordinate(cell).map_err(|error| error.at_line(line))?);
            } else if let Some(column) = others.next() {
                column.push(unprotect(cell));
            }
        }
        sources.push(Source {
            file: file.clone(),
            position: Position::Line(line),
            conversion: Conversion::NONE,
        });
    }
    for point in values.chunks_exact_mut(dims) {
        if point.iter().any(|value| value.is_nan()) {
            point.fill(f64::NAN);
        }
    }
    let landmarks = axes.iter().flatten().count() / dims;
    let names = header.iter().filter_map(|name| name.strip_suffix(".x"));
    Ok(Dataset {
        names: names.map(|name| unprotect(name).to_owned()).collect(),
        columns,
        sources,
        ..Shapes::new(landmarks, dims, values)?.into()
    })
}

fn axis(heading: &str) -> Option<char> {
    AXES.into_iter().find(|&axis| {
        let number = heading.strip_prefix(axis).map(str::parse::<usize>);
        matches!(number, Some(Ok(_))) || heading.ends_with(&format!(".{axis}"))
    })
}

fn coordinate(cell: &str) -> Result<f64> {
    match cell.parse::<f64>() {
        Ok(value) if !value.is_infinite() => Ok(value),
        _ if cell.is_empty() => Ok(f64::NAN),
        _ => Err(Error::new(format!("found {cell:?}, expected a number"))),
    }
}
