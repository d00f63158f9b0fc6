//! Fills in missing points by iterative imputation: train on the guesses, fit, guess again.

use pliant::Pose;
use rayon::prelude::*;

use super::nearest::Nearest;
use super::{Modes, Recipe};
use crate::data::Shapes;
use crate::geometry::{points, points_mut};
use crate::model::{Align, Kind, Model};
use crate::statistics::visibility;
use crate::statistics::{cheapest, mean, thinned};
use crate::{Error, Result};

/// With many modes a model learns its own guesses, so the rank is capped.
const MOST_MODES: usize = 10;
const MOST_SHAPES: usize = 2000;

/// The same shapes with every missing point estimated.
pub(super) fn fill<const D: usize>(seen: &Shapes, align: Align) -> Result<Shapes> {
    let sample = thinned(seen, MOST_SHAPES);
    let modes = (sample.len() / 4)
        .min(seen.width() / 4)
        .clamp(1, MOST_MODES);
    let mut filled = with_mean::<D>(&sample, &mean_of_seen::<D>(seen, align)?, align);
    let mut rounds = |kind, mode_counts: &[usize]| -> Result<(Model, f64, Shapes)> {
        let mut last = None;
        for &modes in mode_counts {
            let model = Recipe::plain(kind, Modes::AtMost(modes), align).build(&filled)?;
            last = Some((improve::<D>(&model, &sample, &mut filled)?, model));
        }
        let (residual, model) = last.expect("there is at least one round");
        Ok((model, residual, filled.clone()))
    };
    let half = modes.div_ceil(2);
    let linear = rounds(Kind::Linear, &[1, half, half, modes, modes, modes, modes])?;
    // Straight-line guesses shorten limbs that swing. Where a hybrid explains the seen points
    // clearly better, it does the guessing.
    let (model, _, filled) = match rounds(Kind::Hybrid, &[half, half, modes, modes, modes]) {
        Ok(hybrid) if hybrid.1 < 0.9 * linear.1 => hybrid,
        _ => linear,
    };
    if sample.len() == seen.len() {
        return Ok(filled);
    }
    let mut filled = with_mean::<D>(seen, points(&model.generate(&[])?), align);
    for _ in 0..2 {
        improve::<D>(&model, seen, &mut filled)?;
    }
    Ok(filled)
}

/// A rough mean shape, grown from the most complete example by what the others add to it.
fn mean_of_seen<const D: usize>(seen: &Shapes, align: Align) -> Result<Vec<[f64; D]>> {
    let gaps = |shape: &&[f64]| shape.iter().filter(|value| value.is_nan()).count() as f64;
    let mut reference = points::<f64, D>(cheapest(seen.iter(), gaps).unwrap_or_default()).to_vec();
    for _ in 0..6 {
        let mut sums = vec![([0.0; D], 0.0); reference.len()];
        for shape in seen.iter().map(points::<f64, D>) {
            let is_shared = |(a, b): (&[f64; D], &[f64; D])| f64::from(!(a[0] + b[0]).is_nan());
            let shared: Vec<f64> = shape.iter().zip(&reference).map(is_shared).collect();
            // Scaling the reference to the shape, and not the reverse, keeps it from shrinking.
            let Ok(pose) = Pose::between(&reference, shape, &shared, align.freedom()) else {
                continue;
            };
            let (back, trust) = (pose.inverse(), (mean(shared) * pose.scale.min(1.0)).powi(2));
            for ((sum, total), &point) in sums
                .iter_mut()
                .zip(shape)
                .filter(|(_, point)| !point[0].is_nan())
            {
                sum.iter_mut()
                    .zip(back.transform(point))
                    .for_each(|(sum, value)| *sum += trust * value);
                *total += trust;
            }
        }
        reference = sums
            .into_iter()
            .map(|(sum, total)| sum.map(|sum| sum / total))
            .collect();
    }
    if reference.as_flattened().iter().any(|value| value.is_nan()) {
        return Err(Error::new(
            "some landmarks are never seen together with enough of the others to be placed",
        )
        .with_help("choose a set that is seen together with --landmarks"));
    }
    Ok(reference)
}

/// The shapes with their gaps taken from one shape, posed on their seen points.
fn with_mean<const D: usize>(seen: &Shapes, mean: &[[f64; D]], align: Align) -> Shapes {
    let mut filled = seen.clone();
    for shape in filled
        .values_mut()
        .chunks_mut(seen.width())
        .map(points_mut::<f64, D>)
    {
        let pose =
            Pose::between(mean, shape, &visibility(shape), align.freedom()).unwrap_or_default();
        for (point, &guess) in shape
            .iter_mut()
            .zip(mean)
            .filter(|(point, _)| point[0].is_nan())
        {
            *point = pose.transform(guess);
        }
    }
    filled
}

/// Refits the shapes that have gaps, and returns their mean residual on the seen points.
fn improve<const D: usize>(model: &Model, seen: &Shapes, filled: &mut Shapes) -> Result<f64> {
    let nearest = Nearest::<D>::new(model)?;
    let refit = |(filled, seen): (&mut [f64], &[f64])| {
        if !seen.iter().any(|value| value.is_nan()) {
            return None;
        }
        let fitted = nearest.fit(filled, seen).ok()?;
        for ((value, seen), guess) in filled.iter_mut().zip(seen).zip(fitted.shape.as_flattened()) {
            *value = if seen.is_nan() { *guess } else { *seen };
        }
        Some((fitted.squared_error / fitted.points).sqrt())
    };
    let width = seen.width();
    let pairs = filled
        .values_mut()
        .par_chunks_mut(width)
        .zip(seen.values().par_chunks(width));
    Ok(mean(pairs.filter_map(refit).collect::<Vec<_>>()))
}
