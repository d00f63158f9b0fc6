//! Installs the Rust targets and QEMU where they are missing.

use std::fs;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::process::{announce_and_run, output};
use crate::{Target, root};

/// Installs what the QEMU runs need, saying so first, or says what the user must install.
pub fn setup() -> Result<()> {
    // Whether an attempt worked is judged by looking again.
    let attempt = |program: &str, arguments: &[&str]| {
        if let Err(error) = announce_and_run(Command::new(program).args(arguments)) {
            eprintln!("{error:#}");
        }
    };
    let fallback = root().join("tests/setup-debian.sh").display().to_string();
    if !has_qemu() {
        eprintln!("Installing QEMU, which is missing.");
        if cfg!(target_os = "macos") {
            attempt("brew", &["install", "qemu"]);
        } else {
            attempt("apt-get", &["update", "-qq"]);
            let packages = ["qemu-system-arm", "qemu-system-misc"];
            let install = ["install", "-qq", "--no-remove", "--no-install-recommends"];
            attempt("apt-get", &[&install[..], &packages].concat());
            if !has_qemu() {
                attempt(&fallback, &["qemu"]);
            }
        }
        ensure!(
            has_qemu(),
            "install qemu-system-arm and qemu-system-riscv32; on Debian: sudo apt-get install qemu-system-arm qemu-system-misc"
        );
    }
    for (program, verb) in [("rustup", &["target", "add"][..]), (&fallback, &[])] {
        let missing = missing_targets();
        if !missing.is_empty() {
            eprintln!("Installing the Rust targets that are missing.");
            attempt(program, &[verb, &missing].concat());
        }
    }
    let missing = missing_targets().join(" ");
    ensure!(missing.is_empty(), "run `rustup target add {missing}`");
    Ok(())
}

fn has_qemu() -> bool {
    let starts = |target: &Target| output(Command::new(target.emulator()).arg("--version")).is_ok();
    Target::ALL.iter().all(starts)
}

fn missing_targets() -> Vec<&'static str> {
    let is_missing = |triple: &&str| {
        let folder =
            output(Command::new("rustc").args(["--print=target-libdir", "--target", triple]));
        !folder.is_ok_and(|folder| {
            fs::read_dir(folder.trim()).is_ok_and(|mut files| files.next().is_some())
        })
    };
    Target::ALL
        .map(Target::triple)
        .into_iter()
        .filter(is_missing)
        .collect()
}
