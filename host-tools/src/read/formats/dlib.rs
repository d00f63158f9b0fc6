//! Reads the XML of dlib's `imglab`: images, boxes in them, and named parts in the boxes.

use std::mem::take;

use super::xml;
use crate::data::Dataset;
use crate::data::source::Position;
use crate::read::context::Context;
use crate::read::input::Input;
use crate::read::instances::{self, Instance};
use crate::read::{files, number, text};
use crate::words::counted;
use crate::{Error, Result};

pub fn read(input: &Input, _: &mut Context) -> Result<Dataset> {
    let (mut objects, mut left_out) = (Vec::new(), 0);
    let (mut names, mut numbers, mut label) = (Vec::new(), Vec::new(), String::new());
    xml::walk(&text::load(input)?, |open| {
        let [.., outer, inner] = open else {
            return Ok(());
        };
        match (outer.tag.as_str(), inner.tag.as_str()) {
            ("box", "label") => label.clone_from(&inner.text),
            ("box", "part") => {
                numbers.push(number::coordinate(inner.require("x")?)?);
                numbers.push(number::coordinate(inner.require("y")?)?);
                let name = inner.require("name")?;
                // `7` and `07` are one part.
                names.push(
                    name.parse::<usize>()
                        .map_or(name.to_owned(), |it| it.to_string()),
                );
            }
            (_, "box") => {
                let labels = [
                    ("image", outer.get("file").unwrap_or("")),
                    ("label", &take(&mut label)),
                ];
                let object = Instance {
                    names: take(&mut names),
                    numbers: take(&mut numbers),
                    ..Instance::new(input.source(Position::Line(inner.line)), &labels)
                };
                match object.numbers.is_empty() || inner.get("ignore") == Some("1") {
                    true => left_out += 1,
                    false => objects.push(object),
                }
            }
            _ => {}
        }
        Ok(())
    })?;
    if objects.is_empty() {
        return Err(Error::new(
            "found no <box> with a <part>, expected the XML of dlib's imglab or of CVAT",
        ));
    }
    let mut names = instances::names(&objects);
    names.sort_by(|a, b| files::natural_order(a, b));
    let mut dataset = instances::gather(&objects, names, 2, false)?;
    if left_out > 0 {
        let left_out = counted(left_out, "object");
        dataset.note(format!(
            "left out {left_out} with no parts, or marked to be ignored"
        ));
    }
    Ok(dataset)
}
