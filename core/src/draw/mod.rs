//! Shapes on a display.
//!
//! [`Contour`] is plain data, which an emitted file holds. The rest needs the `embedded-graphics`
//! feature: a `Viewport` turns a shape into pixels, and `fill`, `stroke` and `skeleton` draw those
//! on any `DrawTarget`. Nothing allocates, and integer models use no floating point.

mod contour;
#[cfg(feature = "embedded-graphics")]
mod fill;
#[cfg(feature = "embedded-graphics")]
mod line;
#[cfg(feature = "embedded-graphics")]
mod viewport;
#[cfg(feature = "embedded-graphics")]
mod window;

pub use contour::Contour;
#[cfg(feature = "embedded-graphics")]
pub use {
    fill::fill,
    line::{skeleton, stroke},
    viewport::{Drawable, Viewport},
};
