//! The hybrid in three dimensions, which Heap and Hogg leave open.
//!
//! A bone's frame is its parent's frame, turned by a constant rest rotation and then by a swing:
//! the least rotation from the x axis to the bone. Straight limbs do no harm, as they would to a
//! frame built from three ancestors. The parameters are the bone's length and two stereographic
//! coordinates of the swing, `tan(θ/4)` times its direction, which need no trigonometry and are
//! regular until the bone points backwards.

pub mod bones;
pub mod integer;
pub mod sized;
