//! Shapes that have names.

use serde::{Deserialize, Serialize};

use super::Model;
use super::file::{is_row, require};
use crate::{Error, Result};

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

impl Model {
    /// The weights of the pose with this name, in standard deviations.
    pub fn pose(&self, name: &str) -> Result<&[f64]> {
        let found = self.poses.iter().find(|pose| pose.name == name);
        found.map(|pose| pose.weights.as_slice()).ok_or_else(|| {
            let names: Vec<&str> = self.poses.iter().map(|pose| pose.name.as_str()).collect();
            Error::new(format!("the model has no pose {name:?}")).with_help(match names[..] {
                [] => "train it on shapes with a `pose` column".to_owned(),
                _ => format!("its poses are {names:?}"),
            })
        })
    }

    pub(super) fn validate_poses(&self) -> Result<()> {
        let is_sound = |pose: &NamedPose| is_row(&pose.weights, self.modes());
        require(
            self.poses.len() <= MOST_POSES && self.poses.iter().all(is_sound),
            "poses",
        )
    }
}
