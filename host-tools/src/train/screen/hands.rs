//! Tells shapes from their mirror images, with no mean shape, which both hands together would flatten.
//!
//! A triangle of landmarks, or in 3-D a tetrahedron, has a signed area that mirroring negates. One
//! that is never near flat shows a shape's hand. A worm has none, as it bends through straight.

use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::links::Links;
use super::tuning::{FIRM, FLAT, GROUP, PLAIN, RIGID, SAMPLE, TYPICALLY_FLAT};
use super::usual::Usual;
use crate::geometry::{dot, points, signed_area, span};
use crate::numbers::evenly_spaced;
use crate::train::amended::Amended;

/// The triangles that are tried: about each of this many landmarks, and twice as many at random.
const TRIED: usize = 64;
/// A shape is judged by this many of the firmest whose corners it has.
const MOST_ASKED: usize = 12;
/// Areas count up to this many times their median.
const LARGEST_AREA: f64 = 1.5;

/// How far apart the two hands must be.
#[derive(Clone, Copy, PartialEq)]
pub enum Evidence {
    /// Beyond chance.
    Firm,
    /// Well apart, though so few shapes could be by chance.
    Fair,
    /// One may shade into the other.
    Any,
}

struct Triangle {
    corners: Vec<usize>,
    /// The median area, with the sign that it has in one of the hands.
    area: f64,
    /// The lower decile of the area's size, as a share of that.
    firmness: f64,
    /// How many shapes say so.
    shapes: f64,
    /// In each sampled shape, as a share of that.
    sampled: Vec<f64>,
}

impl Triangle {
    fn is_firmer_than(&self, [firmness, chance]: [f64; 2]) -> bool {
        self.firmness > firmness + chance / self.shapes.sqrt()
    }

    fn weight(&self) -> f64 {
        (1.02 - self.firmness).powi(-2)
    }
}

/// The rows of the rarer hand. `scales` has each shape's scale, or NaN if it has no say.
pub fn mirrored<const D: usize>(
    shapes: &Amended<'_>,
    links: &Links,
    scales: &[f64],
    evidence: Evidence,
) -> Vec<usize> {
    let triangles = telling::<D>(shapes, links, scales, evidence);
    let handedness = |(shape, &scale): (&[f64], &f64)| {
        let areas = triangles.iter().map(|triangle| {
            let area = area::<D>(points(shape), &triangle.corners, scale) / triangle.area;
            (triangle.weight(), area.clamp(-LARGEST_AREA, LARGEST_AREA))
        });
        let seen = areas.filter(|(_, area)| !area.is_nan()).take(MOST_ASKED);
        let (sum, total) = seen.fold((0.0, 0.0), |(sum, total), (weight, area)| {
            (sum + weight * area, total + weight)
        });
        sum / total
    };
    let each = (0..shapes.len())
        .into_par_iter()
        .map(|row| shapes.shape(row))
        .zip(scales);
    let hands: Vec<f64> = each.map(handedness).collect();
    let signs = || {
        hands
            .iter()
            .filter(|hand| !hand.is_nan())
            .map(|hand| hand.signum())
    };
    // The first shape breaks a tie.
    let commoner = (signs().sum::<f64>() + signs().next().unwrap_or(1.0) / 2.0).signum();
    let below = |limit: f64| -> Vec<usize> {
        (0..hands.len())
            .filter(|&row| commoner * hands[row] < limit)
            .collect()
    };
    let (all, plain) = (below(0.0), below(-PLAIN));
    if evidence != Evidence::Any && 2 * plain.len() < all.len() {
        // The tail of one hand, not another.
        return Vec::new();
    }
    if !is_group(all.len(), shapes.len()) {
        return plain;
    }
    let is_rarer = |&row: &usize| match hands[row].is_nan() {
        true => commoner * by_own_corners::<D>(shapes, row, (&hands, scales)) < 0.0,
        false => commoner * hands[row] < 0.0,
    };
    (0..hands.len()).into_par_iter().filter(is_rarer).collect()
}

/// The sign of the hand of a shape that lacks a corner of every telling triangle: how the triangles
/// that it has agree with the same ones in shapes whose hands are known.
fn by_own_corners<const D: usize>(
    shapes: &Amended<'_>,
    row: usize,
    (hands, scales): (&[f64], &[f64]),
) -> f64 {
    let (shape, others) = (
        points::<f64, D>(shapes.shape(row)),
        evenly_spaced(shapes.len(), SAMPLE),
    );
    let seen: Vec<usize> = (0..shape.len())
        .filter(|&at| !shape[at][0].is_nan())
        .collect();
    let spread: Vec<usize> = evenly_spaced(seen.len(), MOST_ASKED)
        .into_iter()
        .map(|index| seen[index])
        .collect();
    let agreement = |corners: &[usize]| {
        let usual = others.iter().map(|&other| {
            hands[other].signum() * area::<D>(points(shapes.shape(other)), corners, scales[other])
        });
        Some(Usual::of(usual)?.median * area(shape, corners, 1.0))
    };
    spread.windows(D + 1).filter_map(agreement).sum()
}

