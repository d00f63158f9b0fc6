//! Generates and projects with each emitted model that it is given, and sends the models' sizes.

#![no_std]
#![no_main]

use core::hint::black_box;

/// Measures a model's second test vector, and checks all of them.
macro_rules! generate {
    ($name:literal, $model:ident) => {{
        let [_, vector, ..] = black_box(&$model::TEST_VECTORS);
        let (weights, mut shape) = (&vector.weights, vector.shape);
        firmware::bench($name, || $model::MODEL.generate(weights, &mut shape));
        pliant::self_test(&$model::MODEL, &$model::TEST_VECTORS).expect($name);
        firmware::send(&(size_of_val(&$model::MODEL) as u32));
    }};
}

/// Measures the projection of that vector's shape, which must give its weights back.
#[allow(unused_macros, reason = "not every list of jobs projects")]
macro_rules! project {
    ($name:literal, $model:ident) => {{
        let [_, vector, ..] = black_box(&$model::TEST_VECTORS);
        let (shape, mut weights) = (&vector.shape, [Default::default(); $model::MODES]);
        firmware::bench($name, || $model::PROJECTOR.project(shape, &mut weights));
        crate::check_first_weight($name, weights[0], vector.weights[0]);
    }};
}

/// Later modes may be so slight that rounding hides them.
#[allow(dead_code, reason = "not every list of jobs projects")]
fn check_first_weight<T: pliant::Scalar>(name: &str, found: T, expected: T) {
    let error = (found.to_f32() - expected.to_f32()) / T::DEVIATION.to_f32();
    assert!(black_box(error).abs() < 0.05, "{name}");
}

firmware::source!(jobs);
firmware::entry!(jobs::run);
