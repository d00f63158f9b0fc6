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
use crate::read::text;
use crate::words::counted;

#[derive(Deserialize)]
struct File {
    shapes: Vec<Shape>,
    #[serde(default, rename = "imagePath")]
    image: Value,
}

#[derive(Deserialize)]
struct Shape {
    label: Value,
    points: Vec<[f64; 2]>,
    #[serde(default)]
    group_id: Value,
    shape_type: Option<String>,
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
    let file: File = json::parse(&text::load(input)?, "LabelMe's shapes")?;
    let image = json::label(&file.image);
    let figure = |(number, shape): (u64, Shape)| {
        let kind = match (
            shape.shape_type.map(|it| it.to_lowercase()).as_deref(),
            shape.points.len(),
        ) {
            (_, 0) => return None,
            (Some("point" | "points"), 1) => Kind::Point,
            (Some("point" | "points"), _) => Kind::Points,
            // The first versions drew nothing but polygons.
            (None | Some("polygon" | "linestrip"), _) => Kind::Corners,
            _ => return None,
        };
        let labels = [
            ("image", image.as_str()),
            ("group", &json::label(&shape.group_id)),
        ];
        let instance = Instance {
            numbers: shape.points.into_flattened(),
            ..Instance::new(input.source(Position::Record("shape", number)), &labels)
        };
        Some(Figure {
            kind,
            category: json::label(&shape.label),
            instance,
        })
    };
    Ok((1..).zip(file.shapes).filter_map(figure).collect())
}
