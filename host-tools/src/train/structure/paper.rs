//! Heap and Hogg's automatic pivot location (section 4.1), with two repairs.
//!
//! As printed it finds no pivot on a lamp. Alignment on all points smears the base, so the base set
//! here is what is still in the data as given or, failing that, with each pair held in turn. And about a fixed centre a chord is always shorter
//! than its arc, so the Cartesian mapping always has the lower eigenvalue sum; here it is dropped
//! once a point passes the distance test.

use std::f64::consts::{PI, TAU};

use pliant::Pose;

use super::joints::{angles, middle};
use super::tree::steadiest_links;
use crate::data::Shapes;
use crate::geometry::{distance, points_mut};
use crate::model::{Align, Joint};
use crate::numbers::mean;
use crate::statistics::{cheapest, mean_shape, median, moments, size, thinned};
use crate::train::distances::Distances;
use crate::{Error, Result};

/// The search takes time as the cube of this.
const MOST_LANDMARKS: usize = 200;
/// How far a base point may wander on average, as a share of size.
const BASE_WANDER: f64 = 0.02;

pub(super) fn joints(shapes: &Shapes, align: Align) -> Result<Vec<Option<Joint>>> {
    let count = shapes.landmarks();
    if shapes.dims() != 2 || count > MOST_LANDMARKS {
        return Err(Error::new(format!(
            "the paper's search is for 2-D shapes of at most {MOST_LANDMARKS} landmarks"
        )));
    }
    let as_given = thinned(shapes, 200);
    let (links, shapes) = steadiest_links(&as_given, align);
    let (distances, size) = (Distances::new(&shapes), size(&shapes));
    // The paper leaves "small" open. The steadiest distances show the noise, at √2 times its s.d.
    let noise = median(
        links
            .iter()
            .map(|&[a, b]| distances.between(a, b).deviation),
    ) / 2f64.sqrt();
    let small = (4.0 * noise).max(0.002 * size);

    // Steps 1 to 3: each placed point has a partner to measure angles about it from.
    let (_, mut base) = steady_points(&as_given, BASE_WANDER * size);
    if base.len() < 2 {
        base = base_set(&shapes, BASE_WANDER * size);
    }
    let mut partners = vec![None; count];
    for &point in &base {
        partners[point] = cheapest(base.iter().copied(), |&other| {
            -distances.between(point, other).mean
        });
    }
    // Steps 4 to 8. The eigenvalue sum is a trace, so each candidate adds only its own variance.
    let mut joints = vec![None; count];
    let mut is_growing = true;
    while std::mem::take(&mut is_growing) {
        for point in 0..count {
            let pivots =
                (0..count).filter(|&centre| distances.between(point, centre).deviation < small);
            let placed = pivots.filter_map(|centre| {
                Some((centre, partners[centre].filter(|&axis| axis != centre)?))
            });
            let variance = |&(centre, axis): &(usize, usize)| {
                let (span, angles) = (
                    distances.between(point, centre),
                    angles(&shapes, centre, point, Some(axis)),
                );
                let middle = middle(angles.clone());
                let unwrapped = angles
                    .iter()
                    .map(|angle| (angle - middle + PI).rem_euclid(TAU));
                span.deviation.powi(2) + span.mean.powi(2) * moments(unwrapped).1
            };
            if let Some((centre, axis)) = partners[point]
                .is_none()
                .then(|| cheapest(placed, variance))
                .flatten()
            {
                joints[point] = Some(Joint::new(centre, Some(axis)));
                partners[point] = Some(centre);
                is_growing = true;
            }
        }
    }
    Ok(joints)
}

/// The largest set of points that stay within `limit` of their means when some pair is held still.
fn base_set(shapes: &Shapes, limit: f64) -> Vec<usize> {
    let count = shapes.landmarks();
    let steady_with = |[a, b]: [usize; 2]| {
        let mut held = shapes.clone();
        for shape in held
            .values_mut()
            .chunks_mut(shapes.width())
            .map(points_mut::<f64, 2>)
        {
            let pose = Pose::between(
                &[shape[a], shape[b]],
                &[[0.0, 0.0], [1.0, 0.0]],
                &[],
                pliant::Freedom::Rigid,
            );
            pose.unwrap_or_default().apply(shape);
        }
        steady_points(&held, limit)
    };
    let pairs = (0..count).flat_map(|b| (0..b).map(move |a| [a, b]));
    cheapest(pairs.map(steady_with), |found: &(f64, Vec<usize>)| found.0)
        .map(|(_, base)| base)
        .unwrap_or_default()
}

/// The points that stay within `limit` of their means, and a cost that is lower for a larger set
/// or, among equally large ones, for a steadier.
fn steady_points(shapes: &Shapes, limit: f64) -> (f64, Vec<usize>) {
    let middle = mean_shape(shapes);
    let wander = |point: usize| {
        let at = 2 * point..2 * point + 2;
        mean(
            shapes
                .iter()
                .map(|shape| distance(&shape[at.clone()], &middle[at.clone()])),
        )
    };
    let steady: Vec<usize> = (0..shapes.landmarks())
        .filter(|&point| wander(point) < limit)
        .collect();
    (
        mean(steady.iter().map(|&point| wander(point) / limit)) - steady.len() as f64,
        steady,
    )
}
