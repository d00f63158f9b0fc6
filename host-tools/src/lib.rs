//! Trains statistical shape models and emits them as Rust constants for the `pliant` crate.

mod error;

#[cfg(feature = "train")]
pub mod data;
#[cfg(feature = "train")]
pub mod output;
#[cfg(feature = "train")]
pub mod read;

pub use error::{Error, Result};
