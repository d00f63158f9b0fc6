//! Runs commands on all cores, and shows each one's output in one piece.

use std::io::{self, Read};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::Result;
use rayon::prelude::*;

/// A command that must succeed.
pub struct Step {
    pub name: String,
    pub command: Command,
}

/// Runs the steps of each lane in order, with as many lanes at a time as there are cores. Returns
/// the names of those that failed.
pub fn run_in_lanes(lanes: Vec<Vec<Step>>) -> Vec<String> {
    // Unlike a parallel iterator, a bridge hands out lanes one at a time, in order.
    (lanes.into_iter().par_bridge())
        .flat_map_iter(|lane| lane.into_iter().filter_map(name_if_failed))
        .collect()
}

fn name_if_failed(Step { name, command }: Step) -> Option<String> {
    let started = Instant::now();
    let (passed, printed) = run(command).unwrap_or_else(|error| (false, format!("{error:#}\n")));
    let verdict = if passed { "passed" } else { "FAILED" };
    let seconds = started.elapsed().as_secs();
    print!("== {name}: {verdict} in {seconds} s\n{printed}");
    (!passed).then_some(name)
}

/// Whether `command` succeeded, and all that it printed.
fn run(mut command: Command) -> Result<(bool, String)> {
    let (mut reader, writer) = io::pipe()?;
    command.stdin(Stdio::null()).stdout(writer.try_clone()?);
    let mut child = command.stderr(writer).spawn()?;
    // The command holds the pipe's other end, and reading would not stop while it did.
    drop(command);
    let mut printed = Vec::new();
    reader.read_to_end(&mut printed)?;
    let printed = String::from_utf8_lossy(&printed).into_owned();
    Ok((child.wait()?.success(), printed))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_failure_is_named() {
        let step = |name: &str, program, argument| {
            let (name, mut command) = (name.to_owned(), Command::new(program));
            command.arg(argument);
            Step { name, command }
        };
        let failed = run_in_lanes(vec![vec![
            step("a step meant to fail", "rustc", "--no-such-option"),
            step("a step meant to pass", "rustc", "--version"),
            step("a step meant to be missing", "no-such-program", ""),
        ]]);
        assert_eq!(
            failed,
            ["a step meant to fail", "a step meant to be missing"]
        );
    }
}
