//! Tells the crate which kernels the target can run, which stable `cfg` cannot see.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!(r#"cargo::rustc-check-cfg=cfg(kernel, values("thumb1", "thumb2", "dsp", "fpu"))"#);

    let target = env::var("TARGET").unwrap_or_default();
    let wants_dsp = env::var_os("CARGO_FEATURE_DSP").is_some();
    let kernels: &[&str] = match target.split('-').next() {
        Some("thumbv6m" | "thumbv8m.base") => &["thumb1"],
        Some("thumbv7em") => &["thumb2", "dsp"],
        Some("thumbv8m.main") if wants_dsp => &["thumb2", "dsp"],
        Some("thumbv7m" | "thumbv8m.main") => &["thumb2"],
        _ => &[],
    };
    let has_fpu = kernels.contains(&"thumb2") && target.ends_with("eabihf");
    for kernel in kernels.iter().chain(has_fpu.then_some(&"fpu")) {
        println!(r#"cargo::rustc-cfg=kernel="{kernel}""#);
    }
}
