//! One frame's fit: an estimate, the limits that it is held to, and what they say of it.

use super::calibration::Calibration;
use super::tuning::ROUNDING;
use super::verdict::Verdict;
use crate::kernel::rows::padded;
use crate::kernel::scratch::take;
use crate::model::view::View;
use crate::num::magnitude::Magnitude;
use crate::num::vector::rolled;
use crate::solve::coordinate::Coordinate;
use crate::solve::estimate::Estimate;

/// What a fit reads, for a model of any size.
#[derive(Clone, Copy, Debug)]
pub struct Fitting<'a, const D: usize> {
    /// The model.
    pub view: &'a View<'a, D>,
    /// The typical shapes that a fit starts from.
    pub starts: Starts<'a>,
    /// The landmarks nearest to each one in a typical shape, the nearest first.
    pub neighbours: &'a [[u16; 3]],
    /// Triangles of landmarks, or in space tetrahedra, whose signed area is positive in the model's
    /// shapes and so negative in their mirror images. A model that bends either way has none.
    pub triangles: &'a [[u16; 4]],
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
    /// How many points are seen, how many rejected, and how many of those stray with a neighbour.
    pub(crate) seen: usize,
    pub(crate) rejections: usize,
    pub(crate) together: usize,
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
            together: 0,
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

    /// Writes the repaired landmarks: the model's, unless the points are outside it. A fit that `T`
    /// cannot hold is no longer plausible.
    #[inline(always)]
    pub fn write_shape<T: Coordinate>(&mut self, points: &[[T; D]], shape: &mut [[T; D]]) {
        if !self.estimate.write_shape(shape) && self.verdict != Verdict::Outside {
            self.verdict = Verdict::Doubtful;
        }
        let is_outside = self.verdict == Verdict::Outside;
        if is_outside || self.estimate.has_pins {
            for ((out, &point), landmark) in
                rolled(shape.iter_mut().zip(points).zip(&*self.estimate.landmarks))
            {
                let is_met = landmark.is_pinned != 0 && landmark.square <= ROUNDING;
                if is_met || is_outside && landmark.confidence != 0 {
                    *out = point;
                }
            }
        }
    }

    /// The r.m.s. distance to the points that were kept, as a share of size in the unit of a weight.
    #[inline(always)]
    pub fn residual<T: Coordinate>(&self) -> T {
        T::from_fixed(
            self.misfit.root().shifted(20).rounded().min(1 << 29),
            T::FRACTION - 20,
        )
        .0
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
