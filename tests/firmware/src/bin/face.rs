//! Measures the firmware example's face: whole frames, and then each stage.

#![no_std]
#![no_main]

use core::hint::black_box;

use embedded_graphics::pixelcolor::BinaryColor::On;
use embedded_graphics::prelude::Dimensions;
use firmware::bench;
use pliant::animate::{Random, blend, ease};
use pliant::draw::{Viewport, fill, skeleton, stroke};

use model::{CONTOURS, DEVIATION, MODEL, POSES, Weights};

#[path = "../../../../firmware-example/src/bin/face/frame.rs"]
mod frame;

firmware::source!(model);
firmware::entry!(main);

fn main() {
    let mut screen = frame::Screen::new();
    let viewport = frame::viewport(&screen);
    let mut random = Random::new(black_box(1));
    let stray: Weights = bench("Random::weights", || random.weights(black_box(DEVIATION)));
    firmware::send(&stray);

    let mut from = &stray;
    for to in &POSES {
        for amount in [DEVIATION / 2, DEVIATION] {
            let (poses, amount) = black_box(([from, to], amount));
            bench("frame", || {
                frame::draw(&mut screen, &viewport, poses, amount)
            });
            firmware::send(screen.data());
        }
        from = to;
    }

    let (from, to, amount) = black_box((&stray, &model::pose::SURPRISED, DEVIATION));
    let weights = bench("blend and ease", || blend(from, to, ease(amount)));
    let mut shape = [[0; model::DIMS]; model::LANDMARKS];
    bench("generate", || MODEL.generate(&weights, &mut shape));
    let (bounds, area) = black_box((model::BOUNDS, screen.bounding_box()));
    bench("Viewport::fit", || Viewport::fit(&bounds, area));
    let pixels = bench("Viewport::pixels", || viewport.pixels(&shape));
    let Ok(()) = bench("fill", || fill(&mut screen, &pixels, &CONTOURS, On));
    let Ok(()) = bench("stroke", || stroke(&mut screen, &pixels, &CONTOURS, On, 1));
    let links = black_box([[0, 18], [3, 48], [15, 48], [36, 43]]);
    let Ok(()) = bench("skeleton", || skeleton(&mut screen, &pixels, &links, On, 2));
    firmware::send(screen.data());
}
