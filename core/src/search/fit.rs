//! Moves one estimate on to the edges near it, coarse to fine.

use super::frame::View;
use super::{Edge, Polarity, Probe, Profiles, Tables, plain, profile};
use crate::decode::{Decoder, take, take_flat};
use crate::solver::{Estimate, NormalEquations, pose_slopes};
use crate::vector::{add_scaled, difference, dot, scaled};
use crate::{Error, Freedom, Pose, Real, clamp, clamp_to};

/// How many strides to either side of a landmark its edge is sought.
const REACH: usize = 4;
pub(super) const OFFSETS: usize = 2 * REACH + 1;
/// Later levels begin close, and take one fewer.
const STEPS_A_LEVEL: usize = 4;
const POSE_UNKNOWNS: usize = Freedom::Similarity.count(2);
/// Hits enter the equations this many at a time, which costs a third as much as singly.
const BATCH: usize = 6;
/// The noise of a hit, in strides, against which the weights' prior is set.
const HIT_NOISE: f32 = 0.6;
/// The share of a perfect score that a hit at full reach forfeits.
const DISTANCE_PENALTY: f32 = 0.2;
/// A hit this many strides away counts half.
const DOUBTFUL_OFFSET: f32 = 2.0;
/// The quality that a mean square weight of one forfeits.
const IMPLAUSIBILITY_PENALTY: f32 = 0.04;

pub(super) const fn step_scratch_len(modes: usize) -> usize {
    let unknowns = POSE_UNKNOWNS + modes;
    NormalEquations::<f32>::storage_len(unknowns) + BATCH * unknowns
}

/// The best place along a probe.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hit {
    /// In strides from the landmark.
    pub(super) offset: f32,
    /// The score there, which is positive.
    pub(super) strength: f32,
}

impl Hit {
    /// The peak of scores a stride apart, refined by a parabola. `perfect` is the most that a score
    /// could be.
    pub(super) fn at_peak(scores: [f32; OFFSETS], perfect: f32) -> Option<Self> {
        let penalty = perfect * (DISTANCE_PENALTY / (REACH * REACH) as f32);
        let (mut best, mut strength, mut offset) = (0, 0.0, -(REACH as f32));
        for (index, &score) in scores.iter().enumerate() {
            let score = score - penalty * offset * offset;
            if score > strength {
                (best, strength) = (index, score);
            }
            offset += 1.0;
        }
        let mut offset = best as f32 - REACH as f32;
        // The penalty only chooses among peaks. In the parabola it would pull edges to the model.
        if let Some(&[before, peak, after, ..]) = scores.get(best.wrapping_sub(1)..) {
            let (lean, bend) = (0.5 * (after - before), 2.0 * peak - before - after);
            if lean.abs() < bend {
                offset += lean / bend;
            }
        }
        (strength > 0.0).then_some(Self { offset, strength })
    }
}

/// An estimate, and all that it takes to improve it. Its pose leads to the view's coordinates.
pub(super) struct Fit<'a, D> {
    pub(super) decoder: &'a D,
    pub(super) tables: &'a Tables<'a>,
    pub(super) view: View<'a>,
    /// Of plain edges. Where there is none, the profiles are used.
    pub(super) polarity: Option<Polarity>,
    pub(super) estimate: Estimate<'a, f32, 2>,
    pub(super) scratch: &'a mut [f32],
}

/// A point, and a vector along the line through it.
type Line = ([f32; 2], [f32; 2]);

/// One scale of the search.
#[derive(Clone, Copy)]
struct Level {
    index: usize,
    /// The distance between samples, in the model's units.
    stride: f32,
}

