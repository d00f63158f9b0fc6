//! Pivots that no landmark marks, which Heap and Hogg leave open.
//!
//! Landmarks are grouped into rigid parts. Where two parts turn about a common point, that point is
//! fixed in each, so it is a constant complex combination of their landmarks in every pose.

use nalgebra::Complex;

use super::tree::steadiest_links;
use crate::data::Shapes;
use crate::geometry::span;
use crate::model::{Align, Pivot, Structure};
use crate::numbers::mean;
use crate::statistics::{cheapest, median, size, thinned};
use crate::train::align;
use crate::train::distances::{Distances, rescaled};
use crate::train::graph::{all_pairs, spanning_tree};

/// The most that a distance within a rigid part may deviate, as a share of size.
const RIGID: f64 = 0.012;
/// The most that two parts may disagree about their pivot, as a share of size.
const SLACK: f64 = 0.03;
/// Grouping takes time as the cube of this.
const MOST_LANDMARKS: usize = 200;

type Number = Complex<f64>;

/// The unmarked pivots of planar shapes; none for 3-D shapes, or for very many landmarks.
pub(in crate::train) fn hidden_pivots(shapes: &Shapes, align: Align) -> Vec<Pivot> {
    if shapes.dims() != 2 || shapes.landmarks() > MOST_LANDMARKS {
        return Vec::new();
    }
    let shapes = at_rigid_scale(
        &thinned(shapes, (10_000 / shapes.landmarks()).clamp(100, 500)),
        align,
    );
    let size = size(&shapes);
    let groups = rigid_groups(&Distances::new(&shapes), shapes.landmarks(), RIGID * size);
    let parts: Vec<Part> = groups
        .into_iter()
        .filter_map(|group| Part::new(&shapes, group))
        .collect();
    let hinge = |[a, b]: [usize; 2]| Hinge::between(&parts[a], &parts[b]);
    let tree = spanning_tree(parts.len(), &all_pairs(parts.len()), |pair| {
        hinge(pair).map_or(f64::MAX, |hinge| hinge.disagreement)
    });
    let is_unmarked = |pivot: &Pivot| {
        let places: Vec<Number> = shapes.iter().map(|shape| place(pivot, shape)).collect();
        (0..shapes.landmarks()).all(|landmark| {
            let offsets = shapes
                .iter()
                .zip(&places)
                .map(|(shape, place)| place - at(shape, landmark));
            mean(offsets.map(|offset| offset.norm_sqr().sqrt())) > RIGID * size
        })
    };
    let hinges = tree
        .into_iter()
        .filter_map(hinge)
        .filter(|hinge| hinge.disagreement < SLACK * size);
    hinges
        .map(|hinge| hinge.pivot)
        .filter(is_unmarked)
        .collect()
}

fn at(shape: &[f64], landmark: usize) -> Number {
    Number::new(shape[2 * landmark], shape[2 * landmark + 1])
}

fn place(pivot: &Pivot, shape: &[f64]) -> Number {
    pivot
        .terms
        .iter()
        .map(|&(landmark, [re, im])| Number::new(re, im) * at(shape, landmark))
        .sum()
}

/// The shapes at one scale. Links across unmarked joints stretch, so the steadier count for more.
fn at_rigid_scale(shapes: &Shapes, align: Align) -> Shapes {
    let (links, mut shapes) = steadiest_links(shapes, align);
    for _ in 0..if align == Align::Similarity { 4 } else { 0 } {
        let distances = Distances::new(&shapes);
        let spans: Vec<_> = links
            .iter()
            .map(|&[a, b]| distances.between(a, b))
            .collect();
        let floor = median(spans.iter().map(|span| span.deviation)).max(1e-9 * spans[0].mean);
        let weights: Vec<f64> = spans
            .iter()
            .map(|span| span.mean / span.deviation.max(floor).powi(2))
            .collect();
        shapes = rescaled(&shapes, |shape| {
            links
                .iter()
                .zip(&weights)
                .map(|(&link, weight)| weight * span(shape, 2, link))
                .sum()
        });
    }
    shapes
}

