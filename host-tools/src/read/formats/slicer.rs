//! Reads 3D Slicer's markups, as `.mrk.json` or as `.fcsv`: a shape a file.

use std::collections::HashSet;

use serde::Deserialize;
use serde_json::Value;

use super::json::{self, Keys};
use crate::data::Dataset;
use crate::data::source::{Position, Source, Space};
use crate::read::collect::{Collector, Points};
use crate::read::context::Context;
use crate::read::input::Input;
use crate::read::text::rows::Row;
use crate::read::text::{self, unexpected};
use crate::read::{number, units};
use crate::words::counted;
use crate::{Error, Result};

/// The cells of a `.fcsv` row that hold its label and, since Slicer 5, whether it was placed.
const LABEL: usize = 11;
const STATUS: usize = 14;

#[derive(Deserialize)]
struct File {
    markups: Vec<Markup>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Markup {
    name: Value,
    #[serde(rename = "type")]
    kind: String,
    #[serde(rename = "coordinatesystem")]
    coordinate_system: Option<String>,
    #[serde(rename = "coordinateunits")]
    coordinate_units: Value,
    #[serde(rename = "controlpoints")]
    control_points: Vec<ControlPoint>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ControlPoint {
    label: Value,
    /// A point that was not placed has none, or an empty text.
    position: Value,
    #[serde(rename = "positionstatus")]
    position_status: Value,
}

/// The points of a file.
struct Specimen {
    system: String,
    unit: String,
    labels: Vec<String>,
    numbers: Vec<f64>,
}

pub fn read(input: &Input, context: &mut Context) -> Result<Dataset> {
    let text = text::load(input)?;
    let Specimen {
        system,
        unit,
        labels,
        numbers,
    } = match text.trim_start().starts_with('{') {
        true => from_json(&json::regular(&text, Keys::Fixed), context)?,
        false => from_fcsv(&text, context)?,
    };
    let ras = match system.to_uppercase().as_str() {
        "RAS" | "0" => Some(true),
        "LPS" | "1" => Some(false),
        _ => return Err(unexpected(&system, "the coordinate system RAS or LPS")),
    };
    let millimetres = units::millimetres(&unit).ok_or_else(|| unexpected(&unit, "mm or um"))?;
    let source = Source {
        space: Space::Metric { millimetres, ras },
        ..input.source(Position::Whole)
    };
    let mut collector = Collector::new(&[]);
    collector.push(source, Points::plain(&numbers, 3), &[])?;
    let mut dataset = collector.finish()?;
    // Slicer's own labels are the name of the list, which differs between specimens, and a number.
    let is_automatic = |label: &str| {
        let stem = label.trim_end_matches(|it: char| it.is_ascii_digit());
        stem.is_empty() || stem.len() < label.len() && stem.ends_with(['-', '_'])
    };
    let automatic = labels.iter().filter(|it| is_automatic(it)).count();
    let distinct: HashSet<&String> = labels.iter().filter(|it| !it.is_empty()).collect();
    if 2 * automatic < labels.len() && distinct.len() == labels.len() {
        dataset.names = labels;
    }
    Ok(dataset)
}

fn from_json(text: &str, context: &mut Context) -> Result<Specimen> {
    let File { mut markups } = json::parse(text, "Slicer's markups")?;
    markups.retain(|it| !it.control_points.is_empty());
    if markups.is_empty() {
        return Err(Error::new("found no markup with control points"));
    }
    let name = |(number, markup): (usize, &Markup)| match json::label(&markup.name) {
        name if name.is_empty() => number.to_string(),
        name => name,
    };
    let names: Vec<String> = (1..).zip(&markups).map(name).collect();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    let is_point_list = |it: usize| markups[it].kind.eq_ignore_ascii_case("fiducial");
    let chosen = context.choose_part("markup", &names, is_point_list)?;
    let markup = markups.swap_remove(chosen);

    let (mut labels, mut numbers) = (Vec::new(), Vec::new());
    for (index, point) in (1..).zip(markup.control_points) {
        let status = json::label(&point.position_status);
        let is_placed = match status.to_lowercase().as_str() {
            "" | "defined" => true,
            "undefined" | "preview" | "missing" => false,
            _ => {
                let expected =
                    format!("a positionStatus such as `defined` for control point {index}");
                return Err(unexpected(&status, &expected));
            }
        };
        let position = match json::numbers(&point.position).as_deref() {
            _ if !is_placed || point.position.is_null() => [f64::NAN; 3],
            Some(&[x, y, z]) => [x, y, z],
            _ => {
                let expected = format!("x, y and z for control point {index}");
                return Err(unexpected(&point.position.to_string(), &expected));
            }
        };
        for coordinate in position {
            numbers.push(number::in_range(coordinate)?);
        }
        labels.push(json::label(&point.label));
    }
    // The unit may come with its scheme and its meaning, as in DICOM.
    let unit = markup
        .coordinate_units
        .get(0)
        .unwrap_or(&markup.coordinate_units);
    Ok(Specimen {
        system: markup.coordinate_system.unwrap_or("LPS".to_owned()),
        unit: unit.as_str().unwrap_or("mm").to_owned(),
        labels,
        numbers,
    })
}

/// Slicer ignores the line that names the columns, and writes more than it names.
fn from_fcsv(text: &str, context: &mut Context) -> Result<Specimen> {
    context.apply("--decimal");
    let mut system = "RAS".to_owned();
    let mut rows: Vec<Row> = Vec::new();
    for (line, content) in text::lines(text) {
        let row = Row::cut(line, content);
        let setting = content.split_once('=').filter(|_| row.is_comment);
        match (setting, rows.last_mut()) {
            (Some((key, value)), _) if key.to_lowercase().contains("coordinatesystem") => {
                system = value
                    .trim_matches(|it: char| !it.is_alphanumeric())
                    .to_owned();
            }
            _ if row.is_comment || row.filled() == 0 => {}
            // Slicer keeps the carriage return of a Windows file in the last cell that it read.
            (_, Some(last)) if row.cells.len() == 3 && row.cell(0).is_empty() => {
                last.cells.extend(row.cells.into_iter().skip(1));
            }
            // A title, or a header that is no comment.
            (_, None) if row.numbers() < 2 => {}
            _ => rows.push(row),
        }
    }
    let (mut labels, mut numbers) = (Vec::new(), Vec::new());
    for row in &rows {
        if row.cells.len() < 4 {
            let found = counted(row.cells.len(), "cell");
            let error = Error::new(format!("found {found}, expected an id, x, y and z"));
            return Err(error.at_line(row.line));
        }
        // 0 is not yet placed, 1 is being placed and 3 was skipped.
        let is_placed = !matches!(row.cell(STATUS), "0" | "1" | "3");
        for cell in &row.cells[1..4] {
            let coordinate = number::coordinate(cell).map_err(|it| it.at_line(row.line))?;
            numbers.push(if is_placed { coordinate } else { f64::NAN });
        }
        // Slicer 3 wrote six cells, with the label first.
        labels.push(
            row.cell(if row.cells.len() > LABEL { LABEL } else { 0 })
                .to_owned(),
        );
    }
    Ok(Specimen {
        system,
        unit: "mm".to_owned(),
        labels,
        numbers,
    })
}
