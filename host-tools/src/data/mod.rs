//! Shapes with what is known about them, whatever they were read from.

mod column;
mod dataset;
mod landmarks;
mod number;
mod shapes;
pub(crate) mod source;
pub(crate) mod spreadsheet;
mod write;

pub use column::{Column, make_way};
pub use dataset::Dataset;
pub use landmarks::{find_landmark, find_landmarks};
pub use shapes::Shapes;
pub use write::write_csv;

/// The letters that name the coordinates of a point.
pub(crate) const AXES: [char; 3] = ['x', 'y', 'z'];
