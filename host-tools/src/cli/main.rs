//! The `pliant` command.

mod completions;
mod console;
mod destination;
mod emit;
mod eval;
mod fit;
mod generate;
mod input;
mod inspect;
mod locate;
mod render;
mod report;
mod summary;
mod synth;
mod track;
mod train;
mod training;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

/// Statistical shape models for microcontrollers: train here, emit Rust constants, run there
#[derive(Parser)]
#[command(name = "pliant", version)]
#[command(
    after_help = "Example:\n  pliant synth lamp -n 30 -o lamp.csv\n  pliant train lamp.csv -o model.json\n  pliant emit model.json --scalar i16 -o model.rs"
)]
enum Command {
    Synth(synth::Args),
    Inspect(inspect::Args),
    Train(train::Args),
    Eval(eval::Args),
    Generate(generate::Args),
    Fit(fit::Args),
    Track(track::Args),
    Emit(emit::Args),
    Locate(locate::Args),
    Render(render::Args),
    Report(report::Args),
    Completions(completions::Args),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Synth(args) => synth::run(args),
        Command::Inspect(args) => inspect::run(args),
        Command::Train(args) => train::run(args),
        Command::Eval(args) => eval::run(args),
        Command::Generate(args) => generate::run(args),
        Command::Fit(args) => fit::run(args),
        Command::Track(args) => track::run(args),
        Command::Emit(args) => emit::run(args),
        Command::Locate(args) => locate::run(args),
        Command::Render(args) => render::run(args),
        Command::Report(args) => report::run(args),
        Command::Completions(args) => completions::run(args, Command::command()),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            console::warn(format!("error: {error}"));
            ExitCode::FAILURE
        }
    }
}
