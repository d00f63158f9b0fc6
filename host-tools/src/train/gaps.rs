//! Fills in missing points by iterative imputation: train on the guesses, fit, guess again.

use pliant::Pose;
use rayon::prelude::*;

use super::amended::Amended;
use super::nearest::Nearest;
use super::{Modes, Recipe};
use crate::data::Shapes;
use crate::geometry::{points, points_mut};
use crate::model::{Align, Kind, Model};
use crate::numbers::{evenly_spaced, mean};
use crate::statistics::visibility;
use crate::statistics::{cheapest, thinned};
use crate::{Error, Result};

/// With many modes a model learns its own guesses, so the rank is capped.
const MOST_MODES: usize = 10;
const MOST_SHAPES: usize = 2000;
/// Where at most one shape in this many has a gap, a sample of the others is model enough.
const FEW: usize = 10;
const MOST_COORDINATES: usize = 25_000;
/// Straight-line guesses shorten limbs that swing. A hybrid does the guessing if it leaves less
/// than this share of their residual on the seen points.
const CLEARLY: f64 = 0.9;

/// Estimates every missing point, all of which are in `rows`.
pub(super) fn fill<const D: usize>(
    shapes: &mut Amended<'_>,
    rows: &[usize],
    align: Align,
) -> Result<()> {
    let seen = shapes.select(rows.iter().copied());
    let modes = (shapes.len() / 4)
        .min(seen.width() / 4)
        .clamp(1, MOST_MODES);
    let filled = match FEW * rows.len() <= shapes.len() {
        true => {
            let sample = evenly_spaced(
                shapes.len(),
                (MOST_COORDINATES / seen.width()).clamp(8 * MOST_MODES, 500),
            )
            .into_iter();
            let complete = shapes.select(sample.filter(|row| rows.binary_search(row).is_err()));
            from_complete::<D>(&complete, &seen, modes, align)?
        }
        false => from_guesses::<D>(&shapes.select(0..shapes.len()), modes, align)?
            .select(rows.iter().copied()),
    };
    for (&row, filled) in rows.iter().zip(filled.iter()) {
        shapes.shape_mut(row).copy_from_slice(filled);
    }
    Ok(())
}

/// Fills `seen` by a model of other shapes.
fn from_complete<const D: usize>(
    complete: &Shapes,
    seen: &Shapes,
    modes: usize,
    align: Align,
) -> Result<Shapes> {
    let build = |kind| Recipe::plain(kind, Modes::AtMost(modes), align).build(complete);
    let (linear, hybrid) = rayon::join(|| build(Kind::Linear), || build(Kind::Hybrid));
    let refit = |model: &Model, mut filled: Shapes| {
        improve::<D>(model, seen, &mut filled)?;
        Ok::<_, Error>((improve::<D>(model, seen, &mut filled)?, filled))
    };
    let linear = linear?;
    let (residual, filled) = refit(
        &linear,
        with_mean::<D>(seen, points(&linear.generate(&[])?), align),
    )?;
    Ok(
        match hybrid.and_then(|hybrid| refit(&hybrid, filled.clone())) {
            Ok((less, filled)) if less < CLEARLY * residual => filled,
            _ => filled,
        },
    )
}

/// Fills `seen` by models of its own guesses.
fn from_guesses<const D: usize>(seen: &Shapes, modes: usize, align: Align) -> Result<Shapes> {
    let sample = thinned(seen, MOST_SHAPES);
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
    let (model, _, filled) = match rounds(Kind::Hybrid, &[half, half, modes, modes, modes]) {
        Ok(hybrid) if hybrid.1 < CLEARLY * linear.1 => hybrid,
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
