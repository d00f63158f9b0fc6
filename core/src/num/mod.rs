//! Numbers: the two scalars, fixed point, trigonometry, vectors and rotations.

pub mod arithmetic;
pub mod fixed;
pub mod magnitude;
pub mod q23;
pub mod real;
pub mod rotation;
pub mod scalar;
pub mod trigonometry;
pub mod vector;
