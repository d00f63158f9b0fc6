//! No device function can panic, allocate or use `f64`, and integer ones use no float.
//!
//! For one configuration: `cargo test --workspace --test link_check m4f::z -- --include-ignored`.

use xtask::{Offence, OptLevel, Probes, Result, Target, root};

fn probes(folder: &str) -> Result<Probes> {
    Probes::in_folder(&root().join("tests/firmware/probes").join(folder))
}

fn check(target: Target, level: OptLevel) -> Result<()> {
    controls_are_caught(target, level)?;
    let faults = probes("")?.faults(target, level)?;
    let report: Vec<_> = faults.iter().map(ToString::to_string).collect();
    assert!(faults.is_empty(), "\n{}", report.join("\n"));
    Ok(())
}

fn controls_are_caught(target: Target, level: OptLevel) -> Result<()> {
    let faults = probes("controls")?.faults(target, level)?;
    let mut found: Vec<_> = (faults.iter())
        .map(|fault| (fault.offence, fault.path[0].rsplit("::").next().unwrap()))
        .collect();
    found.dedup();
    let mut expected = vec![(Offence::Panic, "looks_up"), (Offence::Double, "widens")];
    if !target.triple().ends_with("hf") {
        expected.push((Offence::Float, "halves"));
    }
    assert_eq!(found, expected);
    assert!(faults[0].path[1].ends_with("indexes"), "{}", faults[0]);
    Ok(())
}

macro_rules! at_every_level {
    ($($name:ident: $target:ident),*) => {$(
        mod $name {
            use super::*;

            #[test]
            #[ignore = "long: cargo xtask check-long"]
            fn three() -> Result<()> {
                check(Target::$target, OptLevel::Three)
            }

            #[test]
            fn s() -> Result<()> {
                check(Target::$target, OptLevel::S)
            }

            #[test]
            #[ignore = "long: cargo xtask check-long"]
            fn z() -> Result<()> {
                check(Target::$target, OptLevel::Z)
            }
        }
    )*};
}

at_every_level!(m0: M0, m3: M3, m4f: M4F, m33: M33, rv32: Rv32);

#[test]
fn every_function_has_a_probe() -> Result<()> {
    let with_none = probes("controls")?.unreached()?;
    assert!(
        with_none
            .iter()
            .any(|line| line.contains("pub fn generate"))
    );
    let unreached = probes("")?.unreached()?;
    assert!(
        unreached.is_empty(),
        "no file in tests/firmware/probes reaches:\n{}",
        unreached.join("\n")
    );
    Ok(())
}

#[test]
fn code_that_allocates_does_not_build() -> Result<()> {
    let result = probes("allocating")?.faults(Target::M0, OptLevel::Three);
    let error = format!("{:#}", result.unwrap_err());
    assert!(error.contains("no global memory allocator"), "{error}");
    Ok(())
}
