//! Some rows of a data set, a few of them changed, without a copy of the rest.

use crate::data::Shapes;
use crate::numbers::evenly_spaced;

pub(crate) struct Amended<'a> {
    all: &'a Shapes,
    /// Each shape's row in `all`, rising.
    pub(super) rows: Vec<usize>,
    /// By that row.
    changed: Vec<Option<Box<[f64]>>>,
}

impl<'a> Amended<'a> {
    pub(super) fn new(all: &'a Shapes, rows: Vec<usize>) -> Self {
        Self {
            all,
            rows,
            changed: vec![None; all.len()],
        }
    }

    pub(super) fn len(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn landmarks(&self) -> usize {
        self.all.landmarks()
    }

    pub(super) fn dims(&self) -> usize {
        self.all.dims()
    }

    pub(super) fn shape(&self, index: usize) -> &[f64] {
        let row = self.rows[index];
        self.changed[row]
            .as_deref()
            .unwrap_or_else(|| self.all.shape(row))
    }

    pub(super) fn shape_mut(&mut self, index: usize) -> &mut [f64] {
        let row = self.rows[index];
        self.changed[row].get_or_insert_with(|| self.all.shape(row).into())
    }

    pub(super) fn select(&self, indices: impl IntoIterator<Item = usize>) -> Shapes {
        let shapes: Vec<&[f64]> = indices.into_iter().map(|index| self.shape(index)).collect();
        Shapes::new(self.landmarks(), self.dims(), shapes.concat()).expect("whole shapes")
    }

    /// At most `most` of the shapes, evenly spread.
    pub(super) fn thinned(&self, most: usize) -> Shapes {
        self.select(evenly_spaced(self.len(), most))
    }
}
