//! `pliant track`.

use pliant_tools::Result;
use pliant_tools::fit::track_rows;

use crate::fit::Repair;

/// Repair and smooth one shape through a sequence of frames, a row each
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  pliant track model.json frames.csv --time seconds -o tracked.csv"
)]
pub struct Args {
    /// The column that holds each frame's time, in any unit [default: evenly spaced]
    #[arg(long, value_name = "COLUMN")]
    time: Option<String>,
    #[command(flatten)]
    repair: Repair,
}

pub fn run(args: Args) -> Result<()> {
    args.repair
        .run(|model, data, options| track_rows(model, data, args.time.as_deref(), options))
}
