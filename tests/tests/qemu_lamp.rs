//! The lamp example, as it is committed.

use std::fs;

use pliant_tools::emit::{Scalar, emit};
use pliant_tools::model::Model;
use xtask::{Result, Target, lamp_picture, root, run_example};

const STALE: &str = "is stale: run `cargo xtask demo --keep`";

#[test]
fn the_example_runs_its_model_and_the_readme_shows_what_it_computes() -> Result<()> {
    let folder = root().join("firmware-example");
    let emitted = emit(&Model::open(folder.join("model.json"))?, Scalar::I16)?;
    let committed = fs::read_to_string(folder.join("src/model.rs"))?;
    assert!(
        committed.lines().eq(emitted.source.lines()),
        "model.rs {STALE}"
    );

    let picture = lamp_picture(&run_example(&folder, "lamp", Target::M4F)?)?;
    let committed = fs::read_to_string(root().join("docs/images/lamp.svg"))?;
    assert!(committed.lines().eq(picture.lines()), "lamp.svg {STALE}");
    Ok(())
}
