//! Fitting, tracking and packing in QEMU: the desktop's answers, within the budgets.

use pliant_tools::emit::{Scalar, emit};
use pliant_tools::model::Kind;
use xtask::keypoints::{
    Costs, Disturbance, Input, Job, Trial, code_bytes, swimming, twisting, walkers,
};
use xtask::{Elf, Firmware, OptLevel, Result, Target, root, run_example};

fn worm(kind: Kind, landmarks: usize, modes: usize) -> Trial<2> {
    Trial::split(&swimming(landmarks, 1200), kind, modes)
}

fn costs(trial: &Trial<2>) -> Result<Costs> {
    Job::<f32, 2>::new(trial, 4, 8).costs(OptLevel::Three, Target::M4F)
}

fn matches_host<T: Input, const D: usize>(
    trial: &Trial<D>,
    level: OptLevel,
    targets: &[Target],
) -> Result<()> {
    let job = Job::<T, D>::new(trial, 8, 40);
    let firmware = job.firmware(Scalar::I16).opt_level(level);
    for &target in targets {
        job.assert_matches_host(&firmware.build(target)?.run()?);
    }
    Ok(())
}

#[test]
fn a_worm_is_tracked_within_its_budget() -> Result<()> {
    let costs = costs(&worm(Kind::Hybrid, 18, 8))?;
    assert!(
        costs.refitted <= 25.0 && costs.followed.worst <= 46_000,
        "{costs:?}"
    );
    Ok(())
}

#[test]
fn a_robust_fit_of_21_points_with_12_modes_keeps_to_its_budget() -> Result<()> {
    let costs = costs(&worm(Kind::Linear, 21, 12))?;
    assert!(
        costs.fit.worst <= 125_000 && costs.scratch_bytes + costs.fit.stack_bytes <= 4096,
        "{costs:?}"
    );
    Ok(())
}

#[test]
fn a_hybrid_has_the_desktops_bits_on_every_core() -> Result<()> {
    matches_host::<i16, 2>(&worm(Kind::Hybrid, 21, 12), OptLevel::S, &Target::ALL)
}

#[test]
fn a_skeleton_has_the_desktops_bits() -> Result<()> {
    let trial = Trial::<3>::split(&twisting(12, 600), Kind::Hybrid, 6);
    matches_host::<i16, 3>(
        &trial,
        OptLevel::S,
        &[Target::M0, Target::M33, Target::Rv32],
    )
}

#[test]
fn swaps_have_the_desktops_bits() -> Result<()> {
    let trial = Trial::<2>::split(&walkers(120, 1), Kind::Linear, 6);
    let frames: Vec<_> = (Disturbance::BodySwap.stream(1).into_iter())
        .map(|frame| frame.seen)
        .collect();
    let is_swapped = |frame: &Vec<_>| trial.fitter.fit(frame, &[]).unwrap().swapped().count() > 0;
    assert!(frames.iter().any(is_swapped));
    let job = Job::<i16, 2>::of(&trial, &frames);
    job.assert_matches_host(
        &job.firmware(Scalar::I16)
            .opt_level(OptLevel::S)
            .build(Target::M0)?
            .run()?,
    );
    Ok(())
}

#[test]
fn floats_have_the_desktops_bits_without_an_fpu() -> Result<()> {
    matches_host::<f32, 2>(&worm(Kind::Quadratic, 14, 6), OptLevel::S, &[Target::Rv32])
}

#[test]
fn a_tracker_runs_in_the_16_kb_of_a_microbit_in_a_debug_build() -> Result<()> {
    matches_host::<i16, 2>(&worm(Kind::Linear, 21, 12), OptLevel::Debug, &[Target::M0])
}

