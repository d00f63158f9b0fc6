//! The `const` methods that firmware may also call while it runs.

use firmware::{Probes, probes};
use pliant::fit::{Calibration, Fitter};
use pliant::pack::Packer;
use pliant::track::Tracker;

pub const INTEGER: Probes = probes![];

pub const FLOAT: Probes = probes![
    Calibration::without_rejection,
    Fitter::<9, 2, 3, 500>::with,
    Packer::<9, 2, 3, 500>::resized::<32>,
    Tracker::<9, 2, 3, 500>::status,
];
