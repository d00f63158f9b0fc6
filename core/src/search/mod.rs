//! Finds a shape in a grey image: Active Shape Model search (Pilu et al., section 4).
//!
//! Each step looks along a line through every landmark for the place that most resembles its edge,
//! and then moves pose and weights together towards those places. Firmware calls
//! [`Search::locate`] on the `SEARCH` that `pliant emit` writes.
//!
//! Positions are in pixels. (0, 0) is the centre of the top-left pixel, and y points down.

pub(crate) mod ellipse;
pub(crate) mod locate;
pub(crate) mod profile;
pub(crate) mod tables;

mod blob;
mod finding;
mod frame;
mod hit;
mod plain;
mod quality;
mod searcher;
mod sized;
mod start;
mod step;
mod tuning;

pub use finding::{Edge, Finding, Polarity, Start};
pub use frame::Frame;
pub use sized::{Location, Search};
