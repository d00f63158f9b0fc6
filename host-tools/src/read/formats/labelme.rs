//! Reads LabelMe's JSON: a file an image.

use serde::Deserialize;
use serde_json::Value;

use super::drawn::{self, Figure, Kind};
use super::json;
use crate::Result;
use crate::data::Dataset;
use crate::data::source::Position;
use crate::read::context::Context;
use crate::read::input::{self, Input};
use crate::read::instances::Instance;
use crate::read::text::unexpected;
use crate::words::counted;

#[derive(Deserialize)]
struct File {
    shapes: Vec<Shape>,
    #[serde(default)]
    imagepath: Value,
}

#[derive(Deserialize)]
struct Shape {
    label: Value,
    points: Vec<Value>,
    #[serde(default)]
    group_id: Value,
    #[serde(default)]
    shape_type: Value,
}

pub fn read(inputs: &[Input], context: &mut Context) -> Result<Dataset> {
    let mut dataset = drawn::gather(input::all(inputs, figures)?, context)?;
    let unused = inputs.len().saturating_sub(dataset.files().len());
    if unused > 0 {
        dataset.note(format!(
            "left out {} without such points",
            counted(unused, "file")
        ));
    }
    Ok(dataset)
}

fn figures(input: &Input) -> Result<Vec<Figure>> {
    let file: File = json::parse(&json::load(input)?, "LabelMe's shapes")?;
    let (image, mut figures) = (json::label(&file.imagepath), Vec::new());
    for (number, shape) in (1..).zip(file.shapes) {
        let source = input.source(Position::Record("shape", number));
        let shape_type = json::label(&shape.shape_type);
        let kind = match (shape_type.to_lowercase().as_str(), shape.points.len()) {
            (_, 0) => continue,
            ("point" | "points", 1) => Kind::Point,
            ("point" | "points", _) => Kind::Points,
            (_, 1) => return Err(source.locate(unexpected(&shape_type, "the shape_type `point`"))),
            // The first versions drew nothing but polygons.
            ("" | "polygon" | "linestrip", _) => Kind::Corners,
            _ => continue,
        };
        let mut numbers = Vec::new();
        for point in &shape.points {
            let pair = json::numbers(point).filter(|it| it.len() == 2);
            let fault = || source.locate(unexpected(&point.to_string(), "x and y"));
            numbers.extend(pair.ok_or_else(fault)?);
        }
        let labels = [
            ("image", image.as_str()),
            ("group", &json::label(&shape.group_id)),
        ];
        figures.push(Figure {
            kind,
            category: json::label(&shape.label),
            instance: Instance {
                numbers,
                ..Instance::new(source, &labels)
            },
        });
    }
    Ok(figures)
}
