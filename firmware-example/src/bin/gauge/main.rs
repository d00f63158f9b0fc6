//! Finds a bent part in a 160×120 frame, and logs its length, width and bend.

#![no_std]
#![no_main]

use pliant::Real;
use pliant::search::{Frame, Start};
use {cortex_m as _, defmt_semihosting as _};

// Written by `pliant emit`, as in docs/tutorials/measure-a-part.md.
mod model;

use model::{LANDMARKS, Location, SEARCH};

const WIDTH: usize = 160;
const HEIGHT: usize = 120;
/// Stands in for a camera's buffer. The part is 84 pixels long, 24 wide and bent by 20°.
static PIXELS: &[u8; WIDTH * HEIGHT] = include_bytes!("frame.grey");

#[cortex_m_rt::entry]
fn main() -> ! {
    let frame = defmt::unwrap!(Frame::new(PIXELS, WIDTH, HEIGHT, WIDTH));
    let mut location = Location::new();
    // With a camera, keep `location` and pass `Start::Previous` for every frame.
    let is_found = SEARCH.locate(&frame, Start::Anywhere, &mut location);
    match measure(&location).filter(|_| is_found) {
        Some([length, width, bend]) => {
            defmt::println!(
                "length {} px, width {} px, bend {} degrees",
                length,
                width,
                bend
            );
            semihosting::process::exit(0)
        }
        None => {
            defmt::println!("no part");
            semihosting::process::exit(1)
        }
    }
}

/// The length along the spine and the width at its middle, in pixels, and the degrees that the
/// spine turns from its middle to either end.
///
/// These come from the edges that were seen. The model's own landmarks would make a bad part look
/// more like a good one.
fn measure(location: &Location) -> Option<[f32; 3]> {
    let quarter = |index: usize| location.edge(index * LANDMARKS / 4);
    let (right, top, left, bottom) = (quarter(0)?, quarter(1)?, quarter(2)?, quarter(3)?);
    let middle = [0, 1].map(|axis| (left[axis] + right[axis]) / 2.0);
    let ([ax, ay], [bx, by]) = (from_to(bottom, middle), from_to(middle, top));
    let bend = f32::angle_of([ax * bx + ay * by, ax * by - ay * bx]).abs();
    // An arc is longer than its chord by this factor, to second order.
    let length = (norm([ax, ay]) + norm([bx, by])) * (1.0 + bend * bend / 24.0);
    Some([length, norm(from_to(left, right)), bend.to_degrees()])
}

fn from_to(from: [f32; 2], to: [f32; 2]) -> [f32; 2] {
    [to[0] - from[0], to[1] - from[1]]
}

fn norm([x, y]: [f32; 2]) -> f32 {
    (x * x + y * y).square_root()
}
