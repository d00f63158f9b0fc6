//! `pliant fit`, and what `pliant track` shares with it.

use std::path::PathBuf;

use pliant_tools::Result;
use pliant_tools::data::Dataset;
use pliant_tools::fit::{Options, Repaired, fit_rows};
use pliant_tools::model::Model;

use crate::console;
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
    /// The model file
    model: PathBuf,
    /// The CSV file to write, with a column `ok` of 1 or 0 [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Believe every point
    #[arg(long)]
    no_rejection: bool,
    /// Add columns for the verdict, the residual, the rejected points and the weights
    #[arg(long)]
    details: bool,
    /// Add columns for a hybrid's joint angles, in degrees, and its link lengths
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
        let model = Model::open(&self.model)?;
        let data = self.input.reading.read_for(&model, &self.input.paths)?;
        if let Some(path) = &self.output {
            console::keep_inputs(&data.files(), path)?;
            console::keep_inputs(&[&self.model], path)?;
        }
        console::notes(&data.notes);
        let mut options = Options::default();
        (options.no_rejection, options.details, options.joints) =
            (self.no_rejection, self.details, self.joints);
        let repaired = repair(&model, &data, &options)?;
        console::notes(&repaired.data.notes);
        console::write_table(self.output.as_deref(), &repaired.data)?;
        console::warn(format!(
            "Shapes ok: {} of {}. Points rejected: {}.",
            repaired.ok,
            data.shapes.len(),
            repaired.rejected
        ));
        Ok(())
    }
}
