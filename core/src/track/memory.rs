//! The part of a track's state that has the model's sizes.

use crate::kernel::point::{difference, dot, mixed, sum};
use crate::num::fixed::bit_length;
use crate::solve::landmark::{Landmark, UNKNOWN};

/// What a track remembers of one landmark.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(4))]
pub struct Trail<const D: usize> {
    /// In lengths.
    pub(super) shape: [i16; D],
    /// In the pose's units, from its translation.
    pub(super) position: [i16; D],
    /// In those units for each usual time step.
    pub(super) velocity: [i16; D],
    /// From the model's shape to the subject's own, in the pose's units.
    pub(super) offset: [i16; D],
    /// How far its last residual was from that offset.
    pub(super) surprise: [i16; D],
    /// Zero if its point was kept and that was not sudden. Otherwise one more than the 128ths of it
    /// that the offset took up.
    pub(super) taken: u8,
    /// The grade that has been worked out for it since it was hidden, if any.
    pub(super) uncertainty: u8,
    /// For how many frames in a row its point has been rejected. After 255 comes 224.
    pub(super) strikes: u8,
    /// For how many frames in a row it has been hidden, counted likewise.
    pub(super) absences: u8,
}

impl<const D: usize> Trail<D> {
    /// A value to fill a new [`Memory`] with.
    pub const UNSEEN: Self = Self {
        shape: [0; D],
        velocity: [0; D],
        offset: [0; D],
        surprise: [0; D],
        taken: 0,
        uncertainty: UNKNOWN,
        strikes: 0,
        absences: 0,
        position: [0; D],
    };

    /// Counts a frame in which its point was kept, rejected or hidden.
    #[inline(always)]
    pub(super) fn count(&mut self, landmark: &Landmark<D>) {
        let next = |count: u8| count.checked_add(1).unwrap_or(224);
        (self.uncertainty, self.strikes, self.absences) = if landmark.weight != 0 {
            (UNKNOWN, 0, 0)
        } else if landmark.confidence != 0 {
            (UNKNOWN, next(self.strikes), 0)
        } else {
            (self.uncertainty, 0, next(self.absences))
        };
    }

    /// Whether to doubt the track if it rejects this point: when the point comes back from hiding,
    /// on its third rejection in a row, and then on every sixteenth.
    pub(super) fn needs_review(&self) -> bool {
        self.absences >= 2 || self.strikes % 16 == 2
    }
}

/// A track's memory, which the caller keeps from frame to frame.
#[derive(Debug)]
pub struct Memory<'a, const D: usize> {
    /// One for each mode.
    pub coefficients: &'a mut [i16],
    /// One for each landmark.
    pub trails: &'a mut [Trail<D>],
}

impl<const D: usize> Memory<'_, D> {
    /// Keeps a frame's landmarks. The shifts take their places to the old translation and to the new.
    /// Each velocity loses the share `decay` and gains `gain` of the motion, both in Q15. Returns
    /// the sums of `motion · velocity` and of `velocity²`, in some unit.
    ///
    /// A jump of several sizes may wrap. That spoils a prediction, which the next frame's points then
    /// refute, so that it is fitted afresh.
    #[inline(never)]
    pub(super) fn record(
        &mut self,
        landmarks: &[Landmark<D>],
        [to_old, to_new]: [[i16; D]; 2],
        [decay, gain]: [i16; 2],
    ) -> [i32; 2] {
        let (headroom, mut sums) = (bit_length(landmarks.len() as u32) as u32, [0i32; 2]);
        let add = |total: i32, term: i32| total.wrapping_add(term.wrapping_shr(headroom));
        for (trail, landmark) in self.trails.iter_mut().zip(landmarks) {
            let (motion, velocity) = (
                difference(sum(landmark.placed, to_old), trail.position),
                trail.velocity,
            );
            sums = [
                add(sums[0], dot(motion, velocity)),
                add(sums[1], dot(velocity, velocity)),
            ];
            trail.velocity = mixed([velocity, motion], [i16::MAX - decay, gain]);
            (trail.shape, trail.position) = (landmark.shape, sum(landmark.placed, to_new));
        }
        sums
    }
}
