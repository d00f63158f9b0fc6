//! The tables for fitting, tracking and packing, which follow from what training measured.

mod neighbours;
mod starts;
mod tables;

pub use tables::Fitting;
