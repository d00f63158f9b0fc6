//! What `model.json` holds.

use serde::{Deserialize, Serialize};

use super::{Alignment, Appearance, Contour, NamedPose, ParameterMap, Reading, Structure};
use crate::{Error, Result};

/// The kinds of model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// Every landmark moves along straight lines.
    Linear,
    /// Landmarks turn about other landmarks.
    Hybrid,
    /// Every landmark moves along parabolas.
    Quadratic,
    /// Every landmark moves along cubic curves.
    Cubic,
}

impl Kind {
    /// Every kind.
    pub const ALL: [Self; 4] = [Self::Linear, Self::Quadratic, Self::Cubic, Self::Hybrid];

    /// The highest power of a weight.
    pub fn degree(self) -> usize {
        match self {
            Self::Linear | Self::Hybrid => 1,
            Self::Quadratic => 2,
            Self::Cubic => 3,
        }
    }
}

impl std::fmt::Display for Kind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Linear => "linear",
            Self::Hybrid => "hybrid",
            Self::Quadratic => "quadratic",
            Self::Cubic => "cubic",
        })
    }
}

/// A point distribution model. Lengths are in the units of the training data.
///
/// Each point has `dims` parameters: its coordinates or, where [`Structure`] gives it a joint, its
/// radius and its angle or swing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Model {
    /// What kind of model this is.
    pub kind: Kind,
    /// 2 or 3.
    pub dims: usize,
    /// The number of landmarks, without hidden pivots.
    pub landmarks: usize,
    /// A name for each landmark, or none at all.
    pub names: Vec<String>,
    /// Pairs of landmarks that the training files joined in a skeleton.
    pub skeleton: Vec<[usize; 2]>,
    /// The outlines that landmarks lie on.
    pub contours: Vec<Contour>,
    /// What the edges looked like, if the model was trained with images.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub appearance: Option<Appearance>,
    /// The poses that labelled training shapes named.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub poses: Vec<NamedPose>,
    /// The mean, over the aligned training shapes, of the largest distance between two landmarks.
    pub size: f64,
    /// What training measured.
    pub training: Training,
    /// How a shape is brought into the model's frame.
    pub alignment: Alignment,
    /// Which points turn about which.
    pub structure: Structure,
    /// The mirror symmetry that the model was given, if any.
    pub symmetry: Option<Symmetry>,
    /// Whether the mirror image of each of its shapes is right too.
    #[serde(default)]
    pub both_hands: bool,
    /// The parameters at zero weights.
    pub mean: Vec<f64>,
    /// For each mode, and each power of its weight in a polynomial model, the change in every
    /// parameter for one unit of that [feature](super::Runtime).
    pub columns: Vec<Vec<f64>>,
    /// For each mode, the row that turns a change in the parameters into its weight.
    pub analysis: Vec<Vec<f64>>,
    /// The map from known parameters of the training shapes to weights, if they had any.
    pub parameters: Option<ParameterMap>,
}

/// What training measured.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Training {
    /// How many shapes were used.
    pub shapes: usize,
    /// The variance that each mode explains, summed over the coordinates.
    pub variances: Vec<f64>,
    /// The variance of the aligned shapes, summed over the coordinates.
    pub total_variance: f64,
    /// The r.m.s. landmark distance on held-out shapes in percent of size, as a mean over folds.
    pub held_out_error: Option<f64>,
    /// How those held-out shapes were fitted, which says what a plausible fit is.
    pub held_out_fits: Option<HeldOutFits>,
    /// For each landmark, the r.m.s. distance that those fits left, as a share of size; or none at all.
    #[serde(default)]
    pub landmark_residuals: Vec<f64>,
    /// For TPS files, whether their `SCALE` was applied.
    pub used_scale: Option<bool>,
    /// What else the reader decided.
    #[serde(default)]
    pub reading: Reading,
    /// The weights of up to 500 evenly spaced training shapes.
    pub sample_weights: Vec<Vec<f32>>,
}

/// How shapes were fitted by models that had not seen them. Distances are shares of size, and
/// "high" is the 99th percentile over shapes, but at most twice the 90th.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct HeldOutFits {
    /// The median r.m.s. landmark distance.
    pub median_residual: f64,
    /// A high r.m.s. landmark distance.
    pub high_residual: f64,
    /// A high distance for a shape's worst landmark.
    pub high_distance: f64,
    /// A high r.m.s. weight, in standard deviations.
    pub high_weight: f64,
}

/// A linear model's mirror symmetry about the plane x = 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Symmetry {
    /// Each landmark's mirror image; one on the midline is its own.
    pub partners: Vec<usize>,
    /// For each mode, whether mirroring the shape negates its weight.
    pub antisymmetric: Vec<bool>,
}

impl Model {
    /// The number of weights.
    pub fn modes(&self) -> usize {
        self.analysis.len()
    }

    /// The number of landmarks and hidden pivots.
    pub fn points(&self) -> usize {
        self.landmarks + self.structure.pivots.len()
    }

    /// What to call a point: its name, its number, or which hidden pivot it is.
    pub fn point_name(&self, point: usize) -> String {
        match (self.names.get(point), point.checked_sub(self.landmarks)) {
            (Some(name), _) => name.clone(),
            (None, Some(hidden)) => format!("pivot {}", hidden + 1),
            (None, None) => point.to_string(),
        }
    }

    /// The share of the variance that each mode explains, in percent.
    pub fn variance_percent(&self) -> Vec<f64> {
        let percent = |variance| 100.0 * variance / self.training.total_variance;
        self.training.variances.iter().map(percent).collect()
    }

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
}
