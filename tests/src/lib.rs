//! The project's checks: a QEMU harness, a cycle estimator, the benchmarks and the link check.

pub mod bench;
pub mod files;
pub mod markdown;
pub mod mistakes;

pub mod jobs;
pub mod search;

mod checks;
mod committed;
mod demo;
mod elf;
mod example;
mod face;
mod firmware;
mod generation;
pub mod keypoints;
mod link_check;
mod link_graph;
mod measure;
mod package;
mod papers;
mod picture;
mod process;
mod qemu;
mod reference;
mod report;
mod setup;
mod steps;
mod target;
mod walkthrough;
mod workload;

use std::env;
use std::path::{Path, PathBuf};

pub use anyhow::Result;

pub use checks::{check_data, check_long, test};
pub use committed::assert_committed;
pub use demo::{demo, lamp_picture};
pub use elf::{Elf, Symbol};
pub use example::run_example;
pub use face::{face_firmware, face_model};
pub use firmware::{Firmware, OptLevel};
pub use generation::{check_generation, generation_firmware};
pub use link_check::{Fault, Offence, Probes};
pub use measure::{Measurement, Region};
pub use package::check_package;
pub use papers::{compactness, papers};
pub use qemu::Run;
pub use reference::reference_shape;
pub use report::check_report;
pub use setup::setup;
pub use target::Target;
pub use workload::Workload;

/// The variable through which `cargo xtask check-data` names its folder to the tests.
pub const DATA_VARIABLE: &str = "PLIANT_DATA";

/// The folder of real data given to `cargo xtask check-data`.
///
/// # Panics
///
/// If there is none, so that a check on real data cannot pass without it.
pub fn data_folder() -> PathBuf {
    let given = env::var_os(DATA_VARIABLE)
        .unwrap_or_else(|| panic!("run `cargo xtask check-data DIR`, or set {DATA_VARIABLE}"));
    let folder = root().join(given);
    assert!(folder.is_dir(), "{} is not a folder", folder.display());
    folder
}

/// The top folder of the repository.
pub fn root() -> &'static Path {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    package.parent().expect("the package is in the repository")
}

/// Where everything that is built for a microcontroller goes.
fn firmware_target_folder() -> PathBuf {
    root().join("target/firmware")
}
