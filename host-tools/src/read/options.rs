//! What the user can say about how to read files.

use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::limits::MAX_LANDMARKS;
use super::number::{self, Decimal};
use crate::words::same_name;
use crate::{Error, Result};

/// Below this, a network thinks that it is more likely wrong than right.
pub(super) const MIN_PROBABILITY: f32 = 0.5;
/// The points on a mask's outline, unless an option or a model says otherwise.
pub(super) const MASK_POINTS: usize = 80;

/// How to read files, and which of their data to keep. What is `None` is decided from the data.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// Coordinates a point, 2 or 3. With 2, a 3-D file loses its z.
    pub dims: Option<usize>,
    /// Which way shapes lie in an array, or in a table that does not name its coordinates.
    pub layout: Option<Layout>,
    /// The order of coordinates that are not named.
    pub order: Option<Order>,
    /// The columns of a table that hold coordinates, counted from 0, whatever its header says.
    pub columns: Option<Range<usize>>,
    /// The decimal mark of a table.
    pub decimal: Option<Decimal>,
    /// The number that stands for a missing point.
    pub missing: Option<Marker>,
    /// The likelihood below which a point is missing. If `None`, 0.5, or 0.2 for a "score".
    pub min_confidence: Option<f32>,
    /// Width and height in pixels of the frame that fractions or TPS files refer to.
    pub image_size: Option<[u32; 2]>,
    /// Whether the points of TPS curves follow the landmarks.
    pub curves: bool,
    /// Points at equal arc length on a mask's outline (80 if `None`), or on each TPS curve.
    pub resample: Option<usize>,
    /// The sheet, the array or the list of points to read, in a file that has several.
    pub part: Option<String>,
    /// The landmarks to keep, as [`find_landmarks`](crate::data::find_landmarks) takes them.
    pub landmarks: Option<String>,
    /// Conditions that a row must all meet to be kept.
    pub rows: Vec<RowFilter>,
    /// Whether to drop shapes that lack one of the kept landmarks.
    pub complete_only: bool,
}

impl Options {
    /// The options, as the command spells them, that say something other than a default.
    pub fn beyond_defaults(&self) -> Vec<&'static str> {
        fn is_beyond<T: PartialEq>(given: Option<T>, default: T) -> bool {
            given.is_some_and(|given| given != default)
        }
        let options = [
            ("--dims", self.dims.is_some()),
            ("--layout", is_beyond(self.layout, Layout::Rows)),
            ("--order", is_beyond(self.order, Order::Xyxy)),
            ("--columns", self.columns.is_some()),
            ("--decimal", is_beyond(self.decimal, Decimal::Point)),
            ("--missing", self.missing.is_some()),
            (
                "--min-confidence",
                is_beyond(self.min_confidence, MIN_PROBABILITY),
            ),
            ("--image-size", is_beyond(self.image_size, [1, 1])),
            ("--curves", self.curves),
            ("--resample", is_beyond(self.resample, MASK_POINTS)),
            ("--part", self.part.is_some()),
            ("--landmarks", self.landmarks.is_some()),
            ("--where", !self.rows.is_empty()),
            ("--complete-only", self.complete_only),
        ];
        options.iter().filter(|it| it.1).map(|it| it.0).collect()
    }

    pub(super) fn check(&self) -> Result<()> {
        let problem = if self.dims.is_some_and(|dims| !matches!(dims, 2 | 3)) {
            "--dims is 2 or 3".to_owned()
        } else if self.columns.as_ref().is_some_and(|range| range.len() < 2) {
            "--columns spans at least two columns".to_owned()
        } else if !(0.0..=1.0).contains(&self.min_confidence.unwrap_or(0.0)) {
            "--min-confidence is from 0 to 1".to_owned()
        } else if self.image_size.is_some_and(|size| size.contains(&0)) {
            "--image-size is at least 1x1".to_owned()
        } else if !(3..=MAX_LANDMARKS).contains(&self.resample.unwrap_or(3)) {
            format!("--resample is from 3 to {MAX_LANDMARKS}")
        } else {
            return Ok(());
        };
        Err(Error::new(problem))
    }
}

