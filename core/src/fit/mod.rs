//! Fits a model to points that jitter, vanish or are plain wrong.
//!
//! Firmware calls the `FITTER` of its emitted file, which is a [`Fitter`]. Points may be `i16` or
//! `f32`. Either way the fit computes in integers, and gives the same bits on every core.

pub(crate) mod calibration;
pub(crate) mod fitter;
pub(crate) mod joints;
pub(crate) mod limits;
pub(crate) mod mark;
pub(crate) mod repair;
pub(crate) mod robust;
pub(crate) mod scene;
pub(crate) mod start;
pub(crate) mod swaps;
pub(crate) mod tuning;
pub(crate) mod uncertainty;
pub(crate) mod verdict;

mod cloud;
mod hands;
mod judge;
mod levels;
mod tethers;

pub use calibration::Calibration;
pub use fitter::{Fit, Fitter};
pub use joints::{Joints, Linkage};
pub use verdict::Verdict;

pub use crate::solve::coordinate::{Coordinate, HIDDEN, INTEGER_PINNED, PINNED};
pub use crate::solve::scratch::Scratch;
