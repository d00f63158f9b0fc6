//! The Cartesian-polar map in the plane (Heap and Hogg, section 4).
//!
//! A polar point's parameters are its radius and its angle in radians. The paper prints the angle
//! as `φᵢ + φₐ`; only `φᵢ − φₐ` is undone by its own remap, so that is what is used here.

use core::cell::Cell;

use super::{Remap, lanes};
use crate::vector::{add_scaled, difference, dot, scaled};
use crate::{Link, Real, Step};

/// The remap of a planar hybrid: its steps in decoding order.
#[derive(Clone, Copy, Debug)]
pub struct Polar<'a>(pub &'a [Step]);

/// The product of two points read as complex numbers.
#[inline(always)]
pub fn complex_product<R: Real>([a, b]: [R; 2], [c, d]: [R; 2]) -> [R; 2] {
    [a * c - b * d, a * d + b * c]
}

#[inline(always)]
fn perpendicular<R: Real>([x, y]: [R; 2]) -> [R; 2] {
    [-y, x]
}

/// The vector from a link's centre to its axis point, unless there is none or it has no length.
#[inline(always)]
fn axis_arm<R: Real>(link: Link, centre: [R; 2], points: &[[R; 2]]) -> Option<[R; 2]> {
    let arm = difference(*points.get(link.axis()?)?, centre);
    (dot(arm, arm) > R::zero()).then_some(arm)
}

/// Places one polar point, and returns its radius and direction.
#[inline(always)]
fn place_one<R: Real>(step: Step, points: &mut [[R; 2]]) -> Option<(R, [R; 2])> {
    let centre = *points.get(step.link.centre()?)?;
    let arm = axis_arm(step.link, centre, points);
    let point = points.get_mut(usize::from(step.point))?;
    let [radius, angle] = *point;
    let (sine, cosine) = angle.sine_cosine();
    let mut direction = [cosine, sine];
    if let Some(arm) = arm {
        // Turning by the arm's unit vector adds the paper's ψ without an arctangent.
        direction = complex_product(direction, scaled(dot(arm, arm).square_root().recip(), arm));
    }
    *point = add_scaled(centre, radius, direction);
    Some((radius, direction))
}

/// Replaces the parameters in `points` by coordinates.
#[inline]
pub fn place<R: Real>(steps: &[Step], points: &mut [[R; 2]]) {
    for &step in steps {
        place_one(step, points);
    }
}

/// The parameters of one of `points`. A polar point's angle is given from `middle`, within ±π, so
/// that the jump of a full turn lies opposite `middle`.
pub fn measure<R: Real>(point: usize, link: Link, middle: R, points: &[[R; 2]]) -> Option<[R; 2]> {
    let point = *points.get(point)?;
    let Some(centre) = link.centre() else {
        return Some(point);
    };
    let centre = *points.get(centre)?;
    let offset = difference(point, centre);
    let (sine, cosine) = middle.sine_cosine();
    let mut turned = complex_product(offset, [cosine, -sine]);
    if let Some([x, y]) = axis_arm(link, centre, points) {
        turned = complex_product(turned, [x, -y]);
    }
    Some([dot(offset, offset).square_root(), R::angle_of(turned)])
}

impl<R: Real> Remap<R, 2> for Polar<'_> {
    fn polar_steps(&self) -> Option<&[Step]> {
        Some(self.0)
    }

    fn scratch_len(&self, _: usize) -> usize {
        0
    }

    // dz = dz_c + e (dr + i r (dθ + dψ)), where e is the link's direction and
    // dψ = Im((dz_a − dz_c) / (z_a − z_c)).
    #[inline(always)]
    fn place(&self, points: &mut [[R; 2]], slopes: &mut [[R; 2]], width: usize, _: &mut [R]) {
        if width == 0 {
            return place(self.0, points);
        }
        let slopes = Cell::from_mut(slopes).as_slice_of_cells();
        for &step in self.0 {
            let (Some((radius, direction)), Some(centre)) =
                (place_one(step, points), step.link.centre())
            else {
                continue;
            };
            let own = lanes(slopes, step.point.into(), width);
            let at_centre = lanes(slopes, centre, width);
            let arm = points
                .get(centre)
                .and_then(|&at| axis_arm(step.link, at, points));
            if let (Some(arm), Some(axis)) = (arm, step.link.axis()) {
                let across = scaled(dot(arm, arm).recip(), perpendicular(arm));
                for ((own, centre), axis) in
                    own.iter().zip(at_centre).zip(lanes(slopes, axis, width))
                {
                    let [stretch, turn] = own.get();
                    own.set([
                        stretch,
                        turn + dot(across, difference(axis.get(), centre.get())),
                    ]);
                }
            }
            let sweep = scaled(radius, perpendicular(direction));
            for (own, centre) in own.iter().zip(at_centre) {
                let [stretch, turn] = own.get();
                own.set(add_scaled(
                    add_scaled(centre.get(), stretch, direction),
                    turn,
                    sweep,
                ));
            }
        }
    }
}
