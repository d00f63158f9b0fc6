//! Prints the bytes of each landmark's name, and sends the weights for some known parameters.

#![no_std]
#![no_main]

use firmware::{println, send};

firmware::source!(model);
firmware::entry!(main);

const _: () = assert!(model::landmark::NOSE == 10 && model::parameter::HEIGHT == 1);

fn main() {
    for name in model::LANDMARK_NAMES {
        println!("{:?}", name.as_bytes());
    }
    send(&model::PARAMETERS.weights::<i16>(&model::VALUES));
}
