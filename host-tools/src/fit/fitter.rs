//! The device's fitter, tracker and packer, for sizes known only at run time.

use pliant::export::{self, FixedPose, Memory, Scene, Sighting, Track, Trail, View};
use pliant::fit::{Calibration, Coordinate, Verdict};
use pliant::track::Status;

use crate::model::{Fitting, Model};
use crate::{Error, Result};

/// Does with a model file what `FITTER`, `JOINTS` and `PACKER` do with an emitted one, and gives the
/// same bits. Points may be `i16` or `f32`.
#[derive(Clone, Debug)]
pub struct Fitter<const D: usize> {
    fitting: Fitting,
    calibration: Calibration,
    scratch_len: usize,
    /// Whether wrong points are rejected, as they are at first.
    pub rejects: bool,
}

/// A model fitted to one frame's points; see [`pliant::fit::Fit`].
#[derive(Clone, Debug, PartialEq)]
pub struct Fit<const D: usize, T: Coordinate = f32> {
    /// The repaired landmarks, in the coordinates of the points.
    pub shape: Vec<[T; D]>,
    /// In standard deviations.
    pub weights: Vec<T>,
    /// For each landmark, whether its point was wrong.
    pub rejected: Vec<bool>,
    /// The pose, the residual and the verdict.
    pub outcome: Outcome<D, T>,
    pub(super) coefficients: Vec<i16>,
    pub(super) fixed_pose: FixedPose<D>,
}

/// What a [`Fit`] has one of.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome<const D: usize, T: Coordinate = f32> {
    /// From the shape that a model in `T` generates to the coordinates of the points.
    pub pose: T::Pose<D>,
    /// The r.m.s. distance from the model's shape to the points it kept, as a share of its size.
    pub residual: T,
    /// Whether the fit can be believed.
    pub verdict: Verdict,
}

/// The shape that a packet holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Unpacked<const D: usize, T: Coordinate = f32> {
    /// The landmarks, in the coordinates of the sender's points.
    pub shape: Vec<[T; D]>,
    /// In standard deviations.
    pub weights: Vec<T>,
    /// The pose, and whether the sender's fit was plausible.
    pub header: Header<D, T>,
}

/// What a packet says besides its weights.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Header<const D: usize, T: Coordinate = f32> {
    /// From the shape that a model in `T` generates to the coordinates of the points.
    pub pose: T::Pose<D>,
    /// Whether the fit was plausible.
    pub is_ok: bool,
}

/// Follows one shape; see [`pliant::track::Tracker`].
#[derive(Clone, Debug)]
pub struct Tracker<'a, const D: usize> {
    pub(super) fitter: &'a Fitter<D>,
    pub(super) track: Track<D>,
    pub(super) coefficients: Vec<i16>,
    pub(super) trails: Vec<Trail<D>>,
}

impl<const D: usize, T: Coordinate> Fit<D, T> {
    /// Whether the verdict is [`Verdict::Plausible`].
    pub fn is_ok(&self) -> bool {
        self.outcome.verdict == Verdict::Plausible
    }

    /// Whether the points are the mirror image of the model's shape, so that the pose mirrors too.
    pub fn is_mirrored(&self) -> bool {
        self.fixed_pose.is_mirrored
    }

    fn of(scene: &mut Scene<'_, D>, points: &[[T; D]]) -> Self {
        let view = scene.estimate.view;
        let (mut shape, mut weights) = (
            vec![[T::default(); D]; view.landmarks],
            vec![T::default(); view.modes()],
        );
        let mut rejected = vec![false; view.landmarks];
        scene.write_shape(points, &mut shape);
        scene.estimate.write_weights(&mut weights);
        scene
            .rejected()
            .for_each(|landmark| rejected[usize::from(landmark)] = true);
        Self {
            shape,
            weights,
            rejected,
            outcome: Outcome {
                pose: scene.estimate.outer_pose::<T>(),
                residual: scene.residual(),
                verdict: scene.verdict,
            },
            coefficients: scene.estimate.coefficients.to_vec(),
            fixed_pose: scene.estimate.pose,
        }
    }
}

