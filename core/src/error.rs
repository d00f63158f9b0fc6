//! The one error type of the device crate.

use core::fmt;

/// Why a call failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Error {
    /// A slice is shorter than the model needs.
    BufferTooSmall,
    /// A frame has a side of zero or beyond the limit, or a stride less than its width.
    BadFrame,
    /// The points fix no answer: too few are visible, they coincide, or they are not finite.
    Degenerate,
    /// A link names a point that the model lacks, or has its axis point at its centre.
    BadLink,
    /// Some polar points depend on each other in a circle.
    Cycle,
    /// The model does not give the shapes that it gave on the desktop.
    SelfTestFailed,
    /// A value is not finite, or lies beyond what a packet can carry or a time step can be.
    OutOfRange,
    /// A packet is damaged, has the wrong length, or was made with another model.
    BadPacket,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::BufferTooSmall => "a buffer is too small for the model",
            Self::BadFrame => "the frame's width, height or stride is out of range",
            Self::Degenerate => "the points are too few, coincide or are not finite",
            Self::BadLink => "a link names a missing point, or has its axis at its centre",
            Self::Cycle => "polar points depend on each other in a circle",
            Self::SelfTestFailed => "the model does not reproduce its test vectors",
            Self::OutOfRange => "a value is out of range",
            Self::BadPacket => "the packet is damaged, or was made with another model",
        })
    }
}

impl core::error::Error for Error {}
