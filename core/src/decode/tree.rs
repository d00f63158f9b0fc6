//! The derivatives of a planar hybrid whose angles are all measured from the x axis.
//!
//! A point's velocity is then its centre's plus its own link's. The links' directions are read off
//! the shape, so no sine or cosine is needed.

use core::cell::Cell;

use super::{Rows, lanes};
use crate::vector::{add_scaled, difference, resized, scaled};
use crate::{Real, Step};

/// Writes the velocities of each point of `shape` to `slopes`, point after point. `radius` gives a
/// polar point's. Gives up at a link with an axis, or a point that `shape` lacks.
#[inline(always)]
pub(super) fn slopes<R: Real, const D: usize>(
    (rows, steps): (&impl Rows<R>, &[Step]),
    (shape, radius): (&[[R; D]], impl Fn(usize) -> R),
    slopes: &mut [[R; D]],
) -> Option<()> {
    let (slopes, width) = (Cell::from_mut(slopes).as_slice_of_cells(), rows.columns());
    for step in steps {
        let point = usize::from(step.point);
        let own = lanes(slopes, point, width).get(..width)?;
        let ((first_unit, _, firsts), (second_unit, _, seconds)) =
            (rows.row(point, 0)?, rows.row(point, 1)?);
        let coefficients = firsts.zip(seconds);
        let Some(centre) = step.link.centre() else {
            for (slope, (x, y)) in own.iter().zip(coefficients) {
                slope.set(resized([first_unit * x, second_unit * y]));
            }
            continue;
        };
        let (link, radius) = (
            difference(*shape.get(point)?, *shape.get(centre)?),
            radius(point),
        );
        if step.link.axis().is_some() || radius == R::zero() {
            return None;
        }
        let [x, y] = resized(link);
        let (by_radius, by_angle) = (
            scaled(first_unit / radius, link),
            scaled(second_unit, resized([-y, x])),
        );
        let inherited = lanes(slopes, centre, width).get(..width)?;
        for ((slope, inherited), (stretch, turn)) in own.iter().zip(inherited).zip(coefficients) {
            slope.set(add_scaled(
                add_scaled(inherited.get(), stretch, by_radius),
                turn,
                by_angle,
            ));
        }
    }
    Some(())
}
