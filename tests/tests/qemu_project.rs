//! The emitted projector, parameter map and names, compiled and run on the device.

use std::fmt::Write;

use pliant::Pose;
use pliant_tools::data::Dataset;
use pliant_tools::emit::{Scalar, emit};
use pliant_tools::model::{Align, Kind, Model, Projector};
use pliant_tools::synth::{Lamp, Superellipses, Superquadrics, Worm};
use pliant_tools::train::{Modes, Options, Search, train};
use xtask::keypoints::{swimming, twisting};
use xtask::{Firmware, Result, Target};

const WEIGHTS: [[f32; 3]; 4] = [
    [0.0; 3],
    [1.0, -0.5, 0.25],
    [-1.5, 1.25, -1.0],
    [0.5, 1.5, 1.5],
];

fn model(data: &Dataset, kind: Kind, search: Search) -> Result<Model> {
    let mut options = Options::default();
    (options.kind, options.search) = (Some(kind), search);
    (options.modes, options.align) = (Modes::Exactly(3), Align::None);
    Ok(train(data, &options)?.model)
}

#[test]
fn every_projector_agrees_with_the_desktop_s() -> Result<()> {
    let lamps = Lamp::default().sample(40, 1)?;
    let mut unmarked = Lamp::default();
    (unmarked.swing, unmarked.marked_joints) = ([90.0; 3], false);
    let mut solids = Superquadrics::default();
    (solids.rings, solids.profile.points) = (3, 4);
    let solids = solids.sample(100, 1)?;
    let models = [
        model(&lamps, Kind::Linear, Search::Tree)?,
        model(&lamps, Kind::Quadratic, Search::Tree)?,
        model(&lamps, Kind::Cubic, Search::Tree)?,
        model(&lamps, Kind::Hybrid, Search::Paper)?,
        model(&Worm::default().sample(60, 2)?, Kind::Hybrid, Search::Tree)?,
        model(&unmarked.sample(40, 1)?, Kind::Hybrid, Search::Tree)?,
        model(&solids, Kind::Linear, Search::Tree)?,
        model(&solids, Kind::Hybrid, Search::Tree)?,
    ];
    assert!(!models[5].structure.pivots.is_empty());

    let (mut source, mut calls, mut expected) = (String::new(), String::new(), Vec::new());
    for (index, model) in models.iter().enumerate() {
        for (scalar, tolerance) in [(Scalar::F32, 2e-4), (Scalar::I16, 1e-2)] {
            writeln!(
                source,
                "mod m{index}_{scalar} {{\n{}}}",
                emit(model, scalar)?.source
            )?;
            writeln!(calls, "crate::round_trip!(m{index}_{scalar});")?;
            for weights in WEIGHTS {
                let shape = model.generate(&weights.map(f64::from))?;
                expected.push((index, tolerance, Projector::new(model)?.project(&shape)?));
            }
        }
    }
    let firmware = Firmware::new("project")
        .source("models", format!("{source}pub fn run() {{\n{calls}}}"))
        .values("weights", &WEIGHTS);
    for target in [Target::M0, Target::M4F] {
        let found = firmware.build(target)?.run()?.values::<[f32; 3]>();
        assert_eq!(found.len(), expected.len());
        for (found, (index, tolerance, expected)) in found.iter().zip(&expected) {
            let is_close = found
                .iter()
                .zip(expected)
                .all(|(&found, expected)| (f64::from(found) - expected).abs() < *tolerance);
            assert!(
                is_close,
                "{target}, model {index}: {found:?} against {expected:?}"
            );
        }
    }
    Ok(())
}

