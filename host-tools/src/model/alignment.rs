//! How a shape is brought into a model's frame.

use pliant::{Freedom, Pose};
use serde::{Deserialize, Serialize};

use super::Structure;
use crate::geometry::{centroid, distance, points, squared_distance};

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
    /// The measure of scale. With no joints it is the root of the summed squared distances from the
    /// centroid. With joints that would shrink as they fold, so it is the total length of the
    /// links, plus the Cartesian points' distances from their own centroid.
    pub fn extent_of<const D: usize>(&self, structure: &Structure, shape: &[[f64; D]]) -> f64 {
        if structure.joints.is_empty() {
            return self.spread_about(shape, centroid(shape, &self.weights));
        }
        let is_cartesian = structure
            .joints
            .iter()
            .map(|joint| f64::from(joint.is_none()));
        let middle = centroid(shape, &is_cartesian.collect::<Vec<_>>());
        let reach = |(point, joint): (&[f64; D], &Option<super::Joint>)| {
            distance(
                point,
                joint.as_ref().map_or(&middle, |joint| &shape[joint.centre]),
            )
        };
        shape.iter().zip(&structure.joints).map(reach).sum()
    }

    fn spread_about<const D: usize>(&self, shape: &[[f64; D]], middle: [f64; D]) -> f64 {
        let square = |(index, point): (usize, &[f64; D])| {
            self.weights.get(index).unwrap_or(&1.0) * squared_distance(point, &middle)
        };
        shape.iter().enumerate().map(square).sum::<f64>().sqrt()
    }

    /// The pose that takes a complete shape, with its hidden pivots, into the model's frame.
    pub fn pose<const D: usize>(&self, structure: &Structure, shape: &[[f64; D]]) -> Pose<f64, D> {
        if self.method == Align::None {
            return Pose::default();
        }
        let reference = points(&self.reference);
        let middle = centroid(shape, &self.weights);
        let (mut pose, goal) = match Pose::between(shape, reference, &self.weights, Freedom::Rigid)
        {
            Ok(pose) => (pose, pose.transform(middle)),
            // Where every rotation fits equally well, none is as good as any.
            Err(_) => (Pose::default(), centroid(reference, &self.weights)),
        };
        if self.method == Align::Similarity {
            let extent = match structure.joints.is_empty() {
                true => self.spread_about(shape, middle),
                false => self.extent_of(structure, shape),
            };
            pose.scale = self.extent / extent;
        }
        let moved = pose.turn(middle);
        pose.translation = std::array::from_fn(|axis| goal[axis] - moved[axis]);
        pose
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
