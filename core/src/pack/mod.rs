//! Packs a fit into a few bytes that decode alone. `docs/packets.md` specifies the format.
//!
//! Firmware calls the `PACKER` of its emitted file, which is a [`Packer`].

pub(crate) mod format;

mod angle;
mod bits;
mod packer;
mod pose;
mod weights;

pub use packer::{Packer, Unpacked};
