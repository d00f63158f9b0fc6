//! `pliant eval`.

use pliant_tools::Result;
use pliant_tools::eval::{Row, compare};
use pliant_tools::model::Kind;

use crate::console;
use crate::input::Input;
use crate::training::{KindArg, Training};

/// Compare the kinds of model on your data
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pliant eval worms.csv --modes 2,4,8 --group animal")]
pub struct Args {
    /// The kinds to compare [default: all]
    #[arg(long, value_enum, value_name = "KINDS", value_delimiter = ',')]
    kind: Vec<KindArg>,
    /// The numbers of modes to compare them at
    #[arg(
        long,
        value_name = "LIST",
        value_delimiter = ',',
        default_value = "1,2,3,4,6,8,12"
    )]
    modes: Vec<usize>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    training: Training,
}

pub fn run(args: Args) -> Result<()> {
    let data = args.input.read()?;
    console::notes(&data.notes);
    let is_wanted = |kind: &Kind| {
        let matches = |asked: &KindArg| {
            asked
                .kind()
                .map_or(kind.degree() == 1, |asked| asked == *kind)
        };
        args.kind.is_empty() || args.kind.iter().any(matches)
    };
    let kinds: Vec<Kind> = Kind::ALL.into_iter().filter(is_wanted).collect();
    let bar = console::progress(kinds.len() * args.modes.len());
    let comparison = compare(
        &data,
        &args.training.options(&data)?,
        &kinds,
        &args.modes,
        || bar.inc(1),
    )?;
    drop(bar);
    console::notes(&comparison.notes);
    if args.json {
        return console::print(serde_json::json!(comparison));
    }
    console::print(
        "modes  kind       compactness  held-out error  specificity  link violation  i16 table bytes",
    )?;
    let mut rows: Vec<&Row> = comparison.rows.iter().collect();
    rows.sort_by_key(|row| row.modes);
    for row in rows {
        console::print(format!(
            "{:5}  {:9}  {:10.1}%  {:13.2}%  {:10.2}%  {:13.2}%  {:>15}",
            row.modes,
            row.kind,
            row.compactness,
            row.held_out_error,
            row.specificity,
            row.link_violation,
            row.table_bytes
                .map_or("-".to_owned(), |bytes| bytes.to_string())
        ))?;
    }
    console::print(
        "\nError and specificity are shares of the shape's size. Lower is better, except for compactness.",
    )
}
