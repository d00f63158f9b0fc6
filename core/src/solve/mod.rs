//! The one least-squares step, in integers, for fitting, tracking, packing, search and training.
//!
//! It minimises `Σ weight × |pose(shape) − point|² + (scale × noise)² Σ b²`, where `b` are the
//! model's weights in standard deviations. The weights take a Gauss-Newton step, and the pose is
//! then found in closed form.

pub mod coordinate;
pub mod estimate;
pub mod landmark;
pub mod nearest;
pub mod normal;
pub mod scratch;
pub mod step;

mod align;
mod cholesky;
mod edge;
mod posterior;