impl<const D: usize> Fitter<D> {
    /// Prepares a model, which must have `D` dimensions.
    pub fn new(model: &Model) -> Result<Self> {
        if model.dims != D {
            return Err(Error::new(format!(
                "the model is {}-D, not {D}-D",
                model.dims
            )));
        }
        let fitting = Fitting::new(model)?;
        let scratch_len = export::scratch_len(&fitting.tables.view::<D>());
        Ok(Self {
            calibration: fitting.calibration(),
            fitting,
            scratch_len,
            rejects: true,
        })
    }

    /// Fits one shape. `confidences` may be empty.
    pub fn fit<T: Coordinate>(
        &self,
        points: &[[T; D]],
        confidences: &[T::Confidence],
    ) -> Result<Fit<D, T>, pliant::Error> {
        self.in_scene(
            Sighting {
                points,
                confidences,
            },
            |scene, sighting| scene.fit(sighting),
        )
    }

    /// A tracker that has seen nothing.
    pub fn tracker(&self) -> Tracker<'_, D> {
        Tracker {
            fitter: self,
            track: Track::NEW,
            coefficients: vec![0; self.view().modes()],
            trails: vec![Trail::UNSEEN; self.view().landmarks],
        }
    }

    /// Packs a fit into `packet`, whatever its length.
    pub fn pack<T: Coordinate>(
        &self,
        fit: &Fit<D, T>,
        packet: &mut [u8],
    ) -> Result<(), pliant::Error> {
        let found = (&fit.coefficients[..], &fit.fixed_pose, fit.is_ok());
        self.fitting
            .format(&self.view())
            .pack(found, packet, &mut self.scratch())
    }

    /// Reads a packet, whether a device or [`Self::pack`] made it.
    pub fn unpack(&self, packet: &[u8]) -> Result<Unpacked<D>, pliant::Error> {
        self.unpack_as(packet)
    }

    /// The same, in either number type.
    pub fn unpack_as<T: Coordinate>(&self, packet: &[u8]) -> Result<Unpacked<D, T>, pliant::Error> {
        let view = self.view();
        let (mut weights, mut shape) = (
            vec![T::default(); view.modes()],
            vec![[T::default(); D]; view.landmarks],
        );
        let (pose, is_ok) = self.fitting.format(&view).unpack(
            packet,
            (&mut weights, &mut shape),
            &mut self.scratch(),
        )?;
        Ok(Unpacked {
            shape,
            weights,
            header: Header { pose, is_ok },
        })
    }

    /// The fit that `solve` leaves in a new scene.
    pub(super) fn in_scene<T: Coordinate>(
        &self,
        sighting: Sighting<'_, T, D>,
        solve: impl FnOnce(&mut Scene<'_, D>, &Sighting<'_, T, D>) -> Result<(), pliant::Error>,
    ) -> Result<Fit<D, T>, pliant::Error> {
        let (view, mut scratch) = (self.view(), self.scratch());
        if sighting.points.len() != view.landmarks
            || ![0, view.landmarks].contains(&sighting.confidences.len())
        {
            return Err(pliant::Error::BufferTooSmall);
        }
        let fitting = self.fitting.over(&view);
        let mut scene = Scene::new::<T>(&fitting, &self.calibration(), &mut scratch);
        solve(&mut scene, &sighting)?;
        Ok(Fit::of(&mut scene, sighting.points))
    }

    pub(super) fn view(&self) -> View<'_, D> {
        self.fitting.tables.view()
    }

    pub(super) fn calibration(&self) -> Calibration {
        match self.rejects {
            true => self.calibration,
            false => self.calibration.without_rejection(),
        }
    }

    pub(super) fn scratch(&self) -> Vec<i32> {
        vec![0; self.scratch_len]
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
        let mut memory = Memory {
            coefficients: &mut self.coefficients,
            trails: &mut self.trails,
        };
        let sighting = Sighting {
            points,
            confidences,
        };
        self.fitter.in_scene(sighting, |scene, sighting| {
            self.track.update(scene, &mut memory, sighting, time_step)
        })
    }

    /// What became of the last frame.
    pub fn status(&self) -> Status {
        self.track.status()
    }
}