#[test]
fn a_shape_in_any_pose_gets_the_weights_that_training_gave_it() -> Result<()> {
    let mut unmarked = Lamp::default();
    (unmarked.swing, unmarked.marked_joints) = ([90.0; 3], false);
    let (worms, lamps) = (swimming(12, 60), unmarked.sample(40, 1)?);
    let cases = [
        (&worms, Kind::Linear, Align::Similarity, Scalar::I16),
        (&worms, Kind::Quadratic, Align::Rigid, Scalar::F32),
        (&worms, Kind::Hybrid, Align::Similarity, Scalar::F32),
        (&lamps, Kind::Hybrid, Align::Similarity, Scalar::I16),
        (
            &twisting(8, 60),
            Kind::Hybrid,
            Align::Similarity,
            Scalar::F32,
        ),
    ];
    let (mut firmware, mut source, mut calls) =
        (Firmware::new("align"), String::new(), String::new());
    let mut expected = Vec::new();
    for (index, (data, kind, align, scalar)) in cases.into_iter().enumerate() {
        let mut options = Options::default();
        (options.kind, options.modes, options.align) = (Some(kind), Modes::Exactly(3), align);
        let model = train(data, &options)?.model;
        writeln!(
            source,
            "mod m{index} {{\n{}}}",
            emit(&model, scalar)?.source
        )?;
        writeln!(calls, "crate::weigh!(m{index});")?;
        let (scale, mut posed) = (if align == Align::Rigid { 1.0 } else { 7.0 }, Vec::new());
        for (row, shape) in data.shapes.iter().enumerate().step_by(13) {
            let pose = Pose::planar(scale, row as f64, [300.0, -80.0]);
            let mut shape = shape.to_vec();
            for point in shape.chunks_mut(model.dims) {
                [point[0], point[1]] = pose.transform([point[0], point[1]]);
                point[2..].iter_mut().for_each(|z| *z *= scale);
            }
            let shape: Vec<f32> = shape.into_iter().map(|value| value as f32).collect();
            let weights = model.training.sample_weights[row].iter();
            expected.extend(weights.map(|&weight| (index, weight, 0.02)));
            let landmark = shape[model.dims..2 * model.dims].iter();
            expected
                .extend(landmark.map(|&value| (index, value, (1e-3 * scale * model.size) as f32)));
            posed.extend(shape);
        }
        firmware = firmware.values(&format!("m{index}"), &posed);
    }
    let firmware = firmware.source("models", format!("{source}pub fn run() {{\n{calls}}}"));
    let found = firmware.build(Target::M4F)?.run()?.values::<f32>();
    assert_eq!(found.len(), expected.len());
    for (found, (index, expected, tolerance)) in found.into_iter().zip(expected) {
        assert!(
            (found - expected).abs() < tolerance,
            "model {index}: {found} against {expected}"
        );
    }
    Ok(())
}

#[test]
fn names_stay_text_and_parameters_give_their_weights() -> Result<()> {
    let mut shapes = Superellipses::default();
    shapes.points = 12;
    let mut data = shapes.sample(200, 1)?;
    let names = [
        "fn",
        "self",
        "Self",
        "",
        "9",
        "a\"b\\",
        "line\nbreak",
        "*/ //",
        "né\u{202e}",
        "鼻",
        "nose",
        "NOSE",
    ];
    data.names = names.map(String::from).into();
    data.columns[0].name = "width\"]; panic!(); //".to_owned();
    let model = model(&data, Kind::Linear, Search::Tree)?;
    let values = [12.0, 40.0, 0.5, -0.2, 0.3];
    let source =
        emit(&model, Scalar::I16)?.source + &format!("pub const VALUES: [f32; 5] = {values:?};");

    let run = Firmware::new("names")
        .source("model", source)
        .build(Target::M4F)?
        .run()?;
    assert_eq!(
        run.lines(),
        names.map(|name| format!("{:?}", name.as_bytes()))
    );
    let (found, expected) = (
        run.values::<[i16; 3]>()[0],
        model.parameters.unwrap().weights(&values),
    );
    assert!(
        found
            .iter()
            .zip(expected)
            .all(|(&found, expected)| (f64::from(found) - 8192.0 * expected).abs() < 1.0)
    );
    Ok(())
}
