//! `cargo xtask check-package`: what a user gets outside this checkout.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::process::{announce_and_run, cargo, output};
use crate::walkthrough::Walkthrough;
use crate::{root, setup};

const CRATES: [&str; 2] = ["pliant", "pliant-tools"];
/// What a build script may need besides `pliant`'s own packages: the JSON reader and its derive.
const JSON_READER: [&str; 3] = ["pliant", "serde", "serde_json"];

/// Installs the command from git and from packaged crates, follows the README and the tutorials,
/// and checks the build script route, the documentation and the oldest supported Rust. What it
/// installs is the last commit.
pub fn check_package() -> Result<()> {
    setup()?;
    let outside = tempfile::tempdir()?;
    let outside = outside.path();
    let clone = outside.join("pliant");
    announce_and_run(
        Command::new("git")
            .args(["clone", "--quiet"])
            .arg(root())
            .arg(&clone),
    )?;

    let git = format!("file://{}", clone.display());
    let from_git = install(outside, "git", &["--git", &git, "pliant-tools"])?;
    let mut walk = Walkthrough::new(outside, &from_git)?;
    walk.variable("CARGO_TARGET_DIR", built());
    let printed = walk.follow("README.md", "## Your own firmware")?;
    ensure!(
        printed.contains("the elbow is at"),
        "the README's firmware printed:\n{printed}"
    );
    walk.follow("docs/command.md", "## Keeping the emitted file fresh")?;
    let again = walk.run("cargo run --release")?;
    ensure!(
        printed.ends_with(&again),
        "with build.rs, the firmware printed:\n{again}"
    );
    let retrained =
        walk.run("pliant train lamp.csv --modes 3 --kind linear >&2 && cargo run --release")?;
    ensure!(retrained != again, "build.rs did not notice a new model");

    for page in fs::read_dir(root().join("docs/tutorials"))? {
        let page = format!("docs/tutorials/{}", page?.file_name().display());
        eprintln!("Following {page}.");
        Walkthrough::new(tempfile::tempdir()?.path(), &from_git)?.follow(&page, "# ")?;
    }

    let [device, tools] = unpack(&clone, outside)?;
    let patch = format!(
        "patch.crates-io.pliant.path={:?}",
        device.display().to_string()
    );
    let from_crates = install(
        outside,
        "crates",
        &["--path", &tools.display().to_string(), "--config", &patch],
    )?;
    Walkthrough::new(outside, &from_crates)?.run(
        "pliant synth worm -o worms.csv && pliant train worms.csv && pliant emit model.json",
    )?;

    check_build_dependencies()?;
    let documentation = [
        "doc",
        "--no-deps",
        "--all-features",
        "-p",
        "pliant",
        "-p",
        "pliant-tools",
    ];
    announce_and_run(
        cargo()
            .args(documentation)
            .env("RUSTDOCFLAGS", "-Dwarnings"),
    )?;
    check_oldest_rust()
}

/// Shared by all these builds, so that dependencies are compiled once.
fn built() -> PathBuf {
    root().join("target/package-check")
}

/// Returns the folder that holds the installed command.
fn install(outside: &Path, name: &str, source: &[&str]) -> Result<PathBuf> {
    let prefix = outside.join(name);
    let mut install = cargo();
    install
        .current_dir(outside)
        .args(["install", "--quiet", "--debug"])
        .args(source);
    announce_and_run(
        install
            .arg("--root")
            .arg(&prefix)
            .arg("--target-dir")
            .arg(built()),
    )?;
    Ok(prefix.join("bin"))
}

/// Packages both crates, and returns the folders that they unpack to.
fn unpack(clone: &Path, outside: &Path) -> Result<[PathBuf; 2]> {
    let mut package = cargo();
    package
        .current_dir(clone)
        .args(["package", "--quiet", "--no-verify", "--target-dir"])
        .arg(built());
    announce_and_run(package.args(CRATES.map(|name| format!("--package={name}"))))?;
    let names = CRATES.map(|name| format!("{name}-{}", env!("CARGO_PKG_VERSION")));
    for name in &names {
        let archive = built().join(format!("package/{name}.crate"));
        output(
            Command::new("tar")
                .arg("-xzf")
                .arg(archive)
                .current_dir(outside),
        )?;
        for file in ["README.md", "LICENSE-MIT", "LICENSE-APACHE"] {
            let text = fs::read_to_string(outside.join(name).join(file));
            ensure!(
                text.is_ok_and(|text| text.len() > 500),
                "{name} lacks {file}"
            );
        }
    }
    Ok(names.map(|name| outside.join(name)))
}

fn check_build_dependencies() -> Result<()> {
    let tree = "tree --package=pliant-tools --no-default-features --edges=normal,build --depth=1 --prefix=none";
    let listed = output(cargo().args(tree.split(' ')))?;
    let direct: Vec<&str> = listed
        .lines()
        .skip(1)
        .filter_map(|line| line.split(' ').next())
        .collect();
    ensure!(
        direct == JSON_READER,
        "a build script would need {direct:?}"
    );
    Ok(())
}

/// Checks both crates with the Rust that their manifests name, from rustup or else from conda-forge.
fn check_oldest_rust() -> Result<()> {
    let version = env!("CARGO_PKG_RUST_VERSION");
    let prefix = root().join(format!("target/rust-{version}"));
    let from_rustup = || -> Result<PathBuf> {
        announce_and_run(Command::new("rustup").args([
            "toolchain",
            "install",
            "--profile=minimal",
            "--no-self-update",
            version,
        ]))?;
        Ok(
            output(Command::new("rustup").args(["which", "--toolchain", version, "rustc"]))?
                .trim()
                .into(),
        )
    };
    let from_conda = || -> Result<PathBuf> {
        let mut create = Command::new("micromamba");
        create
            .args([
                "create",
                "--yes",
                "--quiet",
                "--channel=conda-forge",
                "--prefix",
            ])
            .arg(&prefix);
        announce_and_run(create.arg(format!("rust={version}")))?;
        Ok(prefix.join("bin/rustc"))
    };
    let rustc = match prefix.join("bin/rustc") {
        installed if installed.is_file() => installed,
        _ => from_rustup()
            .or_else(|_| from_conda())
            .with_context(|| format!("install Rust {version}"))?,
    };
    let found = output(Command::new(&rustc).arg("--version"))?;
    ensure!(
        found.starts_with(&format!("rustc {version}.")),
        "{} is {found}",
        rustc.display()
    );
    let mut check = cargo();
    check
        .args(["check", "--quiet", "--all-features", "--target-dir"])
        .arg(prefix.with_file_name("oldest-rust"));
    announce_and_run(
        check
            .args(CRATES.map(|name| format!("--package={name}")))
            .env("RUSTC", rustc),
    )
}
