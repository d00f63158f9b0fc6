//! Places points along a line at equal arc length.

use crate::geometry::distance;

/// A line through points of 2 or 3 coordinates.
pub struct Polyline {
    coordinates: Vec<f64>,
    dims: usize,
    /// The length of the line up to each point.
    lengths: Vec<f64>,
}

impl Polyline {
    /// The line through at least two points.
    pub fn new(coordinates: Vec<f64>, dims: usize) -> Self {
        let points = coordinates.chunks_exact(dims);
        let mut lengths = vec![0.0];
        for (from, to) in points.clone().zip(points.skip(1)) {
            lengths.push(lengths[lengths.len() - 1] + distance(from, to));
        }
        Self {
            coordinates,
            dims,
            lengths,
        }
    }

    /// The coordinates of the points at these fractions of the length, each from 0 to 1.
    pub fn sample(&self, fractions: impl Iterator<Item = f64>) -> Vec<f64> {
        let last = self.lengths.len() - 1;
        let point = |fraction: f64| {
            let length = fraction * self.lengths[last];
            let end = self
                .lengths
                .partition_point(|&it| it < length)
                .clamp(1, last);
            let span = self.lengths[end] - self.lengths[end - 1];
            let part = if span > 0.0 {
                (length - self.lengths[end - 1]) / span
            } else {
                0.0
            };
            let (from, to) = self.coordinates[(end - 1) * self.dims..].split_at(self.dims);
            from.iter()
                .zip(to)
                .map(move |(from, to)| from + part * (to - from))
        };
        fractions.flat_map(point).collect()
    }
}
