//! What a model looks like in images.

use pliant::export::WINDOW;
use serde::{Deserialize, Serialize};

/// What was learnt from labelled images. The fields are those of [`Profiles`](pliant::export::Profiles).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Appearance {
    /// The distance between samples at each level, coarsest first, in the model's units.
    pub strides: Vec<f32>,
    /// For each level in turn, each probe's mean window, times 127.
    pub windows: Vec<[i8; WINDOW]>,
    /// The usual number of pixels to one of the model's units.
    pub scale: f32,
    /// The usual angle of the pose, in radians.
    pub angle: f32,
    /// The standard deviation of that angle.
    pub angle_deviation: f32,
    /// The least quality that counts as found, from a given start.
    pub threshold: f32,
    /// The same with no start.
    pub threshold_anywhere: f32,
}
