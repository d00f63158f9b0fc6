//! What a user can ask of the trainer.

use crate::model::{Align, Contour, Kind, Structure};

/// How to train. The default chooses between a linear and a hybrid model by cross-validation.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// The kind of model, or `None` to choose.
    pub kind: Option<Kind>,
    /// How many modes to keep.
    pub modes: Modes,
    /// Which differences between shapes are pose.
    pub align: Align,
    /// Whether to align even a few drawn poses, which otherwise stay where they were drawn.
    pub always_align: bool,
    /// Which column names poses.
    pub poses: Poses,
    /// Whether the shapes are a few drawn poses, which are meant to be unlike each other.
    pub(crate) are_drawings: bool,
    /// Whether steady landmarks count for more in alignment (Heap and Hogg, section 2). A hybrid
    /// is always aligned on its root alone.
    pub weighted_alignment: bool,
    /// How a hybrid's joints are found.
    pub search: Search,
    /// How a hybrid's lengths and angles are weighed against each other.
    pub metric: Metric,
    /// Whether a planar hybrid may add pivots that no landmark marks.
    pub hidden_pivots: HiddenPivots,
    /// Whether to flip the shapes of the rarer hand even where the two hands are not clearly apart.
    pub mirror: bool,
    /// Whether to leave mirror images as they are, unless `mirror` is set.
    pub no_mirror: bool,
    /// Whether to use every shape as it is, even one with a [`Fault`](super::Fault).
    pub keep_outliers: bool,
    /// Left-right pairs, to make a linear model symmetric.
    pub symmetry: Option<Pairs>,
    /// The columns that hold known parameters, or `None` to find them.
    pub parameters: Option<Vec<String>>,
    /// A column whose equal values mark shapes to hold out together. Without one, folds are runs
    /// of rows, so that video frames do not leak.
    pub group: Option<String>,
    /// The outlines that landmarks lie on. With none, they are inferred where that is clear.
    pub contours: Vec<Contour>,
    /// Whether the model is for image search, where a hybrid must do far better to be chosen.
    pub for_search: bool,
}

impl Options {
    /// The same options for one kind, without those that the kind cannot take.
    pub(crate) fn for_kind(&self, kind: Kind) -> Self {
        let mut options = self.clone();
        options.kind = Some(kind);
        if kind != Kind::Hybrid {
            (options.search, options.hidden_pivots) = (Search::Tree, HiddenPivots::Never);
        }
        if kind != Kind::Linear {
            options.symmetry = None;
        }
        options
    }
}

/// How many modes to keep.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Modes {
    /// Those that stand clear of the noise on held-out shapes, but at most 16.
    #[default]
    Default,
    /// This many. It is an error if the data cannot give them.
    Exactly(usize),
    /// This many, or all that the data can give.
    AtMost(usize),
    /// Those that hold this share of the variance, from 0 to 1.
    Variance(f64),
}

/// Which column names poses.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Poses {
    /// One headed `pose`, `gesture`, `label` or the like.
    #[default]
    Find,
    /// The column with this heading. A row whose cell is empty has no name.
    Column(String),
    /// None.
    None,
}

/// How a hybrid's joints are found.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Search {
    /// The spanning tree of the steadiest distances.
    #[default]
    Tree,
    /// Heap and Hogg's search outwards from a base set, repaired. 2-D only.
    Paper,
    /// These joints; see [`read_pivots`](super::read_pivots). In 2-D, a joint with no axis is
    /// given one.
    Given(Structure),
}

/// How a hybrid's lengths and angles are weighed against each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Metric {
    /// By how far they move all the landmarks
    #[default]
    PullBack,
    /// By the arc of their own link, as Heap and Hogg do
    Arc,
}

/// Whether a planar hybrid may add pivots that no landmark marks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum HiddenPivots {
    /// Where they lower the held-out error
    #[default]
    Auto,
    /// Wherever rigid parts turn about a point
    Always,
    /// Never
    Never,
}

/// Which landmarks are each other's mirror images.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pairs {
    /// Find them in the mean shape.
    Detect,
    /// These pairs. Every other landmark lies on the midline.
    Given(Vec<[usize; 2]>),
}
