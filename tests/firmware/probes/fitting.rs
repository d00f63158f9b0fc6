//! Fitting, tracking, measuring and packing. The sized types call all the logic over slices.

use firmware::{Probes, probes};
use pliant::decode::{Dense, Pipeline, polar::Polar};
use pliant::fit::Fitter;
use pliant::joints::{self, Joints, Linkage};
use pliant::pack::{Format, Packer};
use pliant::solver::{self, Estimate, Target};
use pliant::track::Tracker;
use pliant::{Error, Hybrid, Polynomial, Skeleton};

type Curves = Polynomial<f32, 9, 2, 3, 9>;
type Tree = Hybrid<i16, 9, 3, 9>;
type Bones = Skeleton<f32, 9, 3>;

pub const INTEGER: Probes = probes![];

pub const FLOAT: Probes = probes![
    Fitter::<Curves, 9, 2, 3>::fit,
    Fitter::<Tree, 9, 2, 3>::fit,
    Tracker::<Tree, 9, 2, 3>::update,
    Tracker::<Tree, 9, 2, 3>::heading,
    Tracker::<Bones, 9, 3, 3>::update,
    Joints::<Hybrid<f32, 9, 3, 11>, 9, 2, 3, 11>::of,
    Linkage::<2, 11>::angle,
    Linkage::<3, 9>::length,
    joints::angle::<3>,
    Packer::<Tree, 9, 2, 3>::pack,
    Packer::<Tree, 9, 2, 3>::unpack,
    Packer::<Bones, 9, 3, 3, 32>::pack,
    Format::unpack::<3>,
    refines,
];

/// The solver with sizes that are known only at run time.
fn refines(
    decoder: &Pipeline<Dense<'_, f32, 2>, Polar<'_>>,
    target: &Target<'_, f32, 2>,
    estimate: &mut Estimate<'_, f32, 2>,
    scratch: &mut [f32],
) -> Result<bool, Error> {
    solver::refine(decoder, target, estimate, scratch)
}
