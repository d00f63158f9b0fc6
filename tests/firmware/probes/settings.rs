//! The `const` methods that firmware may also call while it runs.

use firmware::{Probes, probes};
use pliant::Linear;
use pliant::fit::{Calibration, Fitter};
use pliant::pack::Packer;
use pliant::track::Tracker;

type Model = Linear<i16, 9, 2, 3>;

pub const INTEGER: Probes = probes![];

pub const FLOAT: Probes = probes![
    Calibration::without_rejection,
    Fitter::<Model, 9, 2, 3>::with,
    Packer::<Model, 9, 2, 3>::resized::<32>,
    Tracker::<Model, 9, 2, 3>::status,
];
