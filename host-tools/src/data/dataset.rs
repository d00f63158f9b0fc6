//! Shapes together with their names, labels and origins.

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use super::source::{Conversion, Source, Space};
use super::{Column, Shapes, find_landmark};
use crate::words::{listed, position_of};
use crate::{Error, Result};

/// Shapes with their landmark names, links and other columns.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Dataset {
    /// The coordinates, in input order.
    pub shapes: Shapes,
    /// A name for each landmark, or none at all.
    pub names: Vec<String>,
    /// Pairs of landmarks that the file joins in a skeleton.
    pub links: Vec<[usize; 2]>,
    /// Values that are not coordinates: labels, frame numbers, image names, known parameters.
    pub columns: Vec<Column>,
    /// Where the file has likelihoods, one for each landmark of each shape, shape after shape.
    /// From 0 to 1, or NaN where the file gives none for a point.
    pub confidences: Option<Vec<f32>>,
    /// What the reader decided, a sentence each, to show to the user.
    pub notes: Vec<String>,
    /// Whether the confidences are the heights of a network's peaks, not probabilities.
    pub(crate) scored: bool,
    /// One for each shape, or none if the shapes were not read from files.
    pub(crate) sources: Vec<Source>,
    /// What the reader decided, as a model file stores it.
    pub(crate) reading: serde_json::Value,
}

impl Dataset {
    /// The column with this heading, in other letter case if there is none in the same.
    pub fn column(&self, name: &str) -> Option<&Column> {
        let headings = self.columns.iter().map(|column| column.name.as_str());
        position_of(headings, name).map(|at| &self.columns[at])
    }

    /// The column with this heading, or an error that lists the ones there are.
    pub fn require_column(&self, name: &str) -> Result<&Column> {
        self.column(name).ok_or_else(|| {
            let help = match self.columns.as_slice() {
                [] => "the input has no labels".to_owned(),
                all => format!("the columns are {}", listed(all.iter().map(|it| &it.name))),
            };
            Error::new(format!("there is no column {name:?}")).with_help(help)
        })
    }

    /// The files that the shapes came from.
    pub fn files(&self) -> Vec<&Path> {
        let mut files: Vec<&Path> = self.sources.iter().map(|source| &*source.file).collect();
        files.dedup_by(|a, b| a.as_os_str() == b.as_os_str());
        files
    }

    /// The rows of each file in turn.
    pub(crate) fn rows_by_file(&self) -> Vec<Range<usize>> {
        let same_file = |a: &Source, b: &Source| a.file.as_os_str() == b.file.as_os_str();
        let mut end = 0;
        let rows = |run: &[Source]| {
            end += run.len();
            end - run.len()..end
        };
        self.sources.chunk_by(same_file).map(rows).collect()
    }

    /// The index of the landmark with this name, or with this number counted from 0.
    pub fn landmark(&self, name_or_number: &str) -> Result<usize> {
        find_landmark(&self.names, self.shapes.landmarks(), name_or_number)
    }

    /// The index of each of `names` among the landmarks, where it is there. The same spelling comes
    /// before one in other letter case, and a name that repeats is matched in order.
    pub(crate) fn places_of(&self, names: &[String]) -> Vec<Option<usize>> {
        let (mut found, mut is_taken) = (vec![None; names.len()], vec![false; self.names.len()]);
        for spelling in [str::to_owned, str::to_lowercase] {
            let mut free: HashMap<String, Vec<usize>> = HashMap::new();
            for index in (0..self.names.len()).rev().filter(|&it| !is_taken[it]) {
                free.entry(spelling(&self.names[index]))
                    .or_default()
                    .push(index);
            }
            for (place, name) in found.iter_mut().zip(names).filter(|it| it.0.is_none()) {
                *place = free.get_mut(&spelling(name)).and_then(Vec::pop);
                place.iter().for_each(|&index| is_taken[index] = true);
            }
        }
        found
    }

