//! Learns what the model cannot make of this subject, and adds it to the model's shape.
//!
//! A residual that stays from frame to frame is the subject's own shape, and one that flickers is
//! noise. So each landmark has an offset that follows its residual. The gain is right when one frame's
//! surprise says nothing of the next one's, and is moved towards that. A surprise far beyond the noise
//! is either a sudden motion or the detector's error, and is believed as often as such have lasted.

use super::memory::Trail;
use super::tuning::{
    FADING, GAIN_BIAS, GAIN_RATE, LEAST_GAIN, LEAST_SUDDEN, MEMORY_BITS, MENDING, STAYS,
    SUDDEN_SQUARE,
};
use crate::fit::repair::{WHOLE, trust};
use crate::fit::scene::Scene;
use crate::fit::verdict::Verdict;
use crate::kernel::point::{difference, dot, mixed, narrowed_sum, scaled};
use crate::num::fixed::{bit_length, limited};
use crate::num::magnitude::Magnitude;
use crate::num::vector::rolled;
use crate::solve::landmark::Landmark;

/// A share of one, with 12 bits of fraction.
const ALL: i32 = WHOLE << 4;

/// What has been learnt of the detector.
#[derive(Clone, Copy, Debug)]
pub(super) struct Detector {
    /// The share of an ordinary surprise that an offset takes up, of [`ALL`], where that is positive.
    gain: i32,
    /// The share of sudden surprises that were errors, of [`ALL`].
    error_rate: i32,
    /// The share of size beyond which a surprise is sudden.
    sudden: Magnitude,
}

impl Detector {
    pub(super) const NEW: Self = Self {
        gain: 0,
        error_rate: 0,
        sudden: Magnitude::ZERO,
    };

    /// Whether a point that jumps is more likely wrong than right.
    #[inline(always)]
    pub(super) fn errs_often(&self) -> bool {
        self.error_rate > ALL / 2
    }

    /// Starts the offsets from a frame that has been repaired alone, and counts it in the trails.
    #[inline(never)]
    pub(super) fn begin<const D: usize>(&mut self, scene: &Scene<'_, D>, trails: &mut [Trail<D>]) {
        if self.sudden == Magnitude::ZERO {
            self.gain = LEAST_GAIN + ((scene.own_share() * (ALL - LEAST_GAIN)) >> 8);
            self.sudden = (scene.misfit * SUDDEN_SQUARE).root().max(LEAST_SUDDEN);
        }
        for (trail, landmark) in rolled(trails.iter_mut().zip(&*scene.estimate.landmarks)) {
            (trail.offset, trail.surprise, trail.taken) = (
                difference(landmark.target, landmark.placed),
                [0; D],
                u8::from(landmark.weight == 0),
            );
            trail.count(landmark);
        }
    }

    /// Repairs the points of a judged estimate, learns from them, and counts the frame in the trails.
    #[inline(never)]
    pub(super) fn repair<const D: usize>(
        &mut self,
        scene: &mut Scene<'_, D>,
        trails: &mut [Trail<D>],
    ) {
        let pass = Pass {
            usual: factors(self.gain.max(0) >> 4),
            unsure: scene.estimate.unsure().max(1),
            sudden: scene.square_of(self.sudden).min(1 << 26),
            right: bit_length(trails.len() as u32 >> 5) as u32,
        };
        let (votes, squares) = pass.run(self, scene.estimate.landmarks, trails);
        let count = scene.seen.saturating_sub(scene.rejections) as u32;
        if count > 0 {
            let per_point = Magnitude::ONE / Magnitude::of(count);
            let growth =
                Magnitude::of(squares | 1).shifted(pass.right as i32) * per_point * SUDDEN_SQUARE
                    / Magnitude::of(pass.sudden | 1);
            let growth = growth.max(Magnitude::power_of_two(-5)).root();
            self.sudden = (self.sudden * Magnitude(growth.0 >> MEMORY_BITS)).max(LEAST_SUDDEN);
            let change = (per_point * GAIN_RATE).shifted(12).rounded() * votes - GAIN_BIAS;
            self.gain = limited(self.gain + change, LEAST_GAIN, ALL);
            self.error_rate -= self.error_rate >> MENDING;
        }
        if scene.rejections > 0 {
            leave_what_stays(scene, trails);
        }
    }

