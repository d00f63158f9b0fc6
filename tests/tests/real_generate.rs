//! Models of real data on all five targets, against the papers' equations in `f64`.

use pliant_tools::model::{Kind, Model};
use pliant_tools::read;
use pliant_tools::train::{Modes, Options, train};
use xtask::{Result, check_generation, data_folder};

fn model(name: &str, kind: Kind, modes: usize) -> Result<Model> {
    let data = read::read(
        &[data_folder().join("shapes").join(name)],
        &read::Options::default(),
    )?;
    let mut options = Options::default();
    (options.kind, options.modes) = (Some(kind), Modes::Exactly(modes));
    Ok(train(&data, &options)?.model)
}

#[test]
#[ignore = "needs a data folder"]
fn real_models_match_the_reference_on_every_target() -> Result<()> {
    check_generation(&[
        ("worm", model("elegans18.csv", Kind::Hybrid, 4)?),
        ("long worm", model("elegans52.csv", Kind::Hybrid, 8)?),
        ("linear worm", model("elegans18.csv", Kind::Linear, 24)?),
        (
            "quadratic worm",
            model("elegans18.csv", Kind::Quadratic, 4)?,
        ),
        ("cubic worm", model("elegans18.csv", Kind::Cubic, 4)?),
        ("faces", model("muct68.csv", Kind::Linear, 24)?),
        ("hands", model("hands56.csv", Kind::Linear, 24)?),
        ("linear dancer", model("dance3d.csv", Kind::Linear, 24)?),
        ("dancer", model("dance3d.csv", Kind::Hybrid, 8)?),
    ])
}
