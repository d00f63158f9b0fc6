//! Every kind of model on all five targets, against the papers' equations in `f64`.

use pliant_tools::data::Dataset;
use pliant_tools::emit::{Scalar, emit};
use pliant_tools::model::{Align, Joint, Kind, Model, Structure};
use pliant_tools::synth::{self, Lamp, Superellipses, Superquadrics, Worm};
use pliant_tools::train::{Modes, Options, Search, train};
use xtask::jobs::Recipe;
use xtask::{Result, Target, check_generation, generation_firmware};

fn model(
    data: &Dataset,
    kind: Kind,
    modes: usize,
    change: impl FnOnce(&mut Options),
) -> Result<Model> {
    let mut options = Options::default();
    (options.kind, options.modes) = (Some(kind), Modes::Exactly(modes));
    change(&mut options);
    Ok(train(data, &options)?.model)
}

fn lamps(swing: [f64; 3], marked_joints: bool) -> Result<Dataset> {
    let mut lamp = Lamp::default();
    (lamp.swing, lamp.marked_joints) = (swing, marked_joints);
    Ok(lamp.sample(40, 1)?)
}

/// A torso with a tail of four bones that curls in space.
fn tails() -> Result<Dataset> {
    let tail = |values: &[f64]| {
        let mut shape = vec![
            [0.0; 3],
            [-0.5, 0.4, 0.0],
            [-0.5, -0.4, 0.1],
            [0.5, 0.0, 0.0],
        ];
        for bone in 1..=4 {
            let along = f64::from(bone) / 4.0;
            let (turn, lift) = (
                values[0] * along + values[2] * along * along,
                values[1] * along,
            );
            let [x, y, z] = shape[shape.len() - 1];
            shape.push([
                x + turn.cos() * lift.cos(),
                y + turn.sin() * lift.cos(),
                z + lift.sin(),
            ]);
        }
        shape
    };
    Ok(synth::sample(
        &[
            ("turn", -1.5..=1.5),
            ("lift", -1.0..=1.0),
            ("curl", -1.0..=1.0),
        ],
        100,
        1,
        tail,
    )?)
}

#[test]
fn every_kind_matches_the_reference_on_every_target() -> Result<()> {
    let (lamps_45, worms) = (lamps([45.0; 3], true)?, Worm::default().sample(60, 1)?);
    let unaligned = |options: &mut Options| options.align = Align::None;
    // Decoded against landmark order, from a Cartesian head, with axes that lie along no link.
    let joint = |centre, axis| Some(Joint::new(centre, Some(axis)));
    let joints = [
        vec![joint(3, 4); 3],
        vec![joint(4, 7), joint(5, 8)],
        vec![None; 5],
    ]
    .concat();
    let given = Search::Given(Structure {
        joints,
        pivots: Vec::new(),
    });
    let pivoted = model(&lamps([90.0; 3], false)?, Kind::Hybrid, 3, |_| ())?;
    assert_eq!(pivoted.structure.pivots.len(), 3);
    check_generation(&[
        ("mirrored", Recipe::MirroredSuperellipse.model(7)?),
        ("mirrored in 3-D", Recipe::Mirrored(11, 3).model(6)?),
        (
            "superellipse",
            model(
                &Superellipses::default().sample(300, 1)?,
                Kind::Linear,
                7,
                unaligned,
            )?,
        ),
        (
            "superquadric",
            model(
                &Superquadrics::default().sample(300, 1)?,
                Kind::Linear,
                9,
                unaligned,
            )?,
        ),
        ("linear worm", model(&worms, Kind::Linear, 24, |_| ())?),
        (
            "quadratic lamp",
            model(&lamps_45, Kind::Quadratic, 4, |_| ())?,
        ),
        ("cubic lamp", model(&lamps_45, Kind::Cubic, 3, |_| ())?),
        ("hybrid worm", model(&worms, Kind::Hybrid, 4, |_| ())?),
        (
            "spinning lamp",
            model(&lamps([45.0, 180.0, 45.0], true)?, Kind::Hybrid, 3, |_| ())?,
        ),
        (
            "lamp with given joints",
            model(&lamps_45, Kind::Hybrid, 3, |options| options.search = given)?,
        ),
        ("lamp with hidden pivots", pivoted),
        ("3-D tail", model(&tails()?, Kind::Hybrid, 4, |_| ())?),
    ])
}

#[test]
fn a_wrong_table_fails_the_run() -> Result<()> {
    let model = model(&lamps([45.0; 3], true)?, Kind::Hybrid, 3, |_| ())?;
    let sound = emit(&model, Scalar::I16)?.source;
    // Swaps the first two rows of the table.
    let mut lines: Vec<&str> = sound.lines().collect();
    let first = 1 + lines
        .iter()
        .position(|line| line.contains("Table::from_i16"))
        .unwrap();
    lines.swap(first, first + 2);
    let wrong = lines.join("\n");

    generation_firmware(&[(&model, sound.clone())])
        .build(Target::M4F)?
        .run()?;
    let error = generation_firmware(&[(&model, wrong)])
        .build(Target::M4F)?
        .run()
        .unwrap_err();
    assert!(
        error
            .to_string()
            .contains("does not reproduce its test vectors"),
        "{error}"
    );
    Ok(())
}
