//! Writes shapes as CSV.

use std::fmt;
use std::io::Write;

use super::number::Number;
use super::{AXES, Dataset, spreadsheet};
use crate::{Error, Result};

/// Writes a shape a row under a header: the coordinates, then the other columns.
///
/// Coordinate headings are `x0,y0,…`, or `NAME.x,NAME.y` where landmarks have names. Numbers read
/// back exactly, and a missing point is empty cells. Text that a spreadsheet would evaluate gets an
/// apostrophe in front, which [`read`](crate::read::read) takes off. Links and confidences are not
/// written.
pub fn write_csv(out: &mut dyn Write, dataset: &Dataset) -> Result<()> {
    let (shapes, columns) = (&dataset.shapes, &dataset.columns);
    if let Some(odd) = columns.iter().find(|column| column.len() != shapes.len()) {
        let (name, cells, rows) = (&odd.name, odd.len(), shapes.len());
        let message = format!("column {name:?} has {cells} cells for {rows} shapes");
        return Err(Error::new(message));
    }
    let mut headings = coordinate_headings(dataset);
    headings.extend(columns.iter().map(|column| column.name.clone()));
    let headings: Vec<_> = headings.iter().map(|name| Text(name).to_string()).collect();
    writeln!(out, "{}", headings.join(","))?;

    let mut line = Vec::new();
    for (row, shape) in shapes.iter().enumerate() {
        line.clear();
        // A row of bare commas could be taken for a spreadsheet's padding.
        let is_blank = shape.iter().all(|value| value.is_nan())
            && columns.iter().all(|column| column.cell(row).is_empty());
        for &value in shape {
            if is_blank {
                line.extend_from_slice(b"NaN,");
            } else {
                write!(line, "{},", Number(value))?;
            }
        }
        for column in columns {
            write!(line, "{},", Text(column.cell(row)))?;
        }
        line.pop();
        line.push(b'\n');
        out.write_all(&line)?;
    }
    Ok(())
}

fn coordinate_headings(dataset: &Dataset) -> Vec<String> {
    let axes = &AXES[..dataset.shapes.dims()];
    let headings = |landmark: usize| {
        axes.iter()
            .map(move |axis| match dataset.names.get(landmark) {
                Some(name) => format!("{name}.{axis}"),
                None => format!("{axis}{landmark}"),
            })
    };
    (0..dataset.shapes.landmarks()).flat_map(headings).collect()
}

/// Displays text as one cell, whichever separator the program that opens it assumes.
struct Text<'a>(&'a str);

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = spreadsheet::protect(self.0);
        if text.contains([',', ';', '\t', '"', '\r', '\n', '#']) || text.trim() != text {
            write!(f, "\"{}\"", text.replace('"', "\"\""))
        } else {
            f.write_str(&text)
        }
    }
}
