//! Runs the rounded model on the desktop: for its error, and for the firmware's test vectors.

use super::context::Context;
use super::source::{Source, block, float, list, point_rows, rows};
use crate::Result;
use crate::geometry::{distance, in_dims};
use crate::model::integer_scale::DEVIATION;
use crate::model::{Model, Runtime, nearest_i16};

type Generator<'a> = Box<dyn Fn(&[f64]) -> Vec<f64> + 'a>;

/// What the device gives for weights in standard deviations, in its own coordinates.
fn rounded<'a>(context: &'a Context<'_>) -> Result<Generator<'a>> {
    fn single<const D: usize>(model: &Model) -> Result<Generator<'static>> {
        let runtime = Runtime::<f32, D>::new(model)?;
        Ok(Box::new(move |weights| {
            let weights: Vec<f32> = weights.iter().map(|&weight| weight as f32).collect();
            runtime
                .generate(&weights)
                .into_iter()
                .flatten()
                .map(f64::from)
                .collect()
        }))
    }
    let Some(tables) = &context.quantised else {
        return in_dims!(context.model.dims, single(context.model));
    };
    Ok(Box::new(|weights| {
        let weights: Vec<i16> = weights
            .iter()
            .map(|weight| nearest_i16(weight * DEVIATION))
            .collect();
        tables
            .generate(&weights)
            .into_iter()
            .map(f64::from)
            .collect()
    }))
}

/// Weights that are all ±3, where rounding errors add up most, with signs from a hash.
fn corner(modes: usize, index: usize) -> Vec<f64> {
    let weight = |mode: usize| {
        let mixed = ((index * modes + mode + 1) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        if (mixed ^ (mixed >> 29)).count_ones().is_multiple_of(2) {
            3.0
        } else {
            -3.0
        }
    };
    (0..modes).map(weight).collect()
}

/// For the mean and some corners, the furthest that rounding moves a landmark, over the size.
/// The smallest comes first.
pub(super) fn errors(context: &Context<'_>) -> Result<Vec<f64>> {
    fn errors<const D: usize>(context: &Context<'_>) -> Result<Vec<f64>> {
        let model = context.model;
        let (exact, rounded) = (Runtime::<f64, D>::new(model)?, rounded(context)?);
        let corners = (20_000_000 / context.folded.coefficients.len()).clamp(16, 256);
        let mut errors = Vec::new();
        for weights in (0..corners)
            .map(|index| corner(model.modes(), index))
            .chain([Vec::new()])
        {
            let found: Vec<f64> = rounded(&weights)
                .iter()
                .map(|value| value / context.scale())
                .collect();
            let mut worst = 0.0f64;
            for (found, exact) in found.chunks(D).zip(exact.generate(&weights)) {
                let error = distance(found, &exact);
                worst = worst.max(if error.is_nan() { f64::INFINITY } else { error });
            }
            errors.push(worst / model.size);
        }
        errors.sort_by(f64::total_cmp);
        Ok(errors)
    }
    in_dims!(context.model.dims, errors(context))
}

pub(super) fn write(context: &Context<'_>, source: &mut Source) -> Result<()> {
    let (model, generate) = (context.model, rounded(context)?);
    let modes = model.modes();
    // The mean alone, and then every column twice, so that two faults cannot cancel.
    let patterns: [&[f64]; 3] = [&[0.0], &[1.5, -1.0, 2.0], &[-2.0, -1.25, 0.75, 1.75]];
    let vector = |pattern: &[f64]| {
        let weights: Vec<f64> = pattern.iter().copied().cycle().take(modes).collect();
        let shape = generate(&weights);
        let tolerance = if context.quantised.is_some() {
            "0".to_owned()
        } else {
            // Kernels sum in different orders.
            let largest = shape
                .iter()
                .fold(model.size, |most, value| most.max(value.abs()));
            float(2e-5 * largest)
        };
        let weights = context.literals(&weights, DEVIATION);
        let shape = context.literals(&shape, 1.0);
        let fields = [
            format!("weights: {}", list(weights)),
            format!("shape: {}", point_rows(&shape, model.dims)),
            format!("tolerance: {tolerance}"),
        ];
        block("::pliant::export::TestVector {", fields, "}")
    };
    source.table(
        "Shapes that `MODEL` must give: check with `pliant::self_test(&MODEL, &TEST_VECTORS)`.",
        "TEST_VECTORS",
        &format!(
            "[::pliant::export::TestVector<Scalar, LANDMARKS, DIMS, MODES>; {}]",
            patterns.len()
        ),
        &rows(patterns.map(vector)),
        patterns.len() * (modes + model.landmarks * model.dims + 1) * context.scalar.bytes(),
    );
    Ok(())
}
