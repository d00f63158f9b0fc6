//! Tells a rare pose from wrong points.
//!
//! A wrong point lands anywhere. One in a pose that the model lacks is as far from the fitted shape,
//! but keeps its usual distance from its neighbours.

use super::limits::Tether;
use super::scene::Scene;
use super::tuning::BEYOND_JITTER;
use crate::kernel::point::{difference, dot};
use crate::num::vector::rolled;
use crate::solve::landmark::Landmark;

/// What the tethers say of the rejected points.
pub(crate) struct Tethered {
    /// How many may be in a rare pose.
    pub(crate) count: usize,
    /// Whether two have moved as one, which chance seldom does.
    pub(crate) has_part: bool,
    /// Whether one has no rejected neighbour, as is usual among wrong points.
    pub(crate) has_loner: bool,
}

impl<const D: usize> Scene<'_, D> {
    /// Gives each rejected point that is tethered its weight back. Either all its seen tethers hold,
    /// or one holds to another rejected point.
    #[inline(never)]
    pub(crate) fn believe_tethered(&mut self) -> Tethered {
        let size = self.posed_size().rounded().min(i16::MAX.into()) as u32;
        let least = self.square_of(self.misfit.root() * BEYOND_JITTER);
        let (unsure, landmarks) = (self.estimate.unsure(), &mut *self.estimate.landmarks);
        let may_be_right =
            |landmark: &Landmark<D>| landmark.is_rejected != 0 && landmark.confidence >= unsure;
        let (mut has_part, mut has_loner) = (false, false);
        for (index, limits) in rolled(self.fitting.limits.iter().enumerate()) {
            if !landmarks
                .get(index)
                .is_some_and(|own| may_be_right(own) && own.square >= least)
            {
                continue;
            }
            let (mut is_held, mut is_broken, mut is_alone) = (false, false, true);
            // With their count hidden, the loop is compiled once.
            for &Tether(other, shortest, longest) in
                rolled(core::hint::black_box(&limits.tethers[..]))
            {
                let Ok([own, other]) = landmarks.get_disjoint_mut([index, other.into()]) else {
                    break;
                };
                if other.confidence == 0 {
                    continue;
                }
                is_alone &= other.is_rejected == 0;
                let link = difference(own.point, other.point);
                let (length, square) = (dot(link, link) as u32, |length: u8| {
                    ((u32::from(length) * size) >> 7).pow(2)
                });
                // Not at no distance: a detector may put all that it has not found in one place.
                let holds = length > square(shortest) && length <= square(longest);
                (is_held, is_broken) = (is_held || holds, is_broken || !holds);
                if holds && may_be_right(other) {
                    (own.weight, other.weight, has_part) = (own.confidence, other.confidence, true);
                }
            }
            has_loner |= is_alone;
            if let (Some(own), true) = (landmarks.get_mut(index), is_held && !is_broken) {
                own.weight = own.confidence;
            }
        }
        let tethered = rolled(&*landmarks)
            .filter(|landmark| landmark.is_rejected != 0 && landmark.weight != 0);
        Tethered {
            count: tethered.count(),
            has_part,
            has_loner,
        }
    }

    /// Takes those weights away again.
    #[inline(never)]
    pub(crate) fn doubt_tethered(&mut self) {
        let wrong = rolled(&mut *self.estimate.landmarks).filter(|it| it.is_rejected != 0);
        wrong.for_each(|landmark| landmark.weight = 0);
    }
}
