//! Builds and runs the programs of `firmware-example`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use defmt_decoder::{DecodeError, Table};

use crate::process::{cargo, output};
use crate::{Elf, Target, firmware_target_folder};

/// Builds the program `name` of the example in `folder`, runs it in QEMU and returns its log.
pub fn run_example(folder: &Path, name: &str, target: Target) -> Result<Vec<String>> {
    let built = firmware_target_folder();
    output(
        cargo()
            .current_dir(folder)
            .args([
                "build",
                "--release",
                "--bin",
                name,
                "--target",
                target.triple(),
            ])
            .arg("--target-dir")
            .arg(&built),
    )?;
    let path = built.join(target.triple()).join("release").join(name);
    let console = Elf::open(&path, target)?.run()?.console;

    let table = Table::parse(&fs::read(&path)?)?.context("the program does not use defmt")?;
    let mut decoder = table.new_stream_decoder();
    decoder.received(&console);
    let mut lines = Vec::new();
    loop {
        match decoder.decode() {
            Ok(frame) => lines.push(frame.display_message().to_string()),
            Err(DecodeError::UnexpectedEof) => return Ok(lines),
            Err(error) => return Err(error).context("the program's log is damaged"),
        }
    }
}
