//! Coefficients and a pose, with the points that they should explain.

use super::landmark::{Landmark, ONE, weighted};
use crate::kernel::point::{difference, dot, narrowed};
use crate::kernel::rows::padded;
use crate::kernel::scratch::{take, words};
use crate::model::view::View;
use crate::num::magnitude::Magnitude;
use crate::num::vector::{by_axis, clear, rolled};
use crate::pose::fixed::{FixedPose, within_reach};
use crate::pose::freedom::Freedom;

/// The state of one fit, in the caller's scratch.
#[derive(Debug)]
#[repr(C)] // The fields that are read most come first, where short instructions reach them.
pub struct Estimate<'a, const D: usize> {
    /// Which parts of the pose are unknown.
    pub freedom: Freedom,
    /// Whether any point is pinned.
    pub has_pins: bool,
    /// The highest of the points' confidences.
    pub surest: i16,
    /// The model.
    pub view: &'a View<'a, D>,
    /// One for each landmark, and then for each hidden pivot, whose point is never seen.
    pub landmarks: &'a mut [Landmark<D>],
    /// One for each mode, and then zeros as [padding](padded).
    pub coefficients: &'a mut [i16],
    /// The rest of the scratch.
    pub work: &'a mut [i32],
    /// From their shape to the points.
    pub pose: FixedPose<D>,
    /// What the landmarks' points are measured from, in the pose's units.
    pub origin: [i32; D],
}

impl<'a, const D: usize> Estimate<'a, D> {
    /// How many words of scratch an estimate takes, besides its `work`.
    pub const fn scratch_len(view: &View<'_, D>) -> usize {
        words::<Landmark<D>>(view.points()) + words::<i16>(padded(view.modes()))
    }

    /// Zero coefficients, with the view where training had it, in units within `exponents`. The
    /// landmarks are not set. Given too little scratch, it has none, and computes nothing.
    #[inline(never)]
    pub fn new(
        view: &'a View<'a, D>,
        freedom: Freedom,
        exponents: [i32; 2],
        mut work: &'a mut [i32],
    ) -> Self {
        let (landmarks, coefficients) = (
            take(&mut work, view.points()),
            take(&mut work, padded(view.modes())),
        );
        clear(coefficients);
        for pivot in rolled(landmarks.iter_mut().skip(view.landmarks)) {
            let Landmark {
                is_rejected,
                is_pinned,
                confidence,
                weight,
                target,
                ..
            } = pivot;
            (*is_rejected, *is_pinned, *confidence, *weight, *target) = (0, 0, 0, 0, [0; D]);
        }
        let mut pose = FixedPose {
            scale: view.unit,
            ..FixedPose::IDENTITY
        };
        pose.normalise(exponents);
        if freedom == Freedom::Fixed {
            pose.move_origin(&view.origin, 1);
        }
        Self {
            freedom,
            has_pins: false,
            surest: ONE as i16,
            view,
            landmarks,
            coefficients,
            work,
            pose,
            origin: pose.translation,
        }
    }

    /// The confidence below which the detector doubts a point. Detectors differ in their scales, so
    /// confidences only compare points.
    #[inline(always)]
    pub fn unsure(&self) -> i16 {
        self.surest / 2
    }

    /// Brings the shape up to date with the coefficients.
    #[inline(never)]
    pub fn generate(&mut self) {
        self.view
            .generate(self.coefficients, self.landmarks, self.work);
    }

    /// Brings each landmark's place and square up to date with the shape and the pose.
    #[inline(always)]
    pub fn measure(&mut self) {
        self.measure_from(false);
    }

    /// The same, with each square from the landmark's point if `points`, or else from its target.
    #[inline(never)]
    pub fn measure_from(&mut self, points: bool) {
        let turn = self.pose.turn();
        let offset =
            by_axis!(axis => within_reach(self.pose.translation[axis] - self.origin[axis]));
        for landmark in rolled(&mut *self.landmarks) {
            let turned = turn.of(landmark.shape);
            landmark.placed = narrowed(by_axis!(axis => turned[axis] + offset[axis]));
            let error = difference(landmark.point_or_target(points), landmark.placed);
            landmark.square = dot(error, error) as u32;
        }
    }

    /// The cost of a measured estimate, where the prior's weight is `variance`, in the pose's units.
    #[inline(never)]
    pub fn cost(&self, variance: Magnitude) -> Magnitude {
        let penalty = (variance * self.view.squared_weights(self.coefficients))
            .shifted(-4)
            .rounded();
        let terms = self
            .landmarks
            .iter()
            .map(|landmark| weighted(landmark.square, landmark.weight));
        // No cost counts as less than what rounding may leave, which is under four for a landmark.
        let least = penalty as u64 + self.landmarks.len() as u64 / 4 + 1;
        Magnitude::of_sum(rolled(terms).fold(least << 18, |sum, term| sum + term)).shifted(-14)
    }

    /// How much smaller than the model's usual `size` the shape is, from 2⁻¹⁰ to 1. Where scale is
    /// not pose, a mode may shrink the shape until it passes close to any small cloud of points.
    #[inline(always)]
    pub fn shrinkage(&self, size: Magnitude) -> Magnitude {
        if self.freedom == Freedom::Similarity {
            return Magnitude::ONE;
        }
        let mut square = 0;
        for axis in 0..D {
            let values = rolled(self.landmarks.iter().take(self.view.landmarks))
                .map(|landmark| i32::from(landmark.shape[axis]));
            let (low, high) = values.fold((1 << 14, -1 << 14), |(low, high), value| {
                (value.min(low), value.max(high))
            });
            square += (high - low).pow(2) as u32;
        }
        (Magnitude::of(square).root() / size)
            .max(Magnitude::power_of_two(-10))
            .min(Magnitude::ONE)
    }
}
