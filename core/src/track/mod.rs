//! Follows a shape from frame to frame, with one Gauss-Newton step a frame.
//!
//! Each landmark is predicted from its velocity, and the model is fitted to a blend of prediction
//! and sighting. The filter runs on points, not on angles, so nothing happens at ±180°. A frame that
//! the prediction does not explain is [fitted afresh](crate::fit::fit).
//!
//! Firmware uses a [`Tracker`]. [`Track`] is the same code over slices.

mod follow;
mod gains;
mod tracker;

pub use tracker::Tracker;

use gains::Gains;

use crate::decode::Decoder;
use crate::fit::{self, Buffers, Calibration, Outcome, Scene, Sighting, Verdict};
use crate::solver::Estimate;
use crate::vector::{add_scaled, copy, difference, dot, scaled};
use crate::{Error, Pose};

/// A prediction may overrule a point only once this many frames in a row have come as predicted.
const STEADY: u8 = 4;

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

/// What a track remembers of one landmark.
#[derive(Clone, Copy, Debug)]
pub struct Landmark<const D: usize> {
    /// In the model's frame.
    place: [f32; D],
    /// In the points' coordinates.
    position: [f32; D],
    /// In the points' coordinates for each unit of time.
    velocity: [f32; D],
    /// For how many frames in a row its point has been rejected.
    strikes: u8,
    /// For how many frames in a row it has been hidden.
    absences: u8,
}

impl<const D: usize> Landmark<D> {
    /// A value to fill a new [`Memory`] with.
    pub const UNSEEN: Self = Self {
        place: [0.0; D],
        position: [0.0; D],
        velocity: [0.0; D],
        strikes: 0,
        absences: 0,
    };

    fn record(&mut self, is_seen: bool, is_rejected: bool) {
        self.strikes = u8::from(is_rejected) * self.strikes.wrapping_add(1);
        self.absences = u8::from(!is_seen) * self.absences.saturating_add(1);
    }

    /// Whether to doubt the track if it rejects this point: when the point comes back from hiding,
    /// on its third rejection in a row, and then on every sixteenth.
    fn needs_review(&self) -> bool {
        self.absences >= 2 || self.strikes % 16 == 2
    }
}

/// The part of a track's state that has the model's sizes. Keep it from frame to frame.
#[derive(Debug)]
pub struct Memory<'a, const D: usize> {
    /// One for each mode.
    pub weights: &'a mut [f32],
    /// One for each landmark.
    pub landmarks: &'a mut [Landmark<D>],
}

/// The rest of a track's state.
#[derive(Clone, Debug)]
pub struct Track<const D: usize> {
    status: Status,
    /// The pose of the shape in memory, if there is one.
    pose: Option<Pose<f32, D>>,
    /// The time since then.
    elapsed: f32,
    /// How many frames in a row have come as predicted.
    foreseen: u8,
    /// Whether the shape in memory was fitted afresh.
    was_afresh: bool,
    gains: Gains,
}

/// How many numbers of scratch [`Track::update`] needs, given the
/// [decoder's](Decoder::scratch_len). That is enough to fit and to pack as well.
pub const fn scratch_len(landmarks: usize, dims: usize, modes: usize, decoder: usize) -> usize {
    landmarks * (dims + 1) + fit::scratch_len(landmarks, dims, modes, decoder)
}

impl<const D: usize> Default for Track<D> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const D: usize> Track<D> {
    /// A track that has seen nothing.
    pub const fn new() -> Self {
        Self {
            status: Status::Lost,
            pose: None,
            elapsed: 0.0,
            foreseen: 0,
            was_afresh: false,
            gains: Gains::NEW,
        }
    }

    /// What became of the last frame.
    pub const fn status(&self) -> Status {
        self.status
    }

