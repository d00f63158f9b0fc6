//! The emitted projector, parameter map and names, compiled and run on the device.

use std::fmt::Write;

use pliant_tools::data::Dataset;
use pliant_tools::emit::{Scalar, emit};
use pliant_tools::model::{Align, Kind, Model, Projector};
use pliant_tools::synth::{Lamp, Superellipses, Superquadrics, Worm};
use pliant_tools::train::{Modes, Options, Search, train};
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
