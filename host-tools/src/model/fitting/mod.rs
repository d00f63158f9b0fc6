//! The tables for fitting, tracking and packing, which follow from what training measured.

mod limits;
mod starts;
mod tables;
mod triangles;
mod unseen;

pub use tables::Fitting;
