//! `pliant emit`.

use std::path::PathBuf;

use pliant_tools::emit::{Core, Scalar, emit};
use pliant_tools::{Error, Result};

use crate::console;
use crate::destination::{Destination, Product};

/// Write a model as Rust constants for firmware
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pliant emit model.json --scalar i16 -o src/model.rs")]
pub struct Args {
    /// The model file, or - for standard input
    model: PathBuf,
    /// The Rust file to write, or - for standard output
    #[arg(short, long, value_name = "FILE", default_value = "model.rs")]
    output: PathBuf,
    /// Replace the output file even if this command did not write it
    #[arg(long)]
    force: bool,
    /// The type of weights and coordinates
    #[arg(long, value_enum, default_value_t)]
    scalar: Scalar,
    /// Write nothing, and fail if the file is not what would be written
    #[arg(long)]
    check: bool,
}

pub fn run(args: Args) -> Result<()> {
    let model = console::open_model(&args.model)?;
    let emitted = emit(&model, args.scalar).map_err(|error| error.in_file(&args.model))?;
    if args.check {
        let found = std::fs::read_to_string(&args.output)
            .map_err(|error| Error::from(error).in_file(&args.output))?;
        // By lines, since git may have changed their endings.
        if !found.lines().eq(emitted.source.lines()) {
            let message = format!(
                "this is stale: it is not what {} gives as {}",
                args.model.display(),
                args.scalar
            );
            return Err(Error::new(message)
                .in_file(&args.output)
                .with_help("run the same command without --check"));
        }
        return console::print(format!("{} is up to date.", args.output.display()));
    }
    let out = Destination::new(&args.output, Product::Source, args.force, &[&args.model])?;
    out.write(&emitted.source)?;
    out.tell(format!(
        "Wrote {out} in {}. Table bytes, of which only those used are linked:",
        args.scalar
    ))?;
    for (name, bytes) in &emitted.table_bytes {
        out.tell(format!("  {name:<14}{bytes:>8}"))?;
    }
    let buffers = (model.landmarks * model.dims + model.modes()) * args.scalar.bytes();
    out.tell(format!(
        "Estimates for MODEL.generate. Flash includes MODEL, and RAM {buffers} bytes of weights and shape:\n  \
         core     flash     RAM    cycles"
    ))?;
    for cost in &emitted.costs {
        let flash = emitted.table_bytes[0].1 + cost.code_bytes;
        let (core, ram, cycles) = (cost.core, buffers + cost.stack_bytes, cost.cycles);
        let unit = if core == Core::Rv32 {
            " instructions"
        } else {
            ""
        };
        out.tell(format!("  {core:<6}{flash:>8}{ram:>8}{cycles:>10}{unit}"))?;
    }
    out.tell(format!(
        "Worst quantisation error found within ±3 s.d.: {:.1e} of size.",
        emitted.worst_error
    ))
}
