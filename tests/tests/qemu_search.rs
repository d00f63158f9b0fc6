//! Image search on the device gives what it gives on the desktop.

use pliant_tools::emit::{Scalar, emit};
use pliant_tools::locate::Scene;
use pliant_tools::model::{Kind, Model};
use pliant_tools::synth::Superellipse;
use pliant_tools::train::Modes;
use xtask::search::{
    DeviceSearch, Job, leaf_frames, leaf_model, superellipse_frames, superellipse_model,
};
use xtask::{Result, Target, assert_committed, root, run_example};

/// In pixels. Rounding to 16 bits makes a slightly different model.
fn tolerance(scalar: Scalar) -> f64 {
    match scalar {
        Scalar::F32 => 1e-4,
        Scalar::I16 => 0.05,
    }
}

fn assert_matches(search: DeviceSearch<'_>, target: Target) -> Result<()> {
    let run = search.firmware()?.build(target)?.run()?;
    let difference = search.difference_from_desktop(&run)?;
    assert!(
        difference < tolerance(search.scalar),
        "{target}, {}: {difference} px",
        search.scalar
    );
    Ok(())
}

#[test]
fn profiles_match_the_desktop() -> Result<()> {
    let frame = leaf_frames(1, 2)?.remove(0);
    let start = frame.rough_start();
    for (kind, scalar, target) in [
        (Kind::Linear, Scalar::F32, Target::M4F),
        (Kind::Hybrid, Scalar::I16, Target::Rv32),
    ] {
        let (model, job) = (&leaf_model(kind)?, Job::FromShape(&start));
        assert_matches(
            DeviceSearch {
                model,
                scalar,
                image: &frame.image,
                job,
            },
            target,
        )?;
    }
    Ok(())
}

#[test]
fn plain_edges_match_the_desktop_from_no_start() -> Result<()> {
    let model = &superellipse_model(40, Modes::Exactly(7))?;
    let image = &superellipse_frames(1, &Scene::default())?[0].image;
    assert_matches(
        DeviceSearch {
            model,
            scalar: Scalar::F32,
            image,
            job: Job::Anywhere,
        },
        Target::M0,
    )
}

#[test]
fn the_example_measures_its_part() -> Result<()> {
    // The model of the tutorial. Training it here could differ in the last digits between processors.
    let model = Model::open(root().join("firmware-example/gauge.json"))?;
    assert_committed(
        "firmware-example/src/bin/gauge/model.rs",
        emit(&model, Scalar::F32)?.source,
    )?;

    let part = Superellipse {
        width: 12.0,
        height: 42.0,
        roundness: 0.4,
        taper: 0.0,
        bend: 20f64.to_radians(),
    };
    let scene = Scene::default();
    let image = scene.render(&scene.place(&part.outline(400), 1)?, 1);
    assert_committed("firmware-example/src/bin/gauge/frame.grey", image.pixels())?;

    let log = run_example(&root().join("firmware-example"), "gauge", Target::M4F)?;
    let logged: Vec<f64> = log[0]
        .split(' ')
        .filter_map(|word| word.parse().ok())
        .collect();
    let [length, width, bend] = logged[..] else {
        panic!("{log:?}")
    };
    println!("{}", log[0]);
    assert!(
        (length - 84.0).abs() < 0.3 && (width - 24.0).abs() < 0.3 && (bend - 20.0).abs() < 1.0,
        "{log:?}"
    );
    Ok(())
}
