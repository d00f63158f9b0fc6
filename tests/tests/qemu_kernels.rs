//! Every core's kernels against plain loops: many sizes, extreme inputs, both alignments.

use xtask::{Elf, Firmware, OptLevel, Result, Target};

fn has_dsp_kernel(elf: &Elf) -> bool {
    let mut symbols = elf.symbols().iter();
    symbols.any(|symbol| symbol.name.contains("resident"))
}

#[test]
fn every_kernel_gives_the_portable_bits() -> Result<()> {
    let with_dsp = Firmware::new("kernels").features(&["dsp"]);
    let with_dsp = with_dsp.build(Target::M33)?;
    assert!(has_dsp_kernel(&with_dsp));
    // Each run checks itself. Its digests show that what it checked against is the same everywhere.
    let digests = with_dsp.run()?.values::<u32>();
    assert!(digests.len() > 50);
    for target in Target::ALL {
        // The assembly is the same at every level, and this one builds soonest.
        let elf = Firmware::new("kernels")
            .opt_level(OptLevel::S)
            .build(target)?;
        assert_eq!(has_dsp_kernel(&elf), target == Target::M4F, "{target}");
        assert_eq!(elf.run()?.values::<u32>(), digests, "{target}");
    }
    Ok(())
}
