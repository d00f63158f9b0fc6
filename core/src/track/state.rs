//! A track: what it keeps between frames, and when it fits one afresh.

use super::follow::follow;
use super::gains::{Frame, Gains};
use super::memory::Memory;
use super::tuning::{SCALES, STEADY, VELOCITY_GAIN};
use crate::error::Error;
use crate::fit::scene::Scene;
use crate::fit::verdict::Verdict;
use crate::kernel::point::{cross, narrowed};
use crate::num::magnitude::Magnitude;
use crate::num::trigonometry::to_polar;
use crate::num::vector::{by_axis, copy, rolled};
use crate::pose::fixed::FixedPose;
use crate::solve::coordinate::{Coordinate, Sighting};

/// What became of the last frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Status {
    /// It gave no plausible shape, or there has been no frame yet.
    Lost,
    /// The shape was found afresh: for the first time, after a loss or after a jump.
    Found,
    /// The shape was followed from the frame before.
    Following,
}

/// The part of a track's state that has no size.
#[derive(Clone, Debug)]
#[repr(C)] // Bytes come first, where short instructions reach them.
pub struct Track<const D: usize> {
    status: Status,
    /// How many frames in a row have come as predicted.
    foreseen: u8,
    /// Whether the shape in memory was fitted afresh.
    was_afresh: bool,
    /// Its pose, which has no scale if there is none, and the time since then.
    pose: FixedPose<D>,
    elapsed: Magnitude,
    gains: Gains,
    /// In the plane, the last plausible pose's cosine and sine, and the whole turns that led to it.
    heading: ([i16; 2], i32),
}

impl<const D: usize> Track<D> {
    /// A track that has seen nothing.
    pub const NEW: Self = Self {
        status: Status::Lost,
        foreseen: 0,
        was_afresh: false,
        pose: FixedPose {
            scale: Magnitude::ZERO,
            ..FixedPose::IDENTITY
        },
        elapsed: Magnitude::ZERO,
        gains: Gains::NEW,
        heading: ([1 << 14, 0], 0),
    };

    /// What became of the last frame.
    pub const fn status(&self) -> Status {
        self.status
    }

    /// In the plane, the angle of the last plausible pose, of which 2³² is one turn.
    pub fn heading(&self) -> i64 {
        let ([cosine, sine], turns) = self.heading;
        // From zero to half a turn, give or take its rounding.
        let size = to_polar([cosine.into(), i32::from(sine).abs()])
            .1
            .wrapping_add(1 << 30);
        (i64::from(turns) << 32)
            .wrapping_add((i64::from(size) - (1 << 30)) * if sine < 0 { -1 } else { 1 })
    }

    /// Takes in a frame that came `time_step` after the one before.
    ///
    /// A frame that gives an error or is outside the model changes nothing but the status and the
    /// clock, so the next good one can carry on.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] if the time step is negative or not finite; otherwise as for a fit.
    #[inline(never)]
    pub fn update<T: Coordinate>(
        &mut self,
        scene: &mut Scene<'_, D>,
        memory: &mut Memory<'_, D>,
        sighting: &Sighting<'_, T, D>,
        time_step: T::Time,
    ) -> Result<(), Error> {
        self.status = Status::Lost;
        self.wait(T::time(time_step)?);
        let (pace, mut frame, mut foreseen) = (self.gains.pace(self.elapsed), None, 0);
        if SCALES.contains(&self.pose.scale)
            && (T::EXPONENTS[0]..=T::EXPONENTS[1]).contains(&self.pose.exponent)
        {
            scene.estimate.pose = self.pose;
            copy(memory.coefficients, scene.estimate.coefficients);
            scene.seen = scene.estimate.read(sighting)?;
            frame = follow(scene, memory.trails, &self.gains, pace);
        }
        if frame.is_some() {
            foreseen = self.foreseen.saturating_add(1);
            if scene.judge().is_err() || needs_review(scene, memory, foreseen) {
                frame = None;
            }
        }
        if frame.is_none() {
            scene.fit(sighting)?;
        }
        if scene.verdict != Verdict::Outside {
            self.foreseen = foreseen;
            self.accept(scene, memory, frame.as_ref(), pace);
        }
        Ok(())
    }

