//! Statistical shape models for microcontrollers.
//!
//! The `pliant` command trains a model on the desktop and emits it as a Rust file. This crate is
//! all that the file needs. It has no allocator, never panics and never computes in `f64`.
//!
//! ```
//! use pliant::{Linear, Table};
//!
//! // What `pliant emit` writes: a stick whose far end has one mode, upwards.
//! static MODEL: Linear<f32, 2, 2, 1> = Linear::new(
//!     Table::from_f32([
//!         [(0.0, [0.0]), (0.0, [0.0])],
//!         [(10.0, [0.0]), (0.0, [2.0])],
//!     ]),
//!     1.0,
//! );
//!
//! let mut shape = [[0.0; 2]; 2];
//! MODEL.generate(&[1.5], &mut shape);
//! assert_eq!(shape, [[0.0, 0.0], [10.0, 3.0]]);
//! ```
//!
//! Weights are in standard deviations; as `i16`, 8192 is one. In type parameters, `N` counts
//! landmarks, `D` dimensions and `M` modes.
//!
//! The modules [`decode`], [`fixed`] and [`solver`] hold the same logic over slices, for sizes
//! known only at run time. The desktop tools are built on them.

#![no_std]

pub mod animate;
pub mod decode;
pub mod draw;
pub mod fit;
pub mod fixed;
pub mod joints;
pub mod pack;
pub mod search;
pub mod solver;
pub mod track;

mod error;
mod kernel;
mod models;
mod parameters;
mod pose;
mod project;
mod real;
mod scalar;
mod self_test;
mod table;
mod topology;
mod vector;
mod weights;

pub use error::Error;
#[doc(hidden)]
pub use kernel::tiling;
pub use models::{Hybrid, Linear, Mirrored, Polynomial, ShapeModel, Skeleton};
pub use parameters::{ParameterMap, parameter_terms, within_range};
pub use pose::{Freedom, IntegerPose, Pose};
pub use project::{
    Analysis, HybridProjector, LinearProjector, PivotTerm, PolynomialProjector, SkeletonProjector,
};
pub use real::Real;
pub use scalar::Scalar;
pub use self_test::{TestVector, self_test};
pub use table::Table;
pub use topology::{Link, Step, decoding_order};
pub use weights::{clamp, clamp_to};
