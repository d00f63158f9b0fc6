//! Which parts of a pose are unknown.

/// Which parts of a pose may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Freedom {
    /// Translation, rotation and scale.
    Similarity,
    /// Translation and rotation.
    Rigid,
    /// Nothing.
    Fixed,
}

impl Freedom {
    /// The number of free pose parameters in 2 or 3 dimensions.
    pub const fn count(self, dims: usize) -> usize {
        let rigid = if dims == 2 { 3 } else { 6 };
        match self {
            Self::Similarity => rigid + 1,
            Self::Rigid => rigid,
            Self::Fixed => 0,
        }
    }
}
