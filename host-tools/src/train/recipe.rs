//! Every choice that goes into one model.

use super::{Examples, HiddenPivots, Metric, Modes, Options, Search, symmetry};
use crate::model::{Align, Kind};
use crate::{Error, Result};

#[derive(Clone, Debug)]
pub(crate) struct Recipe {
    pub(crate) kind: Kind,
    pub(crate) modes: Modes,
    pub(crate) align: Align,
    pub(crate) weighted_alignment: bool,
    pub(crate) search: Search,
    pub(crate) metric: Metric,
    pub(crate) hidden_pivots: bool,
    /// Each landmark's mirror image, for a symmetric model.
    pub(crate) partners: Option<Vec<usize>>,
}

impl Recipe {
    pub(super) fn plain(kind: Kind, modes: Modes, align: Align) -> Self {
        Self {
            kind,
            modes,
            align,
            weighted_alignment: false,
            search: Search::Tree,
            metric: Metric::PullBack,
            hidden_pivots: false,
            partners: None,
        }
    }

    /// Checks the options. If they leave the kind open, the recipe is for a linear model.
    pub(crate) fn new(
        examples: &Examples,
        options: &Options,
        notes: &mut Vec<String>,
    ) -> Result<Self> {
        options.modes.check()?;
        let has_joints =
            options.search != Search::Tree || options.hidden_pivots == HiddenPivots::Always;
        let kind = options.kind.unwrap_or(if has_joints {
            Kind::Hybrid
        } else {
            Kind::Linear
        });
        if has_joints && kind != Kind::Hybrid {
            return Err(Error::new(format!(
                "a {kind} model has no pivots to find or be given"
            )));
        }
        if options.symmetry.is_some() && kind != Kind::Linear {
            return Err(Error::new(format!(
                "only a linear model can be symmetric, not a {kind} one"
            )));
        }
        let partners = |pairs| symmetry::partners(&examples.complete, pairs, options.align, notes);
        Ok(Self {
            weighted_alignment: options.weighted_alignment,
            search: options.search.clone(),
            metric: options.metric,
            partners: options.symmetry.as_ref().map(partners).transpose()?,
            ..Self::plain(kind, options.modes, options.align)
        })
    }

    pub(crate) fn with_modes(&self, modes: Modes) -> Result<Self> {
        modes.check()?;
        Ok(Self {
            modes,
            ..self.clone()
        })
    }
}
