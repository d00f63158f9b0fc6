//! Fitting with the model's sizes in the types.

use core::mem::MaybeUninit;

use heapless::{Vec, VecView};

use super::calibration::Calibration;
use super::robust::scratch_len;
use super::scene::{Fitting, Scene};
use super::verdict::Verdict;
use crate::error::Error;
use crate::num::vector::copy;
use crate::pose::fixed::FixedPose;
use crate::solve::coordinate::{Coordinate, Sighting};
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
/// Joints and packets are made from the fit as it was found, whatever becomes of its fields.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Fit<T: Coordinate, const N: usize, const D: usize, const M: usize> {
    /// The repaired landmarks, in the coordinates of the points.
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
    /// The estimate itself, which joints and packets are made from.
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
            view.landmarks == N && view.modes() == M && W >= scratch_len(view),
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

    /// The compiler has one call write a whole value straight to where it is returned.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub(crate) fn of(scene: &mut Scene<'_, D>, points: &[[T; D]]) -> Self {
        let mut fit = MaybeUninit::uninit();
        Self::write(scene, points, &mut fit);
        // SAFETY: that wrote it.
        unsafe { fit.assume_init() }
    }

    #[inline(never)]
    fn write(scene: &mut Scene<'_, D>, points: &[[T; D]], out: &mut MaybeUninit<Self>) {
        let (pose, residual) = (scene.estimate.outer_pose::<T>(), scene.residual());
        let fit = out.write(Self {
            shape: [[T::default(); D]; N],
            weights: [T::default(); M],
            pose,
            rejected: Vec::new(),
            residual,
            verdict: Verdict::Outside,
            coefficients: [0; M],
            fixed_pose: scene.estimate.pose,
        });
        let parts = (
            &mut fit.weights[..],
            &mut fit.coefficients[..],
            &mut fit.rejected as _,
        );
        fit.verdict = write(scene, points, &mut fit.shape, parts);
    }
}

#[inline(never)]
fn write<T: Coordinate, const D: usize>(
    scene: &mut Scene<'_, D>,
    points: &[[T; D]],
    shape: &mut [[T; D]],
    (weights, coefficients, rejected): (&mut [T], &mut [i16], &mut VecView<u16, u16>),
) -> Verdict {
    scene.write_shape(points, shape);
    scene.estimate.write_weights(weights);
    copy(scene.estimate.coefficients, coefficients);
    // There is room for every landmark.
    scene
        .rejected()
        .for_each(|landmark| rejected.push(landmark).unwrap_or_default());
    scene.verdict
}
