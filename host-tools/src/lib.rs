//! Trains statistical shape models and emits them as Rust constants for the `pliant` crate.

mod error;
mod geometry;
mod numbers;
#[cfg(feature = "train")]
mod polyline;
#[cfg(feature = "train")]
mod statistics;
#[cfg(feature = "train")]
pub mod words;

pub mod build;
pub mod emit;
pub mod model;

#[cfg(feature = "train")]
pub mod data;
#[cfg(feature = "train")]
pub mod eval;
#[cfg(feature = "train")]
pub mod fit;
#[cfg(feature = "train")]
pub mod locate;
#[cfg(feature = "train")]
pub mod output;
#[cfg(feature = "train")]
pub mod read;
#[cfg(feature = "train")]
pub mod report;
#[cfg(feature = "train")]
pub mod synth;
#[cfg(feature = "train")]
pub mod train;

pub use error::{Error, Result};
