//! Finds the column that names poses.

use crate::data::{Column, Dataset};
use crate::geometry::{centroid, distance, in_dims, points};
use crate::model::MOST_POSES;
use crate::statistics::size;
use crate::train::Poses;
use crate::{Error, Result};

/// This many shapes span 16 modes, and none of them has a weight beyond the ±4 of an `i16`.
pub(super) const MOST_DRAWINGS: usize = 17;

/// Headings that can mean nothing else.
const POSE_HEADINGS: [&str; 5] = ["pose", "expression", "emotion", "mood", "gesture"];
/// Parts of headings that say whose shape a row is, or where it came from.
const IDENTITY_HEADINGS: [&str; 12] = [
    "specimen",
    "species",
    "taxon",
    "subject",
    "individual",
    "animal",
    "person",
    "patient",
    "sample",
    "file",
    "image",
    "part",
];

/// The rows of a data set, by their label.
pub(crate) struct Labels {
    pub(super) heading: String,
    /// Each label and its rows, in the order of first appearance.
    pub(super) groups: Vec<(String, Vec<usize>)>,
    /// Whether the data is a few poses, each drawn once in a common frame.
    pub(super) are_drawings: bool,
}

impl Labels {
    pub(super) fn find(data: &Dataset, poses: &Poses) -> Result<Option<Self>> {
        match poses {
            Poses::None => Ok(None),
            Poses::Column(name) => Self::read(data.require_column(name)?).map(Some),
            Poses::Find => {
                let has_heading =
                    |column: &&Column| POSE_HEADINGS.contains(&column.name.to_lowercase().as_str());
                let text = data.columns.iter().filter(|column| is_text(column));
                let mut certain = text.clone().filter(has_heading);
                Ok(certain
                    .find_map(|column| Self::read(column).ok())
                    .or_else(|| text.clone().find_map(|column| Self::guess(data, column))))
            }
        }
    }

    /// Any other text is taken for poses only if it looks like them, and so do the shapes.
    fn guess(data: &Dataset, column: &Column) -> Option<Self> {
        let heading = column.name.to_lowercase();
        let is_identity =
            heading.ends_with("id") || IDENTITY_HEADINGS.iter().any(|word| heading.contains(word));
        let is_word = |cell: &str| {
            cell.chars().filter(char::is_ascii_digit).count() < 2
                && !cell.contains(['.', '/', '\\'])
        };
        if is_identity || !column.iter().all(is_word) {
            return None;
        }
        let mut labels = Self::read(column).ok()?;
        labels.are_drawings =
            labels.are_drawings && in_dims!(data.shapes.dims(), share_a_frame(data));
        (labels.are_drawings || heading == "label").then_some(labels)
    }

    fn read(column: &Column) -> Result<Self> {
        let heading = column.name.clone();
        let mut groups: Vec<(String, Vec<usize>)> = Vec::new();
        for (row, label) in column.iter().map(str::trim).enumerate() {
            match groups.iter_mut().find(|(known, _)| known == label) {
                Some((_, rows)) => rows.push(row),
                None if label.is_empty() => {}
                None => groups.push((label.to_owned(), vec![row])),
            }
            if groups.len() > MOST_POSES {
                return Err(Error::new(format!(
                    "column {heading:?} has more than {MOST_POSES} labels, the most poses that a model may have"
                ))
                .with_help("leave the label empty in the rows that need no name"));
            }
        }
        if groups.is_empty() {
            return Err(Error::new(format!("column {heading:?} has no labels")));
        }
        Ok(Self {
            heading,
            are_drawings: groups.len() == column.len() && groups.len() <= MOST_DRAWINGS,
            groups,
        })
    }
}

fn is_text(column: &Column) -> bool {
    let is_text = |cell: &str| !cell.is_empty() && cell.parse::<f64>().is_err();
    column.iter().map(str::trim).any(is_text)
}

/// Whether the shapes lie over one another, as drawings on one canvas do and photographs need not.
fn share_a_frame<const D: usize>(data: &Dataset) -> bool {
    let middle = |shape| centroid(points::<f64, D>(shape), &[]);
    let middles: Vec<[f64; D]> = data.shapes.iter().map(middle).collect();
    let (common, reach) = (centroid(&middles, &[]), 0.5 * size(&data.shapes));
    middles.iter().all(|own| distance(own, &common) < reach)
}
