//! The joint angles and link lengths of a fit.

use super::fitter::{Fit, place};
use crate::error::Error;
use crate::kernel::point::{dot, truncated, widened};
use crate::model::view::View;
use crate::num::fixed::{bit_length, shifted};
use crate::num::magnitude::Magnitude;
use crate::num::trigonometry::to_polar;
use crate::num::vector::{by_axis, copy, each, resized};
use crate::pose::fixed::within_reach;
use crate::solve::coordinate::Coordinate;
use crate::solve::scratch::{Scratch, enough};

/// The two links that make a joint's angle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arms {
    /// Their far ends.
    pub ends: [u16; 2],
    /// Whether the joint has a partner on the other side of the body.
    pub is_paired: bool,
}

impl Arms {
    /// What an [`angle`] from the first to the second reads as. A mirror negates it, and may show the
    /// partner, so that of a paired joint has no sign.
    #[inline(always)]
    pub fn reading(self, angle: u32) -> u32 {
        if self.is_paired {
            (angle as i32).unsigned_abs()
        } else {
            angle
        }
    }
}

/// Measures a model of `N` landmarks and `P − N` hidden pivots. `pliant emit` writes one as `JOINTS`.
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
    arms: [Option<Arms>; P],
}

/// A fitted shape with its hidden pivots. Points are numbered as in the emitted `landmark` module,
/// and hidden pivots follow the landmarks.
#[derive(Clone, Debug)]
pub struct Linkage<'a, T, const D: usize, const P: usize> {
    /// The landmarks and then the hidden pivots, in the coordinates of the fitted points.
    pub points: [[T; D]; P],
    /// The same in the pose's units from its translation, and in the model's own hand.
    shape: [[i32; D]; P],
    /// What such a unit is in those coordinates.
    unit: Magnitude,
    arms: &'a [Option<Arms>; P],
}

impl<'a, const N: usize, const D: usize, const M: usize, const W: usize, const P: usize>
    Joints<'a, N, D, M, W, P>
{
    /// Wraps the table that `pliant emit` writes: an entry for each point where links meet.
    #[doc(hidden)]
    pub const fn new(view: &'a View<'a, D>, arms: [Option<Arms>; P]) -> Self {
        Self { view, arms }
    }

    /// Takes the joints from a fit's `shape`, and any hidden pivots from its model.
    ///
    /// # Errors
    /// [`Error::BufferTooSmall`], as for a fit.
    pub fn of<T: Coordinate>(
        &self,
        fit: &Fit<T, N, D, M>,
        scratch: &mut (impl Scratch + ?Sized),
    ) -> Result<Linkage<'_, T, D, P>, Error> {
        let (pose, scratch, mut points) = (
            fit.fixed_pose,
            enough::<_, W>(scratch)?,
            [[T::default(); D]; P],
        );
        if P > N {
            place(self.view, (&fit.coefficients, pose), &mut points, scratch);
        }
        copy(&fit.shape, &mut points);
        let mut shape = [[0; D]; P];
        for (out, point) in shape.iter_mut().zip(&points) {
            *out = by_axis!(axis => within_reach(point[axis].to_fixed(pose.exponent) - pose.translation[axis]));
            if pose.is_mirrored {
                out[0] = -out[0];
            }
        }
        Ok(Linkage {
            points,
            shape,
            unit: Magnitude::power_of_two(pose.exponent),
            arms: &self.arms,
        })
    }
}

impl<T: Coordinate, const D: usize, const P: usize> Linkage<'_, T, D, P> {
    /// The [angle](Self::angle_between) between the two links that meet at `joint`, from the one
    /// whose far end has the lower number. Where more meet, it is between the two longest. An end
    /// point has none. A joint with a partner on the other side of the body reads up to half a turn,
    /// so that the same bend is the same angle on both sides and from any view.
    pub fn angle(&self, joint: usize) -> Option<T::Angle> {
        let arms = (*self.arms.get(joint)?)?;
        let (from, to) = (
            self.link(joint, arms.ends[0].into())?,
            self.link(joint, arms.ends[1].into())?,
        );
        Some(T::angle(arms.reading(angle(from, to))))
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
        Some(by_axis!(axis => to[axis] - from[axis]))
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
