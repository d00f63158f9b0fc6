//! The device's fitter and packer, for sizes known only at run time.

use pliant::export::{self, FixedPose, Mark, Scene, Sighting, View};
use pliant::fit::{Calibration, Coordinate, Verdict};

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
    marks: Vec<Mark>,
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

impl<const D: usize, T: Coordinate> Fit<D, T> {
    /// Whether the verdict is [`Verdict::Plausible`].
    pub fn is_ok(&self) -> bool {
        self.outcome.verdict == Verdict::Plausible
    }

    /// Whether the points are the mirror image of the model's shape, so that the pose mirrors too.
    pub fn is_mirrored(&self) -> bool {
        self.fixed_pose.is_mirrored
    }

    /// How far a landmark may be from the truth; see [`pliant::fit::Fit::uncertainty`].
    pub fn uncertainty(&self, landmark: usize) -> Option<T> {
        Some(self.marks.get(landmark)?.uncertainty())
    }

    /// The landmarks whose points came on the wrong side of the body and were swapped back.
    pub fn swapped(&self) -> impl Iterator<Item = usize> {
        (0..self.marks.len()).filter(|&landmark| self.marks[landmark].is_swapped())
    }

    pub(super) fn of(scene: &mut Scene<'_, D>, points: &[[T; D]]) -> Self {
        let view = scene.estimate.view;
        let (mut shape, mut weights) = (
            vec![[T::default(); D]; view.landmarks],
            vec![T::default(); view.modes()],
        );
        let mut rejected = vec![false; view.landmarks];
        let mut marks = vec![Mark::default(); view.landmarks];
        scene.write_repair(points, &mut shape);
        scene.write_marks(&mut marks);
        scene.estimate.write_weights(&mut weights);
        scene
            .rejected()
            .for_each(|landmark| rejected[usize::from(landmark)] = true);
        Self {
            shape,
            weights,
            rejected,
            marks,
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
        let sighting = self.sighting(points, confidences)?;
        self.in_scene::<T, _>(|scene| scene.fit(&sighting).map(|()| Fit::of(scene, points)))
    }

    /// The model's own shape for a fit's pose and weights.
    pub fn model_shape<T: Coordinate>(&self, fit: &Fit<D, T>) -> Vec<[T; D]> {
        self.place(fit, self.view().landmarks)
    }

    /// The first `count` of the model's landmarks and hidden pivots.
    pub(super) fn place<T: Coordinate>(&self, fit: &Fit<D, T>, count: usize) -> Vec<[T; D]> {
        let mut points = vec![[T::default(); D]; count];
        export::place_joints(
            &self.view(),
            (&fit.coefficients, fit.fixed_pose),
            &mut points,
            &mut self.scratch(),
        );
        points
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

    pub(super) fn sighting<'s, T: Coordinate>(
        &self,
        points: &'s [[T; D]],
        confidences: &'s [T::Confidence],
    ) -> Result<Sighting<'s, T, D>, pliant::Error> {
        let landmarks = self.view().landmarks;
        match points.len() == landmarks && [0, landmarks].contains(&confidences.len()) {
            true => Ok(Sighting {
                points,
                confidences,
            }),
            false => Err(pliant::Error::BufferTooSmall),
        }
    }

    /// What `work` makes of a new scene.
    pub(super) fn in_scene<T: Coordinate, R>(
        &self,
        work: impl FnOnce(&mut Scene<'_, D>) -> R,
    ) -> R {
        let (view, mut scratch) = (self.view(), self.scratch());
        work(&mut Scene::new::<T>(
            &self.fitting.over(&view),
            &self.calibration(),
            &mut scratch,
        ))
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
