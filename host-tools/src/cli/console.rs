//! What every command does at its edges: printing, and guarding its inputs from its output.

use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::path::Path;

use pliant_tools::data::{Dataset, write_csv};
use pliant_tools::{Error, Result, output};

/// Prints a result on standard output.
pub fn print(text: impl Display) -> Result<()> {
    print_bytes(format!("{text}\n").as_bytes())
}

/// Writes shapes as CSV to a file, or else to standard output.
pub fn write_table(path: Option<&Path>, data: &Dataset) -> Result<()> {
    if let Some(path) = path {
        return output::replace(path, |file| write_csv(file, data));
    }
    let mut text = Vec::new();
    write_csv(&mut text, data)?;
    print_bytes(&text)
}

/// A reader that has had enough, as `head` has, is no error.
fn print_bytes(bytes: &[u8]) -> Result<()> {
    match std::io::stdout().write_all(bytes) {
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

/// Refuses to write over a file that the command reads.
pub fn keep_inputs(inputs: &[impl AsRef<Path>], output: &Path) -> Result<()> {
    let Ok(target) = output.canonicalize() else {
        return Ok(());
    };
    if inputs.iter().any(|input| {
        input
            .as_ref()
            .canonicalize()
            .is_ok_and(|input| input == target)
    }) {
        return Err(Error::new("this is an input, so it cannot be the output too").in_file(output));
    }
    Ok(())
}

/// A bar on standard error, shown only on a terminal.
pub fn progress(steps: usize) -> indicatif::ProgressBar {
    indicatif::ProgressBar::new(steps as u64).with_finish(indicatif::ProgressFinish::AndClear)
}