#[test]
fn a_second_model_shares_the_engine() -> Result<()> {
    // A kind that bends has code of its own, which the first model brings.
    let first = worm(Kind::Hybrid, 18, 8).model;
    let others = [
        worm(Kind::Linear, 21, 12).model,
        worm(Kind::Hybrid, 7, 3).model,
    ];
    let one = code_bytes(&[&first], Target::M0, OptLevel::S)?;
    for second in &others {
        let both = code_bytes(&[&first, second], Target::M0, OptLevel::S)?;
        assert!(one < both && both <= one + 2048, "{one} and {both}");
    }
    Ok(())
}

#[test]
fn the_engine_built_for_speed_fits_32_kb() -> Result<()> {
    let model = worm(Kind::Linear, 21, 12).model;
    let bytes = code_bytes(&[&model], Target::M0, OptLevel::Three)?;
    assert!(bytes <= 32 * 1024, "{bytes}");
    Ok(())
}

#[test]
fn mistakes_are_compile_errors_that_say_what_to_do() -> Result<()> {
    let trial = worm(Kind::Linear, 9, 3);
    let (job, source) = (
        Job::<i16, 2>::new(&trial, 1, 1),
        emit(&trial.model, Scalar::I16)?.source,
    );
    let version = format!("require_version({})", pliant::export::VERSION);
    let unversioned = "pub static TEST_VECTORS: [::pliant::TestVector<i16, 9, 2, 3>; 0] = [];";
    for (source, advice) in [
        (
            source.replace(&version, "require_version(1000)"),
            "run `pliant emit` again",
        ),
        (unversioned.to_owned(), "run `pliant emit` again"),
        (
            format!(
                "pub use whole::*; pub const SCRATCH: usize = whole::SCRATCH - 1; mod whole {{\n{source}}}"
            ),
            "declare it as `[0; model::SCRATCH]`",
        ),
    ] {
        let built = job
            .firmware(Scalar::I16)
            .source("model", source)
            .build(Target::M4F);
        let error = format!("{:#}", built.unwrap_err());
        assert!(error.contains(advice), "{error}");
    }
    Ok(())
}

#[test]
fn firmware_that_only_generates_links_none_of_this() -> Result<()> {
    const PARTS: [&str; 7] = [
        "pliant::fit",
        "pliant::track",
        "pliant::pack",
        "pliant::solve",
        "FITTER",
        "PACKER",
        "JOINTS",
    ];
    let parts = |elf: &Elf| -> Vec<&str> {
        let is_linked = |part: &&str| {
            elf.symbols()
                .iter()
                .any(|symbol| symbol.name.contains(part))
        };
        PARTS.into_iter().filter(is_linked).collect()
    };
    let trial = Trial::<2>::split(&swimming(18, 1200), Kind::Hybrid, 8);
    let control = Job::<f32, 2>::new(&trial, 4, 8)
        .firmware(Scalar::F32)
        .build(Target::M4F)?;
    assert!(parts(&control).contains(&"pliant::fit") && parts(&control).contains(&"pliant::solve"));

    // Tables may have no name, so the proof is that cutting them from the source changes nothing.
    let whole = emit(&trial.model, Scalar::F32)?.source;
    let cut = &whole[..whole.find("\n/// How many numbers of scratch").unwrap()];
    let build = |source: &str| {
        Firmware::new("only_generate")
            .source("model", source)
            .build(Target::M4F)
    };
    let (whole, cut) = (build(&whole)?, build(cut)?);
    assert_eq!(parts(&whole), [""; 0]);
    for section in [".text", ".rodata", ".data"] {
        assert_eq!(whole.section_bytes(section), cut.section_bytes(section));
    }
    Ok(())
}

#[test]
fn the_example_cleans_its_stream() -> Result<()> {
    let log = run_example(&root().join("firmware-example"), "keypoints", Target::M4F)?;
    assert_eq!(log.len(), 12);
    for (frame, line) in log.iter().enumerate() {
        let start = match frame {
            0 => "Found: elbow Some(",
            9 => "Lost: Degenerate",
            _ => "Following: elbow Some(",
        };
        assert!(line.starts_with(start), "{log:#?}");
        assert_eq!(line.contains("rejected [5]"), frame == 7, "{log:#?}");
    }
    Ok(())
}
