//! `pliant report`.

use std::path::PathBuf;

use pliant_tools::Result;
use pliant_tools::report::report;

use crate::console;
use crate::destination::{Destination, Product};
use crate::input::ReadArgs;

/// Show a model in one HTML file that works offline
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  pliant report model.json -o report.html\n  pliant report model.json shapes.csv -o report.html"
)]
pub struct Args {
    /// The model file, or - for standard input
    model: PathBuf,
    /// Landmark files, or folders of them, whose worst-fitting shapes to show
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// The HTML file to write, or - for standard output
    #[arg(short, long, value_name = "FILE", default_value = "report.html")]
    output: PathBuf,
    /// Replace the output file even if it is not a report
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    reading: ReadArgs,
}

pub fn run(args: Args) -> Result<()> {
    let inputs: Vec<_> = args.inputs.iter().chain([&args.model]).collect();
    let out = Destination::new(&args.output, Product::Report, args.force, &inputs)?;
    let model = console::open_model(&args.model)?;
    let data = (!args.inputs.is_empty())
        .then(|| args.reading.read_for(&model, &args.inputs))
        .transpose()?;
    if let Some(data) = &data {
        out.keep(&data.files())?;
        console::notes(&data.notes);
    }
    let title = args.model.file_name().unwrap_or_default().to_string_lossy();
    out.write(report(&model, &title, data.as_ref())?)?;
    out.tell(format!("Wrote {out}."))
}
