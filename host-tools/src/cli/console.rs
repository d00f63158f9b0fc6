//! What every command does at its edges: printing, and taking a model from a pipe.

use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::path::Path;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use pliant_tools::Result;
use pliant_tools::model::Model;

/// Prints a result on standard output.
pub fn print(text: impl Display) -> Result<()> {
    print_bytes(format!("{text}\n").as_bytes())
}

/// A reader that has had enough, as `head` has, is no error.
pub fn print_bytes(bytes: &[u8]) -> Result<()> {
    let mut out = std::io::stdout();
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// Prints on standard error, where there is nowhere left to report a failure.
pub fn warn(text: impl Display) {
    let _ = writeln!(std::io::stderr(), "{text}");
}

/// Prints what a reader or the trainer decided.
pub fn notes(notes: &[String]) {
    for note in notes {
        warn(format!("note: {note}"));
    }
}

/// Opens a model file or, for `-`, reads a model from standard input.
pub fn open_model(path: &Path) -> Result<Model> {
    if path != Path::new("-") {
        return Model::open(path);
    }
    Model::read(std::io::stdin().lock()).map_err(|error| error.in_file("standard input"))
}

/// A bar on standard error, shown only on a terminal.
pub fn progress(steps: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {elapsed} {msg}");
    let bar = ProgressBar::new(steps as u64).with_style(style.expect("the template is sound"));
    bar.enable_steady_tick(Duration::from_millis(250));
    bar.with_finish(ProgressFinish::AndClear)
}
