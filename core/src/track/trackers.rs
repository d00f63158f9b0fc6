//! Several subjects, with the model's sizes in the types.

use heapless::Vec;

use super::roster::{Slot, assign};
use super::state::Status;
use super::tracker::Tracker;
use crate::error::Error;
use crate::fit::fitter::{Fit, Fitter};
use crate::fit::scene::Scene;
use crate::solve::coordinate::{Coordinate, Sighting};
use crate::solve::scratch::{Scratch, enough};

/// Follows up to `K` shapes of one model, and keeps their identities. `pliant emit` names the type
/// `Trackers<K>`.
#[derive(Debug)]
pub struct Trackers<
    'a,
    const N: usize,
    const D: usize,
    const M: usize,
    const W: usize,
    const K: usize,
> {
    fitter: &'a Fitter<'a, N, D, M, W>,
    issued: u32,
    slots: [Slot<D>; K],
    places: [[[i16; D]; N]; K],
    trackers: [Option<Tracker<'a, N, D, M, W>>; K],
}

/// One subject in one frame.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Subject<T: Coordinate, const N: usize, const D: usize, const M: usize> {
    /// The same from frame to frame. Subjects are numbered from one as they appear.
    pub identity: u32,
    /// Which of the frame's detections it is.
    pub detection: usize,
    /// What its tracker made of the frame.
    pub status: Status,
    /// Its repaired points.
    pub fit: Fit<T, N, D, M>,
}

impl<'a, const N: usize, const D: usize, const M: usize, const W: usize, const K: usize>
    Trackers<'a, N, D, M, W, K>
{
    /// Trackers that have seen nothing.
    pub const fn new(fitter: &'a Fitter<'a, N, D, M, W>) -> Self {
        Self {
            fitter,
            issued: 0,
            slots: [Slot::FREE; K],
            places: [[[0; D]; N]; K],
            trackers: [const { None }; K],
        }
    }

    /// Takes in a frame's detections, in any order and any number, and gives the subjects among them.
    /// `confidences` has an entry for each detection. The rest is as for [`Tracker::update`].
    ///
    /// A detection is left out if it fixes no shape, or is new while all `K` trackers are taken. A
    /// subject is forgotten after 30 frames without a detection, so call this for empty frames too. One that
    /// has been gone for 32 of its time steps gives way to a new one that needs its tracker.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] if the time step is negative or not finite. [`Error::BufferTooSmall`] if
    /// the scratch or the confidences are too short.
    pub fn update<T: Coordinate>(
        &mut self,
        detections: &[[[T; D]; N]],
        confidences: Option<&[[T::Confidence; N]]>,
        time_step: T::Time,
        scratch: &mut (impl Scratch + ?Sized),
    ) -> Result<Vec<Subject<T, N, D, M>, K>, Error> {
        let (fitter, scratch) = (self.fitter, enough::<_, W>(scratch)?);
        if confidences.is_some_and(|given| given.len() < detections.len()) {
            return Err(Error::BufferTooSmall);
        }
        let sighting = |detection: usize| Sighting {
            points: detections.get(detection).map_or(&[][..], |points| points),
            confidences: confidences
                .and_then(|given| given.get(detection))
                .map_or(&[][..], |given| given),
        };
        assign(
            (&mut self.slots, self.places.as_flattened()),
            &mut Scene::new::<T>(fitter.fitting, &fitter.calibration, scratch),
            (detections.len(), &sighting),
            T::time(time_step)?,
        );
        let mut subjects = Vec::new();
        for ((slot, places), tracker) in self
            .slots
            .iter_mut()
            .zip(&mut self.places)
            .zip(&mut self.trackers)
        {
            let Some(claim) = slot.claim() else { continue };
            let tracker = match tracker {
                Some(tracker) if !claim.is_new => tracker,
                _ => tracker.insert(Tracker::new(fitter)),
            };
            let (scene, sighting) = (
                &mut Scene::new::<T>(fitter.fitting, &fitter.calibration, scratch),
                sighting(claim.detection),
            );
            if tracker
                .advance(scene, &sighting, Ok(claim.time_step))
                .is_ok()
            {
                let subject = Subject {
                    identity: slot.remember(scene, places, &mut self.issued),
                    detection: claim.detection,
                    status: tracker.status(),
                    fit: Fit::of(scene, sighting.points),
                };
                // There is room for every slot.
                subjects.push(subject).unwrap_or_default();
            }
        }
        Ok(subjects)
    }
}
