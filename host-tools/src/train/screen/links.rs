//! The distances between landmarks that change least, whatever the pose, the hand or the kind of model.

use rayon::prelude::*;

use super::tuning::{GAUGES, LEAST_REACH, LINK_REACH, LINKS, NEIGHBOURS, RIGID, SHORTNESS};
use super::usual::Usual;
use crate::data::Shapes;
use crate::geometry::{distance, points, squared_distance};
use crate::numbers::{evenly_spaced, mean};
use crate::statistics::{cheapest, diameter};
use crate::train::graph::{Forest, near_pairs};

/// Of more landmarks than this, only those that lie close are paired.
const MOST_PAIRED: usize = 32;

/// A distance between two landmarks, at the usual scale.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub ends: [usize; 2],
    pub usual: Usual,
    /// Whether it is in the spanning tree of the steadiest links.
    pub is_bone: bool,
}

impl Link {
    pub fn length<const D: usize>(&self, shape: &[[f64; D]]) -> f64 {
        distance(&shape[self.ends[0]], &shape[self.ends[1]])
    }

    /// How much it varies for its length.
    fn wobble(&self) -> f64 {
        self.usual.width() / self.usual.median
    }

    pub fn is_rigid(&self) -> bool {
        self.wobble() < RIGID
    }
}

/// The squares of the lengths past which a link is broken.
struct Limits {
    ends: [usize; 2],
    squares: [f64; 2],
}

impl Limits {
    #[inline]
    fn are_passed<const D: usize>(&self, shape: &[[f64; D]], scale: f64) -> bool {
        let square = squared_distance(&shape[self.ends[0]], &shape[self.ends[1]]) * scale.powi(-2);
        (square < self.squares[0]) | (square > self.squares[1])
    }
}

pub struct Links {
    /// The bones, and then the others.
    pub all: Vec<Link>,
    /// For each landmark, the others that keep their distance from it best, the best first.
    pub neighbours: Vec<Vec<usize>>,
    /// The largest distance in a usual shape.
    pub size: f64,
    limits: Vec<Limits>,
    gauges: Vec<Link>,
}

impl Links {
    /// Learns from shapes that may have gaps and faults. There are none if the shapes are too few.
    pub fn learn<const D: usize>(sample: &Shapes) -> Option<Self> {
        const FIRST_SHAPES: usize = 48;
        let (count, mut pairs) = (sample.landmarks(), near_pairs(sample, MOST_PAIRED));
        if count > MOST_PAIRED {
            // Landmarks that are closer than their noise say nothing of scale.
            let halfway = evenly_spaced(count / 2, GAUGES).into_iter();
            pairs.extend(halfway.map(|landmark| [landmark, landmark + count / 2]));
        }
        let shapes: Vec<&[[f64; D]]> = sample.iter().map(points).collect();
        let few: Vec<_> = evenly_spaced(shapes.len(), FIRST_SHAPES)
            .into_iter()
            .map(|row| shapes[row])
            .collect();
        let gauges = gauges(&few, &pairs, count);
        let links = measure(&shapes, &pairs, &gauges);
        let sizes = few
            .iter()
            .step_by(few.len().div_ceil(16))
            .map(|shape| diameter::<D>(shape.as_flattened()) / scale(&gauges, shape));
        let size = Usual::of(sizes)?.median;
        Some(Self::among(links, gauges, count, size))
    }

    fn among(mut links: Vec<Link>, gauges: Vec<Link>, count: usize, size: f64) -> Self {
        let cost = |link: &Link| link.usual.width() + SHORTNESS * link.usual.median;
        links.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
        let (mut all, mut neighbours) = (Vec::new(), vec![Vec::new(); count]);
        let mut forest = Forest::new(count);
        for mut link in links {
            link.is_bone = forest.join(link.ends);
            let [a, b] = link.ends;
            if link.is_bone || neighbours[a].len().min(neighbours[b].len()) < LINKS {
                all.push(link);
            }
            for (own, other) in [(a, b), (b, a)] {
                if neighbours[own].len() < NEIGHBOURS {
                    neighbours[own].push(other);
                }
            }
        }
        all.sort_by_key(|link| !link.is_bone);
        let limits = |link: &Link| {
            let least_reach =
                (link.usual.median / 2.0).clamp(LEAST_REACH * size / 4.0, LEAST_REACH * size);
            let limits = link.usual.limits(LINK_REACH, least_reach);
            Limits {
                ends: link.ends,
                squares: limits.map(|limit| limit.max(0.0).powi(2)),
            }
        };
        Self {
            limits: all.iter().map(limits).collect(),
            all,
            neighbours,
            size,
            gauges,
        }
    }

    /// How many times as large as a usual shape this one is, or NaN if too little of it is seen.
    pub fn scale<const D: usize>(&self, shape: &[[f64; D]]) -> f64 {
        scale(&self.gauges, shape)
    }

