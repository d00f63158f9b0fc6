//! Generates one shape, and uses nothing else of its model's file.

#![no_std]
#![no_main]

firmware::source!(model);
firmware::entry!(main);

fn main() {
    let mut shape = model::Shape::default();
    model::MODEL.generate(&core::hint::black_box(Default::default()), &mut shape);
    firmware::send(&shape);
}
