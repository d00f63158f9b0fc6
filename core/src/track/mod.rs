//! Follows a shape from frame to frame, with one Gauss-Newton step a frame.
//!
//! Each landmark is predicted from its velocity, and the model is fitted to a blend of prediction
//! and sighting. The filter runs on points, not on angles, so nothing happens at ±180°. A frame that
//! the prediction does not explain is [fitted afresh](crate::fit::fit).
//!
//! Firmware uses a [`Tracker`]. [`Track`] is the same code over slices.

mod gains;
mod tracker;

pub use tracker::Tracker;

use gains::Gains;

use crate::decode::{Decoder, take, take_flat};
use crate::fit::{self, Buffers, Calibration, Outcome, PINNED, Scene, Sighting, Verdict};
use crate::solver::{Estimate, Target, refine};
use crate::vector::{add_scaled, copy, difference, dot, scaled, squared_distance};
use crate::{Error, Pose};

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
    /// In the points' coordinates for each unit of time.
    velocity: [f32; D],
    /// For how many frames in a row its point has been rejected.
    strikes: u8,
}

impl<const D: usize> Landmark<D> {
    /// A value to fill a new [`Memory`] with.
    pub const UNSEEN: Self = Self {
        place: [0.0; D],
        velocity: [0.0; D],
        strikes: 0,
    };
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

