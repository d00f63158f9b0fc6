//! Fits, tracks, packs and unpacks integer points with each model, in one region, whose flash is
//! all that this takes. The module `models` has them, and calls `keypoints!` on each.

#![no_std]
#![no_main]

use core::hint::black_box;

macro_rules! keypoints {
    ($model:ident) => {{
        let mut scratch = [0; $model::SCRATCH];
        let mut points = [[0; $model::DIMS]; $model::LANDMARKS];
        black_box(&mut points)[0][0] = 1000i16;
        let mut tracker = black_box($model::Tracker::new(&$model::FITTER));
        black_box(&$model::FITTER.fit(&points, black_box(None), &mut scratch));
        if let Ok(fit) = &tracker.update(&points, black_box(None), black_box(1), &mut scratch) {
            black_box(&$model::PACKER.pack(fit, &mut scratch));
        }
        black_box(&$model::PACKER.unpack(black_box(&[0; 20]), &mut scratch));
    }};
}

firmware::source!(models);
firmware::entry!(main);

fn main() {
    firmware::bench("keypoints", models::run);
}
