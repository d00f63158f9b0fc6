//! The Cartesian-polar hybrid in the plane (Heap and Hogg, section 4).
//!
//! A polar point's parameters are its radius and its angle. The paper prints the angle as
//! `φᵢ + φₐ`; only `φᵢ − φₐ` is undone by its own remap, so that is what is used here.

pub mod float;
pub mod integer;
pub mod polar;
pub mod projector;
pub mod sized;