pub fn is_group(mirrored: usize, shapes: usize) -> bool {
    GROUP * mirrored >= shapes
}

/// The triangles that show the hand best, and agree about it.
fn telling<const D: usize>(
    shapes: &Amended<'_>,
    links: &Links,
    scales: &[f64],
    evidence: Evidence,
) -> Vec<Triangle> {
    let (count, rows) = (shapes.landmarks(), evenly_spaced(shapes.len(), 2 * SAMPLE));
    if count <= D {
        return Vec::new();
    }
    let about = |landmark: usize| {
        let near = links.neighbours[landmark].iter().copied();
        near.take(D).chain([landmark]).collect::<Vec<_>>()
    };
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(0);
    let anywhere = (0..2 * TRIED).map(|_| (0..=D).map(|_| random.random_range(0..count)).collect());
    let mut tried: Vec<Vec<usize>> = evenly_spaced(count, TRIED)
        .into_iter()
        .map(about)
        .chain(anywhere)
        .collect();
    for corners in &mut tried {
        corners.sort_unstable();
        corners.dedup();
    }
    tried.retain(|corners| corners.len() > D);
    tried.sort_unstable();
    tried.dedup();

    let bones = || links.all.iter().filter(|link| link.is_bone);
    let is_linkage = D == 2 && 2 * bones().filter(|bone| bone.is_rigid()).count() > bones().count();
    let is_rigid = |corners: &[usize]| {
        [[0, 1], [1, 2], [2, 0]]
            .into_iter()
            .all(|ends: [usize; 2]| {
                let length = |&row: &usize| {
                    span(shapes.shape(row), D, ends.map(|end| corners[end])) / scales[row]
                };
                Usual::of(rows.iter().map(length))
                    .is_some_and(|usual| usual.width() < RIGID * usual.median)
            })
    };
    let measure = |corners: Vec<usize>| {
        let area = |&row: &usize| area::<D>(points(shapes.shape(row)), &corners, scales[row]);
        let areas: Vec<f64> = rows.iter().map(area).collect();
        let usual = Usual::of(areas.iter().map(|area| area.abs()))?;
        let firmness = usual.low / usual.median;
        // Points on one line, or in one plane, have an area of rounding alone.
        let is_solid = usual.median > 1e-4 * links.size.powi(D as i32);
        is_solid.then(|| Triangle {
            sampled: areas
                .iter()
                .map(|area| {
                    if area.is_nan() {
                        0.0
                    } else {
                        (area / usual.median).clamp(-1.0, 1.0)
                    }
                })
                .collect(),
            corners,
            area: usual.median,
            firmness,
            shapes: usual.count,
        })
    };
    let mut triangles: Vec<Triangle> = tried.into_par_iter().filter_map(measure).collect();
    triangles.sort_by(|a, b| b.firmness.total_cmp(&a.firmness));
    let typical = triangles
        .get(triangles.len() / 2)
        .filter(|it| it.is_firmer_than(TYPICALLY_FLAT));
    let typical = typical.map_or(f64::MAX, |typical| typical.firmness);
    triangles.retain(|it| {
        let is_firm = match evidence {
            Evidence::Any => return true,
            Evidence::Fair => it.firmness > FIRM[0],
            Evidence::Firm => {
                it.firmness >= typical
                    || it.is_firmer_than(FIRM)
                    || !is_linkage && it.is_firmer_than(FLAT)
            }
        };
        // One joint that bends back turns over most of the triangles only in a very short linkage.
        is_firm && (!is_linkage || it.firmness >= typical && count > 5 || is_rigid(&it.corners))
    });
    let best = triangles
        .first()
        .map(|best| best.sampled.clone())
        .unwrap_or_default();
    let agreeing = triangles.into_iter().filter_map(|mut triangle| {
        let products = || best.iter().zip(&triangle.sampled).map(|(a, b)| a * b);
        let agreement = dot(&best, &triangle.sampled) / products().map(f64::abs).sum::<f64>();
        triangle.area *= agreement.signum();
        (agreement.abs() > PLAIN).then_some(triangle)
    });
    agreeing.collect()
}

/// The signed area at the usual scale.
fn area<const D: usize>(shape: &[[f64; D]], corners: &[usize], scale: f64) -> f64 {
    signed_area(shape, corners) / scale.powi(D as i32)
}
