//! `cargo xtask papers`: the tables and pictures of `docs/papers.md`.

mod heap_hogg;
mod pilu;

pub use heap_hogg::compactness;

use std::fs;

use anyhow::Result;
use pliant_tools::data::Dataset;
use pliant_tools::model::{Align, Kind, Model};
use pliant_tools::train::{Modes, Options, train};

use crate::picture::{self, Panel};
use crate::{root, setup};

/// Rebuilds both papers' tables and figures in the manual.
pub fn papers() -> Result<()> {
    setup()?;
    pilu::write()?;
    heap_hogg::write()?;
    println!("Rewrote docs/papers.md and its pictures.");
    Ok(())
}

/// Both papers' shapes stand in one known pose, so none is aligned.
fn options(kind: Kind, modes: Modes) -> Options {
    let mut options = Options::default();
    (options.kind, options.modes, options.align) = (Some(kind), modes, Align::None);
    options
}

fn unaligned(data: &Dataset, kind: Kind, modes: usize) -> Result<Model> {
    Ok(train(data, &options(kind, Modes::Exactly(modes)))?.model)
}

/// One mode, counted from 0, from −2 to 2 standard deviations.
fn panel(model: &Model, mode: usize, caption: String) -> Result<Panel> {
    let shape =
        |deviations: i32| model.generate(&[vec![0.0; mode], vec![deviations.into()]].concat());
    let shapes = (-2..=2).map(shape).collect::<Result<_, _>>()?;
    Ok(Panel { caption, shapes })
}

fn write_picture(name: &str, panels: &[Panel], strokes: &[Vec<usize>]) -> Result<()> {
    let path = root().join("docs/images").join(name);
    Ok(fs::write(path, picture::svg(panels, strokes, 4))?)
}
