//! Searches a frame from a start, or from none if that is empty, and then from its own answer.

#![no_std]
#![no_main]

use pliant::search::{Frame, Start};

firmware::source!(model);
firmware::entry!(main);

fn main() {
    let frame = Frame::new(firmware::values!("pixels", u8), 160, 120, 160).unwrap();
    let first = match firmware::values!("start", [f32; 2]) {
        [] => Start::Anywhere,
        points => Start::Shape(points),
    };
    let mut location = model::Location::new();
    firmware::println!("location: {}", size_of_val(&location));
    for (name, start) in [("first", first), ("previous", Start::Previous)] {
        if firmware::bench(name, || model::SEARCH.locate(&frame, start, &mut location)) {
            firmware::send(&location.shape);
        }
    }
}
