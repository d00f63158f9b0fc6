//! The number types that a model can be emitted in.

/// The number type of an emitted model.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Scalar {
    /// Single-precision floats
    #[default]
    F32,
    /// 16-bit integers: faster on every core, and half the size
    I16,
}

impl Scalar {
    /// The size of one number.
    pub fn bytes(self) -> usize {
        match self {
            Self::F32 => 4,
            Self::I16 => 2,
        }
    }
}

impl std::fmt::Display for Scalar {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::F32 => "f32",
            Self::I16 => "i16",
        })
    }
}
