//! Every core's kernels against plain loops: many sizes, extreme inputs, both alignments.

use xtask::{Firmware, Result, Target};

#[test]
fn every_kernel_gives_the_portable_bits() -> Result<()> {
    let firmware = Firmware::new("kernels");
    let with_dsp = firmware.clone().features(&["dsp"]).build(Target::M33)?;
    // Each run checks itself. Its digests show that what it checked against is the same everywhere.
    let digests = with_dsp.run()?.values::<u32>();
    assert!(digests.len() > 50);
    for target in Target::ALL {
        let run = firmware.build(target)?.run()?;
        assert_eq!(run.values::<u32>(), digests, "{target}");
    }
    Ok(())
}

#[test]
fn the_dsp_feature_decides_the_kernel_on_the_m33() -> Result<()> {
    let has_dsp_kernel = |features: &[&str]| -> Result<bool> {
        let elf = Firmware::new("kernels")
            .features(features)
            .build(Target::M33)?;
        Ok(elf
            .symbols()
            .iter()
            .any(|symbol| symbol.name.contains("resident")))
    };
    assert!(has_dsp_kernel(&["dsp"])?);
    assert!(!has_dsp_kernel(&[])?);
    Ok(())
}
