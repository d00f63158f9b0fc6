//! Statistical shape models for microcontrollers.
//!
//! The `pliant` command trains a model on the desktop and emits it as a Rust file. This crate is
//! all that the file needs. It has no allocator, never panics and never computes in `f64`.
//!
//! | To | Call | See |
//! |---|---|---|
//! | Make a shape from a few weights | `MODEL.generate` | [`ShapeModel`], [`animate`], [`draw`] |
//! | Repair keypoints that jitter, vanish or are wrong | `FITTER.fit` | [`fit`] |
//! | Follow them from frame to frame | `Tracker::update` | [`track`] |
//! | Send a fit in 20 bytes | `PACKER.pack` | [`pack`] |
//! | Find a shape in a camera frame | `SEARCH.locate` | [`search`] |
//!
//! ```ignore
//! mod model; // written by `pliant emit`
//!
//! let mut scratch = [0; model::SCRATCH];
//! let points: [[i16; model::DIMS]; model::LANDMARKS] = detect();
//! let fit = model::FITTER.fit(&points, None, &mut scratch)?;
//! if fit.is_ok() {
//!     use_it(&fit.shape);
//! }
//! ```
//!
//! Weights are in standard deviations; as `i16`, 8192 is one. In type parameters, `N` counts
//! landmarks, `D` dimensions, `M` modes and `W` words of scratch.

#![no_std]

pub mod animate;
pub mod draw;
#[doc(hidden)]
pub mod export;
pub mod fit;
pub mod pack;
pub mod search;
pub mod track;

mod error;
mod kernel;
mod model;
mod num;
mod pose;
mod self_test;
mod solve;

pub use error::Error;
#[doc(hidden)]
pub use export::Unversioned as TestVector;
pub use model::shape_model::ShapeModel;
pub use model::weights::{clamp, clamp_to};
pub use num::real::Real;
pub use num::scalar::Scalar;
pub use pose::float::Pose;
pub use pose::freedom::Freedom;
pub use pose::integer::IntegerPose;
pub use self_test::self_test;
