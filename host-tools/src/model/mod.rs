//! A trained model, as `model.json` holds it.

mod alignment;
mod appearance;
mod contour;
mod file;
mod fitting;
mod fold;
#[cfg(feature = "train")]
mod matching;
mod parameters;
mod picture;
mod poses;
mod projector;
mod runtime;
mod structure;

pub use alignment::{Align, Alignment};
pub use appearance::Appearance;
pub(crate) use appearance::SearchTables;
pub use contour::Contour;
#[cfg(feature = "train")]
pub(crate) use contour::crossings;
pub use file::{FORMAT_VERSION, MOST_MODES};
pub use fitting::{Fitting, HeldOutFits};
pub(crate) use fold::Folded;
#[cfg(feature = "train")]
pub use matching::Matching;
pub use parameters::{Parameter, ParameterMap};
pub use poses::{MOST_POSES, NamedPose};
pub use projector::Projector;
#[cfg(feature = "train")]
pub(crate) use runtime::AnyRemap;
pub use runtime::Runtime;
#[cfg(feature = "train")]
pub(crate) use structure::{Chart, decoding_order};
pub use structure::{Joint, Pivot, Structure};

use serde::{Deserialize, Serialize};

use crate::geometry::in_dims;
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
    /// The parameters at zero weights.
    pub mean: Vec<f64>,
    /// For each mode, and each power of its weight in a polynomial model, the change in every
    /// parameter for one unit of that [feature](pliant::decode::next_power).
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
    /// For TPS files, whether their `SCALE` was applied.
    pub used_scale: Option<bool>,
    /// The weights of up to 500 evenly spaced training shapes.
    pub sample_weights: Vec<Vec<f32>>,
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

    /// The coordinates `x0, y0, x1, …` for `weights` in standard deviations. Omitted ones are zero.
    ///
    /// To generate many shapes, make one [`Runtime`].
    pub fn generate(&self, weights: &[f64]) -> Result<Vec<f64>> {
        fn generate<const D: usize>(model: &Model, weights: &[f64]) -> Result<Vec<f64>> {
            Ok(Runtime::<f64, D>::new(model)?
                .generate(weights)
                .into_flattened())
        }
        if weights.len() > self.modes() {
            return Err(Error::new(format!(
                "{} weights were given, but the model has {} modes",
                weights.len(),
                self.modes()
            )));
        }
        let shape = in_dims!(self.dims, generate(self, weights))?;
        if !shape.iter().all(|value| value.is_finite()) {
            return Err(Error::new("these weights give no finite shape")
                .with_help("weights are in standard deviations; plausible ones lie within ±3"));
        }
        Ok(shape)
    }
}

/// What to call a landmark in a message: its name if it has one, or else its number.
pub(crate) fn landmark_label(names: &[String], landmark: usize) -> String {
    names
        .get(landmark)
        .map_or_else(|| landmark.to_string(), |name| format!("{name:?}"))
}