impl<D: Decoder<f32, 2>> Fit<'_, D> {
    /// Brings the estimate's shape up to date with its weights.
    #[inline(never)]
    pub(super) fn decode(&mut self) -> Result<(), Error> {
        clamp(self.estimate.weights);
        self.decoder
            .shape(self.estimate.weights, self.estimate.shape, self.scratch)
    }

    /// A probe's landmark in the view, and one stride along the probe.
    #[inline(never)]
    pub(super) fn line(&self, probe: &Probe, stride: f32) -> Option<Line> {
        Some(self.in_view(probe.line(self.estimate.shape)?, stride))
    }

    #[inline(always)]
    fn in_view(&self, (point, direction): Line, stride: f32) -> Line {
        let pose = &self.estimate.pose;
        (pose.transform(point), pose.turn(scaled(stride, direction)))
    }

    /// Runs every level from the one at `index`, and returns the quality of the result.
    pub(super) fn run(&mut self, mut index: usize) -> Result<f32, Error> {
        let mut contrast = 0.0;
        while let Some(level) = self.level(index) {
            for _ in usize::from(index > 0)..STEPS_A_LEVEL {
                contrast = self.step(level, contrast)?;
                self.decode()?;
            }
            index += 1;
        }
        let evidence = match (self.polarity, &self.tables.profiles, self.finest()) {
            (Some(polarity), _, Some(finest)) => self.support(polarity, finest.stride),
            (None, Some(profiles), _) => self.likeness(profiles, usize::MAX, 1),
            _ => 0.0,
        };
        let weights = &*self.estimate.weights;
        let squares: f32 = weights.iter().map(|weight| weight * weight).sum();
        Ok((evidence - IMPLAUSIBILITY_PENALTY * squares / weights.len() as f32).max(0.0))
    }

    /// Gives `on_edge` each clear edge within reach of the estimate, in the frame's coordinates.
    pub(super) fn report_edges(&self, mut on_edge: impl FnMut(Edge)) {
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
                (total / (3 * self.tables.probes.len()) as f32).max(plain::FAINTEST)
            }
            None => 0.3,
        };
        // A peak at the very end of a probe may be the flank of an edge beyond it.
        let is_clear = |hit: &Hit| hit.strength > weakest && hit.offset.abs() < REACH as f32;
        for (landmark, (point, step), hit) in hits().filter(|(.., hit)| is_clear(hit)) {
            on_edge(Edge {
                landmark,
                position: add_scaled(add_scaled(point, hit.offset, step), 1.0, self.view.offset()),
                offset: hit.offset * level.stride * self.estimate.pose.scale,
            });
        }
    }

    /// The r.m.s. distance of the landmarks from the model's centre, in the model's units.
    #[inline(never)]
    pub(super) fn radius(&self) -> f32 {
        let (shape, centre) = (&*self.estimate.shape, self.tables.ellipse.centre);
        let square = |&point: &[f32; 2]| dot(difference(point, centre), difference(point, centre));
        (shape.iter().map(square).sum::<f32>() / shape.len() as f32).square_root()
    }

    #[inline(never)]
    fn level(&self, index: usize) -> Option<Level> {
        let scale = self.estimate.pose.scale;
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
    fn hit(&self, index: usize, (point, step): Line, level: Level) -> Option<Hit> {
        match self.polarity {
            Some(polarity) => Some(plain::hit(&self.view, point, step, polarity)?.0),
            None => {
                let means = self
                    .tables
                    .profiles?
                    .level(level.index, self.tables.probes.len());
                profile::hit(&self.view, point, step, means.get(index)?)
            }
        }
    }

    /// One Gauss-Newton step on pose and weights together. Takes the mean strength of the hits of
    /// the step before, and returns that of its own.
    #[inline(never)]
    fn step(&mut self, level: Level, contrast: f32) -> Result<f32, Error> {
        let whole_scratch = core::mem::take(&mut self.scratch);
        let outcome = self.step_with(level, contrast, whole_scratch);
        self.scratch = whole_scratch;
        outcome
    }

    fn step_with(
        &mut self,
        level: Level,
        contrast: f32,
        mut scratch: &mut [f32],
    ) -> Result<f32, Error> {
        let unknowns = POSE_UNKNOWNS + self.decoder.modes();
        let storage = take_flat(&mut scratch, NormalEquations::<f32>::storage_len(unknowns))?;
        let rows = take::<f32, BATCH>(&mut scratch, unknowns)?;
        rows.fill([0.0; BATCH]);
        let (mut residuals, mut weights, mut filled) = ([0.0; BATCH], [0.0; BATCH], 0);
        let mut equations = NormalEquations::new(unknowns, storage)?;
        let (probes, centre) = (self.tables.probes, self.tables.ellipse.centre);
        let (mut next, mut total_strength) = (0, 0.0);

        // A hit says nothing of where along its edge a landmark lies, so only the distance along
        // the probe is a residual. All is measured in the model's frame.
        self.decoder
            .derivatives(self.estimate.weights, scratch, |landmark, slopes| {
                let is_here = |probe: &&Probe| usize::from(probe.landmark) == landmark;
                while let Some(probe) = probes.get(next).filter(is_here) {
                    let found = probe.line(self.estimate.shape).and_then(|line| {
                        Some((
                            line,
                            self.hit(next, self.in_view(line, level.stride), level)?,
                        ))
                    });
                    next += 1;
                    let Some(((point, direction), hit)) = found else {
                        continue;
                    };
                    let lane = filled % BATCH;
                    let project = |slopes: &[[f32; 2]], rows: &mut [[f32; BATCH]]| {
                        for (row, &slope) in rows.iter_mut().zip(slopes) {
                            row[lane % BATCH] = dot(slope, direction);
                        }
                    };
                    let mut by_pose = [[0.0; 2]; POSE_UNKNOWNS];
                    pose_slopes(difference(point, centre), &mut by_pose);
                    project(&by_pose, rows);
                    project(slopes, rows.get_mut(POSE_UNKNOWNS..).unwrap_or_default());
                    (residuals[lane], weights[lane]) =
                        (hit.offset * level.stride, self.weight(hit, contrast));
                    total_strength += hit.strength;
                    filled += 1;
                    if lane == BATCH - 1 {
                        equations.add_each(rows, residuals, core::mem::take(&mut weights));
                    }
                }
            })?;
        equations.add_each(rows, residuals, weights);
        self.restrain(&mut equations, level);
        let Some((&[x, y, turn, growth], changes)) = equations.solve()?.split_first_chunk() else {
            return Err(Error::BufferTooSmall);
        };
        for (weight, change) in self.estimate.weights.iter_mut().zip(changes) {
            *weight += change;
        }
        let mut growth = [growth];
        clamp_to(&mut growth, 0.5);
        let mut motion = Pose::planar(1.0 + growth[0], turn, [0.0; 2]);
        motion.translation = difference(add_scaled(centre, 1.0, [x, y]), motion.turn(centre));
        let moved = motion.then(&self.estimate.pose);
        // Rebuilt from its angle, the rotation stays a rotation however many frames are tracked.
        self.estimate.pose = Pose::planar(moved.scale, moved.angle(), moved.translation);
        Ok(total_strength / probes.len() as f32)
    }

    fn weight(&self, hit: Hit, contrast: f32) -> f32 {
        let trust = match self.polarity {
            Some(_) => {
                let (square, half) = (
                    hit.strength * hit.strength,
                    0.5 * contrast + plain::FAINTEST,
                );
                square / (square + half * half)
            }
            None => hit.strength,
        };
        trust / (1.0 + hit.offset * hit.offset * (1.0 / (DOUBTFUL_OFFSET * DOUBTFUL_OFFSET)))
    }

    /// Adds the priors, and damps what edges may leave free, such as the turning of a circle.
    fn restrain(&self, equations: &mut NormalEquations<'_, f32>, level: Level) {
        let noise = (HIT_NOISE * level.stride) * (HIT_NOISE * level.stride);
        for (mode, &weight) in self.estimate.weights.iter().enumerate() {
            equations.add_prior(POSE_UNKNOWNS + mode, -weight, noise);
        }
        let (count, radius) = (
            self.tables.probes.len() as f32,
            self.tables.ellipse.radius(),
        );
        let damping = [
            0.003,
            0.003,
            0.03 * radius * radius,
            0.003 * radius * radius,
        ];
        for (unknown, &damping) in damping.iter().enumerate() {
            equations.add_prior(unknown, 0.0, damping * count);
        }
        if let Some(profiles) = &self.tables.profiles {
            let (turn, precision) = turn_to_usual(profiles, &self.estimate.pose);
            equations.add_prior(2, turn, noise * precision);
        }
    }
}

/// The turn from `pose` to the usual angle, and the precision of that as a prior. It settles
/// which way up a round object is, and fades for one that is plainly turned.
fn turn_to_usual(profiles: &Profiles<'_>, pose: &Pose<f32, 2>) -> (f32, f32) {
    const PLAINLY_TURNED: f32 = 0.3;
    let usual = Pose::planar(1.0, profiles.angle, [0.0; 2]).rotation[0];
    let turn = f32::angle_of([dot(usual, pose.rotation[0]), dot(usual, pose.rotation[1])]);
    let share = turn / PLAINLY_TURNED;
    let deviation = profiles.angle_deviation * (1.0 + share * share);
    (turn, (deviation * deviation).recip())
}
