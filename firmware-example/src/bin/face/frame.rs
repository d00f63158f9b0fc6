//! One frame of the face, on a one-bit buffer of 128×64 pixels.

use embedded_graphics::framebuffer::{Framebuffer, buffer_size};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::pixelcolor::raw::{BigEndian, RawU1};
use embedded_graphics::prelude::*;
use pliant::animate::{blend, ease};
use pliant::draw::{Viewport, fill};

use crate::model::{BOUNDS, CONTOURS, DIMS, LANDMARKS, MODEL, Scalar, Weights};

const BYTES: usize = buffer_size::<BinaryColor>(128, 64);

/// Row after row, with the leftmost pixel in a byte's highest bit. A display driver's own buffer
/// would do as well.
pub type Screen = Framebuffer<BinaryColor, RawU1, BigEndian, 128, 64, BYTES>;

/// Fits the face on the screen, with a margin of one pixel.
pub fn viewport(screen: &Screen) -> Viewport<Scalar> {
    Viewport::fit(&BOUNDS, screen.bounding_box().offset(-1))
}

/// Draws the face `amount` of the way between two poses, where 8192 is all the way.
pub fn draw(
    screen: &mut Screen,
    viewport: &Viewport<Scalar>,
    [from, to]: [&Weights; 2],
    amount: Scalar,
) {
    let mut shape = [[0; DIMS]; LANDMARKS];
    MODEL.generate(&blend(from, to, ease(amount)), &mut shape);
    // This buffer's own `clear` goes a pixel at a time.
    screen.data_mut().fill(0);
    let Ok(()) = fill(screen, &viewport.pixels(&shape), &CONTOURS, BinaryColor::On);
}
