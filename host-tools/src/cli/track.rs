//! `pliant track`.

use pliant_tools::Result;
use pliant_tools::fit::track_rows;

use crate::fit::Repair;

/// Repair and smooth shapes through a sequence of frames
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  pliant track model.json frames.csv --time seconds -o tracked.csv"
)]
pub struct Args {
    /// The column that holds each frame's time: a number in any unit, or a timestamp [default: evenly spaced]
    #[arg(long, value_name = "COLUMN")]
    time: Option<String>,
    /// Take rows with one time as a frame of up to this many subjects, and number them in a column `subject`
    #[arg(long, value_name = "MOST", requires = "time")]
    subjects: Option<usize>,
    #[command(flatten)]
    repair: Repair,
}

pub fn run(args: Args) -> Result<()> {
    args.repair.run(|model, data, options| {
        let mut options = options.clone();
        options.subjects = args.subjects;
        track_rows(model, data, args.time.as_deref(), &options)
    })
}
