//! Runs emitted models on the targets, and compares their shapes with the reference.

use std::fmt::Write;

use anyhow::{Result, ensure};
use pliant_tools::emit::{Quantised, Scalar, emit};
use pliant_tools::model::{Kind, Model};
use rand::{RngExt, SeedableRng};

use crate::{Firmware, Target, reference_shape};

/// How far a landmark may be from the reference within ±3 standard deviations, as a share of size.
fn tolerance(kind: Kind, scalar: Scalar) -> f64 {
    match (scalar, kind) {
        (Scalar::F32, _) => 1e-4,
        (Scalar::I16, Kind::Linear) => 3e-4,
        (Scalar::I16, _) => 1e-3,
    }
}

/// Beyond ±3 the question is only whether a sum has wrapped, which moves a point by far more.
const OVERFLOW: f64 = 1e-2;
const DEVIATION: f64 = 8192.0;

/// The mean, random weights within ±3, corners of that box, and corners of all that `i16` holds.
fn weights(modes: usize) -> Vec<Vec<i16>> {
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(modes as u64);
    let mut weight = |row: usize| match row {
        0 => 0,
        1..48 => random.random_range(-24_576..=24_576),
        48..72 => [-24_576, 24_576][random.random_range(0..2)],
        72 => i16::MIN,
        73 => i16::MAX,
        _ => [i16::MIN, i16::MAX][random.random_range(0..2)],
    };
    (0..88)
        .map(|row| (0..modes).map(|_| weight(row)).collect())
        .collect()
}

/// A program that self-tests each emitted module and then sends its shapes.
pub fn generation_firmware(modules: &[(&Model, String)]) -> Firmware {
    let (mut firmware, mut source, mut calls) =
        (Firmware::new("generate"), String::new(), String::new());
    for (index, (model, module)) in modules.iter().enumerate() {
        let _ = writeln!(source, "mod model{index} {{\n{module}}}");
        let _ = writeln!(calls, "crate::exercise!(model{index});");
        firmware = firmware.values(&format!("model{index}"), &weights(model.modes()).concat());
    }
    firmware.source("models", format!("{source}pub fn run() {{\n{calls}}}"))
}

/// Emits each model in both number types and runs it on all five targets. Shapes must match the
/// reference, and integers must be the host's bits. Prints the worst errors.
pub fn check_generation(models: &[(&str, Model)]) -> Result<()> {
    let cases: Vec<_> = models
        .iter()
        .flat_map(|model| [(model, Scalar::F32), (model, Scalar::I16)])
        .collect();
    let module =
        |&((_, model), scalar): &(&'_ (&str, Model), Scalar)| Ok(emit(model, scalar)?.source);
    let sources: Vec<String> = cases.iter().map(module).collect::<Result<_>>()?;
    let modules: Vec<_> = cases
        .iter()
        .map(|((_, model), _)| model)
        .zip(sources)
        .collect();
    let firmware = generation_firmware(&modules);
    for target in Target::ALL {
        let sent = firmware.build(target)?.run()?.values::<f32>();
        let mut rest = &sent[..];
        for &((name, model), scalar) in &cases {
            let worst = compare(model, scalar, &mut rest)
                .map_err(|error| error.context(format!("{name} as {scalar} on the {target}")))?;
            println!("{name} as {scalar} on the {target}: {worst:.1e} of size");
        }
        ensure!(rest.is_empty(), "the {target} sent too much");
    }
    Ok(())
}

/// Takes one model's shapes off the front of `sent`, and returns their worst error within ±3.
fn compare(model: &Model, scalar: Scalar, sent: &mut &[f32]) -> Result<f64> {
    let integers = Quantised::new(model)?;
    let scale = if scalar == Scalar::I16 {
        integers.scale
    } else {
        1.0
    };
    let (mut worst, mut compared) = (0.0f64, 0);
    for row in weights(model.modes()) {
        let shape = sent
            .split_off(..model.landmarks * model.dims)
            .unwrap_or_default();
        ensure!(!shape.is_empty(), "too few shapes came back");
        let is_host_s = || {
            integers
                .generate(&row)
                .into_iter()
                .map(f32::from)
                .eq(shape.iter().copied())
        };
        ensure!(
            scalar == Scalar::F32 || is_host_s(),
            "the bits for {row:?} are not the host's"
        );

        let weights: Vec<f64> = row
            .iter()
            .map(|&weight| f64::from(weight) / DEVIATION)
            .collect();
        let Some(expected) = reference_shape(model, &weights) else {
            continue;
        };
        let is_plausible = weights.iter().all(|weight| weight.abs() <= 3.0);
        for (found, expected) in shape.chunks(model.dims).zip(expected.chunks(model.dims)) {
            let squares = found
                .iter()
                .zip(expected)
                .map(|(&found, expected)| (f64::from(found) / scale - expected).powi(2));
            let error = squares.sum::<f64>().sqrt() / model.size;
            let limit = if is_plausible {
                tolerance(model.kind, scalar)
            } else {
                OVERFLOW
            };
            ensure!(error <= limit, "{weights:?} is out by {error:.1e} of size");
            worst = worst.max(if is_plausible { error } else { 0.0 });
        }
        compared += 1;
    }
    ensure!(compared >= 24, "only {compared} shapes have positive radii");
    Ok(worst)
}
