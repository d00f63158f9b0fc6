//! The kinds of model, with their sizes in their types, and the size-free [view](view::View) of
//! them all.

pub mod align;
pub mod analysis;
pub mod hybrid;
pub mod linear;
pub mod mirrored;
pub mod parameters;
pub mod place;
pub mod polynomial;
pub mod shape_model;
pub mod skeleton;
pub mod table;
pub mod view;
pub mod weights;

mod bending;
