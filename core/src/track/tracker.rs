//! Tracking with the model's sizes in the types.

use core::f32::consts::{PI, TAU};

use super::{Landmark, Memory, Status, Track};
use crate::decode::SizedDecoder;
use crate::fit::{Fit, Fitter};
use crate::{Error, ShapeModel};

/// Follows one shape of `N` landmarks in `D` dimensions with `M` modes.
#[derive(Debug)]
pub struct Tracker<'a, S, const N: usize, const D: usize, const M: usize> {
    fitter: &'a Fitter<'a, S, N, D, M>,
    track: Track<D>,
    weights: [f32; M],
    landmarks: [Landmark<D>; N],
    /// In the plane, the last plausible angle within ±π, and the whole turns that led to it.
    heading: (f32, f32),
}

impl<'a, S: ShapeModel<N, D, M>, const N: usize, const D: usize, const M: usize>
    Tracker<'a, S, N, D, M>
{
    /// A tracker that has seen nothing. It needs no settings.
    pub const fn new(fitter: &'a Fitter<'a, S, N, D, M>) -> Self {
        Self {
            fitter,
            track: Track::new(),
            weights: [0.0; M],
            landmarks: [Landmark::UNSEEN; N],
            heading: (0.0, 0.0),
        }
    }

    /// Takes in a frame that came `time_step` after the one before, in any unit of time. The other
    /// arguments are those of [`Fitter::fit`].
    ///
    /// # Errors
    /// As for [`Track::update`]. The tracker carries on at the next good frame.
    #[inline]
    pub fn update(
        &mut self,
        points: &[[f32; D]; N],
        confidences: Option<&[f32; N]>,
        time_step: f32,
        scratch: &mut [f32],
    ) -> Result<Fit<N, D, M>, Error> {
        let mut memory = Memory {
            weights: &mut self.weights,
            landmarks: &mut self.landmarks,
        };
        Fit::written_by(points, confidences, |sighting, out| {
            let model = (
                &SizedDecoder::<S, N, M>(self.fitter.model),
                &self.fitter.calibration,
            );
            let outcome =
                self.track
                    .update(model, &mut memory, (sighting, time_step), out, scratch)?;
            if let ([cosine, sine, _, _], Status::Found | Status::Following) =
                (outcome.pose.rotation.as_flattened(), self.track.status())
            {
                let (angle, (before, turns)) =
                    (crate::Real::angle_of([*cosine, *sine]), self.heading);
                let wrap = f32::from(i8::from(angle < before - PI) - i8::from(angle > before + PI));
                self.heading = (angle, turns + wrap);
            }
            Ok(outcome)
        })
    }

    /// What became of the last frame.
    pub const fn status(&self) -> Status {
        self.track.status()
    }
}

impl<S, const N: usize, const M: usize> Tracker<'_, S, N, 2, M> {
    /// The angle of the last plausible pose in radians. Unlike [`Pose::angle`](crate::Pose::angle),
    /// it runs on past ±π as the shape keeps turning.
    pub fn heading(&self) -> f32 {
        self.heading.0 + TAU * self.heading.1
    }
}
