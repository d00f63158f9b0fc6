//! How a shape is brought into a model's frame.

use pliant::{Freedom, Pose};
use serde::{Deserialize, Serialize};

use super::Structure;
use crate::geometry::points;

/// Which differences between shapes are pose, and so are not modelled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Align {
    /// Position, rotation and scale
    #[default]
    Similarity,
    /// Position and rotation
    Rigid,
    /// Nothing: coordinates are modelled as they are
    None,
}

impl Align {
    /// The same, as the device crate names it.
    pub fn freedom(self) -> Freedom {
        match self {
            Self::Similarity => Freedom::Similarity,
            Self::Rigid => Freedom::Rigid,
            Self::None => Freedom::Fixed,
        }
    }
}

/// A rule that gives each shape one pose, never a reflection.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Alignment {
    /// What is removed.
    pub method: Align,
    /// The coordinates that a shape is moved and turned towards, hidden pivots included.
    pub reference: Vec<f64>,
    /// How much each point counts in that, or nothing if all count alike.
    pub weights: Vec<f64>,
    /// The [extent](Self::extent_of) that similarity alignment gives every shape.
    pub extent: f64,
}

impl Alignment {
    /// The same rule, as the device has it.
    fn rule<const D: usize>(&self) -> pliant::export::Alignment<'_, f64, D> {
        pliant::export::Alignment {
            freedom: self.method.freedom(),
            reference: points(&self.reference),
            weights: &self.weights,
            extent: self.extent,
        }
    }

    /// The measure of scale: the total length of the links or, with no joints, the root of the
    /// summed squared distances from the centroid.
    pub fn extent_of<const D: usize>(&self, structure: &Structure, shape: &[[f64; D]]) -> f64 {
        self.rule().extent_of(shape, structure.centres())
    }

    /// The pose that takes a complete shape, with its hidden pivots, into the model's frame.
    pub fn pose<const D: usize>(&self, structure: &Structure, shape: &[[f64; D]]) -> Pose<f64, D> {
        self.rule().pose(shape, structure.centres())
    }

    /// Writes a complete shape to `out`, with its hidden pivots and in the model's frame, and
    /// returns the pose that took it there.
    pub fn place<const D: usize>(
        &self,
        structure: &Structure,
        shape: &[[f64; D]],
        out: &mut [[f64; D]],
    ) -> Pose<f64, D> {
        structure.add_pivots(shape, out);
        let pose = self.pose(structure, out);
        pose.apply(out);
        pose
    }
}
