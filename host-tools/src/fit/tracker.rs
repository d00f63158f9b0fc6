//! The device's trackers, for sizes known only at run time.

use pliant::export::{Magnitude, Memory, Scene, Sighting, Slot, Track, Trail, assign};
use pliant::fit::Coordinate;
use pliant::track::Status;

use super::{Fit, Fitter};

/// Follows one shape; see [`pliant::track::Tracker`].
#[derive(Clone, Debug)]
pub struct Tracker<'a, const D: usize> {
    fitter: &'a Fitter<D>,
    track: Track<D>,
    coefficients: Vec<i16>,
    trails: Vec<Trail<D>>,
}

/// Follows several shapes and keeps their identities; see [`pliant::track::Trackers`].
#[derive(Clone, Debug)]
pub struct Trackers<'a, const D: usize> {
    fitter: &'a Fitter<D>,
    issued: u32,
    slots: Vec<Slot<D>>,
    places: Vec<[i16; D]>,
    trackers: Vec<Tracker<'a, D>>,
}

/// One subject in one frame.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Subject<const D: usize, T: Coordinate = f32> {
    /// The same from frame to frame. Subjects are numbered from one as they appear.
    pub identity: u32,
    /// Which of the frame's detections it is.
    pub detection: usize,
    /// What its tracker made of the frame.
    pub status: Status,
    /// Its repaired points.
    pub fit: Fit<D, T>,
}

/// A detection's points, and their confidences or none.
pub type Detection<'s, T, const D: usize> = (&'s [[T; D]], &'s [<T as Coordinate>::Confidence]);

impl<const D: usize> Fitter<D> {
    /// A tracker that has seen nothing.
    pub fn tracker(&self) -> Tracker<'_, D> {
        Tracker {
            fitter: self,
            track: Track::NEW,
            coefficients: vec![0; self.view().modes()],
            trails: vec![Trail::UNSEEN; self.view().landmarks],
        }
    }

    /// Trackers for up to `most` subjects at once, which have seen nothing.
    pub fn trackers(&self, most: usize) -> Trackers<'_, D> {
        Trackers {
            fitter: self,
            issued: 0,
            slots: vec![Slot::FREE; most],
            places: vec![[0; D]; most * self.view().landmarks],
            trackers: vec![self.tracker(); most],
        }
    }
}

impl<const D: usize> Tracker<'_, D> {
    /// Takes in a frame that came `time_step` after the one before, in any unit of time.
    pub fn update<T: Coordinate>(
        &mut self,
        points: &[[T; D]],
        confidences: &[T::Confidence],
        time_step: T::Time,
    ) -> Result<Fit<D, T>, pliant::Error> {
        let sighting = self.fitter.sighting(points, confidences)?;
        self.fitter
            .in_scene::<T, _>(|scene| self.advance(scene, &sighting, T::time(time_step)))
    }

    /// What became of the last frame.
    pub fn status(&self) -> Status {
        self.track.status()
    }

    fn advance<T: Coordinate>(
        &mut self,
        scene: &mut Scene<'_, D>,
        sighting: &Sighting<'_, T, D>,
        time_step: Result<Magnitude, pliant::Error>,
    ) -> Result<Fit<D, T>, pliant::Error> {
        let mut memory = Memory {
            coefficients: &mut self.coefficients,
            trails: &mut self.trails,
        };
        self.track.update(scene, &mut memory, sighting, time_step)?;
        Ok(Fit::of(scene, sighting.points))
    }
}

impl<const D: usize> Trackers<'_, D> {
    /// Takes in a frame's detections, in any order, and gives the subjects among them.
    pub fn update<T: Coordinate>(
        &mut self,
        detections: &[Detection<'_, T, D>],
        time_step: T::Time,
    ) -> Result<Vec<Subject<D, T>>, pliant::Error> {
        let (fitter, time_step) = (self.fitter, T::time(time_step)?);
        let sightings = detections
            .iter()
            .map(|(points, confidences)| fitter.sighting(points, confidences));
        let sightings: Vec<_> = sightings.collect::<Result<_, _>>()?;
        fitter.in_scene::<T, _>(|scene| {
            assign(
                (&mut self.slots, &self.places),
                scene,
                (sightings.len(), &|index| sightings[index]),
                time_step,
            );
        });
        let places = self.places.chunks_mut(fitter.view().landmarks);
        let follow = |((slot, places), tracker): ((&mut Slot<D>, _), &mut _)| {
            let (claim, tracker): (_, &mut Tracker<'_, D>) = (slot.claim()?, tracker);
            if claim.is_new {
                *tracker = fitter.tracker();
            }
            fitter.in_scene::<T, _>(|scene| {
                let fit = tracker
                    .advance(scene, &sightings[claim.detection], Ok(claim.time_step))
                    .ok()?;
                let identity = slot.remember(scene, places, &mut self.issued);
                Some(Subject {
                    identity,
                    detection: claim.detection,
                    status: tracker.status(),
                    fit,
                })
            })
        };
        Ok(self
            .slots
            .iter_mut()
            .zip(places)
            .zip(&mut self.trackers)
            .filter_map(follow)
            .collect())
    }

    /// Forgets every subject. Later ones get new identities.
    pub fn clear(&mut self) {
        self.slots.fill(Slot::FREE);
    }
}
