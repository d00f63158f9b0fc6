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
    /// Run the checks on a folder of real data
    CheckData { folder: PathBuf },
}

fn main() -> xtask::Result<()> {
    match Verb::parse() {
        Verb::Setup => xtask::setup(),
        Verb::Test => xtask::test(),
        Verb::CheckData { folder } => xtask::check_data(&folder),
    }
}
