//! Four-fold cross-validation.

use rayon::prelude::*;

use super::nearest::Nearest;
use super::statistics::{evenly_spaced, mean, size};
use super::{Examples, Modes, Recipe};
use crate::geometry::in_dims;
use crate::model::Model;
use crate::{Error, Result};

const FOLDS: usize = 4;
/// More would change the error little, and would make training time grow with them.
pub(super) const MOST_SHAPES: usize = 2000;

/// How a recipe does on shapes that it has not seen.
#[derive(Clone, Debug)]
pub(crate) struct HeldOut {
    pub(crate) modes: usize,
    /// The r.m.s. landmark distance in percent of size, with pose and weights fitted, as a mean
    /// over the folds.
    pub(crate) error: f64,
}

impl HeldOut {
    pub(crate) fn measure(examples: &Examples<'_>, recipe: &Recipe, modes: usize) -> Result<Self> {
        let examples = examples.thinned(MOST_SHAPES);
        let recipe = recipe.with_modes(Modes::AtMost(modes))?;
        let membership = folds(&examples);
        let fold = |fold: usize| {
            let (held, kept): (Vec<usize>, Vec<usize>) =
                (0..examples.len()).partition(|&row| membership[row] == fold);
            let model = recipe.build(&examples.complete.select(kept))?;
            in_dims!(model.dims, error(&model, &examples, &held))
        };
        let used = (0..FOLDS)
            .into_par_iter()
            .filter(|fold| membership.contains(fold));
        let errors: Vec<f64> = used
            .map(fold)
            .collect::<Vec<_>>()
            .into_iter()
            .collect::<Result<_>>()?;
        let error = 100.0 * mean(errors) / size(&examples.complete);
        if !error.is_finite() {
            return Err(Error::new("the held-out shapes cannot be fitted"));
        }
        Ok(Self { modes, error })
    }
}

/// Each example's fold: a run of rows, or of groups.
pub(super) fn folds(examples: &Examples<'_>) -> Vec<usize> {
    let units = examples
        .groups
        .clone()
        .unwrap_or_else(|| (0..examples.len()).collect());
    let count = units.iter().max().map_or(1, |last| last + 1);
    units.into_iter().map(|unit| FOLDS * unit / count).collect()
}

/// The r.m.s. distance between some examples' seen points and the model's nearest shapes.
fn error<const D: usize>(model: &Model, examples: &Examples<'_>, rows: &[usize]) -> Result<f64> {
    let nearest = Nearest::<D>::new(model)?;
    let work = examples.complete.width() * (model.modes() + 4).pow(2);
    let (mut squared_error, mut points) = (0.0, 0.0);
    for index in evenly_spaced(rows.len(), (5_000_000 / work).max(100)) {
        let fitted = nearest.fit(
            examples.complete.shape(rows[index]),
            examples.seen.shape(rows[index]),
        )?;
        squared_error += fitted.squared_error;
        points += fitted.points;
    }
    Ok((squared_error / points).sqrt())
}
