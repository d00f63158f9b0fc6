//! Animating and drawing shapes.

use core::hint::black_box;

use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{Dimensions, DrawTarget, Pixel};
use embedded_graphics::primitives::Rectangle;
use firmware::{Probes, probes};
use pliant::animate::{Random, blend, ease};
use pliant::draw::{Contour, Viewport, fill, skeleton, stroke};

pub const INTEGER: Probes = probes![
    blend::<i16, 9>,
    ease::<i16>,
    Random::new,
    Random::weights::<i16, 9>,
    Viewport::<i16>::fit::<2>,
    Viewport::<i16>::fit::<3>,
    Viewport::<i16>::y_up,
    Viewport::<i16>::pixels::<23, 2>,
    Viewport::<i16>::pixels::<23, 3>,
    last_link,
    fill::<Display>,
    stroke::<Display>,
    skeleton::<Display>,
];

pub const FLOAT: Probes = probes![
    blend::<f32, 9>,
    ease::<f32>,
    Random::weights::<f32, 9>,
    Viewport::<f32>::fit::<2>,
    Viewport::<f32>::y_up,
    Viewport::<f32>::pixels::<23, 3>,
];

fn last_link(contour: &Contour<'_>) -> Option<[u16; 2]> {
    contour.links().last()
}

/// A display of any size, which may fail but cannot panic.
struct Display(Rectangle);

impl Dimensions for Display {
    fn bounding_box(&self) -> Rectangle {
        self.0
    }
}

impl DrawTarget for Display {
    type Color = BinaryColor;
    type Error = ();

    fn draw_iter<I: IntoIterator<Item = Pixel<BinaryColor>>>(&mut self, all: I) -> Result<(), ()> {
        for pixel in all {
            black_box(pixel);
        }
        black_box(Ok(()))
    }

    fn fill_solid(&mut self, area: &Rectangle, color: BinaryColor) -> Result<(), ()> {
        black_box((area, color));
        black_box(Ok(()))
    }
}
