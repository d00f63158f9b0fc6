//! The joint angles and link lengths of a fitted hybrid.

use core::f32::consts::TAU;

use crate::decode::Decoder;
use crate::decode::bones::cross;
use crate::fit::{Fit, Verdict};
use crate::vector::{copy, difference, dot, resized, scaled, squared_distance};
use crate::{Error, Real, ShapeModel};

/// Measures a hybrid of `N` landmarks and `P − N` hidden pivots.
#[derive(Debug)]
pub struct Joints<'a, S, const N: usize, const D: usize, const M: usize, const P: usize> {
    model: &'a S,
    arms: [Option<[u16; 2]>; P],
}

/// A fitted shape with its hidden pivots. Points are numbered as in the emitted `landmark` module,
/// and hidden pivots follow the landmarks.
#[derive(Clone, Debug)]
pub struct Linkage<'a, const D: usize, const P: usize> {
    /// The landmarks and then the hidden pivots, in the coordinates of the fitted points.
    pub points: [[f32; D]; P],
    arms: &'a [Option<[u16; 2]>; P],
}

impl<'a, S: ShapeModel<N, D, M>, const N: usize, const D: usize, const M: usize, const P: usize>
    Joints<'a, S, N, D, M, P>
{
    /// Wraps the table that `pliant emit` writes: for each point where links meet, the far ends of
    /// the two longest.
    pub const fn new(model: &'a S, arms: [Option<[u16; 2]>; P]) -> Self {
        Self { model, arms }
    }

    /// Places the joints of a fit. `scratch` needs the emitted file's `SCRATCH` numbers.
    ///
    /// # Errors
    /// [`Error::BufferTooSmall`], or [`Error::OutOfRange`] if the shape was outside the model.
    pub fn of(&self, fit: &Fit<N, D, M>, scratch: &mut [f32]) -> Result<Linkage<'_, D, P>, Error> {
        if fit.verdict == Verdict::Outside {
            return Err(Error::OutOfRange);
        }
        let mut points = [[0.0; D]; P];
        if P > N {
            self.model
                .decoder()
                .shape(&fit.weights, &mut points, scratch)?;
            fit.pose.apply(&mut points);
        }
        copy(&fit.shape, &mut points);
        Ok(Linkage {
            points,
            arms: &self.arms,
        })
    }
}

impl<const D: usize, const P: usize> Linkage<'_, D, P> {
    /// The [`angle`] between the two links that meet at `joint`, from the one whose far end has the
    /// lower number. Where more meet, it is between the two longest. An end point has none.
    pub fn angle(&self, joint: usize) -> Option<f32> {
        let [from, to] = (*self.arms.get(joint)?)?;
        self.angle_between(from.into(), joint, to.into())
    }

    /// The [`angle`] at `joint` from the direction of `from` to that of `to`.
    pub fn angle_between(&self, from: usize, joint: usize, to: usize) -> Option<f32> {
        let at = |point: usize| self.points.get(point).copied();
        Some(angle(at(from)?, at(joint)?, at(to)?))
    }

    /// The distance between two points, in the units of the fitted points.
    pub fn length(&self, from: usize, to: usize) -> Option<f32> {
        Some(squared_distance(*self.points.get(from)?, *self.points.get(to)?).square_root())
    }
}

/// The angle at `joint` from the direction of `from` to that of `to`, in radians. Straight is π.
///
/// In the plane it runs from 0 to 2π, the way that turns the x axis towards the y axis, so a limb
/// can bend through straight with no jump. In space it runs from 0 to π.
///
/// ```
/// let elbow = pliant::joints::angle([2.0, 0.0], [0.0, 0.0], [0.0, -1.0]);
/// assert!((elbow.to_degrees() - 270.0).abs() < 1e-3);
/// ```
pub fn angle<const D: usize>(from: [f32; D], joint: [f32; D], to: [f32; D]) -> f32 {
    let direction = |end| {
        let arm = difference(end, joint);
        scaled(dot(arm, arm).square_root().recip(), arm)
    };
    let (from, to) = (direction(from), direction(to));
    let normal @ [_, _, signed] = cross(resized(from), resized(to));
    let sine = if D == 2 {
        signed
    } else {
        dot(normal, normal).square_root()
    };
    let angle = f32::angle_of([dot(from, to), sine]);
    match D {
        2 if angle < 0.0 => angle + TAU,
        _ => angle.abs(),
    }
}
