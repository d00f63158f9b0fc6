//! How steady the distance between each two landmarks is.

use crate::data::Shapes;
use crate::geometry::{distance, span};
use crate::numbers::{evenly_spaced, mean};

const LANES: usize = 8;

/// A sample of the shapes, laid out so that a pair of landmarks is measured in one sweep.
pub(crate) struct Distances {
    /// For each landmark, its x, y and z in each shape, in lanes that the compiler can vectorise.
    tracks: Vec<[[f32; LANES]; 3]>,
    blocks: usize,
    shapes: usize,
    unit: f64,
}

/// The mean and standard deviation of one distance.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    pub(crate) mean: f64,
    pub(crate) deviation: f64,
}

impl Distances {
    pub(crate) fn new(shapes: &Shapes) -> Self {
        let (landmarks, dims) = (shapes.landmarks(), shapes.dims());
        // Many pairs are measured, so many landmarks leave time for few shapes.
        let fewest = if landmarks > 1000 { 24 } else { 128 };
        let rows = evenly_spaced(
            shapes.len(),
            (600_000 / landmarks.pow(2)).clamp(fewest, 1000),
        );
        let reach = |&row: &usize| {
            mean(
                shapes
                    .shape(row)
                    .chunks(dims)
                    .map(|point| distance(point, &shapes.shape(row)[..dims])),
            )
        };
        let (blocks, unit) = (rows.len().div_ceil(LANES), mean(rows.iter().map(reach)));
        let mut tracks = vec![[[0.0; LANES]; 3]; landmarks * blocks];
        // Spare lanes repeat the first shape, which adds nothing to sums taken about it.
        for (slot, &row) in rows
            .iter()
            .chain(std::iter::repeat(&rows[0]))
            .take(blocks * LANES)
            .enumerate()
        {
            let shape = shapes.shape(row);
            for (index, value) in shape.iter().enumerate() {
                let (landmark, axis) = (index / dims, index % dims);
                tracks[landmark * blocks + slot / LANES][axis][slot % LANES] =
                    ((value - shape[axis]) / unit) as f32;
            }
        }
        Self {
            tracks,
            blocks,
            shapes: rows.len(),
            unit,
        }
    }

    #[inline]
    pub(crate) fn between(&self, a: usize, b: usize) -> Span {
        let track = |landmark: usize| &self.tracks[landmark * self.blocks..][..self.blocks];
        let length = |a: &[[f32; LANES]; 3], b: &[[f32; LANES]; 3], lane: usize| {
            let (x, y, z) = (
                a[0][lane] - b[0][lane],
                a[1][lane] - b[1][lane],
                a[2][lane] - b[2][lane],
            );
            (x * x + y * y + z * z).sqrt()
        };
        let first = length(&track(a)[0], &track(b)[0], 0);
        let (mut sums, mut squares) = ([0.0f32; LANES], [0.0f32; LANES]);
        for (a, b) in track(a).iter().zip(track(b)) {
            for lane in 0..LANES {
                let change = length(a, b, lane) - first;
                sums[lane] += change;
                squares[lane] += change * change;
            }
        }
        let [change, square] =
            [sums, squares].map(|lanes| f64::from(lanes.iter().sum::<f32>()) / self.shapes as f64);
        Span {
            mean: self.unit * (f64::from(first) + change),
            deviation: self.unit * (square - change * change).max(0.0).sqrt(),
        }
    }
}

/// The shapes rescaled so that the total length of `links` is the same in each.
pub(crate) fn at_one_scale(shapes: &Shapes, links: &[[usize; 2]]) -> Shapes {
    rescaled(shapes, |shape| {
        links
            .iter()
            .map(|&link| span(shape, shapes.dims(), link))
            .sum()
    })
}

/// The shapes rescaled so that each has their mean `extent`.
pub(super) fn rescaled(shapes: &Shapes, extent: impl Fn(&[f64]) -> f64) -> Shapes {
    let extents: Vec<f64> = shapes.iter().map(extent).collect();
    let usual = mean(extents.iter().copied());
    let mut scaled = shapes.clone();
    for (shape, extent) in scaled
        .values_mut()
        .chunks_mut(shapes.width())
        .zip(extents)
        .filter(|(_, extent)| *extent > 0.0)
    {
        shape.iter_mut().for_each(|value| *value *= usual / extent);
    }
    scaled
}
