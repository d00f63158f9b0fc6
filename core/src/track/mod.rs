//! Follows a shape from frame to frame, with one Gauss-Newton step a frame.
//!
//! Each landmark is predicted from its velocity, and the model is fitted to a blend of prediction
//! and sighting. The filter runs on points, not on angles, so nothing happens at ±180°. A frame that
//! the prediction does not explain is [fitted afresh](crate::fit).

pub(crate) mod memory;
pub(crate) mod roster;
pub(crate) mod state;
pub(crate) mod tracker;

mod follow;
mod gains;
mod heading;
mod own_shape;
mod trackers;
mod tuning;
mod unseen;

pub use state::Status;
pub use tracker::Tracker;
pub use trackers::{Subject, Trackers};
