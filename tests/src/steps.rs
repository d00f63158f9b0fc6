//! Runs commands on all cores, and shows each one's output in one piece.

use std::io::{self, Read};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::Result;
use rayon::prelude::*;

/// A command that must succeed.
pub struct Step {
    name: String,
    pub command: Command,
    may_print: bool,
}

impl Step {
    pub fn new(name: impl Into<String>, command: Command) -> Self {
        Self {
            name: name.into(),
            command,
            may_print: true,
        }
    }

    /// Makes any output a failure, for a command whose warnings cannot be made errors.
    pub fn silent(mut self) -> Self {
        self.may_print = false;
        self
    }
}

/// Runs the steps of each lane in order, with as many lanes at a time as there are cores. Returns
/// the names of those that failed.
pub fn run_in_lanes(lanes: Vec<Vec<Step>>) -> Vec<String> {
    // Unlike a parallel iterator, a bridge hands out lanes one at a time, in order.
    (lanes.into_iter().par_bridge())
        .flat_map_iter(|lane| lane.into_iter().filter_map(name_if_failed))
        .collect()
}

fn name_if_failed(step: Step) -> Option<String> {
    let started = Instant::now();
    let (succeeded, printed) =
        run(step.command).unwrap_or_else(|error| (false, format!("{error:#}\n")));
    let passed = succeeded && (step.may_print || printed.is_empty());
    let verdict = if passed { "passed" } else { "FAILED" };
    let seconds = started.elapsed().as_secs();
    print!("== {}: {verdict} in {seconds} s\n{printed}", step.name);
    (!passed).then_some(step.name)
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
            let mut command = Command::new(program);
            command.arg(argument);
            Step::new(name, command)
        };
        let failed = run_in_lanes(vec![vec![
            step("refused", "rustc", "--no-such-option"),
            step("fine", "rustc", "--version"),
            step("noisy", "rustc", "--version").silent(),
            step("missing", "no-such-program", ""),
        ]]);
        assert_eq!(failed, ["refused", "noisy", "missing"]);
    }
}
