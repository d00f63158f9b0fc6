//! How a hybrid's points move with its parameters, in full precision, for the pull-back metric.

use pliant::export::rotation::{cross, rotate};
use pliant::export::{bones, polar};

use crate::geometry::points_mut;
use crate::model::Chart;

/// Replaces the parameters in `shape` by coordinates. `rates` holds `width` rates of change of each
/// point's parameters, point after point, and these become velocities.
pub(super) fn place<const D: usize>(
    chart: &Chart,
    shape: &mut [[f64; D]],
    rates: &mut [[f64; D]],
    width: usize,
) {
    let (shape, rates) = (shape.as_flattened_mut(), rates.as_flattened_mut());
    match D {
        2 => planar(chart, points_mut(shape), points_mut(rates), width),
        _ => spatial(chart, points_mut(shape), points_mut(rates), width),
    }
}

/// `dz = dz_c + e (dr + i r (dθ + dψ))`, where `e` is the link's direction and
/// `dψ = Im((dz_a − dz_c) / (z_a − z_c))`.
fn planar(chart: &Chart, shape: &mut [[f64; 2]], rates: &mut [[f64; 2]], width: usize) {
    for &step in &chart.steps {
        let (Some((radius, [x, y])), Some(centre)) =
            (polar::place_point(step, shape), step.link.centre())
        else {
            continue;
        };
        let axis = step.link.axis().unwrap_or(centre);
        let [dx, dy] = [0, 1].map(|along| shape[axis][along] - shape[centre][along]);
        let per_square = if [dx, dy] == [0.0; 2] {
            0.0
        } else {
            (dx * dx + dy * dy).recip()
        };
        for lane in 0..width {
            let [own, centre, axis] =
                [step.point.into(), centre, axis].map(|point| point * width + lane);
            let ([stretch, turn], [u, v], [p, q]) = (rates[own], rates[centre], rates[axis]);
            let sweep = radius * (turn + per_square * (dx * (q - v) - dy * (p - u)));
            rates[own] = [u + stretch * x - sweep * y, v + stretch * y + sweep * x];
        }
    }
}

/// A bone's spin is its parent's plus its own swing's, and `dz = dz_c + e dl + spin × l e`.
fn spatial(chart: &Chart, shape: &mut [[f64; 3]], rates: &mut [[f64; 3]], width: usize) {
    let (mut frames, mut spins) = (
        vec![[1.0, 0.0, 0.0, 0.0]; shape.len()],
        vec![[0.0; 3]; rates.len()],
    );
    for &step in &chart.steps {
        let point = usize::from(step.point);
        let (Some(([length, u, v], resting)), Some(parent)) = (
            bones::place_one(step, chart.rests[point], shape, &mut frames),
            step.link.centre(),
        ) else {
            continue;
        };
        let direction = rotate(frames[point], [1.0, 0.0, 0.0]);
        let [by_u, by_v] = bones::swing_rates(u, v).map(|quarter| rotate(resting, quarter));
        for lane in 0..width {
            let (own, parent) = (point * width + lane, parent * width + lane);
            let [stretch, du, dv] = rates[own];
            spins[own] = std::array::from_fn(|axis| {
                spins[parent][axis] + 4.0 * (du * by_u[axis] + dv * by_v[axis])
            });
            let sweep = cross(spins[own], direction);
            rates[own] = std::array::from_fn(|axis| {
                rates[parent][axis] + stretch * direction[axis] + length * sweep[axis]
            });
        }
    }
}

/// A point's velocity by a parameter of its pose: the translations, the rotations and then scale.
pub(super) fn by_pose<const D: usize>(point: [f64; D], parameter: usize) -> [f64; D] {
    let unit = |index: usize| std::array::from_fn(|axis| f64::from(axis == index));
    let point = std::array::from_fn(|axis| point.get(axis).copied().unwrap_or(0.0));
    let velocity: [f64; 3] = match (D, parameter) {
        _ if parameter < D => unit(parameter),
        (2, 2) => cross(unit(2), point),
        (3, 3..6) => cross(unit(parameter - 3), point),
        _ => point,
    };
    std::array::from_fn(|axis| velocity[axis])
}
