//! The device's search, for sizes known only at run time.

use pliant::export::{self, Answer};
use pliant::search::{Edge, Finding, Polarity, Start};

use super::Image;
use crate::Result;
use crate::geometry::points;
use crate::model::{Model, SearchTables, ViewTables};

/// A model ready to be searched for.
#[derive(Clone, Debug)]
pub struct Locator {
    /// The polarity of plain edges, or `None` to tell it from each image.
    pub polarity: Option<Polarity>,
    view_tables: ViewTables,
    tables: SearchTables,
}

/// What a search saw. The fields are those of [`Location`](pliant::search::Location).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Located {
    /// Found or not, the quality and the pose.
    pub verdict: Finding,
    /// In standard deviations, or NaN if no attempt could be made.
    pub weights: Vec<f32>,
    /// The landmarks in pixels, or NaN if no attempt could be made.
    pub shape: Vec<[f32; 2]>,
    /// The edges that were seen.
    pub edges: Vec<Edge>,
}

impl Locator {
    /// Prepares a model.
    ///
    /// # Errors
    /// Unless [`Model::can_be_located`].
    pub fn new(model: &Model) -> Result<Self> {
        Self::with_tables(model, SearchTables::new(model)?)
    }

    pub(crate) fn with_tables(model: &Model, tables: SearchTables) -> Result<Self> {
        Ok(Self {
            polarity: None,
            view_tables: ViewTables::new(model)?,
            tables,
        })
    }

    /// Nothing seen yet.
    pub fn nothing(&self) -> Located {
        let view = self.view_tables.view::<2>();
        Located {
            verdict: Finding::NOTHING,
            weights: vec![f32::NAN; view.modes()],
            shape: vec![[f32::NAN; 2]; view.landmarks],
            edges: Vec::new(),
        }
    }

    /// Searches one image.
    pub fn locate(&self, image: &Image, start: Start<'_>) -> Located {
        self.locate_after(self.nothing(), image, start)
    }

    /// Searches one image of a sequence, so that [`Start::Previous`] has something to follow.
    pub fn locate_after(&self, mut last: Located, image: &Image, start: Start<'_>) -> Located {
        let view = self.view_tables.view();
        let mut scratch = vec![0; export::search_scratch_len(&view, self.tables.probes.len())];
        let tables = export::Tables {
            polarity: self.polarity,
            ..self.tables.borrow()
        };
        let answer = Answer {
            verdict: &mut last.verdict,
            weights: &mut last.weights,
            shape: &mut last.shape,
        };
        let mut edges = Vec::new();
        match export::locate(
            &view,
            &tables,
            &image.frame(),
            start,
            answer,
            &mut scratch,
            &mut |edge| edges.push(edge),
        ) {
            Ok(()) => Located { edges, ..last },
            Err(_) => self.nothing(),
        }
    }
}

impl Located {
    /// Each landmark as the image has it, or NaN where its edge was not seen. A landmark with two
    /// probes is moved along both.
    pub fn seen_shape(&self) -> Vec<[f32; 2]> {
        let mut seen = vec![[f32::NAN; 2]; self.shape.len()];
        for edges in self.edges.chunk_by(|a, b| a.landmark == b.landmark) {
            let landmark = usize::from(edges[0].landmark);
            seen[landmark] = std::array::from_fn(|axis| {
                let fitted = self.shape[landmark][axis];
                edges
                    .iter()
                    .fold(fitted, |sum, edge| sum + edge.position[axis] - fitted)
            });
        }
        seen
    }
}

/// Planar coordinates `x0, y0, x1, …` as the device's points.
pub fn single(coordinates: &[f64]) -> Vec<[f32; 2]> {
    points(coordinates)
        .iter()
        .map(|point| point.map(|value| value as f32))
        .collect()
}
