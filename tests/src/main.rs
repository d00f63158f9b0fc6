//! `cargo xtask`.

use std::path::PathBuf;

use clap::Parser;

/// The project's checks.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Verb {
    /// Install the Rust targets and QEMU, where they are missing
    Setup,
    /// Train a lamp, emit it, build the firmware, run it in QEMU and draw what it computed
    Demo {
        /// Also replace the example's committed model and the README's picture
        #[arg(long)]
        keep: bool,
    },
    /// Run a program of firmware-example on a Cortex-M4F in QEMU, and print its log
    Example { name: String },
    /// Check formatting and lints, and run the tests, QEMU included
    Test,
    /// Run the few long tests that `test` leaves out
    CheckLong,
    /// Lint and type-check the report's scripts, and test the report in headless Chromium
    CheckReport,
    /// Measure the device code, and rewrite the tables in docs/ and the baselines
    Bench {
        /// The features to measure [default: all]
        features: Vec<String>,
        /// Write nothing, and fail if an instruction count is 5% above its baseline
        #[arg(long)]
        check: bool,
    },
    /// Rebuild the tables and pictures of docs/papers.md
    Papers,
    /// Install the committed crates outside the checkout, and follow the README and the tutorials
    CheckPackage,
    /// Run the checks on a folder of real data
    CheckData { folder: PathBuf },
}

fn main() -> xtask::Result<()> {
    match Verb::parse() {
        Verb::Setup => xtask::setup(),
        Verb::Demo { keep } => xtask::demo(keep),
        Verb::Example { name } => {
            xtask::setup()?;
            let folder = xtask::root().join("firmware-example");
            let log = xtask::run_example(&folder, &name, xtask::Target::M4F)?;
            println!("{}", log.join("\n"));
            Ok(())
        }
        Verb::Test => xtask::test(),
        Verb::CheckLong => xtask::check_long(),
        Verb::CheckReport => xtask::check_report(),
        Verb::Bench { features, check } if check => xtask::bench::check(&features),
        Verb::Bench { features, .. } => xtask::bench::publish(&features),
        Verb::Papers => xtask::papers(),
        Verb::CheckPackage => xtask::check_package(),
        Verb::CheckData { folder } => xtask::check_data(&folder),
    }
}