    #[inline(always)]
    fn wait(&mut self, time: Magnitude) {
        let (longer, shorter) = (self.elapsed.max(time), self.elapsed.min(time));
        self.elapsed = longer;
        if shorter > Magnitude::ZERO.root() {
            let sum = (1 << 14) + (shorter / longer).shifted(14).rounded();
            self.elapsed =
                (longer * Magnitude::of(sum as u32).shifted(-14)).min(Magnitude::power_of_two(200));
        }
    }

    /// Learns from a frame that was followed as `frame` says, or else fitted afresh, and keeps it.
    #[inline(never)]
    fn accept(
        &mut self,
        scene: &Scene<'_, D>,
        memory: &mut Memory<'_, D>,
        frame: Option<&Frame>,
        pace: Magnitude,
    ) {
        let estimate = &scene.estimate;
        let status = if let Some(frame) = frame {
            self.gains.learn(frame, scene.misfit);
            Status::Following
        } else {
            self.gains.restart(scene.misfit);
            Status::Found
        };
        // One jump says nothing of velocity, but several in a row may be a fast shape.
        let is_jump =
            frame.is_none() && !self.was_afresh || self.pose.exponent != estimate.pose.exponent;
        let shift = |to: [i32; D]| narrowed(by_axis!(axis => estimate.origin[axis] - to[axis]));
        let gain = if pace > Magnitude::ZERO.root() {
            VELOCITY_GAIN / pace.max(Magnitude::ONE)
        } else {
            Magnitude::ZERO
        };
        let gains = [
            (gain * pace).shifted(15).rounded() as i16,
            gain.shifted(15).rounded() as i16,
        ];
        let sums = memory.record(
            estimate.landmarks,
            [
                shift(self.pose.translation),
                shift(estimate.pose.translation),
            ],
            gains,
        );
        if is_jump {
            rolled(memory.trails.iter_mut()).for_each(|trail| trail.velocity = [0; D]);
        } else if gain != Magnitude::ZERO {
            self.gains.learn_motion(
                [sums[0] >> 3, pace.factor().times(sums[1] >> 3)],
                self.elapsed,
                pace,
            );
        }
        copy(estimate.coefficients, memory.coefficients);
        (self.pose, self.elapsed, self.was_afresh) =
            (estimate.pose, Magnitude::ZERO, frame.is_none());
        if scene.verdict == Verdict::Plausible {
            self.status = status;
            // The short way from one half of the circle to the other may pass ±π.
            let ((last, turns), now) = (
                self.heading,
                [self.pose.rotation[0][0], self.pose.rotation[1][0]],
            );
            let crossing = i32::from(now[1] < 0) - i32::from(last[1] < 0);
            self.heading = (
                now,
                turns.wrapping_add(if crossing * cross(last, now) > 0 {
                    crossing
                } else {
                    0
                }),
            );
        }
    }
}

/// Whether a frame that was followed must be fitted afresh all the same.
#[inline(always)]
fn needs_review<const D: usize>(
    scene: &Scene<'_, D>,
    memory: &Memory<'_, D>,
    foreseen: u8,
) -> bool {
    let mut landmarks = rolled(scene.estimate.landmarks.iter().zip(&*memory.trails));
    !matches!(scene.verdict, Verdict::Plausible | Verdict::TooFewPoints)
        || scene.rejections > 0
            && (foreseen < STEADY
                || 3 * scene.seen < 2 * scene.estimate.view.landmarks
                || scene.together > 0
                || landmarks
                    .any(|(landmark, trail)| landmark.is_rejected != 0 && trail.needs_review()))
}
