//! What a fit says of itself.

/// Whether a fit can be believed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Verdict {
    /// The points fit as well as the training shapes did.
    Plausible,
    /// The points fit, but do not fix the shape: some hidden or rejected landmark is only the model's
    /// best guess.
    TooFewPoints,
    /// The points fit rather worse than the training shapes did, many were rejected, or in a stream one
    /// stays where the model cannot put it.
    Doubtful,
    /// The model cannot make this shape. The seen points are returned as they came, none is
    /// rejected, and only hidden ones are the model's.
    Outside,
}
