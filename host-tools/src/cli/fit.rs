//! `pliant fit`, and what `pliant track` shares with it.

use std::path::PathBuf;

use pliant_tools::Result;
use pliant_tools::data::Dataset;
use pliant_tools::fit::{Options, Repaired, fit_rows};
use pliant_tools::model::Model;

use crate::console;
use crate::destination::{Destination, Product};
use crate::input::Input;

/// Repair each shape alone: fill in hidden points and replace wrong ones
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pliant fit model.json keypoints.csv -o fitted.csv")]
pub struct Args {
    #[command(flatten)]
    repair: Repair,
}

pub fn run(args: Args) -> Result<()> {
    args.repair.run(fit_rows)
}

/// The arguments of a command that repairs landmark files.
#[derive(clap::Args)]
pub struct Repair {
    /// The model file, or - for standard input
    model: PathBuf,
    /// The CSV file to write, with a column `ok` of 1 or 0, or - for standard output
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// Replace the output file even if it holds a model or other landmarks
    #[arg(long)]
    force: bool,
    /// Believe every point
    #[arg(long)]
    no_rejection: bool,
    /// Give the model's own shape, even where the seen points are good
    #[arg(long)]
    model_shape: bool,
    /// Add columns for the verdict, the residual, the rejected points, the weights and the uncertainties
    #[arg(long)]
    details: bool,
    /// Add columns for joint angles, in degrees, and link lengths
    #[arg(long)]
    joints: bool,
    #[command(flatten)]
    input: Input,
}

impl Repair {
    pub fn run(
        self,
        repair: impl FnOnce(&Model, &Dataset, &Options) -> Result<Repaired>,
    ) -> Result<()> {
        let inputs: Vec<_> = self.input.paths.iter().chain([&self.model]).collect();
        let out = Destination::new(&self.output, Product::Answers, self.force, &inputs)?;
        let model = console::open_model(&self.model)?;
        let data = self.input.reading.read_for(&model, &self.input.paths)?;
        out.keep(&data.files())?;
        console::notes(&data.notes);
        let mut options = Options::default();
        (options.no_rejection, options.details, options.joints) =
            (self.no_rejection, self.details, self.joints);
        options.model_shape = self.model_shape;
        let repaired = repair(&model, &data, &options)?;
        console::notes(&repaired.data.notes);
        out.write_table(&repaired.data)?;
        console::warn(format!(
            "Shapes ok: {} of {}. Points rejected: {}.",
            repaired.ok,
            data.shapes.len(),
            repaired.rejected
        ));
        Ok(())
    }
}
