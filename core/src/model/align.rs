//! Brings a complete shape into a model's frame, as training brought its shapes.

use super::hybrid::projector::{PivotTerm, add_pivots};
use crate::error::Error;
use crate::num::real::Real;
use crate::num::scalar::Scalar;
use crate::num::vector::{add_scaled, copy, difference, dot, each, scaled};
use crate::pose::float::Pose;
use crate::pose::freedom::Freedom;

/// A rule that gives each shape one pose, never a reflection. Points include hidden pivots.
#[derive(Clone, Copy, Debug)]
pub struct Alignment<'a, R, const D: usize> {
    /// What is removed.
    pub freedom: Freedom,
    /// The points that a shape is moved and turned towards.
    pub reference: &'a [[R; D]],
    /// How much each point counts in that, or nothing if all count alike.
    pub weights: &'a [R],
    /// The [extent](Self::extent_of) that a similarity gives every shape.
    pub extent: R,
}

impl<R: Real, const D: usize> Alignment<'_, R, D> {
    /// The measure of scale, given each point's centre if the model has joints.
    ///
    /// With no joints it is the root of the summed squared distances from the centroid. With joints
    /// that would shrink as they fold, so it is the total length of the links, plus the Cartesian
    /// points' distances from their own centroid.
    pub fn extent_of(
        &self,
        shape: &[[R; D]],
        centres: impl ExactSizeIterator<Item = Option<usize>> + Clone,
    ) -> R {
        let square = |from, to| dot(difference(from, to), difference(from, to));
        if centres.len() == 0 {
            return self.spread_about(shape, self.middle_of(shape));
        }
        let is_cartesian = centres.clone().map(|centre| {
            if centre.is_none() {
                R::one()
            } else {
                R::zero()
            }
        });
        let middle = centroid(shape, is_cartesian);
        shape
            .iter()
            .zip(centres)
            .fold(R::zero(), |sum, (&point, centre)| {
                let centre = centre.and_then(|centre| shape.get(centre));
                sum + square(point, *centre.unwrap_or(&middle)).square_root()
            })
    }

    /// The pose that takes a shape into the model's frame.
    pub fn pose(
        &self,
        shape: &[[R; D]],
        centres: impl ExactSizeIterator<Item = Option<usize>> + Clone,
    ) -> Pose<R, D> {
        if self.freedom == Freedom::Fixed {
            return Pose::default();
        }
        let middle = self.middle_of(shape);
        let (mut pose, goal) =
            match Pose::between(shape, self.reference, self.weights, Freedom::Rigid) {
                Ok(pose) => (pose, pose.transform(middle)),
                // Where every rotation fits equally well, none is as good as any.
                Err(_) => (Pose::default(), self.middle_of(self.reference)),
            };
        if self.freedom == Freedom::Similarity {
            pose.scale = self.extent
                / match centres.len() {
                    0 => self.spread_about(shape, middle),
                    _ => self.extent_of(shape, centres),
                };
        }
        pose.translation = difference(goal, pose.turn(middle));
        pose
    }

    fn middle_of(&self, shape: &[[R; D]]) -> [R; D] {
        centroid(shape, self.each_weight())
    }

    fn spread_about(&self, shape: &[[R; D]], middle: [R; D]) -> R {
        let terms = shape.iter().zip(self.each_weight());
        let spread = terms.fold(R::zero(), |sum, (&point, weight)| {
            sum + weight * dot(difference(point, middle), difference(point, middle))
        });
        spread.square_root()
    }

    #[inline(always)]
    fn each_weight(&self) -> impl Iterator<Item = R> {
        (0..usize::MAX).map(|point| self.weights.get(point).copied().unwrap_or(R::one()))
    }
}

/// The weighted mean of some points.
#[inline]
pub fn centroid<R: Real, const D: usize>(
    points: &[[R; D]],
    weights: impl Iterator<Item = R>,
) -> [R; D] {
    let (mut sum, mut total) = ([R::zero(); D], R::zero());
    for (&point, weight) in points.iter().zip(weights) {
        (sum, total) = (add_scaled(sum, weight, point), total + weight);
    }
    each(sum, |sum| sum / total)
}

/// Aligns shapes of `N` landmarks and `P − N` hidden pivots for the projector of a model in `T`.
#[derive(Debug)]
pub struct Aligner<'a, T, const N: usize, const D: usize, const P: usize> {
    alignment: Alignment<'a, f32, D>,
    centres: &'a [Option<u16>],
    pivot_terms: &'a [PivotTerm<f32>],
    scale: f32,
    scalar: core::marker::PhantomData<T>,
}

impl<'a, T: Scalar, const N: usize, const D: usize, const P: usize> Aligner<'a, T, N, D, P> {
    /// Wraps the tables that `pliant emit` writes, for a model whose coordinates are `scale` times
    /// the training data's.
    pub const fn new(
        alignment: Alignment<'a, f32, D>,
        centres: &'a [Option<u16>],
        pivot_terms: &'a [PivotTerm<f32>],
        scale: f32,
    ) -> Self {
        Self {
            alignment,
            centres,
            pivot_terms,
            scale,
            scalar: core::marker::PhantomData,
        }
    }

    /// Writes `points`, a complete shape in any pose, to `shape` as a projector needs it. Returns
    /// the pose that takes generated shapes to the points. It computes in `f32`.
    ///
    /// # Errors
    /// [`Error::Degenerate`] if the points coincide or are not finite, and [`Error::OutOfRange`] if
    /// an `i16` cannot hold a coordinate. `shape` is then as it was.
    pub fn align<U: Scalar>(
        &self,
        points: &[[U; D]; N],
        shape: &mut [[T; D]; N],
    ) -> Result<Pose<f32, D>, Error> {
        let (seen, mut all) = (points.map(|point| each(point, U::to_f32)), [[0.0; D]; P]);
        copy(&seen, &mut all);
        add_pivots(
            self.pivot_terms,
            seen.as_flattened().as_chunks().0,
            all.as_flattened_mut().as_chunks_mut().0,
        );
        let centres = self.centres.iter().map(|centre| centre.map(usize::from));
        let mut pose = self.alignment.pose(&all, centres);
        (pose.scale, pose.translation) = (
            self.scale * pose.scale,
            scaled(self.scale, pose.translation),
        );
        pose.apply(&mut all);
        for &value in all.as_flattened().iter().take(N * D) {
            if !value.is_finite() {
                return Err(Error::Degenerate);
            } else if (T::from_f32(value).to_f32() - value).abs() > 1.0 {
                return Err(Error::OutOfRange);
            }
        }
        for (out, &point) in shape.iter_mut().zip(&all) {
            *out = each(point, T::from_f32);
        }
        Ok(pose.inverse())
    }
}
