//! `cargo xtask check-report`: the report's scripts, and the report in a browser.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use crate::process::{announce_and_run, cargo};
use crate::root;

/// Lints and type-checks the scripts, and runs the tests of `tests/report` in headless Chromium.
/// Installs Chromium first if it is missing.
pub fn check_report() -> Result<()> {
    let npm = which::which("npm").context("install Node.js 26 or later, with npm")?;
    let chromium = match env::var_os("CHROMIUM") {
        Some(given) => given.into(),
        None => require("chromium")?,
    };
    announce_and_run(cargo().args(["build", "--workspace", "--bin", "pliant"]))?;
    let pliant = env::current_exe()?.with_file_name(format!("pliant{}", env::consts::EXE_SUFFIX));
    for step in ["ci --ignore-scripts", "run lint", "run types", "test"] {
        announce_and_run(
            Command::new(&npm)
                .args(step.split(' '))
                .current_dir(root().join("tests/report"))
                .env("CHROMIUM", &chromium)
                .env("PLIANT", &pliant)
                .env("REPORT_FOLDER", root().join("target/report")),
        )?;
    }
    Ok(())
}

/// Finds a program, installing Debian's package of that name if that is what it takes.
fn require(program: &str) -> Result<PathBuf> {
    if let Ok(found) = which::which(program) {
        return Ok(found);
    }
    eprintln!("Installing {program}, which is missing.");
    let install = || -> Result<PathBuf> {
        announce_and_run(Command::new("apt-get").args(["update", "-qq"]))?;
        announce_and_run(
            Command::new("apt-get")
                .args(["install", "-qq", "--no-remove", program])
                .env("DEBIAN_FRONTEND", "noninteractive"),
        )?;
        Ok(which::which(program)?)
    };
    install()
        .with_context(|| format!("install `{program}`; on Debian: sudo apt-get install {program}"))
}
