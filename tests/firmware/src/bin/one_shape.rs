//! Generates one shape, for its cost.

#![no_std]
#![no_main]

use core::hint::black_box;

firmware::source!(model);
firmware::entry!(main);

fn main() {
    let weights = black_box([model::DEVIATION; model::MODES]);
    let mut shape: model::Shape = [Default::default(); model::LANDMARKS];
    firmware::bench("generate", || model::MODEL.generate(&weights, &mut shape));
    firmware::send(&shape);
}
