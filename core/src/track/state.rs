//! A track: what it keeps between frames, and when it fits one afresh.

use super::follow::follow;
use super::gains::{Frame, Gains};
use super::heading::Heading;
use super::memory::{Memory, Trail};
use super::own_shape::Detector;
use super::tuning::{GAP, HELD, LONGEST_LEAD, SCALES, STEADY, SWAPS, VELOCITY_GAIN};
use super::unseen;
use crate::error::Error;
use crate::fit::scene::Scene;
use crate::fit::verdict::Verdict;
use crate::kernel::point::narrowed;
use crate::num::magnitude::Magnitude;
use crate::num::vector::{by_axis, copy, rolled};
use crate::pose::fixed::FixedPose;
use crate::solve::coordinate::{Coordinate, Sighting};
use crate::solve::landmark::Landmark;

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
    /// For how many frames in a row points have been swapped back.
    swaps: u8,
    /// Counts frames, and wraps.
    tick: u8,
    /// Its pose, which has no scale if there is none, and the time since then.
    pose: FixedPose<D>,
    elapsed: Magnitude,
    gains: Gains,
    detector: Detector,
    heading: Heading,
}

impl<const D: usize> Track<D> {
    /// A track that has seen nothing.
    pub const NEW: Self = Self {
        status: Status::Lost,
        foreseen: 0,
        was_afresh: false,
        swaps: 0,
        tick: 0,
        pose: FixedPose {
            scale: Magnitude::ZERO,
            ..FixedPose::IDENTITY
        },
        elapsed: Magnitude::ZERO,
        gains: Gains::NEW,
        detector: Detector::NEW,
        heading: Heading::NEW,
    };

    /// What became of the last frame.
    pub const fn status(&self) -> Status {
        self.status
    }

    /// In the plane, the angle of the last plausible pose, of which 2³² is one turn.
    pub fn heading(&self) -> i64 {
        self.heading.angle()
    }

    /// Takes in a frame that came `time_step` after the one before.
    ///
    /// A frame that gives an error or is outside the model changes nothing but the status and the
    /// clock, so the next good one can carry on.
    ///
    /// # Errors
    /// That of the time step; otherwise as for a fit.
    #[inline(never)]
    pub fn update<T: Coordinate>(
        &mut self,
        scene: &mut Scene<'_, D>,
        memory: &mut Memory<'_, D>,
        sighting: &Sighting<'_, T, D>,
        time_step: Result<Magnitude, Error>,
    ) -> Result<(), Error> {
        self.status = Status::Lost;
        self.elapsed = self.elapsed.plus(time_step?);
        let (pace, mut frame, mut foreseen) = (self.gains.pace(self.elapsed), None, 0);
        let is_even = pace < GAP;
        if pace < LONGEST_LEAD
            && SCALES.contains(&self.pose.scale)
            && (T::EXPONENTS[0]..=T::EXPONENTS[1]).contains(&self.pose.exponent)
        {
            scene.estimate.pose = self.pose;
            copy(memory.coefficients, scene.estimate.coefficients);
            scene.seen = scene.estimate.read(sighting)?;
            let may_swap = is_even && self.foreseen >= SWAPS[0] && self.swaps < SWAPS[1];
            frame = follow(scene, memory.trails, &self.gains, pace, may_swap);
        }
        if let Some(Frame { is_whole, .. }) = frame {
            foreseen = self.foreseen.saturating_add(1);
            let is_steady = is_even && foreseen >= STEADY;
            // A point that had no say in the step, and is not wrong, has been held back by its prediction.
            if scene.judge().is_err()
                || !is_whole && scene.rejections == 0
                || self.needs_review(scene, memory, is_steady)
            {
                frame = None;
            }
        }
        if frame.is_none() {
            scene.find(sighting)?;
        }
        if scene.verdict == Verdict::Outside {
            scene.repair();
            return Ok(());
        }
        // Offsets are in the pose's units. They say nothing of a shape that was last seen long ago, or
        // that jumps from frame to frame.
        let has_offsets = self.pose.scale > Magnitude::ZERO
            && self.pose.exponent == scene.estimate.pose.exponent
            && pace < LONGEST_LEAD
            && (foreseen > 0 || !self.was_afresh);
        (self.foreseen, self.tick) = (foreseen, self.tick.wrapping_add(1));
        self.swaps = if frame.is_some() && scene.swapped != 0 {
            self.swaps + 1
        } else {
            0
        };
        self.accept(scene, memory, frame.as_ref(), pace);
        if has_offsets {
            self.detector.repair(scene, memory.trails);
        } else {
            scene.repair();
            self.detector.begin(scene, memory.trails);
        }
        match frame {
            Some(_) => unseen::assess(
                scene,
                memory.trails,
                self.gains.drift(),
                self.tick.is_multiple_of(HELD),
            ),
            None => unseen::hold(scene, memory.trails),
        }
        if scene.verdict == Verdict::Plausible {
            self.status = if frame.is_some() {
                Status::Following
            } else {
                Status::Found
            };
            self.heading.turn_to(&self.pose);
        }
        Ok(())
    }

    /// Whether a frame that was followed must be fitted afresh all the same.
    #[inline(always)]
    fn needs_review(
        &self,
        scene: &mut Scene<'_, D>,
        memory: &Memory<'_, D>,
        is_steady: bool,
    ) -> bool {
        let is_due = |(landmark, trail): (&Landmark<D>, &Trail<D>)| {
            landmark.is_rejected != 0 && trail.needs_review()
        };
        !matches!(scene.verdict, Verdict::Plausible | Verdict::TooFewPoints)
            || scene.rejections > 0
                && (!is_steady
                    || self.gains.is_unusual(scene.misfit)
                    || 3 * scene.seen < 2 * scene.estimate.view.landmarks
                    || rolled(scene.estimate.landmarks.iter().zip(&*memory.trails)).any(is_due)
                    || self.may_be_rare_pose(scene))
    }

    /// Whether rejected points keep their tethers, and that is unlikely to be this detector's luck.
    #[inline(always)]
    fn may_be_rare_pose(&self, scene: &mut Scene<'_, D>) -> bool {
        let tethered = scene.believe_tethered();
        scene.doubt_tethered();
        tethered.has_part || tethered.count > 0 && !self.detector.errs_often()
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
        match frame {
            Some(frame) => self.gains.learn(frame, scene.misfit),
            None => self.gains.restart(scene.misfit),
        }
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
    }
}
