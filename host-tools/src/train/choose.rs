//! Chooses a kind of model by cross-validation.

use super::held_out::MOST_SHAPES;
use super::{Examples, HeldOut, HiddenPivots, Modes, Options, Recipe, Search};
use crate::Result;
use crate::model::Kind;

/// The share of the held-out error that the more complex model must save.
const MARGIN: f64 = 0.05;
/// The same for image search, where a hybrid's derivatives more than double the RAM.
const SEARCH_MARGIN: f64 = 0.25;

/// The comparison between a linear model and a hybrid.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Choice {
    /// The number of modes at which they were compared.
    pub modes: usize,
    /// The linear model, and then the hybrid.
    pub candidates: [Candidate; 2],
    /// The share of the error that the hybrid had to save.
    pub margin: f64,
}

/// How one kind did.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// The kind.
    pub kind: Kind,
    /// Its r.m.s. landmark distance on held-out shapes in percent of size, as a mean over folds.
    pub error: f64,
}

impl std::fmt::Display for Choice {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [linear, hybrid] = self.candidates.map(|candidate| candidate.error);
        write!(
            f,
            "with {}, held-out error is {linear:.2}% of size for the linear model and {hybrid:.2}% for the hybrid, which must win by {}%",
            crate::words::counted(self.modes, "mode"),
            100.0 * self.margin
        )
    }
}

fn wins(challenger: &HeldOut, holder: &HeldOut, margin: f64) -> bool {
    // Two errors that are both rounding say nothing about either model.
    challenger.error < (1.0 - margin) * holder.error - 1e-6
}

/// Settles what the options leave open. Also returns the winner's cross-validation, if it had one.
pub(super) fn choose(
    examples: &Examples<'_>,
    recipe: Recipe,
    options: &Options,
) -> Result<(Recipe, Option<Choice>, Option<HeldOut>)> {
    let is_open =
        options.kind.is_none() && recipe.kind == Kind::Linear && options.symmetry.is_none();
    if !is_open && recipe.kind != Kind::Hybrid {
        return Ok((recipe, None, None));
    }
    let sample = examples.thinned(MOST_SHAPES);
    let hybrid = best_hybrid(&sample, &recipe, options);
    if !is_open {
        return Ok((hybrid?, None, None));
    }
    let linear_modes = mode_count(&sample, &recipe)?;
    let compare = || -> Result<_> {
        let hybrid = hybrid?;
        let modes = linear_modes.min(mode_count(&sample, &hybrid)?);
        let (holder, challenger) = rayon::join(
            || HeldOut::measure(&sample, &recipe, modes),
            || HeldOut::measure(&sample, &hybrid, modes),
        );
        Ok((hybrid, modes, holder?, challenger?))
    };
    // Data that is too poor to compare on gets the simpler model.
    let Ok((hybrid, modes, holder, challenger)) = compare() else {
        return Ok((recipe, None, None));
    };
    let candidates = [
        (Kind::Linear, holder.error),
        (Kind::Hybrid, challenger.error),
    ];
    let candidates = candidates.map(|(kind, error)| Candidate { kind, error });
    let margin = if options.for_search {
        SEARCH_MARGIN
    } else {
        MARGIN
    };
    let (recipe, held_out) = if wins(&challenger, &holder, margin) {
        (hybrid, challenger)
    } else {
        (recipe, holder)
    };
    Ok((
        recipe,
        Some(Choice {
            modes,
            candidates,
            margin,
        }),
        Some(held_out),
    ))
}

/// The number of modes that a recipe would keep.
fn mode_count(examples: &Examples<'_>, recipe: &Recipe) -> Result<usize> {
    match recipe.modes {
        Modes::Exactly(count) | Modes::AtMost(count) => Ok(count),
        _ => Ok(recipe.build(&examples.complete)?.modes()),
    }
}

/// The recipe as a hybrid, with hidden pivots if the options call for them or they earn their place.
pub(crate) fn best_hybrid(
    examples: &Examples<'_>,
    recipe: &Recipe,
    options: &Options,
) -> Result<Recipe> {
    let hybrid = |hidden_pivots| Recipe {
        kind: Kind::Hybrid,
        hidden_pivots,
        ..recipe.clone()
    };
    let (plain, with_pivots) = (hybrid(false), hybrid(true));
    if options.hidden_pivots == HiddenPivots::Always {
        return Ok(with_pivots);
    }
    let sample = examples.thinned(MOST_SHAPES);
    if options.hidden_pivots == HiddenPivots::Never
        || options.search != Search::Tree
        || super::structure::hidden_pivots(&sample.complete, options.align).is_empty()
    {
        return Ok(plain);
    }
    let modes = mode_count(&sample, &plain)?.min(mode_count(&sample, &with_pivots)?);
    let results = [&with_pivots, &plain].map(|recipe| HeldOut::measure(&sample, recipe, modes));
    Ok(match results {
        [Ok(challenger), Ok(holder)] if wins(&challenger, &holder, MARGIN) => with_pivots,
        _ => plain,
    })
}
