//! The joint angles and link lengths of a fitted hybrid.

use super::fitter::Fit;
use super::verdict::Verdict;
use crate::error::Error;
use crate::kernel::point::{dot, truncated, widened};
use crate::model::view::View;
use crate::num::fixed::{bit_length, shifted};
use crate::num::magnitude::Magnitude;
use crate::num::trigonometry::to_polar;
use crate::num::vector::{by_axis, copy, each, resized};
use crate::pose::fixed::FixedPose;
use crate::pose::freedom::Freedom;
use crate::solve::coordinate::Coordinate;
use crate::solve::estimate::Estimate;
use crate::solve::scratch::{Scratch, enough};

/// Measures a hybrid of `N` landmarks and `P − N` hidden pivots. `pliant emit` writes one as `JOINTS`.
#[derive(Debug)]
pub struct Joints<
    'a,
    const N: usize,
    const D: usize,
    const M: usize,
    const W: usize,
    const P: usize,
> {
    view: &'a View<'a, D>,
    arms: [Option<[u16; 2]>; P],
}

/// A fitted shape with its hidden pivots. Points are numbered as in the emitted `landmark` module,
/// and hidden pivots follow the landmarks.
#[derive(Clone, Debug)]
pub struct Linkage<'a, T, const D: usize, const P: usize> {
    /// The landmarks and then the hidden pivots, in the coordinates of the fitted points.
    pub points: [[T; D]; P],
    /// The same in lengths, which are finer than whole pixels.
    shape: [[i16; D]; P],
    /// What a length is in those coordinates.
    unit: Magnitude,
    arms: &'a [Option<[u16; 2]>; P],
}

impl<'a, const N: usize, const D: usize, const M: usize, const W: usize, const P: usize>
    Joints<'a, N, D, M, W, P>
{
    /// Wraps the table that `pliant emit` writes: for each point where links meet, the far ends of
    /// the two longest.
    #[doc(hidden)]
    pub const fn new(view: &'a View<'a, D>, arms: [Option<[u16; 2]>; P]) -> Self {
        Self { view, arms }
    }

    /// Places the joints of a fit.
    ///
    /// # Errors
    /// [`Error::BufferTooSmall`], or [`Error::OutOfRange`] if the shape was outside the model.
    pub fn of<T: Coordinate>(
        &self,
        fit: &Fit<T, N, D, M>,
        scratch: &mut (impl Scratch + ?Sized),
    ) -> Result<Linkage<'_, T, D, P>, Error> {
        if fit.verdict == Verdict::Outside {
            return Err(Error::OutOfRange);
        }
        let (pose, mut points, mut shape) = (fit.fixed_pose, [[T::default(); D]; P], [[0; D]; P]);
        let estimate = place(
            self.view,
            (&fit.coefficients, pose),
            &mut points,
            enough::<_, W>(scratch)?,
        );
        for (out, landmark) in shape.iter_mut().zip(&*estimate.landmarks) {
            *out = landmark.shape;
        }
        copy(&fit.shape, &mut points);
        Ok(Linkage {
            points,
            shape,
            unit: pose.scale.shifted(pose.exponent),
            arms: &self.arms,
        })
    }
}

/// Writes a fit's landmarks and hidden pivots to `points`, and returns its estimate.
#[inline(never)]
pub fn place<'a, T: Coordinate, const D: usize>(
    view: &'a View<'a, D>,
    (coefficients, pose): (&[i16], FixedPose<D>),
    points: &mut [[T; D]],
    scratch: &'a mut [i32],
) -> Estimate<'a, D> {
    let mut estimate = Estimate::new(view, Freedom::Similarity, T::EXPONENTS, scratch);
    copy(coefficients, estimate.coefficients);
    estimate.pose = pose;
    estimate.generate();
    estimate.write_shape(points);
    estimate
}

impl<T: Coordinate, const D: usize, const P: usize> Linkage<'_, T, D, P> {
    /// The [angle](Self::angle_between) between the two links that meet at `joint`, from the one
    /// whose far end has the lower number. Where more meet, it is between the two longest. An end
    /// point has none.
    pub fn angle(&self, joint: usize) -> Option<T::Angle> {
        let [from, to] = (*self.arms.get(joint)?)?;
        self.angle_between(from.into(), joint, to.into())
    }

    /// The angle at `joint` from the direction of `from` to that of `to`: in radians for `f32`
    /// points, and with 65,536 to a turn for `i16`. Straight is half a turn.
    ///
    /// In the plane it runs through a whole turn, the way that turns the x axis towards the y axis,
    /// so a limb can bend through straight with no jump. In space it runs through half a turn.
    pub fn angle_between(&self, from: usize, joint: usize, to: usize) -> Option<T::Angle> {
        Some(T::angle(angle(
            self.link(joint, from)?,
            self.link(joint, to)?,
        )))
    }

    /// The distance between two points, in the unit of the fitted points.
    pub fn length(&self, from: usize, to: usize) -> Option<T::Length> {
        Some(T::distance(length(self.link(from, to)?) * self.unit))
    }

    fn link(&self, from: usize, to: usize) -> Option<[i32; D]> {
        let (from, to) = (self.shape.get(from)?, self.shape.get(to)?);
        Some(by_axis!(axis => i32::from(to[axis]) - i32::from(from[axis])))
    }
}

/// The angle from one vector to another, as [`Linkage::angle_between`] has it. 2³² is one turn.
#[inline(never)]
pub fn angle<const D: usize>(from: [i32; D], to: [i32; D]) -> u32 {
    let (from, to) = (normalised(from).0, normalised(to).0);
    let ([a, b, c], [x, y, z]) = (resized(widened(from)), resized(widened(to)));
    let mut sine = a * y - b * x;
    if D > 2 {
        sine = length([b * z - c * y, c * x - a * z, sine]).rounded();
    }
    let angle = to_polar(widened(normalised([dot(from, to), sine]).0)).1;
    if D > 2 {
        (angle as i32).unsigned_abs()
    } else {
        angle
    }
}

fn length<const K: usize>(vector: [i32; K]) -> Magnitude {
    let (vector, left) = normalised(vector);
    Magnitude::of(dot(vector, vector) as u32)
        .root()
        .shifted(-left)
}

/// A vector shifted left until its longest coordinate has 14 bits, so that three products fit, and
/// that shift.
#[inline(never)]
fn normalised<const K: usize>(vector: [i32; K]) -> ([i16; K], i32) {
    let left = 14
        - bit_length(
            vector
                .iter()
                .fold(0, |all, value| all | value.unsigned_abs()),
        );
    (truncated(each(vector, |value| shifted(value, left))), left)
}
