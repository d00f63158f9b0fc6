//! The derivatives of a planar hybrid whose angles are all measured from the x axis.
//!
//! A point's velocity is then the sum of those of the links above it. Along a chain each point adds
//! one link to the point before, so only one point's velocities are ever in memory.

use super::Rows;
use crate::vector::{add_scaled, difference, resized, scaled};
use crate::{Link, Real, Step};

/// Each new chain sums the links above it again. Past this many, storing every point is quicker.
const MOST_CHAINS: usize = 12;

/// Whether `steps` suit [`derivatives`].
pub(super) fn suits(steps: &[Step]) -> bool {
    let (mut chains, mut last) = (0, None);
    for step in steps {
        match step.link {
            Link::Relative { .. } => return false,
            Link::Polar { centre } if Some(centre) == last => {}
            _ => chains += 1,
        }
        last = Some(step.point);
    }
    chains <= MOST_CHAINS
}

/// Calls `visit` for each point of `shape`, in the order of `steps`. `radius` gives a polar point's,
/// and `slopes` is room for one point's velocities.
#[inline(always)]
pub(super) fn derivatives<R: Real, const D: usize>(
    (rows, steps): (&impl Rows<R>, &[Step]),
    (shape, radius): (&[[R; D]], impl Fn(usize) -> R),
    slopes: &mut [[R; D]],
    mut visit: impl FnMut(usize, &[[R; D]]),
) -> Option<()> {
    let (zero, one) = (R::zero(), R::one());
    let mut last = None;
    for (index, step) in steps.iter().enumerate() {
        if last.is_none() || step.link.centre() != last {
            slopes.fill([zero; D]);
            last = None;
        }
        let (mut above, mut earlier) = (step, steps.get(..index)?.iter().rev());
        loop {
            let (point, centre) = (usize::from(above.point), above.link.centre());
            // How the link's end moves with each of its two parameters.
            let (mut by_first, mut by_second) = ([one, zero], [zero, one]);
            if let Some(centre) = centre {
                let [x, y] = resized(difference(*shape.get(point)?, *shape.get(centre)?));
                let radius = radius(point);
                if radius != zero {
                    by_first = scaled(radius.recip(), [x, y]);
                }
                by_second = [-y, x];
            }
            let ((first_unit, _, firsts), (second_unit, _, seconds)) =
                (rows.row(point, 0)?, rows.row(point, 1)?);
            let by_first = scaled(first_unit, resized(by_first));
            let by_second = scaled(second_unit, resized(by_second));
            for ((slope, first), second) in slopes.iter_mut().zip(firsts).zip(seconds) {
                *slope = add_scaled(add_scaled(*slope, first, by_first), second, by_second);
            }
            if centre == last {
                break;
            }
            // A centre is always an earlier step, so going backwards meets each link above in turn.
            above = earlier.find(|step| Some(step.point.into()) == centre)?;
        }
        visit(step.point.into(), slopes);
        last = Some(step.point.into());
    }
    Some(())
}
