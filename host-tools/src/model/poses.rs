//! Shapes that have names.

use serde::{Deserialize, Serialize};

/// The most named poses that a model may have.
pub const MOST_POSES: usize = 256;

/// The weights of the training shapes that share a label.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NamedPose {
    /// The label.
    pub name: String,
    /// A weight for each mode, in standard deviations.
    pub weights: Vec<f64>,
}
