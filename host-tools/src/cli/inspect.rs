//! `pliant inspect`.

use pliant_tools::Result;
use pliant_tools::model::Model;
use serde_json::json;

use crate::input::Input;
use crate::{console, summary};

/// Say what landmark files, or a model, hold
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  pliant inspect labels/\n  pliant inspect model.json --json")]
pub struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: Input,
}

pub fn run(args: Args) -> Result<()> {
    if let [path] = &args.input.paths[..]
        && Model::is_in(path)
    {
        args.input.reading.refuse_unused()?;
        let model = Model::open(path)?;
        return match args.json {
            true => console::print(summary::model_json(&model)),
            false => console::print(summary::model_text(&model)),
        };
    }
    let data = args.input.read()?;
    console::notes(&data.notes);
    let shapes = &data.shapes;
    // A fold, unlike `any`, is vectorised.
    let has_gap = |shape: &[f64]| shape.iter().fold(false, |found, it| found | it.is_nan());
    let complete = shapes.iter().filter(|shape| !has_gap(shape)).count();
    let columns: Vec<&str> = data
        .columns
        .iter()
        .map(|column| column.name.as_str())
        .collect();
    if args.json {
        return console::print(json!({
            "shapes": shapes.len(),
            "landmarks": shapes.landmarks(),
            "dims": shapes.dims(),
            "missing_points": shapes.missing_points(),
            "complete_shapes": complete,
            "names": data.names,
            "links": data.links,
            "columns": columns,
        }));
    }
    console::print(format!(
        "{}; complete shapes: {complete}.",
        summary::shapes(&data)
    ))?;
    if !data.names.is_empty() {
        console::print(format!("Landmarks: {:?}", data.names))?;
    }
    if !data.links.is_empty() {
        console::print(format!("Skeleton: {:?}", data.links))?;
    }
    if !columns.is_empty() {
        console::print(format!("Other columns: {columns:?}"))?;
    }
    Ok(())
}
