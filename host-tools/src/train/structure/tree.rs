//! The spanning tree of the steadiest distances.

use crate::data::Shapes;
use crate::geometry::squared_distance;
use crate::model::{Align, Joint};
use crate::numbers::mean;
use crate::statistics::{cheapest, mean_shape};
use crate::train::distances::{Distances, Span, at_one_scale};
use crate::train::graph::{near_pairs, spanning_tree};

/// The links of the tree, and the shapes at the one scale that those links give them.
pub(crate) fn steadiest_links(shapes: &Shapes, align: Align) -> (Vec<[usize; 2]>, Shapes) {
    /// More landmarks than this are joined only to those near them.
    const MOST_PAIRED: usize = 200;
    let pairs = near_pairs(shapes, MOST_PAIRED);
    let build = |shapes: &Shapes| {
        let distances = Distances::new(shapes);
        // Exactly rigid distances all tie; the shortest of those are the bones.
        let cost = |Span { mean, deviation }| deviation + 1e-3 * mean;
        spanning_tree(shapes.landmarks(), &pairs, |[a, b]| {
            cost(distances.between(a, b))
        })
    };
    let mut links = build(shapes);
    if align != Align::Similarity {
        return (links, shapes.clone());
    }
    // Scale is known only once the links are, and they only once it is.
    for _ in 0..if shapes.landmarks() > 1000 { 1 } else { 2 } {
        links = build(&at_one_scale(shapes, &links));
    }
    let scaled = at_one_scale(shapes, &links);
    (links, scaled)
}

/// Hangs the tree from its root: each landmark's centre is its parent.
pub(super) fn joints(shapes: &Shapes, align: Align) -> Vec<Option<Joint>> {
    let (links, scaled) = steadiest_links(shapes, align);
    let distances = Distances::new(&scaled);
    let mut neighbours = vec![Vec::new(); shapes.landmarks()];
    for [a, b] in links {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let root = root(shapes, &distances);
    let mut joints = vec![None; shapes.landmarks()];
    let mut pending = vec![(root, root, root)];
    while let Some((point, came_from, centre)) = pending.pop() {
        // A link that is hardly longer than its noise has no direction to pass on, so what hangs
        // from its end hangs from its start instead.
        let Span { mean, deviation } = distances.between(centre, point);
        let next_centre = if mean > 3.0 * deviation {
            point
        } else {
            centre
        };
        for &child in neighbours[point]
            .iter()
            .filter(|&&child| child != came_from)
        {
            joints[child] = Some(Joint::new(next_centre, None));
            pending.push((child, point, next_centre));
        }
    }
    joints
}

/// A landmark that stays put in the data, as the base of a lamp does, or else the most central.
fn root(shapes: &Shapes, distances: &Distances) -> usize {
    let (count, dims, middle) = (shapes.landmarks(), shapes.dims(), mean_shape(shapes));
    let wander = |landmark: usize| {
        let at = landmark * dims..(landmark + 1) * dims;
        mean(
            shapes
                .iter()
                .map(|shape| squared_distance(&shape[at.clone()], &middle[at.clone()])),
        )
    };
    let wanders: Vec<f64> = (0..count).map(wander).collect();
    let least = wanders.iter().copied().fold(f64::MAX, f64::min);
    let still = (0.01 * mean(wanders.iter().copied())).min(4.0 * least);
    let any_is_still = wanders.iter().any(|&wander| wander <= still);
    let candidates = (0..count).filter(|&landmark| !any_is_still || wanders[landmark] <= still);
    let others = || (0..count).step_by(count.div_ceil(200));
    cheapest(candidates, |&landmark| {
        others()
            .map(|other| distances.between(landmark, other).mean)
            .sum()
    })
    .unwrap_or(0)
}
