//! Matches a frame's detections to the subjects of earlier frames.
//!
//! A subject is looked for in its last shape, moved on at its centroid's velocity. That needs no
//! plausible fit, so a subject keeps its identity through poses that the model lacks.

use super::tuning::{LONGEST_COAST, MATCH, PATIENCE, VELOCITY_GAIN};
use crate::fit::scene::Scene;
use crate::kernel::point::{difference, dot, narrowed};
use crate::num::fixed::shifted;
use crate::num::magnitude::Magnitude;
use crate::num::vector::{by_axis, rolled};
use crate::pose::fixed::within_reach;
use crate::solve::coordinate::{Coordinate, Sighting};
use crate::solve::landmark::weighted;

/// Room for one subject.
#[derive(Clone, Copy, Debug)]
pub struct Slot<const D: usize> {
    /// From one, or zero while the slot is free.
    identity: u32,
    /// For how many frames in a row it has not been seen.
    missed: u8,
    /// Its detection in this frame.
    detection: Option<usize>,
    /// The nearest of those that are still to be had, and its mean square as a share of the squared size.
    nearest: Option<(Magnitude, usize)>,
    /// Its centroid and size, in units of `2^exponent`, and the time since it was there.
    centroid: [i32; D],
    size: Magnitude,
    exponent: i32,
    elapsed: Magnitude,
    /// How far it moves in an `interval`, which is zero while that is unknown.
    motion: [i32; D],
    interval: Magnitude,
}

/// What a slot is to track in this frame.
#[derive(Clone, Copy, Debug)]
pub struct Claim {
    /// The index of a detection.
    pub detection: usize,
    /// Whether it is a new subject, which needs a new track.
    pub is_new: bool,
    /// The time since the subject's last frame.
    pub time_step: Magnitude,
}

impl<const D: usize> Slot<D> {
    /// A slot with no subject.
    pub const FREE: Self = Self {
        identity: 0,
        missed: 0,
        detection: None,
        nearest: None,
        centroid: [0; D],
        size: Magnitude::ONE,
        exponent: 0,
        elapsed: Magnitude::ZERO,
        motion: [0; D],
        interval: Magnitude::ZERO,
    };

    /// What [`assign`] has given it.
    pub fn claim(&self) -> Option<Claim> {
        Some(Claim {
            detection: self.detection?,
            is_new: self.identity == 0,
            time_step: self.elapsed,
        })
    }

    /// Takes in the finished fit of its claim, and keeps the shape in `places`. Returns its identity,
    /// which for a new subject is the one after the last that was `issued`.
    #[inline(never)]
    pub fn remember(
        &mut self,
        scene: &Scene<'_, D>,
        places: &mut [[i16; D]],
        issued: &mut u32,
    ) -> u32 {
        let (estimate, mut sums) = (&scene.estimate, [0; D]);
        for (place, landmark) in rolled(places.iter_mut().zip(&*estimate.landmarks)) {
            *place = landmark.target;
            sums = by_axis!(axis => sums[axis] + i32::from(place[axis]));
        }
        let per_point = (Magnitude::ONE / Magnitude::of(places.len() as u32)).factor();
        let middle = by_axis!(axis => per_point.times(sums[axis]));
        for place in rolled(places) {
            *place = narrowed(by_axis!(axis => i32::from(place[axis]) - middle[axis]));
        }
        let centroid = by_axis!(axis => within_reach(estimate.origin[axis] + middle[axis]));
        let rescaled = |value| within_reach(shifted(value, self.exponent - estimate.pose.exponent));
        if self.identity == 0 {
            *issued = issued.wrapping_add(1).max(1);
            (self.identity, self.interval) = (*issued, Magnitude::ZERO);
        } else if self.elapsed > Magnitude::ZERO.root() {
            let expected = self.expected_motion();
            let gain = if self.interval > Magnitude::ZERO {
                VELOCITY_GAIN
            } else {
                Magnitude::ONE
            }
            .factor();
            self.motion = by_axis!(axis => {
                let (moved, expected) = (within_reach(centroid[axis] - rescaled(self.centroid[axis])), rescaled(expected[axis]));
                expected.wrapping_add(gain.times(moved - expected))
            });
            self.interval = self.elapsed;
        }
        (self.centroid, self.size, self.exponent) =
            (centroid, scene.posed_size(), estimate.pose.exponent);
        (self.missed, self.elapsed) = (0, Magnitude::ZERO);
        self.identity
    }

