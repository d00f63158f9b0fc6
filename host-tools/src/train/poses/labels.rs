//! Finds the column that names poses.

use std::collections::HashSet;

use crate::data::{Column, Dataset};
use crate::model::MOST_POSES;
use crate::train::Poses;
use crate::{Error, Result};

/// Headings that say that a column names poses.
const POSE_HEADINGS: [&str; 5] = ["pose", "expression", "emotion", "mood", "gesture"];
/// A column with this heading may as well name specimens, so it changes nothing else.
const LABEL_HEADING: &str = "label";
/// With more rows than this, a name for each is no sign of drawings.
const MOST_HINTED: usize = 32;

/// The rows of a data set, by their label.
pub(crate) struct Labels {
    pub(super) heading: String,
    /// Each label and its rows, in the order of first appearance.
    pub(super) groups: Vec<(String, Vec<usize>)>,
    /// Whether the data is poses that were each drawn once, in a common frame.
    pub(super) are_drawings: bool,
}

impl Labels {
    pub(super) fn find(
        data: &Dataset,
        poses: &Poses,
        notes: &mut Vec<String>,
    ) -> Result<Option<Self>> {
        match poses {
            Poses::None => return Ok(None),
            Poses::Column(name) => return Self::read(data.require_column(name)?).map(Some),
            Poses::Find => {}
        }
        let text = || data.columns.iter().filter(|column| is_text(column));
        let headed = |headings: &[&str]| {
            let is_it = |column: &&Column| {
                let heading = column.name.to_lowercase();
                headings.contains(
                    &heading
                        .trim_end_matches("name")
                        .trim_end_matches(['s', '_', ' ']),
                )
            };
            text().find(is_it)
        };
        if let Some(column) = headed(&POSE_HEADINGS) {
            let too_many =
                |error: Error| notes.push(format!("No poses are named: {}.", error.message()));
            return Ok(Self::read(column).map_err(too_many).ok());
        }
        let names_each_row = |column: &&Column| {
            column.len() <= MOST_HINTED
                && column.iter().collect::<HashSet<_>>().len() == column.len()
        };
        if let Some(column) = text()
            .filter(|column| is_words(column))
            .find(names_each_row)
        {
            notes.push(format!(
                "Took the rows for specimens; if they are drawn poses, pass --poses {:?}.",
                column.name
            ));
        }
        let labels = headed(&[LABEL_HEADING]).filter(|column| is_words(column));
        let labels = labels.and_then(|column| Self::read(column).ok());
        Ok(labels.map(|labels| Self {
            are_drawings: false,
            ..labels
        }))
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
            are_drawings: groups.len() == column.len(),
            groups,
        })
    }
}

fn is_text(column: &Column) -> bool {
    let is_text = |cell: &str| !cell.is_empty() && cell.parse::<f64>().is_err();
    column.iter().map(str::trim).any(is_text)
}

/// Whether the cells are words, and not serial numbers or file names.
fn is_words(column: &Column) -> bool {
    let is_word = |cell: &str| {
        cell.chars().filter(char::is_ascii_digit).count() < 2 && !cell.contains(['.', '/', '\\'])
    };
    column.iter().all(is_word)
}