    /// Sees whether the last frame's sudden surprise has lasted. If not, it is taken back.
    #[inline(always)]
    fn look_back<const D: usize>(&mut self, trail: &mut Trail<D>, residual: [i16; D]) {
        let before = difference(
            trail.offset,
            scaled(trail.surprise, i16::from(trail.taken) - 1, 7),
        );
        let since = difference(residual, before);
        let was_error = dot(since, trail.surprise) < dot(trail.surprise, trail.surprise) / 2;
        self.error_rate += (i32::from(was_error) * ALL - self.error_rate) >> MEMORY_BITS;
        if was_error {
            (trail.offset, trail.strikes) = (before, trail.strikes.min(1));
        }
    }
}

/// What an offset and a residual count for in the next offset, in Q15, if a surprise has this share.
#[inline(always)]
const fn factors(share: i32) -> [i16; 2] {
    [
        (((WHOLE - share) * FADING[0]) >> 1) as i16,
        ((share << 7) - (share >> 8)) as i16,
    ]
}

/// One frame's pass over the landmarks.
struct Pass {
    usual: [i16; 2],
    /// The weight below which a point is doubted, and the square above which a surprise is sudden.
    unsure: i16,
    sudden: u32,
    /// How far right squares of up to 2²⁶ are moved, for their sum to fit.
    right: u32,
}

impl Pass {
    /// Returns how many more surprises repeated the last than went back on it, and the sum of the
    /// kept points' squares, of which none counts for more than a sudden one.
    #[inline(never)]
    fn run<const D: usize>(
        &self,
        detector: &mut Detector,
        landmarks: &mut [Landmark<D>],
        trails: &mut [Trail<D>],
    ) -> (i32, u32) {
        let (mut votes, mut squares) = (0, 0);
        for (trail, landmark) in rolled(trails.iter_mut().zip(landmarks)) {
            if landmark.confidence == 0 {
                trail.count(landmark);
                (trail.surprise, trail.taken) = ([0; D], 1);
                trail.offset = scaled(trail.offset, FADING[1] as i16, 8);
            } else {
                let residual = difference(landmark.point, landmark.placed);
                let surprise = difference(residual, trail.offset);
                let mut square = dot(surprise, surprise) as u32;
                if square <= self.sudden
                    && landmark.weight >= self.unsure
                    && trail.taken | landmark.is_pinned == 0
                {
                    let agreement = dot(surprise, trail.surprise);
                    votes += (agreement >> 31) - (agreement.wrapping_neg() >> 31);
                    (trail.surprise, trail.offset) =
                        (surprise, mixed([trail.offset, residual], self.usual));
                } else {
                    square = self.unusual(detector, landmark, trail);
                }
                squares += square.wrapping_shr(self.right);
            }
            landmark.target = narrowed_sum(landmark.placed, trail.offset);
        }
        (votes, squares)
    }

    /// Moves the offset of a seen point that is pinned or doubted, or is or has just been sudden or
    /// without weight. Returns what its square counts for.
    #[cold]
    #[inline(never)]
    fn unusual<const D: usize>(
        &self,
        detector: &mut Detector,
        landmark: &Landmark<D>,
        trail: &mut Trail<D>,
    ) -> u32 {
        let residual = difference(landmark.point, landmark.placed);
        trail.count(landmark);
        if trail.taken != 0 && dot(trail.surprise, trail.surprise) != 0 {
            detector.look_back(trail, residual);
        }
        trail.surprise = difference(residual, trail.offset);
        let square = dot(trail.surprise, trail.surprise) as u32;
        let is_sudden = square > self.sudden;
        let mut share = if is_sudden {
            ALL - detector.error_rate
        } else {
            detector.gain.max(0)
        };
        share = (share * trust(landmark.weight, self.unsure)) >> 12;
        trail.taken = if is_sudden || landmark.weight == 0 {
            (share / 2) as u8 + 1
        } else {
            0
        };
        if landmark.is_pinned != 0 {
            (share, trail.taken) = (WHOLE, 0);
        }
        trail.offset = mixed([trail.offset, residual], factors(share));
        if landmark.weight == 0 {
            0
        } else {
            square.min(self.sudden)
        }
    }
}

/// Gives back each sure point that has been rejected in one place for frame after frame, and doubts
/// the fit. A point as far off as the shape is large is no part of it.
#[inline(never)]
fn leave_what_stays<const D: usize>(scene: &mut Scene<'_, D>, trails: &[Trail<D>]) {
    let (furthest, unsure) = (scene.square_of(Magnitude::ONE), scene.estimate.unsure());
    for (trail, landmark) in rolled(trails.iter().zip(&mut *scene.estimate.landmarks)) {
        if trail.strikes >= STAYS && landmark.square < furthest && landmark.confidence >= unsure {
            (landmark.is_rejected, landmark.target) = (0, landmark.point);
            scene.verdict = Verdict::Doubtful;
        }
    }
}
