//! Fits each of the frames `alone`, and tracks those of `stream`. Every fit is packed and unpacked.
//!
//! For each frame it sends, as `f32`: the shape, the unpacked shape, whether it is ok, the number
//! of rejected points, and the packet's bytes.

#![no_std]
#![no_main]

use core::cell::RefCell;
use core::fmt;
use core::hint::black_box;

use pliant::track::Status;

firmware::source!(model);
firmware::entry!(main);

/// A tracker, which names a region by what became of its frame.
struct Frames(RefCell<model::Tracker>);

impl fmt::Display for Frames {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.0.borrow().status() {
            Status::Following => "tracked frame",
            _ => "frame fitted afresh",
        })
    }
}

fn main() {
    let mut scratch = [0.0; model::SCRATCH];
    for bytes in [
        4 * model::FIT_SCRATCH,
        size_of_val(&scratch),
        size_of::<model::Tracker>(),
    ] {
        firmware::println!("bytes: {bytes}");
    }
    for points in firmware::values!("alone", model::Points) {
        let fit = firmware::bench("fit", || {
            model::FITTER.fit(points, None, black_box(&mut scratch[..model::FIT_SCRATCH]))
        });
        report(&fit.unwrap(), &mut scratch);
    }
    let frames = Frames(RefCell::new(model::Tracker::new(&model::FITTER)));
    for points in firmware::values!("stream", model::Points) {
        let fit = firmware::bench(&frames, || {
            (frames.0.borrow_mut()).update(points, None, black_box(0.1), black_box(&mut scratch))
        });
        report(&fit.unwrap(), &mut scratch);
    }
}

#[inline(never)]
fn report(fit: &model::Fit, scratch: &mut [f32]) {
    let packet = firmware::bench("pack", || model::PACKER.pack(fit, scratch)).unwrap();
    let unpacked = firmware::bench("unpack", || {
        model::PACKER.unpack(black_box(&packet), scratch)
    });
    firmware::send(&fit.shape);
    firmware::send(&unpacked.unwrap().shape);
    firmware::send(&[f32::from(fit.is_ok()), fit.rejected.len() as f32]);
    firmware::send(&packet.map(f32::from));
}
