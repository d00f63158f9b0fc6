//! Reads joints that a user gives by hand.

use std::path::Path;

use crate::data::Dataset;
use crate::model::{Joint, Structure, decoding_order};
use crate::read::{self, Row};
use crate::{Error, Result};

const FORM: &str =
    "write one joint a line: the point, its centre and, in 2-D, optionally its axis point";
/// What the headings of the three columns start with.
const HEADINGS: [&str; 3] = ["point", "cent", "ax"];

/// Reads a table of pivots: a row `point, centre` or `point, centre, axis` for each polar landmark,
/// by name or by number from 0. The rest are Cartesian. `#` starts a comment. A header may give
/// those columns in any order, and all above it is passed over. With no header, so is a title that
/// could not be a joint.
pub fn read_pivots(path: impl AsRef<Path>, data: &Dataset) -> Result<Structure> {
    let read = |path| parse(&read::rows(path)?, data);
    read(path.as_ref()).map_err(|error| error.in_file(&path))
}

fn parse(rows: &[Row], data: &Dataset) -> Result<Structure> {
    let header = (1..)
        .zip(rows)
        .find_map(|(body, row)| Some((body, headed_columns(row, data)?)));
    let mut structure = Structure {
        joints: vec![None; data.shapes.landmarks()],
        pivots: Vec::new(),
    };
    let titles = || rows.iter().take_while(|row| is_title(row, data)).count();
    for row in &rows[header.as_ref().map_or_else(titles, |it| it.0)..] {
        let mut fields: Vec<&str> = match &header {
            Some((_, columns)) => columns.iter().map(|&it| row.cell(it)).collect(),
            None => row.cells.iter().map(String::as_str).collect(),
        };
        fields.iter_mut().for_each(|field| *field = field.trim());
        while fields.pop_if(|field| field.is_empty()).is_some() {}
        add_joint(&mut structure.joints, &fields, data).map_err(|error| error.at_line(row.line))?;
    }
    if structure.bones().next().is_none() {
        return Err(Error::new("there are no joints in it").with_help(FORM));
    }
    decoding_order(&structure.links(), &data.names)?;
    Ok(structure)
}

/// Whether a row has too few or too many cells for a joint, and mentions no landmark by name.
fn is_title(row: &Row, data: &Dataset) -> bool {
    let text = row.cells.join(" ").to_lowercase();
    let words = Vec::from_iter(text.split(|it: char| !it.is_alphanumeric() && it != '_'));
    let is_named = |name: &String| words.contains(&name.to_lowercase().as_str());
    let starts_with_word = text.starts_with(char::is_alphabetic);
    starts_with_word && !(2..=3).contains(&row.filled()) && !data.names.iter().any(is_named)
}

/// The columns of the point, the centre and any axis, if `row` is a header.
fn headed_columns(row: &Row, data: &Dataset) -> Option<Vec<usize>> {
    let [point, centre, axis] = HEADINGS.map(|start| {
        let mut cells = row.cells.iter();
        cells.position(|cell| cell.to_lowercase().starts_with(start))
    });
    let (point, centre) = (point?, centre?);
    let is_joint = [point, centre]
        .iter()
        .all(|&it| data.landmark(row.cell(it)).is_ok());
    // An axis may follow a header that does not name it.
    let axis = axis.or((row.filled() == 2).then_some(2));
    (!is_joint).then(|| [point, centre].into_iter().chain(axis).collect())
}

fn add_joint(joints: &mut [Option<Joint>], fields: &[&str], data: &Dataset) -> Result<()> {
    let find = |field: &&str| data.landmark(field);
    let (point, centre, axis) = match fields {
        [point, centre] => (find(point)?, find(centre)?, None),
        [point, centre, axis] if data.shapes.dims() == 2 => {
            (find(point)?, find(centre)?, Some(find(axis)?))
        }
        _ => {
            return Err(
                Error::new(format!("found {} fields: {fields:?}", fields.len())).with_help(FORM),
            );
        }
    };
    if axis == Some(centre) {
        return Err(Error::new(format!(
            "the axis point of {:?} is its centre, which gives no direction",
            fields[0]
        )));
    }
    if joints[point].replace(Joint::new(centre, axis)).is_some() {
        return Err(Error::new(format!("{:?} has a joint already", fields[0])));
    }
    Ok(())
}
