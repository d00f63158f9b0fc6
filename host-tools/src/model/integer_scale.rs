//! The scale of a model's coordinates in `i16`, at which no weights can overflow them.

use super::Folded;

/// What a mean, and a feature of one standard deviation, are multiplied by in a sum.
pub(crate) const MEAN_WEIGHT: f64 = 32768.0;
pub(crate) const DEVIATION: f64 = 8192.0;
/// One unit of length in a sum.
pub(crate) const LENGTH_UNIT: f64 = 65536.0;
const LARGEST: f64 = i16::MAX as f64;

/// The largest magnitude of a row over all weights, each of which lies within ±4.
pub(crate) fn reach((mean, coefficients): (f64, &[f64])) -> f64 {
    mean.abs() + 4.0 * coefficients.iter().map(|value| value.abs()).sum::<f64>()
}

/// The largest unit of a sum at which a row's own entries fit.
pub(crate) fn largest_unit((mean, coefficients): (f64, &[f64])) -> f64 {
    let steepest = coefficients
        .iter()
        .fold(0.0f64, |most, value| most.max(value.abs()));
    (LARGEST - 2.0) / (mean.abs() / MEAN_WEIGHT).max(steepest / DEVIATION)
}

/// The largest scale, to three digits, at which every entry and every coordinate fits an `i16`.
pub(crate) fn largest_scale(folded: &Folded) -> f64 {
    let (rows, dims): (Vec<_>, _) = (folded.rows().collect(), folded.dims);
    // Each entry rounds by up to a quarter of a unit at the largest weight, and each result by one.
    let rounding = folded.columns as f64 / 4.0 + 3.0;
    let mut scale = f64::INFINITY;
    let mut bounds = vec![(0.0f64, rounding); rows.len() / dims];
    for (index, &row) in rows.iter().enumerate() {
        if !folded.is_angular(index) {
            scale = scale.min(largest_unit(row) / LENGTH_UNIT);
            bounds[index / dims].0 = bounds[index / dims].0.max(reach(row));
        }
    }
    for step in &folded.steps {
        if let Some(centre) = step.link.centre() {
            let (reach, slack) = bounds[centre];
            let bound = &mut bounds[usize::from(step.point)];
            *bound = (1.0005 * bound.0 + reach, bound.1 + slack);
        }
    }
    for (reach, slack) in bounds {
        scale = scale.min((LARGEST - slack).max(1.0) / reach);
    }
    // Through text, so that the result is the same everywhere and prints as it is.
    format!("{:.2e}", scale * 0.995)
        .parse()
        .expect("a float's own text")
}
