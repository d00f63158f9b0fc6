//! Where a shape is: scale, rotation and translation, never a reflection.

pub mod fixed;
pub mod float;
pub mod freedom;
pub mod integer;

mod between;
