//! Reads joints that a user gives by hand.

use std::io::Read;
use std::path::Path;

use crate::data::Dataset;
use crate::model::{Joint, Structure, decoding_order};
use crate::{Error, Result};

const MOST_BYTES: u64 = 1 << 22;
const FORM: &str =
    "write one joint a line: the point, its centre and, in 2-D, optionally its axis point";

/// Reads a pivot file: a line `point, centre` or `point, centre, axis` for each polar landmark, by
/// name or by number from 0. The rest are Cartesian. `#` starts a comment, and a header
/// `point, centre, …` is skipped with all above it.
pub fn read_pivots(path: impl AsRef<Path>, data: &Dataset) -> Result<Structure> {
    let read = |path: &Path| {
        if path.metadata()?.len() > MOST_BYTES {
            return Err(Error::new(
                "this is too large for a pivot file, which is at most 4 MiB",
            ));
        }
        let mut text = String::new();
        encoding_rs_io::DecodeReaderBytes::new(std::fs::File::open(path)?)
            .read_to_string(&mut text)?;
        parse(text.trim_start_matches('\u{feff}'), data)
    };
    read(path.as_ref()).map_err(|error| error.in_file(path))
}

fn parse(text: &str, data: &Dataset) -> Result<Structure> {
    let text = text.replace("\r\n", "\n");
    let lines: Vec<Vec<&str>> = text.split(['\n', '\r']).map(fields).collect();
    let is_header = |fields: &Vec<&str>| {
        fields.len() > 1
            && fields[0].eq_ignore_ascii_case("point")
            && data.landmark(fields[0]).is_err()
    };
    let start = lines
        .iter()
        .position(is_header)
        .map_or(0, |header| header + 1);
    let is_in_order = |header: &Vec<&str>| {
        let starts = |(field, start): (&&str, &str)| field.to_lowercase().starts_with(start);
        header[1..].iter().zip(["cent", "ax"]).all(starts)
    };
    if lines[..start]
        .last()
        .is_some_and(|header| !is_in_order(header))
    {
        return Err(
            Error::new("the header's columns are not point, centre, axis")
                .at_line(start as u64)
                .with_help(FORM),
        );
    }
    let mut structure = Structure {
        joints: vec![None; data.shapes.landmarks()],
        pivots: Vec::new(),
    };
    for (number, fields) in (1..)
        .zip(&lines)
        .skip(start)
        .filter(|(_, fields)| !fields.is_empty())
    {
        add_joint(&mut structure.joints, fields, data).map_err(|error| error.at_line(number))?;
    }
    if structure.bones().next().is_none() {
        return Err(Error::new("there are no joints in it").with_help(FORM));
    }
    decoding_order(&structure.links(), &data.names)?;
    Ok(structure)
}

/// A line's fields. Spaces separate them only if nothing else does, since names may hold spaces.
fn fields(line: &str) -> Vec<&str> {
    const SEPARATORS: [char; 3] = [',', ';', '\t'];
    let line = line.split('#').next().unwrap_or_default();
    let mut fields: Vec<&str> = match line.contains(SEPARATORS) {
        true => line.split(SEPARATORS).collect(),
        false => line.split_whitespace().collect(),
    };
    fields
        .iter_mut()
        .for_each(|field| *field = field.trim().trim_matches('"'));
    while fields.pop_if(|field| field.is_empty()).is_some() {}
    fields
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
