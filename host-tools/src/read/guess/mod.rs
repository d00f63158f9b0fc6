//! Works out from the data what a file does not say.

pub mod arrangement;
pub mod columns;
pub mod fractions;
pub mod markers;
