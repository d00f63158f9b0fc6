//! Fitting with the model's sizes in the types.

use core::mem::MaybeUninit;

use heapless::{Vec, VecView};

use super::calibration::Calibration;
use super::mark::Mark;
use super::robust::scratch_len;
use super::scene::{Fitting, Scene};
use super::verdict::Verdict;
use crate::error::Error;
use crate::model::view::View;
use crate::num::vector::copy;
use crate::pose::fixed::FixedPose;
use crate::pose::freedom::Freedom;
use crate::solve::coordinate::{Coordinate, Sighting};
use crate::solve::estimate::Estimate;
use crate::solve::scratch::{Scratch, enough};

/// Fits one model of `N` landmarks in `D` dimensions with `M` modes, in `W` words of scratch.
/// `pliant emit` writes one as `FITTER`.
#[derive(Debug)]
pub struct Fitter<'a, const N: usize, const D: usize, const M: usize, const W: usize> {
    pub(crate) fitting: &'a Fitting<'a, D>,
    /// The limits of a plausible fit. Change them in a copy, made by [`Self::with`].
    pub calibration: Calibration,
}

/// A model fitted to one frame's points, which were of type `T`.
///
/// Packets and the model's own shape are made from the fit as it was found, whatever becomes of its fields.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Fit<T: Coordinate, const N: usize, const D: usize, const M: usize> {
    /// The repaired landmarks, in the coordinates of the points. A seen point has moved towards the
    /// [model's shape](Fitter::model_shape) only as far as noise explains its distance.
    pub shape: [[T; D]; N],
    /// In standard deviations. As `i16`, 8192 is one, and they stop at ±4.
    pub weights: [T; M],
    /// From the shape that a model in `T` generates to the coordinates of the points.
    pub pose: T::Pose<D>,
    /// The landmarks whose points were wrong, in rising order.
    pub rejected: Vec<u16, N, u16>,
    /// The r.m.s. distance from the model's shape to the points it kept, as a share of its size.
    /// As `i16`, 8192 is the whole size.
    pub residual: T,
    /// Whether the fit can be believed.
    pub verdict: Verdict,
    marks: [Mark; N],
    /// The estimate itself.
    pub(crate) coefficients: [i16; M],
    pub(crate) fixed_pose: FixedPose<D>,
}

impl<'a, const N: usize, const D: usize, const M: usize, const W: usize> Fitter<'a, N, D, M, W> {
    /// Wraps the tables that `pliant emit` writes.
    ///
    /// # Panics
    /// While compiling a static, if the tables do not fit the sizes.
    #[doc(hidden)]
    pub const fn new(fitting: &'a Fitting<'a, D>, calibration: Calibration) -> Self {
        let view = fitting.view;
        assert!(
            view.landmarks == N
                && fitting.limits.len() == view.points()
                && view.modes() == M
                && W >= scratch_len(view),
            "the tables do not fit their sizes: run `pliant emit` again"
        );
        Self {
            fitting,
            calibration,
        }
    }

    /// A fitter for the same model with other limits, such as
    /// `FITTER.with(FITTER.calibration.without_rejection())`.
    #[must_use]
    pub const fn with(&self, calibration: Calibration) -> Self {
        Self {
            fitting: self.fitting,
            calibration,
        }
    }

    /// Finds the pose and the weights that explain `points`, fills in the hidden ones and replaces
    /// the wrong ones.
    ///
    /// | Points | A point is hidden by | Confidences | A pin |
    /// |---|---|---|---|
    /// | `i16` | a coordinate [`HIDDEN`](super::HIDDEN), or confidence 0 | `u16`, up to 255 | [`INTEGER_PINNED`](super::INTEGER_PINNED) |
    /// | `f32` | a NaN coordinate, or confidence 0 | `f32`, up to 1 | [`PINNED`](super::PINNED) |
    ///
    /// # Errors
    /// [`Error::Degenerate`] if the seen points are too few or too close together to fix a pose, or
    /// if one is infinite or beyond ±10¹⁵. [`Error::BufferTooSmall`] if `scratch` is a slice of
    /// fewer than the emitted file's `SCRATCH` numbers.
    #[inline]
    pub fn fit<T: Coordinate>(
        &self,
        points: &[[T; D]; N],
        confidences: Option<&[T::Confidence; N]>,
        scratch: &mut (impl Scratch + ?Sized),
    ) -> Result<Fit<T, N, D, M>, Error> {
        let sighting = Sighting {
            points,
            confidences: confidences.map_or(&[], |given| given),
        };
        let scene = &mut Scene::new::<T>(self.fitting, &self.calibration, enough::<_, W>(scratch)?);
        scene.fit(&sighting)?;
        Ok(Fit::of(scene, points))
    }

