//! Keeps as many of a model's components as were asked for.

use super::Modes;
use super::pca::Components;
use crate::model::MOST_MODES;
use crate::{Error, Result};

impl Modes {
    /// A fit takes time as the square of the modes, so the default stops here.
    pub(super) const DEFAULT_MOST: usize = 16;

    pub(super) fn check(self) -> Result<()> {
        match self {
            Self::Exactly(count) | Self::AtMost(count) if !(1..=MOST_MODES).contains(&count) => {
                Err(Error::new(format!(
                    "a model has from 1 to {MOST_MODES} modes, not {count}"
                )))
            }
            Self::Variance(share) if !(share > 0.0 && share <= 1.0) => Err(Error::new(format!(
                "the share of variance must be above 0 and at most 1, such as 0.98, not {share}"
            ))),
            _ => Ok(()),
        }
    }

    /// The most modes that this could ask for.
    pub(super) fn most(self) -> usize {
        match self {
            Self::Default => Self::DEFAULT_MOST,
            Self::Exactly(count) | Self::AtMost(count) => count,
            Self::Variance(_) => MOST_MODES,
        }
    }

    /// Whether modes with these variances are enough.
    pub(super) fn is_met_by(self, variances: &[f64], total: f64) -> bool {
        let share = match self {
            Self::Variance(share) => share,
            _ => f64::INFINITY,
        };
        variances.len() >= self.most() || variances.iter().sum::<f64>() >= share * total
    }

    pub(super) fn count(self, components: &Components, shapes: usize) -> Result<usize> {
        let (variances, available) = (&components.variances, components.variances.len());
        match (1..=available).find(|&count| self.is_met_by(&variances[..count], components.total)) {
            Some(count) => Ok(count),
            None if available == 0 => Err(Error::new("the shapes differ only in pose, so there is nothing to model")),
            None if matches!(self, Self::Exactly(_)) => Err(Error::new(format!(
                "{} modes were asked for, but these {shapes} shapes vary in only {available} independent ways",
                self.most()
            ))
            .with_help(format!("ask for at most {available} modes, or add shapes"))),
            None => Ok(available),
        }
    }
}
