//! Measures moving a shape of 80 landmarks.

#![no_std]
#![no_main]

use core::array::from_fn;
use core::hint::black_box;

use firmware::bench;
use pliant::{IntegerPose, Pose};

firmware::entry!(main);

fn shape<T: From<i16>, const D: usize>() -> [[T; D]; 80] {
    black_box(from_fn(|point| {
        from_fn(|axis| T::from(((37 * point + 911 * axis) % 2001) as i16 - 1000))
    }))
}

fn main() {
    let (pose, mut points) = (
        black_box(IntegerPose::planar(3000, 7000, [64, 32])),
        shape(),
    );
    bench("2-D, i16", || pose.apply(&mut points));
    let pose = black_box(IntegerPose::spatial(3000, [9, 2, -4, 5], [64, 32, 0]));
    let mut points = shape();
    bench("3-D, i16", || pose.apply(&mut points));

    let (pose, mut points) = (black_box(Pose::planar(0.05f32, 0.7, [64.0, 32.0])), shape());
    bench("2-D, f32", || pose.apply(&mut points));
    let pose = black_box(Pose::spatial(
        0.05f32,
        [0.9, 0.2, -0.4, 0.5],
        [64.0, 32.0, 0.0],
    ));
    let mut points = shape();
    bench("3-D, f32", || pose.apply(&mut points));
}
