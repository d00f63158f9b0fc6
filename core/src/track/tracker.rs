//! Tracking with the model's sizes in the types.

use super::memory::{Memory, Trail};
use super::state::{Status, Track};
use crate::error::Error;
use crate::fit::fitter::{Fit, Fitter};
use crate::fit::scene::Scene;
use crate::num::magnitude::Magnitude;
use crate::solve::coordinate::{Coordinate, Sighting};
use crate::solve::scratch::{Scratch, enough};

/// Follows one shape of `N` landmarks in `D` dimensions with `M` modes. `pliant emit` names the
/// type `Tracker`.
#[derive(Debug)]
pub struct Tracker<'a, const N: usize, const D: usize, const M: usize, const W: usize> {
    fitter: &'a Fitter<'a, N, D, M, W>,
    track: Track<D>,
    coefficients: [i16; M],
    trails: [Trail<D>; N],
}

impl<'a, const N: usize, const D: usize, const M: usize, const W: usize> Tracker<'a, N, D, M, W> {
    /// A tracker that has seen nothing. It needs no settings.
    pub const fn new(fitter: &'a Fitter<'a, N, D, M, W>) -> Self {
        Self {
            fitter,
            track: Track::NEW,
            coefficients: [0; M],
            trails: [Trail::UNSEEN; N],
        }
    }

    /// Takes in a frame that came `time_step` after the one before, in any unit of time: a `u32` of
    /// ticks with `i16` points, and an `f32` with `f32` points. The other arguments are those of
    /// [`Fitter::fit`].
    ///
    /// # Errors
    /// [`Error::OutOfRange`] if the time step is negative or not finite; otherwise as for
    /// [`Fitter::fit`]. The tracker carries on at the next good frame.
    #[inline]
    pub fn update<T: Coordinate>(
        &mut self,
        points: &[[T; D]; N],
        confidences: Option<&[T::Confidence; N]>,
        time_step: T::Time,
        scratch: &mut (impl Scratch + ?Sized),
    ) -> Result<Fit<T, N, D, M>, Error> {
        let sighting = Sighting {
            points,
            confidences: confidences.map_or(&[], |given| given),
        };
        let scene = &mut Scene::new::<T>(
            self.fitter.fitting,
            &self.fitter.calibration,
            enough::<_, W>(scratch)?,
        );
        self.advance(scene, &sighting, T::time(time_step))?;
        Ok(Fit::of(scene, points))
    }

    #[inline(always)]
    pub(super) fn advance<T: Coordinate>(
        &mut self,
        scene: &mut Scene<'_, D>,
        sighting: &Sighting<'_, T, D>,
        time_step: Result<Magnitude, Error>,
    ) -> Result<(), Error> {
        let mut memory = Memory {
            coefficients: &mut self.coefficients,
            trails: &mut self.trails,
        };
        self.track.update(scene, &mut memory, sighting, time_step)
    }

    /// What became of the last frame.
    pub const fn status(&self) -> Status {
        self.track.status()
    }
}

impl<const N: usize, const M: usize, const W: usize> Tracker<'_, N, 2, M, W> {
    /// The angle of the last plausible pose in radians. Unlike [`Pose::angle`](crate::Pose::angle),
    /// it runs on past ±π as the shape keeps turning.
    pub fn heading(&self) -> f32 {
        self.integer_heading() as f32 * (core::f32::consts::TAU / 65_536.0)
    }

    /// The same with 65,536 to a turn. It wraps after 32,768 turns.
    pub fn integer_heading(&self) -> i32 {
        (self.track.heading().wrapping_add(1 << 15) >> 16) as i32
    }
}