    /// The model's own shape for a fit's pose and weights, in the coordinates of its points.
    ///
    /// # Errors
    /// [`Error::BufferTooSmall`], as for [`Self::fit`].
    pub fn model_shape<T: Coordinate>(
        &self,
        fit: &Fit<T, N, D, M>,
        scratch: &mut (impl Scratch + ?Sized),
    ) -> Result<[[T; D]; N], Error> {
        let (mut shape, scratch) = ([[T::default(); D]; N], enough::<_, W>(scratch)?);
        place(
            self.fitting.view,
            (&fit.coefficients, fit.fixed_pose),
            &mut shape,
            scratch,
        );
        Ok(shape)
    }
}

impl<T: Coordinate, const N: usize, const D: usize, const M: usize> Fit<T, N, D, M> {
    /// Whether the verdict is [`Verdict::Plausible`].
    pub fn is_ok(&self) -> bool {
        self.verdict == Verdict::Plausible
    }

    /// Whether the points are the mirror image of the model's shape, so that `pose` mirrors too. Only
    /// a model that was trained on both hands says so.
    pub fn is_mirrored(&self) -> bool {
        self.fixed_pose.is_mirrored
    }

    /// How far a landmark of `shape` may be from the truth: an r.m.s. distance, as a share of size in
    /// the unit of `residual`. It is an estimate, in steps of 9%.
    pub fn uncertainty(&self, landmark: usize) -> Option<T> {
        Some(self.marks.get(landmark)?.uncertainty())
    }

    /// The landmarks whose points came on the wrong side of the body and were swapped back, in rising
    /// order.
    pub fn swapped(&self) -> impl Iterator<Item = u16> {
        let marks = self.marks.iter().enumerate();
        marks.filter_map(|(landmark, mark)| mark.is_swapped().then_some(landmark as u16))
    }

    /// The compiler has one call write a whole value straight to where it is returned.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub(crate) fn of(scene: &mut Scene<'_, D>, points: &[[T; D]]) -> Self {
        let mut fit = MaybeUninit::uninit();
        Self::write(scene, points, &mut fit);
        // SAFETY: that wrote it.
        unsafe { fit.assume_init() }
    }

    /// Field by field, as a whole value would be made on the stack and then copied.
    #[inline(never)]
    #[allow(unsafe_code)]
    fn write(scene: &mut Scene<'_, D>, points: &[[T; D]], out: &mut MaybeUninit<Self>) {
        let fit = out.as_mut_ptr();
        // SAFETY: it points to room for one value. The fields that are only zeroed are arrays of
        // integers or of `T`, which is `i16` or `f32`, and zero is a value of each.
        let fit = unsafe {
            fit.write_bytes(0, 1);
            (&raw mut (*fit).pose).write(scene.estimate.outer_pose::<T>());
            (&raw mut (*fit).rejected).write(Vec::new());
            (&raw mut (*fit).residual).write(scene.residual());
            (&raw mut (*fit).verdict).write(scene.verdict);
            (&raw mut (*fit).fixed_pose).write(scene.estimate.pose);
            &mut *fit
        };
        let parts = (
            &mut fit.weights[..],
            &mut fit.coefficients[..],
            &mut fit.rejected as _,
            &mut fit.marks[..],
        );
        fit.verdict = write(scene, points, &mut fit.shape, parts);
    }
}

#[inline(never)]
fn write<T: Coordinate, const D: usize>(
    scene: &mut Scene<'_, D>,
    points: &[[T; D]],
    shape: &mut [[T; D]],
    (weights, coefficients, rejected, marks): (
        &mut [T],
        &mut [i16],
        &mut VecView<u16, u16>,
        &mut [Mark],
    ),
) -> Verdict {
    scene.write_repair(points, shape);
    scene.write_marks(marks);
    scene.estimate.write_weights(weights);
    copy(scene.estimate.coefficients, coefficients);
    // There is room for every landmark.
    scene
        .rejected()
        .for_each(|landmark| rejected.push(landmark).unwrap_or_default());
    scene.verdict
}

/// Writes a fit's landmarks and hidden pivots to `points`, as the model has them.
#[inline(never)]
pub fn place<'a, T: Coordinate, const D: usize>(
    view: &'a View<'a, D>,
    (coefficients, pose): (&[i16], FixedPose<D>),
    points: &mut [[T; D]],
    scratch: &'a mut [i32],
) {
    let mut estimate = Estimate::new(view, Freedom::Similarity, T::EXPONENTS, scratch);
    copy(coefficients, estimate.coefficients);
    estimate.pose = pose;
    estimate.generate();
    estimate.write_shape(points);
}