    /// The links that are too long or too short in a shape of this scale.
    pub fn broken<const D: usize>(
        &self,
        shape: &[[f64; D]],
        scale: f64,
    ) -> impl Iterator<Item = &Link> {
        let links = self.all.iter().zip(&self.limits);
        links
            .filter(move |(_, limits)| limits.are_passed(shape, scale))
            .map(|(link, _)| link)
    }

    pub fn bones_of(&self, landmark: usize) -> impl Iterator<Item = &Link> {
        self.all
            .iter()
            .filter(move |link| link.is_bone && link.ends.contains(&landmark))
    }

    pub fn has_broken_bone<const D: usize>(&self, shape: &[[f64; D]], scale: f64) -> bool {
        let bones = &self.limits[..self.all.partition_point(|link| link.is_bone)];
        bones
            .iter()
            .fold(false, |any, limits| any | limits.are_passed(shape, scale))
    }
}

/// The links between `pairs` that are seen often enough, at the scale that `gauges` give, if any.
fn measure<const D: usize>(
    shapes: &[&[[f64; D]]],
    pairs: &[[usize; 2]],
    gauges: &[Link],
) -> Vec<Link> {
    let scale = |shape: &&[[f64; D]]| {
        if gauges.is_empty() {
            1.0
        } else {
            scale(gauges, shape)
        }
    };
    let scales: Vec<f64> = shapes.iter().map(scale).collect();
    let link = |&ends @ [a, b]: &[usize; 2]| {
        let lengths = shapes.iter().zip(&scales);
        let usual =
            Usual::of(lengths.map(|(shape, scale)| distance(&shape[a], &shape[b]) / scale))?;
        Some(Link {
            ends,
            usual,
            is_bone: false,
        })
    };
    pairs.par_iter().with_min_len(64).filter_map(link).collect()
}

/// The links that give a shape its scale. That is known only once the steady links are, and they
/// only once it is.
fn gauges<const D: usize>(shapes: &[&[[f64; D]]], pairs: &[[usize; 2]], count: usize) -> Vec<Link> {
    const MOST_STARTS: usize = 6;
    let spread: Vec<_> = evenly_spaced(pairs.len(), GAUGES)
        .into_iter()
        .map(|index| pairs[index])
        .collect();
    let improve = |gauges: &[Link]| steadiest(&measure(shapes, pairs, gauges), count);
    let general = improve(&improve(&measure(shapes, &spread, &[])));
    if count > MOST_PAIRED {
        return general;
    }
    // A median over all sorts of links cannot find the few bones of an arm that swings widely, but
    // any one bone can. Landmarks that are listed together are likely to be joined by one.
    let listed: Vec<_> = evenly_spaced(count - 1, MOST_STARTS)
        .into_iter()
        .map(|first| [first, first + 1])
        .collect();
    let from_one = measure(shapes, &listed, &[])
        .into_iter()
        .map(|link| improve(&[link]));
    let unsteadiness = |gauges: &Vec<Link>| {
        let mut links = measure(shapes, pairs, gauges);
        links.sort_by(|a, b| a.wobble().total_cmp(&b.wobble()));
        let mut forest = Forest::new(count);
        mean(
            links
                .iter()
                .filter(|link| forest.join(link.ends))
                .map(Link::wobble),
        )
    };
    cheapest(from_one.chain([general]), unsteadiness).unwrap_or_default()
}

/// The links that vary least for their length, with at most two on any landmark.
fn steadiest(links: &[Link], count: usize) -> Vec<Link> {
    let mut links: Vec<&Link> = links
        .iter()
        .filter(|link| link.usual.median > 0.0)
        .collect();
    links.sort_by(|a, b| a.wobble().total_cmp(&b.wobble()));
    let mut uses = vec![0; count];
    let is_spread = |link: &&Link| {
        let is_free = link.ends.iter().all(|&end| uses[end] < 2);
        link.ends
            .iter()
            .for_each(|&end| uses[end] += usize::from(is_free));
        is_free
    };
    links
        .into_iter()
        .filter(is_spread)
        .take(GAUGES.min(count - 1))
        .copied()
        .collect()
}

fn scale<const D: usize>(gauges: &[Link], shape: &[[f64; D]]) -> f64 {
    // Positive numbers are in the order of their bits, which compare faster.
    let (mut squares, mut count) = ([0; GAUGES], 0);
    for gauge in gauges {
        let square = squared_distance(&shape[gauge.ends[0]], &shape[gauge.ends[1]])
            / gauge.usual.median.powi(2);
        squares[count] = square.to_bits();
        count += usize::from(square.is_normal());
    }
    match count {
        0 => f64::NAN,
        // The lower of two middle values, since a wrong point nearly always lengthens its links.
        _ => f64::from_bits(*squares[..count].select_nth_unstable((count - 1) / 2).1).sqrt(),
    }
}
