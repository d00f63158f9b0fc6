//! `cargo xtask demo`: from training shapes to a picture of what the firmware computed.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use pliant_tools::emit::{Scalar, emit};
use pliant_tools::synth::Lamp;
use pliant_tools::train::{Options, train};

use crate::picture::{self, Panel};
use crate::{Target, root, run_example, setup};

/// Trains the lamp and runs it in a copy of the example under `target/demo`. With `keep`, the
/// model and the picture also replace the committed ones.
pub fn demo(keep: bool) -> Result<()> {
    setup()?;
    let (example, folder) = (root().join("firmware-example"), root().join("target/demo"));
    fs::create_dir_all(folder.join("src"))?;
    for file in ["Cargo.lock", "build.rs", "memory.x", "src/main.rs"] {
        fs::copy(example.join(file), folder.join(file))?;
    }
    let manifest = fs::read_to_string(example.join("Cargo.toml"))?;
    fs::write(
        folder.join("Cargo.toml"),
        manifest.replace("../core", "../../core"),
    )?;

    let mut options = Options::default();
    options.parameters = Some(Vec::new());
    let trained = train(&Lamp::default().sample(30, 1)?, &options)?;
    let choice = trained.choice.context("the kinds were not compared")?;
    println!(
        "Trained a {} model on 30 lamps: {choice}.",
        trained.model.kind
    );
    let emitted = emit(&trained.model, Scalar::I16)?;
    println!(
        "Emitted it as {} bytes of 16-bit integers.",
        emitted.table_bytes[0].1
    );
    let folders = [&folder, &example];
    for folder in &folders[..1 + usize::from(keep)] {
        trained.model.save(folder.join("model.json"))?;
        fs::write(folder.join("src/model.rs"), &emitted.source)?;
    }

    println!("Building the firmware, and running it on a Cortex-M4F in QEMU:");
    let log = run_example(&folder, "lamp", Target::M4F)?;
    log.iter().for_each(|line| println!("  {line}"));
    let pictures = [
        Path::new("target/demo/lamp.svg"),
        Path::new("docs/images/lamp.svg"),
    ];
    for path in &pictures[..1 + usize::from(keep)] {
        fs::write(root().join(path), lamp_picture(&log)?)?;
        println!("Drew those shapes in {}.", path.display());
    }
    Ok(())
}

/// The shapes in the lamp example's log, as an SVG file.
pub fn lamp_picture(log: &[String]) -> Result<String> {
    let shape = |line: &String| {
        let (_, points) = line.split_once(": ").context("a log line has no shape")?;
        Ok(serde_json::from_str::<Vec<[f64; 2]>>(points)?.into_flattened())
    };
    let shapes: Vec<Vec<f64>> = log.iter().map(shape).collect::<Result<_>>()?;
    ensure!(
        !shapes.is_empty() && shapes.len().is_multiple_of(5),
        "the log lacks shapes"
    );
    let panel = |(mode, shapes): (usize, &[Vec<f64>])| Panel {
        caption: format!("mode {mode}, ±2 s.d."),
        shapes: shapes.to_vec(),
    };
    let panels: Vec<Panel> = (1..).zip(shapes.chunks(5)).map(panel).collect();
    Ok(picture::svg(
        &panels,
        &picture::lamp_strokes(),
        panels.len(),
    ))
}
