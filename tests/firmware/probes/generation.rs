//! Generating shapes. The model is an argument like any other, so its tables are opaque too.

use firmware::{Probes, probes};
use pliant::export::{Hybrid, Linear, ParameterMap, Polynomial, Skeleton, TestVector};
use pliant::{Error, Scalar, ShapeModel};

pub const INTEGER: Probes = probes![
    Linear::<i16, 9, 2, 3>::generate,
    Linear::<i16, 23, 3, 19>::generate,
    Polynomial::<i16, 9, 2, 3, 9>::generate,
    Hybrid::<i16, 9, 3, 9>::generate,
    Hybrid::<i16, 9, 3, 11>::generate,
    Skeleton::<i16, 9, 3>::generate,
    pliant::clamp::<i16>,
    pliant::clamp_to::<i16>,
    self_test::<i16>,
];

pub const FLOAT: Probes = probes![
    Linear::<f32, 9, 2, 3>::generate,
    Linear::<f32, 23, 3, 19>::generate,
    Polynomial::<f32, 9, 2, 3, 9>::generate,
    Hybrid::<f32, 9, 3, 9>::generate,
    Hybrid::<f32, 9, 3, 11>::generate,
    Skeleton::<f32, 9, 3>::generate,
    Linear::<i16, 9, 2, 3>::scale,
    pliant::clamp::<f32>,
    pliant::clamp_to::<f32>,
    self_test::<f32>,
    ParameterMap::<3, 4, 10>::ranges,
    ParameterMap::<3, 4, 10>::weights::<i16>,
    ParameterMap::<3, 4, 10>::weights::<f32>,
];

fn self_test<T: Scalar>(
    model: &Linear<T, 9, 2, 3>,
    vectors: &[TestVector<T, 9, 2, 3>],
) -> Result<(), Error> {
    pliant::self_test(model, vectors)
}
