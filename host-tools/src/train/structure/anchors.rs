//! The points that a hybrid is aligned on. Aligning on all would smear its steady base.

use nalgebra::Vector3;

use crate::data::Shapes;
use crate::geometry::points;
use crate::model::Structure;
use crate::numbers::mean;
use crate::statistics::{cheapest, span_moments, thinned};
use crate::train::distances::at_one_scale;

/// One for each Cartesian point, and for as many more as it takes to fix a frame; zero for the rest.
pub(super) fn weights(structure: &Structure, shapes: &Shapes) -> Vec<f64> {
    /// Bounds the search where a root has very many children.
    const MOST_CHILDREN: usize = 16;
    let all = 0..structure.joints.len();
    let mut anchors: Vec<usize> = all
        .clone()
        .filter(|&point| structure.joints[point].is_none())
        .collect();
    let bones: Vec<[usize; 2]> = structure.bones().collect();
    let shapes = at_one_scale(&thinned(shapes, 500), &bones);
    let wobble = |a: usize, b: usize| span_moments(&shapes, [a, b]).1.sqrt();
    let floor = 0.01 * mean(bones.iter().map(|&bone| span_moments(&shapes, bone).0));

    let root = anchors[0];
    // The root's links that are measured from no other.
    let starts_at_root = |&point: &usize| {
        structure.joints[point]
            .as_ref()
            .is_some_and(|joint| joint.centre == root && joint.axis.is_none())
    };
    let seconds: Vec<usize> = match anchors.get(1) {
        Some(&second) => vec![second],
        None => all
            .clone()
            .filter(starts_at_root)
            .take(MOST_CHILDREN)
            .collect(),
    };
    if anchors.len() < 2 && shapes.dims() == 2 {
        anchors.extend(cheapest(seconds, |&b| {
            (wobble(root, b) + floor) / span_moments(&shapes, [root, b]).0
        }));
    } else if anchors.len() < shapes.dims() {
        let area = |b: usize, c: usize| {
            let side = |shape: &[[f64; 3]], point: usize| {
                Vector3::from(shape[point]) - Vector3::from(shape[root])
            };
            mean(
                shapes
                    .iter()
                    .map(points)
                    .map(|shape| side(shape, b).cross(&side(shape, c)).norm()),
            )
        };
        let triangles = seconds
            .into_iter()
            .flat_map(|b| all.clone().map(move |c| [b, c]));
        let stiffest = cheapest(triangles, |&[b, c]| {
            (wobble(root, b) + wobble(root, c) + wobble(b, c) + floor) / area(b, c)
        });
        anchors.extend(stiffest.into_iter().flatten());
    }
    all.map(|point| f64::from(anchors.contains(&point)))
        .collect()
}