/// Which way shapes lie in a table or an array.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Layout {
    /// A row a shape.
    Rows,
    /// A column a shape.
    Columns,
    /// A row a landmark, with the shapes side by side, as in R's arrays.
    Landmarks,
    /// Frames, landmarks, coordinates and then tracks, as in SLEAP's arrays.
    Tracks,
}

/// The order of the numbers of one shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Order {
    /// Point after point.
    Xyxy,
    /// All x, then all y, then any z.
    Xxyy,
    /// Point after point, each followed by its confidence.
    Xyc,
}

/// Whether a number stands for a missing point. Parsed from `none` or the number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Marker {
    /// Every number is a real coordinate.
    None,
    /// A point with this value in all its coordinates is missing.
    Value(f64),
}

impl FromStr for Marker {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match number::finite(text) {
            Some(value) => Ok(Self::Value(value)),
            None if text.eq_ignore_ascii_case("none") => Ok(Self::None),
            None => Err(Error::new("expected `none`, or one number such as 0 or -1")),
        }
    }
}

/// A condition on a label. Parsed from `COLUMN=A,B` (one of these) or `COLUMN!=A,B` (none of them).
///
/// A `*` in a value matches any text. A value that no row spells the same matches in any letter case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RowFilter {
    pub(super) column: String,
    patterns: Vec<String>,
    excludes: bool,
}

impl RowFilter {
    pub(super) fn is_on(&self, column: &str) -> bool {
        same_name(&self.column, column)
    }

    /// Whether each of `cells` meets the condition.
    pub(super) fn accepts<'a>(&self, cells: impl Iterator<Item = &'a str>) -> Vec<bool> {
        let cells: Vec<&str> = cells.collect();
        let mut is_accepted = vec![self.excludes; cells.len()];
        let number = |text: &str| text.parse::<f64>().ok();
        for pattern in &self.patterns {
            let (value, lower) = (number(pattern), pattern.to_lowercase());
            let is_same =
                |cell: &str| matches(pattern, cell) || value.is_some() && value == number(cell);
            let is_spelled = cells.iter().any(|cell| is_same(cell));
            for (verdict, cell) in is_accepted.iter_mut().zip(&cells) {
                if is_same(cell) || !is_spelled && matches(&lower, &cell.to_lowercase()) {
                    *verdict = !self.excludes;
                }
            }
        }
        is_accepted
    }
}

/// Keeps the `items` that meet the `filters` on `column`, for formats whose kinds of shape must be
/// chosen before they are compared. If none does, all stay, and choosing rows will say so.
pub(super) fn keep_chosen<T, S: AsRef<str>>(
    items: &mut Vec<T>,
    filters: &[RowFilter],
    column: &str,
    cell: impl Fn(&T) -> S,
) {
    for filter in filters.iter().filter(|it| it.is_on(column)) {
        let cells: Vec<S> = items.iter().map(&cell).collect();
        let verdicts = filter.accepts(cells.iter().map(AsRef::as_ref));
        if verdicts.contains(&true) {
            let mut verdicts = verdicts.into_iter();
            items.retain(|_| verdicts.next() == Some(true));
        }
    }
}

fn matches(pattern: &str, text: &str) -> bool {
    let Some((first, rest)) = pattern.split_once('*') else {
        return pattern == text;
    };
    let (middle, last) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inner = text
        .strip_prefix(first)
        .and_then(|it| it.strip_suffix(last));
    let mut parts = middle.split('*');
    let found = inner.and_then(|it| parts.try_fold(it, |it, part| Some(it.split_once(part)?.1)));
    found.is_some()
}

impl FromStr for RowFilter {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let malformed = || Error::new("expected COLUMN=VALUE or COLUMN!=VALUE");
        let (column, values) = text.split_once('=').ok_or_else(malformed)?;
        Ok(Self {
            column: column.trim_end_matches('!').trim().to_owned(),
            patterns: values.split(',').map(|it| it.trim().to_owned()).collect(),
            excludes: column.ends_with('!'),
        })
    }
}
