//! One frame's fit: an estimate, the limits that it is held to, and what they say of it.

use core::fmt::Debug;

use super::calibration::Calibration;
use super::limits::{Limits, grade};
use super::mark::{Mark, share};
use super::tuning::LEFT_OUT;
use super::verdict::Verdict;
use crate::error::Error;
use crate::kernel::rows::padded;
use crate::kernel::scratch::take;
use crate::model::view::View;
use crate::num::magnitude::Magnitude;
use crate::num::vector::rolled;
use crate::solve::coordinate::Coordinate;
use crate::solve::estimate::Estimate;
use crate::solve::landmark::Landmark;

/// What a fit reads, for a model of any size.
#[derive(Clone, Copy, Debug)]
pub struct Fitting<'a, const D: usize> {
    /// The model.
    pub view: &'a View<'a, D>,
    /// The typical shapes that a fit starts from.
    pub starts: Starts<'a>,
    /// The r.m.s. distance, as a share of size, that the model may leave on a shape with no noise.
    pub own_residual: Magnitude,
    /// The least r.m.s. distance that an uncertainty takes a point to be from the truth, likewise.
    pub least_noise: Magnitude,
    /// One for each point.
    pub limits: &'a [Limits],
    /// The landmarks that are each other's left and right, if any are.
    pub pairs: Option<&'a dyn Swaps<D>>,
    /// Triangles of landmarks, or in space tetrahedra, whose signed area is positive in the model's
    /// shapes and so negative in their mirror images. A model that bends either way has none.
    pub triangles: &'a [[u16; 4]],
}

/// Fits a scene's points afresh.
pub type Refit<'r, const D: usize> = &'r mut dyn FnMut(&mut Scene<'_, D>) -> Result<(), Error>;

/// What `Pairs` do. It is a trait so that only a model that has some links their code.
pub trait Swaps<const D: usize>: Debug + Sync {
    /// Exchanges the points of some pairs, and marks them.
    fn exchange(&self, landmarks: &mut [Landmark<D>], pairs: i32);

    /// The pairs whose points would be nearer to their targets if exchanged. There are none unless one
    /// would plainly be, and gain a square of over `least`.
    fn suspects(&self, landmarks: &[Landmark<D>], least: u32) -> i32;

    /// Fits a judged scene again with pairs exchanged, and keeps that if it is plainly better.
    fn try_swaps(&self, scene: &mut Scene<'_, D>, refit: Refit<'_, D>) -> Result<(), Error>;
}

/// Typical shapes, as tables of [padded] rows. There are at most 16, in fours.
#[derive(Clone, Copy, Debug)]
pub struct Starts<'a> {
    /// A row of coefficients for each.
    pub coefficients: &'a [i16],
    /// A row of coordinates for each, in lengths.
    pub shapes: &'a [i16],
    /// For each, the root of its landmarks' summed squared distances from their centroid.
    pub extents: &'a [Magnitude],
}

/// A fit in the caller's scratch.
#[derive(Debug)]
#[repr(C)] // As for `Estimate`.
pub struct Scene<'a, const D: usize> {
    /// Whether the estimate can be believed.
    pub verdict: Verdict,
    pub(crate) steps: u8,
    /// The weights, the pose and the landmarks.
    pub estimate: Estimate<'a, D>,
    /// The mean squared distance to the points that were kept, as a share of the squared size.
    pub(crate) misfit: Magnitude,
    /// How many points are seen, and how many rejected.
    pub(crate) seen: usize,
    pub(crate) rejections: usize,
    /// The [pairs](super::swaps) whose points are exchanged.
    pub(crate) swapped: i32,
    /// The calibration. The size is in lengths, and distances are shares of it.
    pub(crate) size: Magnitude,
    pub(crate) typical_residual: Magnitude,
    pub(crate) residual_limit: Magnitude,
    pub(crate) weight_limit: Magnitude,
    pub(crate) wrong_distance: Magnitude,
    pub(crate) fitting: &'a Fitting<'a, D>,
    /// Room for two copies of the coefficients.
    pub(crate) saved: [&'a mut [i16]; 2],
}

impl<'a, const D: usize> Scene<'a, D> {
    /// A scene that has read no points yet, for points of type `T`.
    #[inline(never)]
    pub fn new<T: Coordinate>(
        fitting: &'a Fitting<'a, D>,
        calibration: &Calibration,
        mut scratch: &'a mut [i32],
    ) -> Self {
        let (view, width) = (fitting.view, padded(fitting.view.modes()));
        Self {
            verdict: Verdict::Outside,
            steps: calibration.steps,
            saved: [take(&mut scratch, width), take(&mut scratch, width)],
            estimate: Estimate::new(view, calibration.freedom, T::EXPONENTS, scratch),
            misfit: Magnitude::ZERO,
            seen: 0,
            rejections: 0,
            swapped: 0,
            size: Magnitude::from_f32(calibration.size) / view.unit,
            typical_residual: Magnitude::from_f32(calibration.typical_residual),
            residual_limit: Magnitude::from_f32(calibration.residual_limit),
            weight_limit: Magnitude::from_f32(calibration.weight_limit),
            wrong_distance: Magnitude::from_f32(calibration.wrong_distance),
            fitting,
        }
    }

    /// The model's usual size at the estimate's scale, in the pose's units.
    #[inline(always)]
    pub(crate) fn posed_size(&self) -> Magnitude {
        self.size * self.estimate.pose.scale
    }

    /// Whether any point can be wrong.
    #[inline(always)]
    pub(crate) fn rejects(&self) -> bool {
        self.wrong_distance <= Magnitude::ONE
    }

    /// How many landmarks are not seen.
    #[inline(always)]
    pub(super) fn hidden(&self) -> usize {
        self.estimate.view.landmarks.saturating_sub(self.seen)
    }

    /// The square of a share of that size. It saturates below the largest square of a landmark.
    #[inline(never)]
    pub(crate) fn square_of(&self, share: Magnitude) -> u32 {
        2 * (share * self.posed_size()).squared().shifted(-1).rounded() as u32
    }

    /// The r.m.s. distance to the points that were kept, as a share of size in the unit of a weight.
    #[inline(always)]
    pub fn residual<T: Coordinate>(&self) -> T {
        share(self.misfit.root())
    }

    /// Writes what [`Mark`]s each landmark of a finished fit. None is surer than the model's residual there,
    /// or than this frame's.
    #[inline(always)]
    pub fn write_marks(&self, marks: &mut [Mark]) {
        let least = grade(self.misfit.root());
        let landmarks = self.estimate.landmarks.iter().zip(self.fitting.limits);
        for (mark, (landmark, limits)) in rolled(marks.iter_mut().zip(landmarks)) {
            let mut level = limits.residual.max(least);
            if landmark.weight == 0 {
                level = level
                    .saturating_add(LEFT_OUT)
                    .max(landmark.level)
                    .min(i8::MAX as u8);
            }
            *mark = Mark::new(level, landmark.is_swapped);
        }
    }

    /// The landmarks whose points were wrong, in rising order.
    #[inline(always)]
    pub fn rejected(&self) -> impl Iterator<Item = u16> {
        let landmarks = if self.rejections > 0 {
            &*self.estimate.landmarks
        } else {
            &[]
        };
        let wrong =
            rolled(landmarks.iter().enumerate()).filter(|(_, landmark)| landmark.is_rejected != 0);
        wrong.map(|(index, _)| index as u16)
    }
}
