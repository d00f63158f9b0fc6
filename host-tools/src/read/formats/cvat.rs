//! Reads CVAT's XML, for images and for video.

use std::mem::take;

use super::drawn::{self, Figure, Kind};
use super::xml::{self, Element};
use crate::Result;
use crate::data::Dataset;
use crate::data::source::Position;
use crate::read::context::Context;
use crate::read::input::{self, Input};
use crate::read::instances::Instance;
use crate::read::number;
use crate::read::text::{self, unexpected};

pub fn read(inputs: &[Input], context: &mut Context) -> Result<Dataset> {
    drawn::gather(input::all(inputs, figures)?, context)
}

fn figures(input: &Input) -> Result<Vec<Figure>> {
    let mut figures = Vec::new();
    // Those of the skeleton that is being read.
    let (mut names, mut numbers) = (Vec::new(), Vec::new());
    xml::walk(&text::load(input)?, |open| {
        let [.., outer, inner] = open else {
            return Ok(());
        };
        let (kind, numbers) = match (outer.tag.as_str(), inner.tag.as_str()) {
            ("skeleton", "points") => {
                names.push(inner.require("label")?.to_owned());
                let point = points(inner)?;
                numbers.extend(point.first_chunk().unwrap_or(&[f64::NAN; 2]));
                return Ok(());
            }
            (_, "skeleton") => (Kind::Skeleton, take(&mut numbers)),
            ("image" | "track", "polygon" | "polyline") => (Kind::Corners, points(inner)?),
            ("image" | "track", "points") => match points(inner)? {
                one if one.len() == 2 => (Kind::Point, one),
                several => (Kind::Points, several),
            },
            _ => return Ok(()),
        };
        let names = take(&mut names);
        if numbers.iter().all(|it| it.is_nan()) || is_outside(inner) {
            return Ok(());
        }
        let either = |key| inner.get(key).or(outer.get(key)).unwrap_or("");
        let track = outer.get("id").filter(|_| outer.tag == "track");
        let labels = [
            ("image", either("name")),
            ("frame", either("frame")),
            ("track", track.unwrap_or("")),
            ("group", either("group_id")),
            ("task", either("task_id")),
        ];
        let source = input.source(Position::Line(inner.line));
        let instance = Instance {
            names,
            numbers,
            ..Instance::new(source, &labels)
        };
        figures.push(Figure {
            kind,
            category: either("label").to_owned(),
            instance,
        });
        Ok(())
    })?;
    Ok(figures)
}

/// What has left the view is still written, at its last position. What is only occluded was placed.
fn is_outside(element: &Element) -> bool {
    element.get("outside") == Some("1")
}

/// The coordinates in `x,y;x,y`.
fn points(element: &Element) -> Result<Vec<f64>> {
    let mut numbers = Vec::new();
    for point in element.require("points")?.split_terminator(';') {
        let (x, y) = point
            .split_once(',')
            .filter(|it| !it.1.contains(','))
            .ok_or_else(|| unexpected(point, "`x,y`"))?;
        numbers.extend([number::coordinate(x.trim())?, number::coordinate(y.trim())?]);
    }
    if is_outside(element) {
        numbers.fill(f64::NAN);
    }
    Ok(numbers)
}
