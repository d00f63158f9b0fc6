//! Moves one estimate on to the edges near it, coarse to fine.

use super::finding::{Edge, Polarity};
use super::frame::Region;
use super::hit::Hit;
use super::tables::{Probe, Tables};
use super::tuning::{FAINTEST, IMPLAUSIBILITY_PENALTY, REACH, STEPS_A_LEVEL, WEAKEST_MATCH};
use super::{plain, profile};
use crate::error::Error;
use crate::kernel::scratch::take;
use crate::model::view::View;
use crate::model::weights::clamp;
use crate::num::real::Real;
use crate::num::vector::{add_scaled, difference, dot, scaled};
use crate::pose::float::Pose;
use crate::pose::freedom::Freedom;
use crate::solve::coordinate::Coordinate;

/// An estimate, and all that it takes to improve it. Its pose leads to the region's coordinates.
pub(super) struct Searcher<'a> {
    pub(super) view: &'a View<'a, 2>,
    pub(super) tables: &'a Tables<'a>,
    pub(super) region: Region<'a>,
    /// Of plain edges. Where there is none, the profiles are used.
    pub(super) polarity: Option<Polarity>,
    /// In standard deviations.
    pub(super) weights: &'a mut [f32],
    /// Their landmarks, in the model's frame.
    pub(super) shape: &'a mut [[f32; 2]],
    pub(super) pose: Pose<f32, 2>,
    /// The weights and the shape as the view has them.
    pub(super) coefficients: &'a mut [i16],
    pub(super) lengths: &'a mut [[i16; 2]],
    pub(super) scratch: &'a mut [i32],
}

/// A point, and a vector along the line through it.
pub(super) type Line = ([f32; 2], [f32; 2]);

/// One scale of the search.
#[derive(Clone, Copy)]
pub(super) struct Level {
    index: usize,
    /// The distance between samples, in the model's units.
    pub(super) stride: f32,
}

impl Searcher<'_> {
    /// Brings the estimate's shape up to date with its weights.
    #[inline(never)]
    pub(super) fn generate(&mut self) {
        clamp(self.weights);
        let (view, weights) = (self.view, &*self.weights);
        view.set_weights(
            self.coefficients,
            weights.iter().map(|weight| weight.to_fixed(-24)),
        );
        view.generate(self.coefficients, self.lengths, self.scratch);
        let unit = view.unit.to_f32();
        for (out, point) in self.shape.iter_mut().zip(&*self.lengths) {
            let along = |origin: i32, length: i16| unit * origin.wrapping_add(length.into()) as f32;
            *out = [
                along(view.origin[0], point[0]),
                along(view.origin[1], point[1]),
            ];
        }
    }

    /// The pose that brings the shape closest to `points`, of which some may be NaN.
    pub(super) fn pose_to(&mut self, points: &[[f32; 2]]) -> Result<Pose<f32, 2>, Error> {
        let weights = take::<f32>(&mut &mut *self.scratch, points.len());
        for (weight, &point) in weights.iter_mut().zip(points) {
            *weight = if dot(point, point).is_finite() {
                1.0
            } else {
                0.0
            };
        }
        Pose::between(self.shape, points, weights, Freedom::Similarity)
    }

    /// A probe's landmark in the region, and one stride along the probe.
    #[inline(never)]
    pub(super) fn line(&self, probe: &Probe, stride: f32) -> Option<Line> {
        Some(self.in_region(probe.line(self.shape)?, stride))
    }

    #[inline(always)]
    pub(super) fn in_region(&self, (point, direction): Line, stride: f32) -> Line {
        let pose = &self.pose;
        (pose.transform(point), pose.turn(scaled(stride, direction)))
    }

    /// Runs every level from the one at `index`, and returns the quality of the result.
    pub(super) fn run(&mut self, mut index: usize) -> f32 {
        let mut contrast = 0.0;
        while let Some(level) = self.level(index) {
            for _ in usize::from(index > 0)..STEPS_A_LEVEL {
                contrast = self.step(level, contrast);
                self.generate();
            }
            index += 1;
        }
        let evidence = match (self.polarity, &self.tables.profiles, self.finest()) {
            (Some(polarity), _, Some(finest)) => self.support(polarity, finest.stride),
            (None, Some(profiles), _) => self.likeness(profiles, usize::MAX, 1),
            _ => 0.0,
        };
        let weights = &*self.weights;
        let squares: f32 = weights.iter().map(|weight| weight * weight).sum();
        (evidence - IMPLAUSIBILITY_PENALTY * squares / weights.len() as f32).max(0.0)
    }

    /// Gives `on_edge` each clear edge within reach of the estimate, in the frame's coordinates.
    pub(super) fn report_edges(&self, on_edge: &mut dyn FnMut(Edge)) {
        let Some(level) = self.finest() else {
            return;
        };
        let hits = || {
            let probes = self.tables.probes.iter().enumerate();
            probes.filter_map(move |(index, probe)| {
                let line = self.line(probe, level.stride)?;
                Some((probe.landmark, line, self.hit(index, line, level)?))
            })
        };
        let weakest = match self.polarity {
            Some(_) => {
                let total: f32 = hits().map(|(.., hit)| hit.strength).sum();
                (total / (3 * self.tables.probes.len()) as f32).max(FAINTEST)
            }
            None => WEAKEST_MATCH,
        };
        // A peak at the very end of a probe may be the flank of an edge beyond it.
        let is_clear = |hit: &Hit| hit.strength > weakest && hit.offset.abs() < REACH as f32;
        for (landmark, (point, step), hit) in hits().filter(|(.., hit)| is_clear(hit)) {
            on_edge(Edge {
                landmark,
                position: add_scaled(
                    add_scaled(point, hit.offset, step),
                    1.0,
                    self.region.offset(),
                ),
                offset: hit.offset * level.stride * self.pose.scale,
            });
        }
    }

    /// The r.m.s. distance of the landmarks from the model's centre, in the model's units.
    #[inline(never)]
    pub(super) fn radius(&self) -> f32 {
        let (shape, centre) = (&*self.shape, self.tables.ellipse.centre);
        let square = |&point: &[f32; 2]| dot(difference(point, centre), difference(point, centre));
        (shape.iter().map(square).sum::<f32>() / shape.len() as f32).square_root()
    }

    #[inline(never)]
    fn level(&self, index: usize) -> Option<Level> {
        let scale = self.pose.scale;
        let stride = match &self.tables.profiles {
            Some(profiles) => *profiles.strides.get(index)?,
            None => plain::strides(scale * self.radius()).get(index)? / scale,
        };
        Some(Level { index, stride })
    }

    fn finest(&self) -> Option<Level> {
        (0..).map_while(|index| self.level(index)).last()
    }

    #[inline(never)]
    pub(super) fn hit(&self, index: usize, (point, step): Line, level: Level) -> Option<Hit> {
        match self.polarity {
            Some(polarity) => Some(plain::hit(&self.region, point, step, polarity)?.0),
            None => {
                let means = self
                    .tables
                    .profiles?
                    .level(level.index, self.tables.probes.len());
                profile::hit(&self.region, point, step, means.get(index)?)
            }
        }
    }
}
