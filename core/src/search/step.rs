//! One Gauss-Newton step on pose and weights together, towards the edges that the probes meet.
//!
//! A hit says nothing of where along its edge a landmark lies, so only the distance along the probe
//! is a residual. All is measured in the model's frame.

use super::hit::Hit;
use super::searcher::{Level, Searcher};
use super::tables::Profiles;
use super::tuning::{DAMPING, DOUBTFUL_OFFSET, FAINTEST, HIT_NOISE, PLAINLY_TURNED};
use crate::kernel::point::{dot as whole_dot, scaled, sum};
use crate::kernel::scratch::take;
use crate::model::weights::clamp_to;
use crate::num::fixed::{float_from, saturate};
use crate::num::magnitude::Magnitude;
use crate::num::real::Real;
use crate::num::vector::{add_scaled, difference, dot, each};
use crate::pose::float::Pose;
use crate::solve::normal::{NormalEquations, pose_bits};

const POSE_UNKNOWNS: usize = 4;
/// Every hit's weight is scaled by this, which keeps those of a landmark under one in all.
const LIGHTER: f32 = 0.375;

/// What one probe asks of a step: its direction in Q14, and that times its weight.
pub(super) type Pull = [[i16; 2]; 2];

impl Searcher<'_> {
    /// Takes the mean strength of the hits of the step before, and returns that of its own.
    #[inline(never)]
    pub(super) fn step(&mut self, level: Level, contrast: f32) -> f32 {
        let scratch = core::mem::take(&mut self.scratch);
        let strength = self.step_with(level, contrast, scratch);
        self.scratch = scratch;
        strength
    }

    fn step_with(&mut self, level: Level, contrast: f32, mut scratch: &mut [i32]) -> f32 {
        let (view, probes, unit) = (self.view, self.tables.probes, self.view.unit.to_f32());
        let pulls = take::<Pull>(&mut scratch, probes.len());
        let mut equations = NormalEquations::new(
            view,
            (self.coefficients, &*self.lengths),
            POSE_UNKNOWNS,
            scratch,
        );
        // A hit is under five strides away and a weight at most three, which bounds the cost. At
        // this many units to a stride, it is under 2²⁹.
        let (stride, count) = (level.stride / unit, (probes.len() + view.modes()) as f32);
        let per_stride = 8192.0 / count.square_root();
        let mut total_strength = 0.0;
        equations.weighted.fill(0);
        for (index, (probe, pull)) in probes.iter().zip(&mut *pulls).enumerate() {
            *pull = [[0; 2]; 2];
            let Some(line @ (_, direction)) = probe.line(self.shape) else {
                continue;
            };
            let Some(hit) = self.hit(index, self.in_region(line, level.stride), level) else {
                continue;
            };
            let (weight, along) = (LIGHTER * self.weight(hit, contrast), |length: f32| {
                each(direction, |part| (length * part) as i16)
            });
            *pull = [along(16_384.0), along(16_384.0 * weight)];
            if let Some(out) = equations
                .weighted
                .as_chunks_mut()
                .0
                .get_mut(usize::from(probe.landmark))
            {
                *out = sum(*out, along(per_stride * weight * hit.offset));
            }
            total_strength += hit.strength;
        }
        let variance = Magnitude::from_f32(LIGHTER * (HIT_NOISE * stride) * (HIT_NOISE * stride));
        equations.gather(
            self.coefficients,
            variance,
            Magnitude::from_f32(per_stride / stride),
        );
        // The pose's columns are about the view's origin, and a length is `entry` in them.
        let entry = float_from(1, -(pose_bits::<2>(view.points()) as i32));
        self.restrain(&mut equations, [stride, per_stride / stride, entry]);
        equations.solve(None, |column, out| {
            out.fill([0; 2]);
            for (probe, &[direction, weighted]) in probes.iter().zip(&*pulls) {
                let landmark = usize::from(probe.landmark);
                if let (Some(out), Some(&entry)) = (out.get_mut(landmark), column.get(landmark)) {
                    *out = sum(
                        *out,
                        scaled(
                            weighted,
                            saturate((whole_dot(direction, entry) + (1 << 12)) >> 13),
                            14,
                        ),
                    );
                }
            }
        });
        let (unknowns, bits) = equations.advance(self.coefficients);
        let rate = |unknown: usize| {
            float_from(unknowns.get(unknown).copied().unwrap_or(0), -bits) * entry * stride
                / per_stride
        };
        for (out, weight) in self.weights.iter_mut().zip(view.weights(self.coefficients)) {
            *out = float_from(weight, -(view.deviation_bits as i32 & 15));
        }

        let (mut growth, centre) = (
            [rate(3)],
            each(view.origin, |lengths| unit * lengths as f32),
        );
        clamp_to(&mut growth, 0.5);
        let mut motion = Pose::planar(1.0 + growth[0], rate(2), [0.0; 2]);
        motion.translation = difference(
            add_scaled(centre, 16_384.0 * unit, [rate(0), rate(1)]),
            motion.turn(centre),
        );
        let moved = motion.then(&self.pose);
        // Rebuilt from its angle, the rotation stays a rotation however many frames are tracked.
        self.pose = Pose::planar(moved.scale, moved.angle(), moved.translation);
        total_strength / probes.len() as f32
    }

    fn weight(&self, hit: Hit, contrast: f32) -> f32 {
        let confidence = match self.polarity {
            Some(_) => {
                let (square, half) = (hit.strength * hit.strength, 0.5 * contrast + FAINTEST);
                square / (square + half * half)
            }
            None => hit.strength,
        };
        confidence / (1.0 + hit.offset * hit.offset * (1.0 / (DOUBTFUL_OFFSET * DOUBTFUL_OFFSET)))
    }

    /// Damps what edges may leave free, and holds the angle to the usual one. `stride` is in lengths,
    /// of which one is `gain` in a residual and `entry` in a column.
    fn restrain(&self, equations: &mut NormalEquations<'_, 2>, [stride, gain, entry]: [f32; 3]) {
        let lighter = LIGHTER * float_from(2, -(equations.halvings as i32));
        let ([x, y, turn, growth, ..], [_, _, pull, ..]) =
            (&mut *equations.stiffness, &mut *equations.gradient)
        else {
            return;
        };
        let stiffness =
            |weight: f32, lever: f32| ((lighter * weight * lever * lever) as i32).min(1 << 27);
        let [moving, turning, growing] =
            each(DAMPING, |share| share * self.tables.probes.len() as f32);
        let radius = entry * self.tables.ellipse.radius() / self.view.unit.to_f32();
        (*x, *y) = (
            stiffness(moving, 16_384.0 * entry),
            stiffness(moving, 16_384.0 * entry),
        );
        (*turn, *growth) = (stiffness(turning, radius), stiffness(growing, radius));
        if let Some(profiles) = &self.tables.profiles {
            let (angle, deviation) = turn_to_usual(profiles, &self.pose);
            let held = stiffness(1.0, entry * HIT_NOISE * stride / deviation);
            *turn += held;
            *pull = pull.saturating_add((0.5 * held as f32 * angle * gain / entry) as i32);
        }
    }
}

/// The turn from `pose` to the usual angle, and the deviation of that as a prior. It settles
/// which way up a round object is, and fades for one that is plainly turned.
fn turn_to_usual(profiles: &Profiles<'_>, pose: &Pose<f32, 2>) -> (f32, f32) {
    let usual = Pose::planar(1.0, profiles.angle, [0.0; 2]).rotation[0];
    let turn = f32::angle_of([dot(usual, pose.rotation[0]), dot(usual, pose.rotation[1])]);
    let share = turn / PLAINLY_TURNED;
    (turn, profiles.angle_deviation * (1.0 + share * share))
}
