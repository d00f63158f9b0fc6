//! The polar map in floating point, with angles in radians.

use crate::kernel::tree::{Link, Step};
use crate::num::real::Real;
use crate::num::vector::{add_scaled, complex_product, difference, dot, scaled};

/// The vector from a link's centre to its axis point, unless there is none or it has no length.
#[inline(always)]
fn axis_arm<R: Real>(link: Link, centre: [R; 2], points: &[[R; 2]]) -> Option<[R; 2]> {
    let arm = difference(*points.get(link.axis()?)?, centre);
    (dot(arm, arm) > R::zero()).then_some(arm)
}

/// Replaces one polar point's parameters by its coordinates, and returns its radius and direction.
#[inline(always)]
pub fn place_point<R: Real>(step: Step, points: &mut [[R; 2]]) -> Option<(R, [R; 2])> {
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
