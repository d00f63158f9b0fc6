//! What a search needs to know besides the shape model.

use super::ellipse::Ellipse;
use super::finding::Polarity;
use super::profile::WINDOW;
use crate::num::real::Real;
use crate::num::vector::{difference, dot, scaled};

/// A line through a landmark, along which its edge is sought.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Probe {
    /// The landmark.
    pub landmark: u16,
    /// Which way the line runs.
    pub direction: Direction,
}

/// Which way a probe runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Across the chord from one neighbour on a contour to the other. With y down, a clockwise
    /// contour has its probes pointing outwards.
    Across(u16, u16),
    /// Along the model's x axis.
    X,
    /// Along the model's y axis.
    Y,
}

impl Probe {
    /// The probe's landmark in `shape`, and its unit direction there, unless its chord has no
    /// length.
    pub fn line(&self, shape: &[[f32; 2]]) -> Option<([f32; 2], [f32; 2])> {
        let direction = match self.direction {
            Direction::X => [1.0, 0.0],
            Direction::Y => [0.0, 1.0],
            Direction::Across(..) => {
                let normal = self.normal(shape)?;
                let square = dot(normal, normal);
                (square > 0.0).then(|| scaled(square.square_root().recip(), normal))?
            }
        };
        Some((*shape.get(usize::from(self.landmark))?, direction))
    }

    /// The chord turned outwards, at its own length.
    pub(super) fn normal(&self, shape: &[[f32; 2]]) -> Option<[f32; 2]> {
        let Direction::Across(from, to) = self.direction else {
            return None;
        };
        let [x, y] = difference(*shape.get(usize::from(to))?, *shape.get(usize::from(from))?);
        Some([y, -x])
    }
}

/// Everything that a search reads, apart from the shape model and the frame.
#[derive(Clone, Copy, Debug)]
pub struct Tables<'a> {
    /// The probes, in the order of their landmarks.
    pub probes: &'a [Probe],
    /// The ellipse with the moments of the mean shape, in the model's frame.
    pub ellipse: Ellipse,
    /// What the edges looked like in training. With none, they are plain steps in brightness.
    pub profiles: Option<Profiles<'a>>,
    /// How far plain edges may lie from a fitted shape that counts as found: their r.m.s. distance,
    /// as a share of the shape's r.m.s. radius.
    pub tolerance: f32,
    /// The polarity of plain edges, or `None` to tell it from each frame.
    pub polarity: Option<Polarity>,
}

/// What was learnt from labelled images.
#[derive(Clone, Copy, Debug)]
pub struct Profiles<'a> {
    /// The distance between samples at each level, coarsest first, in the model's units.
    pub strides: &'a [f32],
    /// For each level in turn, each probe's mean [window](super::profile::window_at), times 127.
    pub windows: &'a [[i8; WINDOW]],
    /// The usual number of pixels to one of the model's units.
    pub scale: f32,
    /// The usual angle of the pose, in radians.
    pub angle: f32,
    /// The standard deviation of that angle.
    pub angle_deviation: f32,
    /// The least quality that counts as found, from a given start.
    pub threshold: f32,
    /// The same from [`Start::Anywhere`](super::Start::Anywhere), which meets more look-alikes.
    pub threshold_anywhere: f32,
}

impl<'a> Profiles<'a> {
    /// The windows of one level, one for each of `probes`.
    pub(super) fn level(&self, level: usize, probes: usize) -> &'a [[i8; WINDOW]] {
        self.windows
            .get(level.wrapping_mul(probes)..)
            .unwrap_or_default()
    }
}
