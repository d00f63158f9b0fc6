//! Fits each of the frames `alone`, and tracks those of `stream`. The first few fits are also packed
//! and unpacked. The module `input` says how many, and gives the type of the points.
//!
//! It sends the bits of all that it finds, a word for each number.

#![no_std]
#![no_main]

use core::cell::RefCell;
use core::fmt;
use core::hint::black_box;

use pliant::track::Status;

use input::{PACKED, TIME_STEP, Type, WORD, bits};

firmware::source!(input);
firmware::source!(model);
firmware::entry!(main);

/// A tracker, which names a region by what became of its frame.
struct Frames(RefCell<model::Tracker>);

impl fmt::Display for Frames {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.0.borrow().status() {
            Status::Following => "followed",
            _ => "refitted",
        })
    }
}

fn main() {
    let mut scratch = [WORD; model::SCRATCH];
    for bytes in [size_of_val(&scratch), size_of::<model::Tracker>()] {
        firmware::println!("bytes: {bytes}");
    }
    for (index, points) in firmware::values!("alone", model::Points<Type>)
        .iter()
        .enumerate()
    {
        let fit = firmware::bench("fit", || {
            model::FITTER.fit(points, None, black_box(&mut scratch))
        });
        let fit = fit.unwrap();
        report(&fit);
        if index < PACKED {
            let packet =
                firmware::bench("pack", || model::PACKER.pack(&fit, &mut scratch)).unwrap();
            let unpacked = firmware::bench("unpack", || {
                model::PACKER.unpack(black_box(&packet), &mut scratch)
            });
            firmware::send(&packet.map(u32::from));
            firmware::send(&unpacked.unwrap().shape.map(|point| point.map(bits)));
        }
    }
    let frames = Frames(RefCell::new(model::Tracker::new(&model::FITTER)));
    for points in firmware::values!("stream", model::Points<Type>) {
        let fit = firmware::bench(&frames, || {
            (frames.0.borrow_mut()).update(
                points,
                None,
                black_box(TIME_STEP),
                black_box(&mut scratch),
            )
        });
        report(&fit.unwrap());
    }
}

#[inline(never)]
fn report(fit: &model::Fit<Type>) {
    firmware::send(&fit.shape.map(|point| point.map(bits)));
    firmware::send(&fit.weights.map(bits));
    firmware::send(&[
        bits(fit.residual),
        fit.verdict as u32,
        fit.rejected.len() as u32,
        fit.swapped().count() as u32,
    ]);
    for uncertainty in (0..model::LANDMARKS).filter_map(|landmark| fit.uncertainty(landmark)) {
        firmware::send(&[bits(uncertainty)]);
    }
}