/// Complete linkage: merges groups while every distance across them deviates by less than `limit`.
fn rigid_groups(distances: &Distances, count: usize, limit: f64) -> Vec<Vec<usize>> {
    let mut groups: Vec<Vec<usize>> = (0..count).map(|landmark| vec![landmark]).collect();
    let mut worst: Vec<Vec<f64>> = (0..count)
        .map(|a| {
            (0..count)
                .map(|b| distances.between(a, b).deviation)
                .collect()
        })
        .collect();
    loop {
        let pairs = (0..count).flat_map(|b| (0..b).map(move |a| (a, b)));
        let alive = pairs.filter(|&(a, b)| {
            !groups[a].is_empty() && !groups[b].is_empty() && worst[a][b] < limit
        });
        let Some((a, b)) = cheapest(alive, |&(a, b)| worst[a][b]) else {
            return groups.into_iter().filter(|group| group.len() > 1).collect();
        };
        let moved = std::mem::take(&mut groups[b]);
        groups[a].extend(moved);
        worst[a] = worst[a]
            .iter()
            .zip(&worst[b])
            .map(|(a, b)| a.max(*b))
            .collect();
        (0..count).for_each(|other| worst[other][a] = worst[a][other]);
    }
}

/// A rigid part. In each shape, its point `u` lies at `centre + turn × u`.
struct Part {
    /// Each landmark with its share in `turn`.
    shares: Vec<(usize, Number)>,
    /// `centre` and `turn` in each shape.
    poses: Vec<(Number, Number)>,
}

impl Part {
    fn new(shapes: &Shapes, landmarks: Vec<usize>) -> Option<Self> {
        let values = shapes.iter().flat_map(|shape| {
            landmarks
                .iter()
                .flat_map(|&landmark| &shape[2 * landmark..][..2])
        });
        let own = Shapes::new(landmarks.len(), 2, values.copied().collect()).ok()?;
        let template =
            align::fit::<2>(&own, &Structure::default(), Align::Rigid, Vec::new()).reference;
        let spread =
            Some(crate::geometry::dot(&template, &template)).filter(|&spread| spread > 0.0)?;
        let share = |(index, landmark)| (landmark, at(&template, index).conj() / spread);
        let shares: Vec<(usize, Number)> = landmarks.into_iter().enumerate().map(share).collect();
        let pose = |shape: &[f64]| {
            let centre: Number = shares
                .iter()
                .map(|&(landmark, _)| at(shape, landmark))
                .sum();
            (
                centre / shares.len() as f64,
                shares
                    .iter()
                    .map(|&(landmark, share)| share * at(shape, landmark))
                    .sum(),
            )
        };
        let poses = shapes.iter().map(pose).collect();
        Some(Self { shares, poses })
    }

    /// Half of the part's point `u`, as a combination of its landmarks.
    fn half_terms(&self, u: Number) -> impl Iterator<Item = (usize, [f64; 2])> {
        self.shares.iter().map(move |&(landmark, share)| {
            let factor = (share * u + 1.0 / self.shares.len() as f64) / 2.0;
            (landmark, [factor.re, factor.im])
        })
    }
}

struct Hinge {
    /// Midway between the two parts' estimates.
    pivot: Pivot,
    /// Their r.m.s. distance.
    disagreement: f64,
}

impl Hinge {
    /// Solves `centre_a + turn_a u = centre_b + turn_b v` by least squares over the shapes.
    fn between(a: &Part, b: &Part) -> Option<Self> {
        /// Parts that hardly turn against each other do not fix a pivot: this is about ±5°.
        const LEAST_SWING: f64 = 0.0025;
        /// A pivot far outside its part multiplies the part's noise.
        const LARGEST_FACTOR: f64 = 4.0;
        let rows = || {
            a.poses
                .iter()
                .zip(&b.poses)
                .map(|(a, b)| (a.1, -b.1, b.0 - a.0))
        };
        let sum = |term: fn((Number, Number, Number)) -> Number| rows().map(term).sum::<Number>();
        let (aa, bb, ab) = (
            sum(|(a, ..)| a.conj() * a),
            sum(|(_, b, _)| b.conj() * b),
            sum(|(a, b, _)| a.conj() * b),
        );
        let (ag, bg) = (
            sum(|(a, _, gap)| a.conj() * gap),
            sum(|(_, b, gap)| b.conj() * gap),
        );
        let determinant = aa * bb - ab * ab.conj();
        let (u, v) = (
            (bb * ag - ab * bg) / determinant,
            (aa * bg - ab.conj() * ag) / determinant,
        );
        let terms: Vec<_> = a.half_terms(u).chain(b.half_terms(v)).collect();
        let is_near = terms
            .iter()
            .all(|(_, [re, im])| re.hypot(*im) < LARGEST_FACTOR);
        (determinant.re > LEAST_SWING * (aa * bb).re && is_near).then(|| Self {
            pivot: Pivot { terms },
            disagreement: mean(rows().map(|(a, b, gap)| (a * u + b * v - gap).norm_sqr())).sqrt(),
        })
    }
}
