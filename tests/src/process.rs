//! Running other programs.

use std::env;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

/// Cargo, in the top folder of the repository.
pub fn cargo() -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(crate::root());
    // Cargo describes the running package in these. Build scripts that watch them would see a
    // change between a test's Cargo and a person's, and rebuild.
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(name);
        }
    }
    command
}

/// Runs `command` and returns its standard output. A failure carries its standard error.
pub fn output(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = (command.stdin(Stdio::null()).output())
        .with_context(|| format!("cannot start `{program}`"))?;
    let errors = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "`{program}` failed:\n{errors}");
    Ok(String::from_utf8(output.stdout)?)
}

/// Prints `command`, then runs it with its output shown.
pub fn announce_and_run(command: &mut Command) -> Result<()> {
    let words = [command.get_program()]
        .into_iter()
        .chain(command.get_args());
    let line = words
        .map(|word| word.to_string_lossy())
        .collect::<Vec<_>>()
        .join(" ");
    eprintln!("$ {line}");
    let status = (command.stdin(Stdio::null()).status())
        .with_context(|| format!("cannot start `{line}`"))?;
    ensure!(status.success(), "`{line}` failed");
    Ok(())
}