    /// Takes in a frame that came `time_step` after the one before, in any unit of time.
    ///
    /// A frame that gives an error or is outside the model changes nothing but the status and the
    /// clock, so the next good one can carry on.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] if the time step is negative or not finite; otherwise as for
    /// [`fit`](fit::fit).
    pub fn update(
        &mut self,
        (decoder, calibration): (&impl Decoder<f32, D>, &Calibration<'_>),
        memory: &mut Memory<'_, D>,
        (sighting, time_step): (Sighting<'_, D>, f32),
        out: &mut Buffers<'_, D>,
        mut scratch: &mut [f32],
    ) -> Result<Outcome<D>, Error> {
        self.status = Status::Lost;
        if !(0.0..f32::INFINITY).contains(&time_step) {
            return Err(Error::OutOfRange);
        }
        if memory.weights.len() < decoder.modes() || memory.landmarks.len() < decoder.landmarks() {
            return Err(Error::BufferTooSmall);
        }
        self.elapsed += time_step;
        let mut scene = Scene::new(decoder.landmarks(), calibration, sighting, &mut scratch)?;
        let (mut estimate, rejected) = out.for_model(decoder)?;

        let mut taught = self.gains;
        let is_foreseen = match self.follow(
            decoder,
            memory,
            &mut scene,
            &mut estimate,
            &mut taught,
            scratch,
        ) {
            Err(Error::Degenerate) => false,
            is_foreseen => is_foreseen?,
        };
        let foreseen = u8::from(is_foreseen) * self.foreseen.saturating_add(1);
        let mut judged = match is_foreseen {
            true => scene.judge_measured(&estimate, rejected),
            false => Err(Error::Degenerate),
        };
        let needs_review = || {
            let mut marked = memory.landmarks.iter().zip(&*rejected);
            foreseen < STEADY
                || 3 * scene.seen < 2 * scene.points.len()
                || marked.any(|(landmark, &is_rejected)| is_rejected && landmark.needs_review())
                || scene.strays_together(&estimate, rejected) > 0
        };
        let verdict = judged.as_ref().map(|outcome| outcome.verdict);
        let is_afresh = !matches!(verdict, Ok(Verdict::Plausible | Verdict::TooFewPoints))
            || rejected.iter().any(|&is_rejected| is_rejected) && needs_review();
        if is_afresh {
            judged = scene.solve(decoder, &mut estimate, rejected, scratch);
        }
        let outcome = judged?;
        if outcome.verdict == Verdict::Outside {
            scene.repair(&outcome, estimate.shape);
            return Ok(outcome);
        }
        let status = if is_afresh {
            self.gains.restart(outcome.residual, scene.seen);
            Status::Found
        } else {
            self.gains = taught;
            Status::Following
        };
        self.foreseen = foreseen;
        self.remember(memory, &mut estimate, is_afresh);
        let sighted = scene.trusts.iter().zip(&*rejected);
        for (landmark, (&trust, &is_rejected)) in memory.landmarks.iter_mut().zip(sighted) {
            landmark.record(trust > 0.0, is_rejected);
        }
        if outcome.verdict == Verdict::Plausible {
            self.status = status;
        }
        Ok(outcome)
    }

    /// Keeps an estimate, takes its shape to the points' coordinates, and corrects each velocity by
    /// how far its landmark really moved.
    fn remember(
        &mut self,
        memory: &mut Memory<'_, D>,
        estimate: &mut Estimate<'_, f32, D>,
        is_afresh: bool,
    ) {
        // One jump says nothing of velocity, but several in a row may be a fast shape.
        let has_jumped = is_afresh && !self.was_afresh;
        let (pose, elapsed) = (estimate.pose, self.elapsed);
        let gain = self.gains.velocity_gain(elapsed);
        let learns = !has_jumped && elapsed > 0.0 && (gain + elapsed).is_finite();
        let (mut agreement, mut square) = (0.0, 0.0);
        for (landmark, point) in memory.landmarks.iter_mut().zip(estimate.shape.iter_mut()) {
            (landmark.place, *point) = (*point, pose.transform(*point));
            if learns {
                let moved = difference(*point, landmark.position);
                let foretold = scaled(elapsed, landmark.velocity);
                (agreement, square) = (
                    agreement + dot(moved, foretold),
                    square + dot(foretold, foretold),
                );
                landmark.velocity =
                    add_scaled(landmark.velocity, gain, difference(moved, foretold));
            } else if has_jumped {
                landmark.velocity = [0.0; D];
            }
            landmark.position = *point;
        }
        if learns {
            self.gains.learn_momentum(agreement, square, elapsed);
        }
        copy(estimate.weights, memory.weights);
        (self.pose, self.elapsed, self.was_afresh) = (Some(pose), 0.0, is_afresh);
    }
}