    /// Adds a note, unless it is there already.
    pub(crate) fn note(&mut self, note: impl Into<String>) {
        let note = note.into();
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// Where a shape came from, for a message: `hands.csv, line 12`.
    pub fn place(&self, row: usize) -> String {
        match self.sources.get(row) {
            Some(source) => source.describe(),
            None => format!("shape {}", row + 1),
        }
    }

    /// Takes `shape` to the coordinates of the file that `row` came from, undoing the reader's
    /// change of origin, direction and scale.
    pub fn to_file_coordinates(&self, row: usize, shape: &mut [f64]) {
        if let Some(source) = self.sources.get(row) {
            source.conversion.undo(shape, self.shapes.dims());
        }
    }

    /// As [`to_file_coordinates`](Self::to_file_coordinates), but fractions of a frame become its
    /// pixels, so that angles and lengths can be measured.
    ///
    /// # Errors
    /// If the file holds fractions of a frame of unknown size.
    pub fn to_true_proportions(&self, row: usize, shape: &mut [f64]) -> Result<()> {
        self.to_file_coordinates(row, shape);
        match self.sources.get(row).map(|source| (source, source.space)) {
            Some((_, Space::Fractions(Some(size)))) => {
                Conversion::to_pixels(size).apply(shape, self.shapes.dims());
            }
            Some((source, Space::Fractions(None))) => {
                return Err(source.ask_for_image_size(
                    "the coordinates look like fractions of a frame, whose shape decides every angle",
                ));
            }
            _ => {}
        }
        Ok(())
    }

    /// A copy of the given rows, in the given order, with all that is known about them.
    ///
    /// # Panics
    /// If a row is out of range.
    pub fn select_rows(&self, rows: impl IntoIterator<Item = usize>) -> Self {
        let rows: Vec<usize> = rows.into_iter().collect();
        let landmarks = self.shapes.landmarks();
        let select_confidences = |all: &Vec<f32>| {
            let of_row = |&row: &usize| &all[row * landmarks..][..landmarks];
            rows.iter().flat_map(of_row).copied().collect()
        };
        let sources = rows.iter().filter_map(|&row| self.sources.get(row));
        Self {
            shapes: self.shapes.select(rows.iter().copied()),
            names: self.names.clone(),
            links: self.links.clone(),
            columns: self.columns.iter().map(|all| all.select(&rows)).collect(),
            confidences: self.confidences.as_ref().map(select_confidences),
            notes: self.notes.clone(),
            scored: self.scored,
            sources: sources.cloned().collect(),
            reading: self.reading.clone(),
        }
    }

    /// A copy with only the given landmarks, in the given order, and the links between them.
    ///
    /// # Panics
    /// If a landmark is out of range.
    pub fn select_landmarks(&self, chosen: &[usize]) -> Result<Self> {
        let (landmarks, dims) = (self.shapes.landmarks(), self.shapes.dims());
        let values = pick(self.shapes.values(), landmarks, dims, chosen);
        let renumber = |old| chosen.iter().position(|&kept| kept == old);
        let relink = |&[from, to]: &[usize; 2]| Some([renumber(from)?, renumber(to)?]);
        let confidences = self.confidences.as_ref();
        Ok(Self {
            shapes: Shapes::new(chosen.len(), dims, values)?,
            names: pick(&self.names, landmarks, 1, chosen),
            links: self.links.iter().filter_map(relink).collect(),
            columns: self.columns.clone(),
            confidences: confidences.map(|all| pick(all, landmarks, 1, chosen)),
            notes: self.notes.clone(),
            scored: self.scored,
            sources: self.sources.clone(),
            reading: self.reading.clone(),
        })
    }
}

/// The `chosen` groups of `size` items from each row of `groups` groups.
fn pick<T: Clone>(items: &[T], groups: usize, size: usize, chosen: &[usize]) -> Vec<T> {
    let mut picked = Vec::with_capacity(items.len() / groups * chosen.len());
    for row in items.chunks_exact(groups * size) {
        for &group in chosen {
            picked.extend_from_slice(&row[group * size..][..size]);
        }
    }
    picked
}

impl From<Shapes> for Dataset {
    fn from(shapes: Shapes) -> Self {
        Self {
            shapes,
            names: Vec::new(),
            links: Vec::new(),
            columns: Vec::new(),
            confidences: None,
            notes: Vec::new(),
            scored: false,
            sources: Vec::new(),
            reading: serde_json::Value::Null,
        }
    }
}
