//! Fitting, tracking and packing in QEMU: the desktop's answers, within the budgets.

use pliant_tools::emit::{Scalar, emit};
use pliant_tools::model::Kind;
use xtask::keypoints::{Costs, Job, Trial, swimming, twisting};
use xtask::{Elf, Firmware, Result, Target, root, run_example};

/// How far a device may be from the desktop, as a share of size.
fn tolerance(scalar: Scalar) -> f32 {
    match scalar {
        Scalar::F32 => 1e-4,
        Scalar::I16 => 2e-3,
    }
}

fn costs(kind: Kind, landmarks: usize, modes: usize) -> Result<Costs> {
    let trial = Trial::<2>::split(&swimming(landmarks, 1200), kind, modes);
    let job = Job::new(&trial, 4, 8);
    let measurement = job.firmware(Scalar::F32).build(Target::M4F)?.measure()?;
    job.assert_matches_host(&measurement.run, tolerance(Scalar::F32));
    Ok(Costs::of(&measurement))
}

fn matches_host<const D: usize>(trial: &Trial<D>, scalar: Scalar, target: Target) -> Result<()> {
    let job = Job::new(trial, 2, 3);
    job.assert_matches_host(
        &job.firmware(scalar).build(target)?.run()?,
        tolerance(scalar),
    );
    Ok(())
}

#[test]
fn a_worm_is_tracked_within_its_budget() -> Result<()> {
    let costs = costs(Kind::Hybrid, 18, 8)?;
    assert!(
        costs.followed_frames >= 6 && costs.followed_cycles <= 40_000,
        "{costs:?}"
    );
    Ok(())
}

#[test]
fn a_robust_fit_of_21_points_with_12_modes_keeps_to_its_budget() -> Result<()> {
    let costs = costs(Kind::Linear, 21, 12)?;
    assert!(
        costs.fit_cycles <= 250_000 && costs.fit_bytes <= 4096,
        "{costs:?}"
    );
    Ok(())
}

#[test]
fn an_integer_hybrid_runs_in_the_16_kb_of_a_microbit() -> Result<()> {
    matches_host(
        &Trial::<2>::split(&swimming(21, 1200), Kind::Hybrid, 12),
        Scalar::I16,
        Target::M0,
    )
}

#[test]
fn a_polynomial_model_runs_on_risc_v() -> Result<()> {
    matches_host(
        &Trial::<2>::split(&swimming(14, 1200), Kind::Quadratic, 6),
        Scalar::I16,
        Target::Rv32,
    )
}

#[test]
fn a_skeleton_runs_on_the_m33() -> Result<()> {
    matches_host(
        &Trial::<3>::split(&twisting(12, 600), Kind::Hybrid, 6),
        Scalar::F32,
        Target::M33,
    )
}

#[test]
fn firmware_that_only_generates_links_none_of_this() -> Result<()> {
    const PARTS: [&str; 7] = [
        "pliant::fit",
        "pliant::track",
        "pliant::pack",
        "pliant::solver",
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
    let control = Job::new(&trial, 4, 8)
        .firmware(Scalar::F32)
        .build(Target::M4F)?;
    assert!(
        parts(&control).contains(&"pliant::fit") && parts(&control).contains(&"pliant::solver")
    );

    // Tables may have no name, so the proof is that cutting them from the source changes nothing.
    let whole = emit(&trial.model, Scalar::F32)?.source;
    let cut = &whole[..whole.find("\n/// How many `f32` of scratch").unwrap()];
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
