//! The pose that brings an estimate's shape closest to its targets, in closed form.

use super::estimate::Estimate;
use super::landmark::{Landmark, ONE};
use crate::kernel::point::{cross, difference, dot, narrowed, scaled, widened};
use crate::num::fixed::bit_length;
use crate::num::magnitude::Magnitude;
use crate::num::vector::{by_axis, rolled};
use crate::pose::fixed::within_reach;
use crate::pose::freedom::Freedom;

/// The weighted means of the landmarks' shape and targets.
pub struct Centroids<const D: usize> {
    pub shape: [i16; D],
    pub target: [i16; D],
    /// The sum of the weights, which is under 2³⁰.
    pub mass: u32,
}

impl<const D: usize> Estimate<'_, D> {
    /// Finds the best pose for the present weights, and leaves the estimate to be measured. Where
    /// the points that count fix no rotation or scale, those stay as they were.
    #[inline(never)]
    pub fn align(&mut self) {
        if self.freedom == Freedom::Fixed {
            return;
        }
        let is_mirrored = self.pose.is_mirrored;
        self.reflect_if(is_mirrored);
        let centroids = self.centroids();
        let (moments, spread) = moments(self.landmarks, &centroids);
        let agreement = self.pose.turn_towards(&moments);
        if self.freedom == Freedom::Similarity && spread > 0 && agreement >= Magnitude::ONE {
            self.pose.scale = agreement / Magnitude::of(spread as u32);
        }
        let turned = self.pose.turn().of(centroids.shape);
        self.pose.translation = by_axis!(axis => within_reach(self.origin[axis] + i32::from(centroids.target[axis]) - turned[axis]));
        self.reflect_if(is_mirrored);
    }

    /// Negates x in the pose and the targets, so that a mirrored pose can be found as a rotation.
    #[inline(always)]
    pub fn reflect_if(&mut self, must: bool) {
        if must {
            self.reflect();
        }
    }

    #[cold]
    #[inline(never)]
    fn reflect(&mut self) {
        // A target becomes `−1 − x`, which unlike `−x` is within its range, and the origin makes up for it.
        self.pose.reflect();
        self.origin[0] = 1 - self.origin[0];
        rolled(&mut *self.landmarks).for_each(|landmark| landmark.target[0] ^= -1);
    }

    /// The weighted means of the shape and the targets.
    #[inline(never)]
    pub fn centroids(&self) -> Centroids<D> {
        // Under 2¹⁶ terms of at most 2¹⁴ each.
        let (mut mass, mut sums) = (0, [[0; D]; 2]);
        for landmark in &*self.landmarks {
            let (weight, mut shape, mut target) =
                (landmark.weight, landmark.shape, landmark.target);
            if i32::from(weight) != ONE {
                (shape, target) = (scaled(shape, weight, 14), scaled(target, weight, 14));
            }
            let (shape, target) = (widened(shape), widened(target));
            sums = [
                by_axis!(axis => sums[0][axis] + shape[axis]),
                by_axis!(axis => sums[1][axis] + target[axis]),
            ];
            mass += weight as u32;
        }
        let per_mass = (Magnitude::power_of_two(14) / Magnitude::of(mass)).factor();
        sums.as_flattened_mut()
            .iter_mut()
            .for_each(|sum| *sum = per_mass.times(*sum));
        Centroids {
            shape: narrowed(sums[0]),
            target: narrowed(sums[1]),
            mass,
        }
    }
}

/// The sums that a pose is made from, and the shape's spread, all about the centroids.
///
/// Points lie in a box of side 2¹⁵, so along each axis their variance is at most 2²⁸. A sum is so at
/// most `3 × 2²⁸` times the total weight, and is shifted right by the bits of that, less one. One
/// term can wrap only in space, with a point so near the end of its range that no verdict is ok.
#[inline(never)]
fn moments<const D: usize>(
    landmarks: &[Landmark<D>],
    centroids: &Centroids<D>,
) -> ([[i32; D]; D], i32) {
    let headroom = (bit_length(centroids.mass) - 15).max(0) as u32;
    let (mut moments, mut spread) = ([[0i32; D]; D], 0i32);
    let add = |sum: i32, term: i32| sum.wrapping_add(term.wrapping_shr(headroom));
    for landmark in landmarks {
        let (from, to) = (
            difference(landmark.shape, centroids.shape),
            difference(landmark.target, centroids.target),
        );
        let pull = scaled(from, landmark.weight, 14);
        spread = add(spread, dot(pull, from));
        if D == 2 {
            (moments[0][0], moments[0][1]) = (
                add(moments[0][0], dot(pull, to)),
                add(moments[0][1], cross(pull, to)),
            );
        } else {
            let (pull, to) = (widened(pull), widened(to));
            moments = by_axis!(row => by_axis!(column => add(moments[row][column], pull[row] * to[column])));
        }
    }
    (moments, spread)
}
