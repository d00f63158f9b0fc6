//! From a shape back to weights.

use firmware::{Probes, probes};
use pliant::export::{
    Aligner, HybridProjector, LinearProjector, PolynomialProjector, SkeletonProjector,
};

pub const INTEGER: Probes = probes![
    LinearProjector::<i16, 23, 3, 19>::project,
    PolynomialProjector::<i16, 9, 2, 3, 9>::project,
    HybridProjector::<i16, 9, 3, 11>::project,
    SkeletonProjector::<i16, 9, 3>::project,
];

pub const FLOAT: Probes = probes![
    LinearProjector::<f32, 23, 3, 19>::project,
    PolynomialProjector::<f32, 9, 2, 3, 9>::project,
    HybridProjector::<f32, 9, 3, 11>::project,
    SkeletonProjector::<f32, 9, 3>::project,
    Aligner::<f32, 9, 2, 11>::align::<f32>,
    Aligner::<i16, 9, 3, 9>::align::<i16>,
];
