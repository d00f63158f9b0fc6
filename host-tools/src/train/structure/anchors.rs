//! The points that a hybrid is aligned on. Aligning on all would smear its steady base.

use nalgebra::Vector3;

use super::distances::at_one_scale;
use crate::data::Shapes;
use crate::geometry::points;
use crate::model::Structure;
use crate::train::statistics::{cheapest, mean, span_moments, thinned};

/// One for each Cartesian point, and for as many more as it takes to fix a frame; zero for the rest.
pub(super) fn weights(structure: &Structure, shapes: &Shapes) -> Vec<f64> {
    let all = 0..structure.joints.len();
    let mut anchors: Vec<usize> = all
        .clone()
        .filter(|&point| structure.joints[point].is_none())
        .collect();
    let bones: Vec<[usize; 2]> = structure.bones().collect();
    let shapes = at_one_scale(&thinned(shapes, 500), &bones);
    let wobble = |a: usize, b: usize| span_moments(&shapes, [a, b]).1.sqrt();
    let floor = 0.01 * mean(bones.iter().map(|&bone| span_moments(&shapes, bone).0));

    if let [root] = anchors[..] {
        let children = bones
            .iter()
            .filter(|[centre, _]| *centre == root)
            .map(|&[_, child]| child);
        // In 2-D, the link that the other angles start from.
        let first = children.filter(|&child| {
            structure.joints[child]
                .as_ref()
                .is_some_and(|joint| joint.axis.is_none())
        });
        anchors.extend(cheapest(first, |&child| {
            (wobble(root, child) + floor) / span_moments(&shapes, [root, child]).0
        }));
    }
    if let ([a, b], 3) = (&anchors[..], shapes.dims()) {
        let (a, b) = (*a, *b);
        let area = |c: usize| {
            let corner =
                |shape: &[f64], point: usize| Vector3::from(points::<f64, 3>(shape)[point]);
            let twice = |shape| {
                (corner(shape, b) - corner(shape, a))
                    .cross(&(corner(shape, c) - corner(shape, a)))
                    .norm()
            };
            mean(shapes.iter().map(twice))
        };
        let others = all.clone().filter(|&c| c != a && c != b);
        anchors.extend(cheapest(others, |&c| {
            (wobble(a, c) + wobble(b, c) + floor) / area(c)
        }));
    }
    let mut weights = vec![0.0; all.len()];
    anchors.into_iter().for_each(|anchor| weights[anchor] = 1.0);
    weights
}
