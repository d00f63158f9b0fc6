//! How far training has come.

/// The stages of training, in their order. Those that are not needed are skipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Stage {
    /// Looking for outliers and mirror images, and estimating missing points.
    Screening,
    /// Cross-validating the number of modes.
    Modes,
    /// Cross-validating a hybrid against the linear model.
    Kind,
    /// Training on all the shapes.
    Building,
    /// Measuring the result.
    Measuring,
}

impl Stage {
    /// How many stages there are.
    pub const COUNT: usize = Self::Measuring as usize + 1;
}

impl std::fmt::Display for Stage {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Screening => "checking the shapes",
            Self::Modes => "counting the modes",
            Self::Kind => "trying a hybrid",
            Self::Building => "training",
            Self::Measuring => "measuring the model",
        })
    }
}
