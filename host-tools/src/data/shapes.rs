//! A block of shapes with the same landmarks.

use crate::{Error, Result};

/// Shapes stored one after another, each as `x0, y0, x1, y1, …`. A missing point is NaN.
#[derive(Clone, Debug, PartialEq)]
pub struct Shapes {
    landmarks: usize,
    dims: usize,
    values: Vec<f64>,
}

impl Shapes {
    /// Wraps `values`, which must hold a whole number of shapes in 2 or 3 dimensions.
    pub fn new(landmarks: usize, dims: usize, values: Vec<f64>) -> Result<Self> {
        if !matches!(dims, 2 | 3) {
            return Err(Error::new(format!(
                "shapes have 2 or 3 dimensions, not {dims}"
            )));
        }
        if landmarks == 0 || !values.len().is_multiple_of(landmarks.saturating_mul(dims)) {
            return Err(Error::new(format!(
                "{} values are not whole shapes of {landmarks} landmarks in {dims}-D",
                values.len()
            )));
        }
        Ok(Self {
            landmarks,
            dims,
            values,
        })
    }

    /// The number of shapes.
    pub fn len(&self) -> usize {
        self.values.len() / self.width()
    }

    /// Whether there are no shapes.
    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    /// The number of landmarks in each shape.
    pub fn landmarks(&self) -> usize {
        self.landmarks
    }

    /// 2 or 3.
    pub fn dims(&self) -> usize {
        self.dims
    }

    /// The number of coordinates in each shape.
    pub fn width(&self) -> usize {
        self.landmarks * self.dims
    }

    /// The coordinates of one shape.
    ///
    /// # Panics
    /// If `row` is out of range.
    pub fn shape(&self, row: usize) -> &[f64] {
        &self.values[row * self.width()..][..self.width()]
    }

    /// The coordinates of one shape, to change in place.
    ///
    /// # Panics
    /// If `row` is out of range.
    pub fn shape_mut(&mut self, row: usize) -> &mut [f64] {
        let width = self.width();
        &mut self.values[row * width..][..width]
    }

    /// The coordinates of each shape in turn.
    pub fn iter(&self) -> std::slice::ChunksExact<'_, f64> {
        self.values.chunks_exact(self.width())
    }

    /// All coordinates.
    pub fn values(&self) -> &[f64] {
        &self.values
    }

    /// All coordinates, to change in place.
    pub fn values_mut(&mut self) -> &mut [f64] {
        &mut self.values
    }

    /// A copy of the given rows, in the given order.
    ///
    /// # Panics
    /// If a row is out of range.
    pub fn select(&self, rows: impl IntoIterator<Item = usize>) -> Self {
        let mut values = Vec::new();
        for row in rows {
            values.extend_from_slice(self.shape(row));
        }
        Self { values, ..*self }
    }

    /// Adds shapes that have the same landmarks and dimensions.
    pub(crate) fn append(&mut self, other: &Self) {
        self.values.extend_from_slice(&other.values);
    }

    /// The number of missing points in all shapes.
    pub fn missing_points(&self) -> usize {
        let points = self.values.chunks_exact(self.dims);
        points.filter(|point| point[0].is_nan()).count()
    }
}
