//! `cargo xtask`.

use std::path::PathBuf;

use clap::Parser;

/// The project's checks.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Verb {
    /// Install the Rust targets and QEMU, where they are missing
    Setup,
    /// Check formatting and lints, and run every test, QEMU included
    Test,
    /// Lint and type-check the report's scripts, and test the report in headless Chromium
    CheckReport,
    /// Run the checks on a folder of real data
    CheckData { folder: PathBuf },
}

fn main() -> xtask::Result<()> {
    match Verb::parse() {
        Verb::Setup => xtask::setup(),
        Verb::Test => xtask::test(),
        Verb::CheckReport => xtask::check_report(),
        Verb::CheckData { folder } => xtask::check_data(&folder),
    }
}
