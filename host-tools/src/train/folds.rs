//! Four-fold cross-validation: the models, each with the shapes that it has not seen.

use rayon::prelude::*;

use super::{Examples, Modes, Recipe};
use crate::Result;
use crate::model::Model;

const FOLDS: usize = 4;
/// More would change the error little, and would make training time grow with them.
pub(super) const MOST_SHAPES: usize = 2000;

pub(super) struct Fold {
    pub(super) model: Model,
    /// The examples that were held out.
    pub(super) rows: Vec<usize>,
}

impl Fold {
    /// Every fold of a recipe, with at most `modes` modes.
    pub(super) fn all(examples: &Examples, recipe: &Recipe, modes: usize) -> Result<Vec<Self>> {
        let (recipe, membership) = (
            recipe.with_modes(Modes::AtMost(modes))?,
            membership(examples),
        );
        let fold = |fold: usize| {
            let (rows, kept): (Vec<usize>, Vec<usize>) =
                (0..examples.len()).partition(|&row| membership[row] == fold);
            let model = recipe.build(&examples.complete.select(kept))?;
            Ok(Self { model, rows })
        };
        let used = (0..FOLDS)
            .into_par_iter()
            .filter(|fold| membership.contains(fold));
        // In order, so that the error is the same one on any number of threads.
        used.map(fold).collect::<Vec<_>>().into_iter().collect()
    }

    /// The same with only its first modes. A polynomial's mean depends on its number of modes, so
    /// it must be built again instead.
    pub(super) fn truncated(&self, modes: usize) -> Self {
        let mut model = self.model.clone();
        model.columns.truncate(modes);
        model.analysis.truncate(modes);
        model.training.variances.truncate(modes);
        if let Some(symmetry) = &mut model.symmetry {
            symmetry.antisymmetric.truncate(modes);
        }
        Self {
            model,
            rows: self.rows.clone(),
        }
    }
}

/// Each example's fold: a run of rows, or of groups.
pub(super) fn membership(examples: &Examples) -> Vec<usize> {
    let units = examples
        .groups
        .clone()
        .unwrap_or_else(|| (0..examples.len()).collect());
    let count = units.iter().max().map_or(1, |last| last + 1);
    units.into_iter().map(|unit| FOLDS * unit / count).collect()
}
