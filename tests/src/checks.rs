//! The checks behind `cargo xtask test`, `check-long` and `check-data`.
//!
//! Cargo runs one test program at a time, which leaves cores idle at the end of each. So each is a
//! step here, and steps run side by side.

use std::collections::BTreeSet;
use std::path::{self, Path};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::process::{announce_and_run, cargo, output};
use crate::steps::{Step, run_in_lanes};
use crate::{DATA_VARIABLE, Target, files, firmware_target_folder, root, setup};

/// How the name of a test program on real data starts.
const REAL: &str = "real_";

/// Formatting, lints and every test that is not long and needs no data folder.
pub fn test() -> Result<()> {
    setup()?;
    let mut programs = test_programs(|name| !name.starts_with(REAL))?;
    programs.extend(["--lib", "--bins"].map(str::to_owned));
    build(&programs)?;

    // Steps in one lane share a build folder, and would only wait for each other's lock.
    let lints = run_in_lanes(vec![host_lints()?, device_lints()]);
    programs.push("--doc".to_owned());
    let lane = |program: &String| vec![cargo_step(&format!("test --workspace {program}"))];
    let tests = run_in_lanes(programs.iter().map(lane).collect());
    all_passed([lints, tests].concat())
}

/// Runs the tests that [`test`] ignores, to keep itself under ten minutes.
pub fn check_long() -> Result<()> {
    setup()?;
    let programs = test_programs(|name| !name.starts_with(REAL))?;
    build(&programs)?;
    let lane = |program: &String| {
        vec![cargo_step(&format!(
            "test --workspace {program} -- --ignored"
        ))]
    };
    all_passed(run_in_lanes(programs.iter().map(lane).collect()))
}

/// Runs the tests in `real_*.rs` on the data in `folder`.
pub fn check_data(folder: &Path) -> Result<()> {
    ensure!(folder.is_dir(), "{} is not a folder", folder.display());
    setup()?;
    let programs = test_programs(|name| name.starts_with(REAL))?;
    ensure!(!programs.is_empty(), "there is no check on real data");
    build(&programs)?;

    let folder = path::absolute(folder)?;
    let lane = |program: &String| {
        let mut step = cargo_step(&format!("test --workspace {program} -- --include-ignored"));
        step.command.env(DATA_VARIABLE, &folder);
        vec![step]
    };
    all_passed(run_in_lanes(programs.iter().map(lane).collect()))
}

fn all_passed(failed: Vec<String>) -> Result<()> {
    ensure!(
        failed.is_empty(),
        "these failed:\n  {}",
        failed.join("\n  ")
    );
    eprintln!("Every check passed.");
    Ok(())
}

/// The arguments with which Cargo selects each integration test whose name `is_chosen`.
fn test_programs(is_chosen: impl Fn(&str) -> bool) -> Result<Vec<String>> {
    let metadata = output(cargo().args(["metadata", "--no-deps", "--format-version=1"]))?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let packages = metadata["packages"].as_array().context("no packages")?;
    let targets = packages.iter().filter_map(|p| p["targets"].as_array());
    let tests = targets.flatten().filter(|t| t["kind"][0] == "test");
    let names: BTreeSet<_> = tests.filter_map(|test| test["name"].as_str()).collect();
    let chosen = names.into_iter().filter(|name| is_chosen(name));
    Ok(chosen.map(|name| format!("--test={name}")).collect())
}

// Always for the whole workspace: a single package can have other features, and so other builds.
fn build(programs: &[String]) -> Result<()> {
    announce_and_run(
        cargo()
            .args(["test", "--workspace", "--no-run"])
            .args(programs),
    )
}

fn cargo_step(arguments: &str) -> Step {
    let mut command = cargo();
    command.args(arguments.split(' '));
    Step::new(format!("cargo {arguments}"), command)
}

fn host_lints() -> Result<Vec<Step>> {
    // `cargo fmt` would miss the probes and programs that only tests compile.
    let mut command = Command::new("rustfmt");
    command.args(["--check", "--edition=2024"]);
    command.args(files::under(root(), "rs")?);
    Ok(vec![
        Step::new("rustfmt --check on every Rust file", command),
        cargo_step("clippy --quiet --workspace --all-targets -- -D warnings"),
        cargo_step("clippy --quiet --package pliant-tools --no-default-features -- -D warnings"),
    ])
}

/// `pliant` for every core and with every feature, and the firmware over it. Test programs need
/// their inputs, so `Firmware::build` lints those.
fn device_lints() -> Vec<Step> {
    let harness = "tests/firmware";
    let mut steps = Vec::from(Target::ALL.map(|target| device_lint(harness, target, &[])));
    steps.push(device_lint(
        harness,
        Target::M33,
        &["--features=pliant/dsp"],
    ));
    steps.push(device_lint("firmware-example", Target::M4F, &[]));
    steps
}

/// `cargo clippy` would check every dependency for this target, and the tests would then compile
/// them again. In a build, Clippy compiles them as `rustc` does, and lints the project's own crates.
fn device_lint(folder: &str, target: Target, options: &[&str]) -> Step {
    let mut command = cargo();
    command
        .current_dir(root().join(folder))
        .args(["build", "--quiet", "--release", "--target", target.triple()])
        .args(options)
        .arg("--target-dir")
        .arg(firmware_target_folder())
        .env("RUSTC_WRAPPER", "clippy-driver");
    // A level of their own keeps these builds apart from the ones that run.
    for package in ["pliant", folder.trim_start_matches("tests/")] {
        command.arg(format!(
            "--config=profile.release.package.{package}.opt-level=1"
        ));
    }
    let name = format!("clippy on core and {folder} for the {target}");
    // An argument for Clippy, such as `-D warnings`, would make its dependencies' builds stale.
    Step::new([&[name.as_str()], options].concat().join(" "), command).silent()
}
