//! A model as the integer tables that the device's engine reads.

mod bounds;
mod columns;
mod rounding;
mod tables;

pub(crate) use rounding::nearest_i16;
pub use tables::ViewTables;
pub(crate) use tables::integer_rest;
