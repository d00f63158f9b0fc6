//! Tells the crate which kernels the target can run, which stable `cfg` cannot see.

use std::env;

const KERNELS: &str = r#""integer", "thumb1", "thumb2", "dsp", "optional-dsp", "fpu", "riscv""#;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(kernel, values({KERNELS}))");

    let target = env::var("TARGET").unwrap_or_default();
    let wants_dsp = env::var_os("CARGO_FEATURE_DSP").is_some();
    let mut kernels = match target.split('-').next().unwrap_or_default() {
        "thumbv6m" | "thumbv8m.base" => vec!["integer", "thumb1"],
        "thumbv7em" => vec!["integer", "thumb2", "dsp"],
        "thumbv8m.main" if wants_dsp => vec!["integer", "thumb2", "dsp", "optional-dsp"],
        "thumbv7m" | "thumbv8m.main" => vec!["integer", "thumb2"],
        name if name.starts_with("riscv32im") => vec!["integer", "riscv"],
        _ => vec![],
    };
    if kernels.contains(&"thumb2") && target.ends_with("eabihf") {
        kernels.push("fpu");
    }
    for kernel in kernels {
        println!(r#"cargo::rustc-cfg=kernel="{kernel}""#);
    }
}
