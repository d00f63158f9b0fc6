//! Runs the code of the tutorial on animating a face, and sends every frame.

#![no_std]
#![no_main]

use embedded_graphics::framebuffer::Framebuffer;
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::pixelcolor::raw::{BigEndian, RawU1};

firmware::source!(face);
firmware::source!(tutorial);
firmware::entry!(main);

fn main() {
    let mut screen = Framebuffer::<BinaryColor, RawU1, BigEndian, 128, 64, 1024>::new();
    let Ok(()) = tutorial::wake_up(&mut screen, |screen| firmware::send(screen.data()));
}