    #[inline(never)]
    fn expected_motion(&self) -> [i32; D] {
        if self.interval == Magnitude::ZERO {
            return [0; D];
        }
        let intervals = (self.elapsed / self.interval).min(LONGEST_COAST).factor();
        by_axis!(axis => within_reach(intervals.times(self.motion[axis])))
    }

    /// The mean square from the expected points to those of a sighting, as a share of the squared size,
    /// if that is near enough to be the subject.
    #[inline(never)]
    fn distance<T: Coordinate>(
        &self,
        places: &[[i16; D]],
        scene: &mut Scene<'_, D>,
        sighting: &Sighting<'_, T, D>,
    ) -> Option<Magnitude> {
        let (estimate, motion) = (&mut scene.estimate, self.expected_motion());
        (T::EXPONENTS[0]..=T::EXPONENTS[1])
            .contains(&self.exponent)
            .then_some(())?;
        estimate.pose.exponent = self.exponent;
        estimate.pose.translation =
            by_axis!(axis => within_reach(self.centroid[axis] + motion[axis]));
        estimate.read(sighting).ok().filter(|&seen| seen > 0)?;
        // A wrong point counts for no more than one that is a whole size away.
        let (most, mut sum, mut mass) = (self.size.squared().rounded() as u32, 0, 0);
        for (landmark, &place) in rolled(estimate.landmarks.iter().zip(places)) {
            let error = difference(landmark.point, place);
            sum += weighted((dot(error, error) as u32).min(most), landmark.confidence);
            mass += landmark.confidence as u32;
        }
        Some(Magnitude::of_sum(sum) / (Magnitude::of(mass) * self.size.squared()))
            .filter(|&square| square < MATCH.squared())
    }
}

/// Gives the slots the frame's detections, of which `sighting` gives `count`: the nearest match first,
/// and what is left to free slots. `places` has a shape for each slot.
#[inline(never)]
pub fn assign<'s, T: Coordinate + 's, const D: usize>(
    (slots, places): (&mut [Slot<D>], &[[i16; D]]),
    scene: &mut Scene<'_, D>,
    (count, sighting): (usize, &dyn Fn(usize) -> Sighting<'s, T, D>),
    time_step: Magnitude,
) {
    for slot in rolled(&mut *slots) {
        if slot.missed >= PATIENCE {
            *slot = Slot::FREE;
        }
        (slot.missed, slot.elapsed) = (slot.missed + 1, slot.elapsed.plus(time_step));
        (slot.detection, slot.nearest) = (None, None);
    }
    let is_free =
        |slots: &[Slot<D>], detection| slots.iter().all(|slot| slot.detection != Some(detection));
    let mut taken = None;
    loop {
        // At first every subject looks for its nearest, and later only those who have lost it.
        for (index, places) in rolled(
            places
                .chunks(scene.estimate.view.landmarks.max(1))
                .enumerate()
                .take(slots.len()),
        ) {
            let Some(&slot) = slots.get(index) else { break };
            if slot.identity != 0
                && slot.detection.is_none()
                && slot.nearest.map(|(_, detection)| detection) == taken
            {
                let free = (0..count).filter(|&detection| is_free(slots, detection));
                let nearest = free
                    .filter_map(|detection| {
                        Some((
                            slot.distance(places, scene, &sighting(detection))?,
                            detection,
                        ))
                    })
                    .min();
                if let Some(slot) = slots.get_mut(index) {
                    slot.nearest = nearest;
                }
            }
        }
        let seeking = slots.iter_mut().filter(|slot| slot.nearest.is_some());
        let Some(slot) = seeking.min_by_key(|slot| slot.nearest) else {
            break;
        };
        taken = slot.nearest.take().map(|(_, detection)| detection);
        slot.detection = taken;
    }
    for detection in rolled(0..count) {
        if is_free(slots, detection)
            && scene
                .estimate
                .read(&sighting(detection))
                .is_ok_and(|seen| seen >= D)
        {
            // Failing a free slot, that of a subject who is long overdue, as after frames that were left out.
            let unclaimed = slots.iter_mut().filter(|slot| slot.detection.is_none());
            let vacant = unclaimed
                .filter(|slot| slot.identity == 0 || slot.elapsed > slot.interval * LONGEST_COAST);
            let Some(slot) = vacant.min_by_key(|slot| slot.identity) else {
                break;
            };
            *slot = Slot {
                detection: Some(detection),
                ..Slot::FREE
            };
        }
    }
}
