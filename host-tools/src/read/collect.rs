//! Gathers shapes one at a time into a data set.

use super::limits;
use crate::data::source::Source;
use crate::data::{Column, Dataset, Shapes};
use crate::words::counted;
use crate::{Error, Result};

pub struct Collector {
    landmarks: usize,
    dims: usize,
    values: Vec<f64>,
    confidences: Vec<f32>,
    columns: Vec<Column>,
    sources: Vec<Source>,
}

/// The numbers of one shape: for each point `dims` coordinates, then a confidence if `rated`.
pub struct Points<'a> {
    pub numbers: &'a [f64],
    pub dims: usize,
    pub rated: bool,
}

impl<'a> Points<'a> {
    pub fn plain(numbers: &'a [f64], dims: usize) -> Self {
        Self {
            numbers,
            dims,
            rated: false,
        }
    }
}

impl Collector {
    /// A collector of shapes that each have a label under these headings.
    pub fn new(headings: &[&str]) -> Self {
        Self {
            landmarks: 0,
            dims: 0,
            values: Vec::new(),
            confidences: Vec::new(),
            columns: headings.iter().copied().map(Column::empty).collect(),
            sources: Vec::new(),
        }
    }

    pub fn push(&mut self, source: Source, points: Points, labels: &[&str]) -> Result<()> {
        let Points {
            numbers,
            dims,
            rated,
        } = points;
        let points = numbers.chunks_exact(dims + usize::from(rated));
        match self.sources.first() {
            None => (self.landmarks, self.dims) = (points.len(), dims),
            Some(first) => same_size(
                &source,
                [points.len(), dims],
                first,
                [self.landmarks, self.dims],
            )?,
        }
        limits::check_landmarks(self.landmarks)
            .and_then(|()| limits::check_shapes(self.sources.len() + 1, self.landmarks * dims))
            .map_err(|error| source.locate(error))?;
        if rated {
            self.confidences.resize(self.values.len() / dims, f32::NAN);
        }
        for point in points {
            self.values.extend_from_slice(&point[..dims]);
            self.confidences
                .extend(point.get(dims).map(|&it| it as f32));
        }
        for (column, label) in self.columns.iter_mut().zip(labels) {
            column.push(label);
        }
        self.sources.push(source);
        Ok(())
    }

    /// The shapes so far, without the columns that stayed blank.
    pub fn finish(mut self) -> Result<Dataset> {
        if self.values.is_empty() {
            return Err(Error::new("found no shapes"));
        }
        self.columns
            .retain(|column| column.iter().any(|cell| !cell.is_empty()));
        let confidences = (!self.confidences.is_empty()).then(|| {
            self.confidences
                .resize(self.values.len() / self.dims, f32::NAN);
            self.confidences
        });
        Ok(Dataset {
            columns: self.columns,
            confidences,
            sources: self.sources,
            ..Shapes::new(self.landmarks, self.dims, self.values)?.into()
        })
    }
}

/// Checks that the shape at `source` has as many `[landmarks, dims]` as the one at `first`.
pub fn same_size(
    source: &Source,
    found: [usize; 2],
    first: &Source,
    expected: [usize; 2],
) -> Result<()> {
    if found == expected {
        return Ok(());
    }
    let size =
        |[landmarks, dims]: [usize; 2]| format!("{} in {dims}-D", counted(landmarks, "landmark"));
    let (found, expected, first) = (size(found), size(expected), first.describe());
    let error = Error::new(format!("found {found}, expected {expected} as in {first}"));
    Err(source
        .locate(error)
        .with_help("every shape needs the same landmarks"))
}

/// `names`, or none if they only count up from 0 or 1.
pub fn unless_counting(names: Vec<String>) -> Vec<String> {
    let counts_from = |first: usize| {
        (first..)
            .zip(&names)
            .all(|(n, name)| name.parse() == Ok(n as f64))
    };
    if counts_from(0) || counts_from(1) {
        Vec::new()
    } else {
        names
    }
}

/// The links of a skeleton that numbers `landmarks` landmarks from 1, or from 0 if it has a 0.
pub fn add_links(dataset: &mut Dataset, skeleton: &[[usize; 2]]) {
    let base = usize::from(!skeleton.as_flattened().contains(&0));
    let links = skeleton.iter().map(|link| link.map(|end| end - base));
    let landmarks = dataset.shapes.landmarks();
    if links.clone().flatten().any(|end| end >= landmarks) {
        dataset.note("left out the skeleton, which joins landmarks that do not exist");
        return;
    }
    let mut seen = std::collections::HashSet::new();
    let is_new = |&[a, b]: &[usize; 2]| a != b && seen.insert([a.min(b), a.max(b)]);
    dataset.links = links.filter(is_new).collect();
}
