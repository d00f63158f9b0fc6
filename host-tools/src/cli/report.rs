//! `pliant report`.

use std::path::PathBuf;

use pliant_tools::model::Model;
use pliant_tools::report::report;
use pliant_tools::{Result, output};

use crate::console;
use crate::input::ReadArgs;

/// Show a model in one HTML file that works offline
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  pliant report model.json -o report.html\n  pliant report model.json shapes.csv -o report.html"
)]
pub struct Args {
    /// The model file
    model: PathBuf,
    /// Landmark files, or folders of them, whose worst-fitting shapes to show
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// The HTML file to write
    #[arg(short, long, value_name = "FILE", default_value = "report.html")]
    output: PathBuf,
    #[command(flatten)]
    reading: ReadArgs,
}

pub fn run(args: Args) -> Result<()> {
    console::keep_inputs(&[&args.model], &args.output)?;
    console::keep_inputs(&args.inputs, &args.output)?;
    let model = Model::open(&args.model)?;
    let data = (!args.inputs.is_empty())
        .then(|| args.reading.read_for(&model, &args.inputs))
        .transpose()?;
    if let Some(data) = &data {
        console::keep_inputs(&data.files(), &args.output)?;
        console::notes(&data.notes);
    }
    let title = args.model.file_name().unwrap_or_default().to_string_lossy();
    output::replace_with(&args.output, report(&model, &title, data.as_ref())?)?;
    console::print(format!("Wrote {}.", args.output.display()))
}
