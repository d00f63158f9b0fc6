//! Chooses a kind of model, and its number of modes, by cross-validation.

use super::folds::Fold;
use super::noise::{Limit, clear_modes};
use super::{Examples, HeldOut, HiddenPivots, Modes, Options, Recipe, Search, Stage};
use crate::model::Kind;
use crate::statistics::cheapest;
use crate::{Error, Result};

/// The share of the held-out error that the more complex model must save.
const MARGIN: f64 = 0.05;
/// The same for image search, where a hybrid's derivatives more than double the RAM.
const SEARCH_MARGIN: f64 = 0.25;
/// The variance that the main modes hold.
const MAIN_PERCENT: f64 = 98.0;
/// Errors of this many percent of size say nothing about either model.
const ROUNDING: f64 = 1e-6;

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
    challenger.error < (1.0 - margin) * holder.error - ROUNDING
}

/// A recipe with its number of modes settled, and its folds.
pub(crate) struct Contender<'a> {
    pub(crate) recipe: Recipe,
    pub(super) limit: Limit,
    pub(super) modes: usize,
    /// Those of them that hold most of the variance.
    main_modes: usize,
    sample: &'a Examples,
    /// With few shapes, a fold may be unable to give a model that the whole set can.
    folds: Result<Vec<Fold>>,
    /// The most modes that the folds were built with.
    built: usize,
}

impl<'a> Contender<'a> {
    pub(crate) fn new(sample: &'a Examples, mut recipe: Recipe) -> Result<Self> {
        let built = match recipe.modes {
            Modes::Default => Modes::DEFAULT_MOST + 1,
            Modes::Exactly(count) | Modes::AtMost(count) => count,
            Modes::Variance(_) => recipe.build(&sample.complete)?.modes(),
        };
        let folds = Fold::all(sample, &recipe, built);
        let (mut modes, mut main_modes, mut limit) = (built, built, Limit::Noise);
        if recipe.modes == Modes::Default {
            let clear = folds
                .as_ref()
                .ok()
                .and_then(|folds| clear_modes(sample, folds).ok());
            (modes, limit) = clear.unwrap_or((Modes::DEFAULT_MOST, limit));
            recipe.modes = Modes::AtMost(modes);
            let holds_most = |count: usize, Fold { model, .. }: &Fold| {
                model.variance_percent().iter().take(count).sum::<f64>() >= MAIN_PERCENT
            };
            let is_enough =
                |&count: &usize| folds.iter().flatten().all(|fold| holds_most(count, fold));
            main_modes = (1..modes).find(is_enough).unwrap_or(modes);
        }
        Ok(Self {
            recipe,
            limit,
            modes,
            main_modes,
            sample,
            folds,
            built,
        })
    }

    /// The recipe as a hybrid, with hidden pivots if the options call for them or they earn their place.
    pub(crate) fn hybrid(sample: &'a Examples, recipe: &Recipe, options: &Options) -> Result<Self> {
        let hybrid = |hidden_pivots| {
            Self::new(
                sample,
                Recipe {
                    kind: Kind::Hybrid,
                    hidden_pivots,
                    ..recipe.clone()
                },
            )
        };
        if options.hidden_pivots == HiddenPivots::Always {
            return hybrid(true);
        }
        let plain = hybrid(false)?;
        if options.hidden_pivots == HiddenPivots::Never
            || options.search != Search::Tree
            || super::structure::hidden_pivots(&sample.complete, options.align).is_empty()
        {
            return Ok(plain);
        }
        let with_pivots = hybrid(true)?;
        Ok(match plain.against(&with_pivots) {
            Ok([holder, challenger]) if wins(&challenger, &holder, MARGIN) => with_pivots,
            _ => plain,
        })
    }

    /// How the recipe does with this many modes on shapes that it has not seen.
    pub(crate) fn held_out(&self, modes: usize) -> Result<HeldOut> {
        let folds = match self.folds.as_ref().map_err(Clone::clone)? {
            folds if modes == self.built => return HeldOut::measure(self.sample, folds, modes),
            folds if modes < self.built && self.recipe.kind.degree() == 1 => {
                folds.iter().map(|fold| fold.truncated(modes)).collect()
            }
            _ => Fold::all(self.sample, &self.recipe, modes)?,
        };
        HeldOut::measure(self.sample, &folds, modes)
    }

    /// The same if it can be had, from `known` if that has this many modes.
    pub(super) fn settle_held_out(&self, known: Option<HeldOut>, modes: usize) -> Option<HeldOut> {
        let known = known.filter(|known| known.modes == modes);
        known.or_else(|| self.held_out(modes).ok())
    }

    /// How this and another do where they differ most: with the fewer of their modes or, if that
    /// was not given, with those that hold most of the variance. Enough modes hide any kind's faults
    /// from clean shapes, but not from those with hidden or wrong points.
    fn against(&self, other: &Self) -> Result<[HeldOut; 2]> {
        let both = |modes: usize| {
            let (own, other) = rayon::join(|| self.held_out(modes), || other.held_out(modes));
            Ok::<_, Error>([own?, other?])
        };
        let (all, main) = (
            self.modes.min(other.modes),
            self.main_modes.min(other.main_modes),
        );
        let mut results = vec![both(all)?];
        if main < all {
            results.push(both(main)?);
        }
        let likeness = |[a, b]: &[HeldOut; 2]| {
            (a.error.min(b.error) + ROUNDING) / (a.error.max(b.error) + ROUNDING)
        };
        cheapest(results, likeness).ok_or_else(|| Error::new("the errors cannot be compared"))
    }
}

/// Settles what the options leave open. Also returns the winner's cross-validation, if it had one.
pub(super) fn choose<'a>(
    sample: &'a Examples,
    recipe: Recipe,
    options: &Options,
    progress: &dyn Fn(Stage),
) -> Result<(Contender<'a>, Option<(Choice, HeldOut)>)> {
    progress(Stage::Modes);
    if recipe.kind == Kind::Hybrid {
        return Ok((Contender::hybrid(sample, &recipe, options)?, None));
    }
    let plain = Contender::new(sample, recipe.clone())?;
    if options.kind.is_some() || options.symmetry.is_some() {
        return Ok((plain, None));
    }
    progress(Stage::Kind);
    let compared = Contender::hybrid(sample, &recipe, options)
        .and_then(|hybrid| Ok((plain.against(&hybrid)?, hybrid)));
    // Data that is too poor to compare on gets the simpler model.
    let Ok(([holder, challenger], hybrid)) = compared else {
        return Ok((plain, None));
    };
    let candidates = [
        (Kind::Linear, holder.error),
        (Kind::Hybrid, challenger.error),
    ];
    let choice = Choice {
        modes: holder.modes,
        candidates: candidates.map(|(kind, error)| Candidate { kind, error }),
        margin: if options.for_search {
            SEARCH_MARGIN
        } else {
            MARGIN
        },
    };
    Ok(match wins(&challenger, &holder, choice.margin) {
        true => (hybrid, Some((choice, challenger))),
        false => (plain, Some((choice, holder))),
    })
}
