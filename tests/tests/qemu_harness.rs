//! The harness itself: what it carries to and from a program, how runs fail, what it measures.

use std::fs;
use std::time::Duration;

use xtask::{Firmware, OptLevel, Result, Target};

const NUMBERS: [i16; 3] = [1, -300, i16::MIN];

fn told_to(behaviour: &str) -> Firmware {
    let settings = format!("pub const BEHAVIOUR: &str = {behaviour:?};");
    Firmware::new("harness")
        .source("settings", settings)
        .values("numbers", &NUMBERS)
}

#[test]
fn values_and_lines_reach_the_host() -> Result<()> {
    for target in Target::ALL {
        let run = told_to("echo").build(target)?.run()?;
        assert_eq!(run.lines(), ["got 1", "got -300", "got -32768"]);
        assert_eq!(run.values::<[i16; 2]>(), NUMBERS.map(|n| [n, !n]));
    }
    Ok(())
}

#[test]
fn a_panic_fails_the_run() -> Result<()> {
    for target in [Target::M0, Target::Rv32] {
        let error = told_to("give up").build(target)?.run().unwrap_err();
        assert!(error.to_string().contains("told to give up"), "{error}");
    }
    Ok(())
}

#[test]
fn a_hung_program_hits_the_time_limit() -> Result<()> {
    let elf = told_to("hang").build(Target::M4F)?;
    let error = elf
        .time_limit(Duration::from_millis(300))
        .run()
        .unwrap_err();
    assert!(error.to_string().contains("time limit"), "{error}");
    Ok(())
}

#[test]
fn a_lint_fails_the_build() {
    let settings = "pub const BEHAVIOUR: &'static str = \"echo\";";
    let firmware = told_to("echo").source("settings", settings);
    let error = format!("{:#}", firmware.build(Target::M4F).unwrap_err());
    assert!(error.contains("redundant_static_lifetimes"), "{error}");
}

#[test]
fn only_a_change_causes_a_new_build() -> Result<()> {
    let firmware = told_to("stay the same");
    let first = firmware.build(Target::M4F)?;
    let built = fs::metadata(first.path())?.modified()?;
    let second = firmware.build(Target::M4F)?;
    assert_eq!(fs::metadata(second.path())?.modified()?, built);

    let small = firmware.opt_level(OptLevel::Z).build(Target::M4F)?;
    assert!(small.section_bytes(".text") < first.section_bytes(".text"));
    Ok(())
}

#[test]
fn regions_cost_what_the_manuals_say() -> Result<()> {
    // A subtraction and a taken branch.
    let cycles_a_round = [Some(3), Some(4), Some(4), None, None];
    for (target, cycles) in Target::ALL.into_iter().zip(cycles_a_round) {
        let measured = told_to("measure").build(target)?.measure()?;
        let (short, long) = (measured.region("loop 1000")?, measured.region("loop 2000")?);
        assert_eq!(long.instructions - short.instructions, 2000);
        let extra = long.cycles.zip(short.cycles).map(|(l, s)| l - s);
        assert_eq!(extra, cycles.map(|cycles| 1000 * cycles), "{target}");
        assert_eq!(long.profile[0].0, "program::spin");

        assert!(measured.region("empty")?.instructions <= 8);
        let stack = measured.region("stack")?.stack_bytes;
        assert!((2000..2100).contains(&stack), "{target}: {stack}");
        let table = measured.region("table")?;
        let data = table.flash_bytes - table.code_bytes;
        assert!((1000..1008).contains(&data), "{target}: {data}");
    }
    Ok(())
}
