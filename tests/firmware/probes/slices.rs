//! The logic for sizes known only at run time, on which the sized types are built.

use firmware::{Probes, probes};
use pliant::decode::{self, Decoder};
use pliant::solver::NormalEquations;
use pliant::{Error, Hybrid, Polynomial, ShapeModel, Skeleton, fixed};

pub const INTEGER: Probes = probes![
    fixed::sum,
    fixed::length,
    fixed::next_power,
    fixed::saturate,
    fixed::sine_cosine,
    fixed::to_polar,
    fixed::polar::place,
    fixed::polar::measure,
    fixed::polar::add_pivot_term,
    fixed::bones::place,
    fixed::bones::measure::<9>,
];

pub const FLOAT: Probes = probes![
    decode::polar::place::<f32>,
    decode::polar::measure::<f32>,
    decodes::<Polynomial<i16, 9, 2, 3, 9>, 2>,
    decodes::<Hybrid<f32, 9, 3, 11>, 2>,
    decodes::<Skeleton<i16, 9, 3>, 3>,
    NormalEquations::<f32>::new,
    NormalEquations::<f32>::add_each::<2>,
    NormalEquations::<f32>::add_prior,
    NormalEquations::<f32>::solve,
];

fn decodes<S: ShapeModel<9, D, 3>, const D: usize>(
    model: &S,
    weights: &[f32],
    out: &mut [[f32; D]],
    scratch: &mut [f32],
    visit: fn(usize, &[[f32; D]]),
) -> Result<(), Error> {
    let decoder = model.decoder();
    decoder.shape(weights, out, scratch)?;
    decoder.derivatives(weights, scratch, visit)
}
