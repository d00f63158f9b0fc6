//! Animates a face with no floating point, and logs each frame as rows of characters.

#![no_std]
#![no_main]

use {cortex_m as _, defmt_semihosting as _};

mod frame;
// Written by `pliant emit face.json --scalar i16 -o src/bin/face/model.rs`.
mod model;

use embedded_graphics::image::GetPixel;
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::Point;
use pliant::animate::Random;

use frame::Screen;
use model::{DEVIATION, pose};

/// Frames from one pose to the next. A real display would take a dozen or more.
const FRAMES: i16 = 2;

#[cortex_m_rt::entry]
fn main() -> ! {
    let mut screen = Screen::new();
    let viewport = frame::viewport(&screen);
    let script = [
        ("happy", pose::HAPPY),
        ("wink", pose::WINK),
        ("random", Random::new(1).weights(DEVIATION / 2)),
    ];

    let mut from = pose::ASLEEP;
    for (name, to) in script {
        for step in 1..=FRAMES {
            let amount = DEVIATION / FRAMES * step;
            frame::draw(&mut screen, &viewport, [&from, &to], amount);
            defmt::println!("{=str} {}/{}", name, step, FRAMES);
            show(&screen);
        }
        from = to;
    }
    semihosting::process::exit(0)
}

/// Stands in for sending `screen.data()` to a display.
fn show(screen: &Screen) {
    for y in 0..64 {
        let mut row = [b'.'; 128];
        for (x, cell) in (0..).zip(&mut row) {
            if screen.pixel(Point::new(x, y)) == Some(BinaryColor::On) {
                *cell = b'#';
            }
        }
        defmt::println!("{=str}", str::from_utf8(&row).unwrap_or_default());
    }
}
