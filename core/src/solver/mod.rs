//! Least squares over the caller's memory, for fitting, tracking, search and training alike.

mod normal;
mod refine;
mod step;

pub use normal::NormalEquations;
pub use refine::{Estimate, Target, pose_slopes, refine, refine_scratch_len};

pub(crate) use refine::leap;
