//! What a fit says of itself.

/// Whether a fit can be believed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Verdict {
    /// The points fit as well as the training shapes did.
    Plausible,
    /// The points fit, but are too few to fix the shape. The rest is the model's best guess.
    TooFewPoints,
    /// The points fit rather worse than the training shapes did, or many were rejected.
    Doubtful,
    /// The model cannot make this shape. The seen points are returned as they came, none is
    /// rejected, and only hidden ones are the model's.
    Outside,
}
