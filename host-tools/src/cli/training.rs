//! The options that `train` and `eval` share.

use std::path::PathBuf;

use pliant_tools::data::Dataset;
use pliant_tools::model::{Align, Kind};
use pliant_tools::train::{HiddenPivots, Metric, Options, Pairs, Search, read_pivots};
use pliant_tools::{Error, Result};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum KindArg {
    /// Linear or hybrid, by cross-validation
    Auto,
    /// Landmarks move along straight lines
    Linear,
    /// Landmarks turn about other landmarks
    Hybrid,
    /// Landmarks move along parabolas
    Quadratic,
    /// Landmarks move along cubic curves
    Cubic,
}

impl KindArg {
    pub fn kind(self) -> Option<Kind> {
        match self {
            Self::Auto => None,
            Self::Linear => Some(Kind::Linear),
            Self::Hybrid => Some(Kind::Hybrid),
            Self::Quadratic => Some(Kind::Quadratic),
            Self::Cubic => Some(Kind::Cubic),
        }
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum SearchArg {
    /// The spanning tree of the steadiest distances
    Tree,
    /// Heap and Hogg's search from a base set, repaired (2-D)
    Paper,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Training")]
pub struct Training {
    /// Which differences between shapes are pose [default: similarity; none for a few named poses]
    #[arg(long, value_enum)]
    align: Option<Align>,
    /// Let steady landmarks count for more in alignment
    #[arg(long)]
    weighted: bool,
    /// Flip the shapes of the rarer hand, even if the two hands are not clearly apart
    #[arg(long)]
    mirror: bool,
    /// Keep mirror images as they are
    #[arg(long, conflicts_with = "mirror")]
    no_mirror: bool,
    /// Use every shape as it is, even one with a typo, a swapped pair or other units
    #[arg(long)]
    keep_outliers: bool,
    /// Make a linear model symmetric: `auto`, or left-right pairs such as 0:16,1:15
    #[arg(long, value_name = "auto|PAIRS")]
    symmetry: Option<String>,
    /// Hold out together the shapes that agree in this column [default: runs of rows]
    #[arg(long, value_name = "COLUMN")]
    group: Option<String>,
    /// How a hybrid's joints are found
    #[arg(long, value_enum, default_value = "tree")]
    search: SearchArg,
    /// Take a hybrid's joints from a file of lines `point, centre[, axis]`
    #[arg(long, value_name = "FILE", conflicts_with = "search")]
    pub pivots: Option<PathBuf>,
    /// Whether a 2-D hybrid may add pivots that no landmark marks
    #[arg(long, value_enum, default_value_t)]
    hidden_pivots: HiddenPivots,
    /// How a hybrid's lengths and angles are weighed against each other
    #[arg(long, value_enum, default_value_t)]
    metric: Metric,
}

impl Training {
    pub fn options(&self, data: &Dataset) -> Result<Options> {
        let mut options = Options::default();
        options.align = self.align.unwrap_or_default();
        options.always_align = self.align.is_some();
        options.weighted_alignment = self.weighted;
        (options.mirror, options.no_mirror) = (self.mirror, self.no_mirror);
        options.keep_outliers = self.keep_outliers;
        options.symmetry = self
            .symmetry
            .as_ref()
            .map(|text| pairs(text, data))
            .transpose()?;
        options.group = self.group.clone();
        options.search = match (&self.pivots, self.search) {
            (Some(path), _) => Search::Given(read_pivots(path, data)?),
            (None, SearchArg::Tree) => Search::Tree,
            (None, SearchArg::Paper) => Search::Paper,
        };
        options.hidden_pivots = self.hidden_pivots;
        options.metric = self.metric;
        Ok(options)
    }
}

fn pairs(text: &str, data: &Dataset) -> Result<Pairs> {
    if text == "auto" {
        return Ok(Pairs::Detect);
    }
    let pair = |text: &str| match text.split_once(':') {
        Some((left, right)) => Ok([data.landmark(left.trim())?, data.landmark(right.trim())?]),
        None => Err(Error::new(format!(
            "{text:?} is not a left-right pair such as 0:16"
        ))),
    };
    text.split(',')
        .map(pair)
        .collect::<Result<_>>()
        .map(Pairs::Given)
}
