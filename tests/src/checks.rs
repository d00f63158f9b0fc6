//! The checks behind `cargo xtask test` and `cargo xtask check-data`.

use std::path::{self, Path};

use anyhow::{Result, ensure};

use crate::process::{announce_and_run, cargo, output};
use crate::{DATA_VARIABLE, setup};

/// Formatting, lints and every test that needs no data folder.
pub fn test() -> Result<()> {
    setup()?;
    // `Firmware::build` lints each program under tests/firmware with its inputs.
    for step in [
        "fmt --all --check",
        "fmt --check --manifest-path tests/firmware/Cargo.toml",
        "clippy --workspace --all-targets -- -D warnings",
        "clippy --lib --manifest-path tests/firmware/Cargo.toml --target thumbv7em-none-eabihf -- -D warnings",
        "check --package pliant-tools --no-default-features",
        "test --workspace",
    ] {
        announce_and_run(cargo().args(step.split(' ')))?;
    }
    Ok(())
}

/// Runs the ignored tests in `tests/tests/real_*.rs` on the data in `folder`.
pub fn check_data(folder: &Path) -> Result<()> {
    ensure!(folder.is_dir(), "{} is not a folder", folder.display());
    setup()?;
    let tests = ["test", "--workspace", "--test", "real_*", "--", "--ignored"];
    let listed = output(cargo().args(tests).arg("--list"))?;
    ensure!(listed.contains(": test"), "there is no check on real data");
    announce_and_run(
        cargo()
            .args(tests)
            .env(DATA_VARIABLE, path::absolute(folder)?),
    )
}
