//! How well models fit the shapes that they have not seen.

use rayon::prelude::*;

use super::Examples;
use super::folds::Fold;
use super::nearest::Nearest;
use crate::geometry::{distance, in_dims};
use crate::model::{HeldOutFits, Model};
use crate::numbers::{evenly_spaced, mean, percentile};
use crate::statistics::size;
use crate::{Error, Result};

/// How a recipe does on shapes that it has not seen.
#[derive(Clone, Debug)]
pub(crate) struct HeldOut {
    pub(crate) modes: usize,
    /// The r.m.s. landmark distance in percent of size, with pose and weights fitted, as a mean
    /// over the folds.
    pub(crate) error: f64,
    pub(crate) fits: HeldOutFits,
    pub(crate) landmark_residuals: Vec<f64>,
}

impl HeldOut {
    pub(super) fn measure(examples: &Examples, folds: &[Fold], modes: usize) -> Result<Self> {
        let try_on =
            |fold: &Fold| in_dims!(fold.model.dims, try_on(&fold.model, examples, &fold.rows));
        let folds: Vec<_> = folds.par_iter().map(try_on).collect();
        let folds: Vec<Tried> = folds.into_iter().collect::<Result<_>>()?;
        let error = 100.0 * mean(folds.iter().map(|fold| fold.error)) / size(&examples.complete);
        if !error.is_finite() {
            return Err(Error::new("the held-out shapes cannot be fitted"));
        }
        let trials: Vec<Trial> = folds.into_iter().flat_map(|fold| fold.trials).collect();
        let fits = summary(&trials);
        Ok(Self {
            modes,
            error,
            fits,
            landmark_residuals: landmark_residuals(&trials, &fits),
        })
    }
}

/// How a fold's model did on the shapes that it was not given.
struct Tried {
    /// The r.m.s. distance between their seen points and the model's nearest shapes.
    error: f64,
    trials: Vec<Trial>,
}

/// How one shape was fitted. Distances are shares of its size.
struct Trial {
    residual: f64,
    /// For each landmark, or NaN where it was not seen.
    distances: Vec<f64>,
    /// The r.m.s. weight.
    weight: f64,
}

fn try_on<const D: usize>(model: &Model, examples: &Examples, rows: &[usize]) -> Result<Tried> {
    let nearest = Nearest::<D>::new(model)?;
    let work = examples.complete.width() * (model.modes() + 4).pow(2);
    let (mut squared_error, mut points, mut trials) = (0.0, 0.0, Vec::new());
    for index in evenly_spaced(rows.len(), (5_000_000 / work).max(100)) {
        let fitted = nearest.fit(
            examples.complete.shape(rows[index]),
            examples.seen(rows[index]),
        )?;
        squared_error += fitted.squared_error;
        points += fitted.points;
        trials.push(Trial {
            residual: (fitted.squared_error / fitted.points).sqrt() / fitted.size,
            distances: (fitted
                .shape
                .iter()
                .zip(examples.seen(rows[index]).chunks(D)))
            .map(|(found, seen)| distance(found, seen) / fitted.size)
            .collect(),
            weight: mean(fitted.weights.iter().map(|weight| weight * weight)).sqrt(),
        });
    }
    let error = (squared_error / points).sqrt();
    Ok(Tried { error, trials })
}

/// No distance counts for more than a high one, so that a wrong label does not loosen its landmark.
fn landmark_residuals(trials: &[Trial], fits: &HeldOutFits) -> Vec<f64> {
    let residual = |landmark: usize| {
        let distances = trials
            .iter()
            .map(|trial| trial.distances[landmark])
            .filter(|distance| !distance.is_nan());
        // The typical residual counts as one more shape, for a landmark that was seldom seen.
        let distances = distances.chain([fits.median_residual]);
        mean(distances.map(|distance| distance.min(fits.high_distance).powi(2))).sqrt()
    };
    (0..trials[0].distances.len()).map(residual).collect()
}

fn summary(trials: &[Trial]) -> HeldOutFits {
    let percentile =
        |percent, value: fn(&Trial) -> f64| percentile(trials.iter().map(value), percent);
    // A few shapes that are wrongly labelled must not make everything plausible.
    let high = |value| percentile(99, value).min(2.0 * percentile(90, value));
    HeldOutFits {
        median_residual: percentile(50, |trial| trial.residual),
        high_residual: high(|trial| trial.residual),
        high_distance: high(|trial| trial.distances.iter().copied().fold(0.0, f64::max)),
        high_weight: high(|trial| trial.weight),
    }
}