        let followed = match self.follow(decoder, memory, &mut scene, &mut estimate, scratch) {
            Ok(Some(gains)) => scene.judge(&estimate, rejected).ok().zip(Some(gains)),
            Ok(None) | Err(Error::Degenerate) => None,
            Err(error) => return Err(error),
        };
        let holds = |(outcome, _): &(Outcome<D>, Gains)| {
            matches!(outcome.verdict, Verdict::Plausible | Verdict::TooFewPoints)
                && !memory
                    .landmarks
                    .iter()
                    .zip(&*rejected)
                    .any(is_due_for_review)
        };
        let (outcome, status) = match followed.filter(holds) {
            Some((outcome, gains)) => {
                self.gains = gains;
                self.learn_velocities(memory, &estimate);
                (outcome, Status::Following)
            }
            None => {
                let outcome = scene.solve(decoder, &mut estimate, rejected, scratch)?;
                if outcome.verdict != Verdict::Outside {
                    self.gains.restart();
                    for landmark in memory.landmarks.iter_mut() {
                        landmark.velocity = [0.0; D];
                    }
                }
                (outcome, Status::Found)
            }
        };
        if outcome.verdict != Verdict::Outside {
            self.remember(memory, &estimate, rejected);
        }
        if outcome.verdict == Verdict::Plausible {
            self.status = status;
        }
        scene.repair(&outcome, estimate.shape);
        Ok(outcome)
    }

    /// Takes one step from the remembered shape, unless the points are not where it predicts.
    /// Returns the gains with what this frame taught them.
    #[inline(never)]
    fn follow(
        &self,
        decoder: &impl Decoder<f32, D>,
        memory: &Memory<'_, D>,
        scene: &mut Scene<'_, D>,
        estimate: &mut Estimate<'_, f32, D>,
        mut scratch: &mut [f32],
    ) -> Result<Option<Gains>, Error> {
        let Some(pose) = self.pose else {
            return Ok(None);
        };
        let calibration = scene.calibration;
        let aims = take::<f32, D>(&mut scratch, scene.points.len())?;
        let believed = take_flat(&mut scratch, scene.points.len())?;
        let lead = self.gains.lead(self.elapsed);
        let size = pose.scale * calibration.size;
        let per_square = (size * size).recip();
        let gate = self.gains.gate(calibration.wrong_distance);
        let (mut total, mut innovation) = (0.0, 0.0);
        let sighted = scene.points.iter().zip(scene.trusts);
        let remembered = memory.landmarks.iter().zip(estimate.shape.iter_mut());
        for (((aim, belief), (&point, &trust)), (landmark, place)) in aims
            .iter_mut()
            .zip(believed.iter_mut())
            .zip(sighted)
            .zip(remembered)
        {
            *place = landmark.place;
            *aim = add_scaled(pose.transform(landmark.place), lead, landmark.velocity);
            let square = per_square * squared_distance(point, *aim);
            *belief = if square <= gate || trust == PINNED {
                trust
            } else {
                0.0
            };
            if *belief > 0.0 {
                total += trust.min(1.0);
                innovation += trust.min(1.0) * square;
            }
        }
        let offered: f32 = scene.trusts.iter().map(|trust| trust.min(1.0)).sum();
        if total < 0.6 * offered || self.gains.is_jump(innovation / total) {
            return Ok(None);
        }

        let unknowns = (decoder.modes() + calibration.freedom.count(D)) as f32;
        let frame = gains::Frame {
            points: total,
            fitted_share: (unknowns / (D as f32 * total)).min(1.0),
            innovation: innovation / total,
        };
        let inertia = self.gains.inertia(&frame);
        let sighted = scene.points.iter().zip(&*believed);
        for ((aim, count), (&point, &belief)) in
            aims.iter_mut().zip(scene.counts.iter_mut()).zip(sighted)
        {
            *count = belief + inertia;
            if belief > 0.0 {
                *aim = add_scaled(*aim, belief / *count, difference(point, *aim));
            }
        }
        let prior = self
            .gains
            .prior(inertia)
            .max(0.5 * calibration.typical_residual);
        let target = Target {
            points: aims,
            ..scene.target(prior)
        };
        copy(memory.weights, estimate.weights);
        estimate.pose = Pose::between(estimate.shape, aims, target.confidences, target.freedom)?;
        refine(decoder, &target, estimate, scratch)?;

        scene.measure(estimate);
        let misfits = scene.counts.iter().zip(&*believed);
        let misfit: f32 = misfits
            .map(|(square, belief)| square * belief.min(1.0))
            .sum();
        Ok(Some(self.gains.after(&frame, inertia, misfit / total)))
    }

    fn learn_velocities(&mut self, memory: &mut Memory<'_, D>, estimate: &Estimate<'_, f32, D>) {
        let Some(pose) = self.pose.filter(|_| self.elapsed > 0.0) else {
            return;
        };
        let per_size = (pose.scale * self.gains.unit()).recip();
        let (span, rate) = self.gains.velocity_step(self.elapsed);
        let (mut agreement, mut expectation) = (0.0, 0.0);
        for (landmark, &place) in memory.landmarks.iter_mut().zip(&*estimate.shape) {
            let moved = difference(
                estimate.pose.transform(place),
                pose.transform(landmark.place),
            );
            let expected = scaled(span, landmark.velocity);
            agreement += dot(moved, expected);
            expectation += dot(expected, expected);
            landmark.velocity = add_scaled(landmark.velocity, rate, difference(moved, expected));
        }
        let per_square = per_size * per_size;
        self.gains.learn_momentum(
            per_square * agreement,
            per_square * expectation,
            self.elapsed,
        );
    }

    fn remember(
        &mut self,
        memory: &mut Memory<'_, D>,
        estimate: &Estimate<'_, f32, D>,
        rejected: &[bool],
    ) {
        copy(estimate.weights, memory.weights);
        let found = estimate.shape.iter().zip(rejected);
        for (landmark, (&place, &is_rejected)) in memory.landmarks.iter_mut().zip(found) {
            landmark.place = place;
            landmark.strikes = if is_rejected {
                landmark.strikes.wrapping_add(1)
            } else {
                0
            };
        }
        (self.pose, self.elapsed) = (Some(estimate.pose), 0.0);
    }
}

/// A point that is rejected again and again may be right, and the track wrong. A fresh fit settles
/// that on the third frame, and then on every sixteenth.
fn is_due_for_review<const D: usize>((landmark, &is_rejected): (&Landmark<D>, &bool)) -> bool {
    is_rejected && landmark.strikes % 16 == 2
}
