//! The animated face on emulated cores.

use std::fs;

use pliant::animate::Random;
use pliant_tools::emit::{Scalar, emit};
use pliant_tools::model::Contour;
use pliant_tools::read::read;
use pliant_tools::train::{Options, train};
use xtask::{
    Firmware, OptLevel, Result, Target, assert_committed, face_firmware, face_model, root,
    run_example,
};

const MOST_CYCLES: u64 = 200_000;

#[test]
fn every_frame_fits_its_budget_on_the_m0_without_floats() -> Result<()> {
    for level in OptLevel::ALL {
        let elf = face_firmware()?.opt_level(level).build(Target::M0)?;
        let regions = elf.measure()?.regions;
        let frames = regions.iter().filter(|region| region.name == "frame");
        assert_eq!(frames.clone().count(), 18);
        let worst = frames.max_by_key(|frame| frame.cycles).unwrap();
        println!("opt-level {level}: {worst:?}");
        assert!(worst.cycles.unwrap() <= MOST_CYCLES);

        // This core does all floating point through these library functions.
        let names = || elf.symbols().iter().map(|symbol| symbol.name.as_str());
        assert!(names().any(|name| name.starts_with("__aeabi_")));
        let is_float = |name: &&str| name.contains("::float::") || name.starts_with("__aeabi_f");
        assert_eq!(names().find(is_float), None);
    }
    Ok(())
}

#[test]
fn every_core_draws_the_same_frames_from_the_same_seed() -> Result<()> {
    let sent = |target| -> Result<Vec<i16>> { Ok(face_firmware()?.build(target)?.run()?.values()) };
    let on_m0 = sent(Target::M0)?;
    assert_eq!(on_m0[..8], Random::new(1).weights::<i16, 8>(8192));
    for target in &Target::ALL[1..] {
        assert!(sent(*target)? == on_m0, "{target}");
    }
    Ok(())
}

#[test]
fn the_examples_model_is_that_of_its_drawings() -> Result<()> {
    let (model, folder) = (face_model()?, root().join("firmware-example"));
    let data = read(&[folder.join("face.csv")], &Default::default())?;
    assert_eq!((model.landmarks, model.modes()), (60, 8));
    assert_eq!(model.poses.len(), data.shapes.len());
    for (name, drawn) in data.columns[0].iter().zip(data.shapes.iter()) {
        let shape = model.generate(model.pose(name)?)?;
        let is_near = |(a, b): (&f64, &f64)| (a - b).abs() < 1e-6;
        assert!(shape.iter().zip(drawn).all(is_near), "{name}");
    }
    Ok(())
}

#[test]
fn the_example_shows_the_expected_frames_on_the_m0() -> Result<()> {
    let model = face_model()?;
    let emitted = emit(&model, Scalar::I16)?.source;
    assert_committed("firmware-example/src/bin/face/model.rs", &emitted)?;
    let log = run_example(&root().join("firmware-example"), "face", Target::M0)?;

    // The landmarks of the drawing itself, fitted within the margin in `f64`, are all lit.
    let [least, greatest] = model.bounds()?;
    let gain = (125.0 / (greatest[0] - least[0])).min(61.0 / (greatest[1] - least[1]));
    let rows = &log[log.iter().position(|line| line == "happy 2/2").unwrap() + 1..];
    for point in model.generate(model.pose("happy")?)?.chunks(2) {
        let [x, y] = [(0, 63.5), (1, 31.5)].map(|(axis, middle)| {
            middle + gain * (point[axis] - (least[axis] + greatest[axis]) / 2.0)
        });
        // On the border of two pixels, either will do.
        let either = |value: f64| [value - 0.02, value + 0.02].map(|value| value.round() as usize);
        let is_lit = |y: usize| either(x).iter().any(|&x| rows[y].as_bytes()[x] == b'#');
        assert!(either(y).into_iter().any(is_lit), "{x}, {y}");
    }
    assert_committed("tests/tests/face_frames.txt", log.join("\n") + "\n")
}

#[test]
fn the_tutorials_code_moves_the_tutorials_face() -> Result<()> {
    let page = fs::read_to_string(root().join("docs/tutorials/animate-a-face.md"))?;
    let between = |start: &str, end: &str| {
        let (_, rest) = page.split_once(start).expect(start);
        rest.split_once(end).expect(end).0
    };
    let folder = tempfile::tempdir()?;
    let drawings = folder.path().join("face.csv");
    fs::write(&drawings, between("<<'END'\n", "END\n"))?;
    let data = read(&[drawings], &Default::default())?;
    let mut options = Options::default();
    for contour in between("pliant train face.csv --contour ", " -o").split(" --contour ") {
        options.contours.push(Contour::parse(contour, &data)?);
    }

    let run = Firmware::new("face_tutorial")
        .source(
            "face",
            emit(&train(&data, &options)?.model, Scalar::I16)?.source,
        )
        .source(
            "tutorial",
            format!("use crate::face;\n{}", between("```rust\n", "```")),
        )
        .build(Target::M0)?
        .run()?;
    let lit = |frame: &[u8; 1024]| frame.iter().map(|byte| byte.count_ones()).sum::<u32>();
    let lit: Vec<u32> = run.values().iter().map(lit).collect();
    assert_eq!(lit.len(), 48);
    // The eyes open wide, and then narrow in a smile.
    assert!(
        lit[..16].is_sorted() && lit[15] > 5 * lit[0] && lit[31] < lit[15],
        "{lit:?}"
    );
    Ok(())
}
