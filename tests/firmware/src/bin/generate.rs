//! Self-tests each model, and sends its shape for each row of weights.

#![no_std]
#![no_main]

use core::hint::black_box;

use pliant::export::TestVector;
use pliant::{Scalar, ShapeModel};

firmware::source!(models);
firmware::entry!(main);

/// Runs [`exercise`] on an emitted module, with the weights of the same name.
#[macro_export]
macro_rules! exercise {
    ($model:ident) => {
        $crate::exercise(
            &$model::MODEL,
            &$model::TEST_VECTORS,
            firmware::values!(stringify!($model), [i16; $model::MODES]),
        )
    };
}

/// Weights come as integers, and shapes go as `f32`, which holds every `i16` exactly.
fn exercise<T: Scalar, const N: usize, const D: usize, const M: usize>(
    model: &impl ShapeModel<N, D, M, Scalar = T>,
    vectors: &[TestVector<T, N, D, M>],
    rows: &[[i16; M]],
) {
    if let Err(error) = pliant::self_test(model, vectors) {
        panic!("{error}");
    }
    let mut shape = [[T::default(); D]; N];
    let unit = T::DEVIATION.to_f32() / 8192.0;
    for row in rows {
        model.generate(
            &row.map(|weight| T::from_f32(f32::from(weight) * unit)),
            &mut shape,
        );
        firmware::send(&shape.map(|point| point.map(T::to_f32)));
    }
    for wild in [f32::NAN, f32::INFINITY, f32::MIN, 1e20] {
        model.generate(black_box(&[T::from_f32(wild); M]), &mut shape);
        black_box(&shape);
    }
}

fn main() {
    models::run();
}
