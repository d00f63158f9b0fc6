//! Gives each joint its axis, and the middle of its range.

use std::f64::consts::{PI, TAU};

use pliant::export::{bones, polar, rotation};

use crate::Result;
use crate::data::Shapes;
use crate::geometry::{dot, points};
use crate::model::{Chart, Joint, Structure};
use crate::statistics::{cheapest, span_moments, thinned};

/// Gives an axis to each planar joint that has none: its centre's own centre, or a sibling, if its
/// angle from that is steadier. Then a part that turns fully has just one angle that wraps.
pub(super) fn choose_axes(joints: &mut [Option<Joint>], shapes: &Shapes) {
    /// Keeps a centre with thousands of children from costing their square.
    const MOST_AXES: usize = 32;
    let shapes = thinned(shapes, (20_000 / shapes.landmarks()).clamp(100, 1000));
    let mut children = vec![Vec::new(); joints.len()];
    for (point, joint) in joints.iter().enumerate() {
        if let Some(Joint {
            centre, axis: None, ..
        }) = joint
        {
            children[*centre].push(point);
        }
    }
    for (centre, children) in children.into_iter().enumerate() {
        let wobble =
            |point: usize, axis: Option<usize>| circular_variance(&shapes, centre, point, axis);
        let has_direction = |&point: &usize| {
            let (length, variance) = span_moments(&shapes, [centre, point]);
            length > 3.0 * variance.sqrt()
        };
        let inherited = joints[centre]
            .as_ref()
            .map(|joint| joint.centre)
            .filter(has_direction);
        let start = |point| (wobble(point, inherited), point, inherited);
        let mut waiting: Vec<(f64, usize, Option<usize>)> =
            children.into_iter().map(start).collect();
        let mut axes = 0;
        while let Some(next) = cheapest(0..waiting.len(), |&index| waiting[index].0) {
            let (_, point, axis) = waiting.swap_remove(next);
            joints[point] = Some(Joint::new(centre, axis));
            if axes == MOST_AXES || !has_direction(&point) {
                continue;
            }
            axes += 1;
            for (least, other, axis) in &mut waiting {
                let offered = wobble(*other, Some(point));
                // Only one link is measured from the x axis, which turns with the pose.
                if offered < *least || axis.is_none() {
                    (*least, *axis) = (offered, Some(point));
                }
            }
        }
    }
}

/// A point's angle about a centre in each shape, from an axis point or from the x axis.
pub(super) fn angles(
    shapes: &Shapes,
    centre: usize,
    point: usize,
    axis: Option<usize>,
) -> Vec<f64> {
    let link = Joint::new(centre, axis).link();
    let angle =
        |shape| polar::measure(point, link, 0.0, points(shape)).map_or(0.0, |[_, angle]| angle);
    shapes.iter().map(angle).collect()
}

/// Zero for an angle that never changes, and one for an angle that takes every value alike.
pub(super) fn circular_variance(
    shapes: &Shapes,
    centre: usize,
    point: usize,
    axis: Option<usize>,
) -> f64 {
    let angles = angles(shapes, centre, point, axis);
    let (x, y) = angles.iter().fold((0.0, 0.0), |(x, y), angle| {
        (x + angle.cos(), y + angle.sin())
    });
    1.0 - f64::hypot(x, y) / angles.len() as f64
}

/// The angle opposite the widest empty arc. A straight chain has θ = π, right on the usual cut.
pub(super) fn middle(mut angles: Vec<f64>) -> f64 {
    angles.sort_by(f64::total_cmp);
    let next = angles.iter().skip(1).copied().chain([angles[0] + TAU]);
    let widest = cheapest(angles.iter().zip(next), |(start, end)| *start - end);
    widest.map_or(0.0, |(start, end)| {
        ((start + end) / 2.0).rem_euclid(TAU) - PI
    })
}

/// Sets each joint's middle angle or rest rotation from aligned shapes.
pub(in crate::train) fn centre_joints(structure: &mut Structure, aligned: &Shapes) -> Result<()> {
    let steps = Chart::new(structure)?.steps;
    // In 3-D, each bone's frame in each shape; a child's rest is found in its parent's.
    let mut frames = vec![Vec::new(); structure.joints.len()];
    for point in steps.iter().map(|step| usize::from(step.point)) {
        match &mut structure.joints[point] {
            Some(joint) if aligned.dims() == 2 => {
                joint.middle = middle(angles(aligned, joint.centre, point, joint.axis))
            }
            Some(joint) => {
                let (rest, turned) =
                    rest_and_frames(aligned, [joint.centre, point], &frames[joint.centre]);
                (joint.rest, joint.axis, frames[point]) = (Some(rest), None, turned);
            }
            None => frames[point] = vec![[1.0, 0.0, 0.0, 0.0]; aligned.len()],
        }
    }
    Ok(())
}

/// The rotation from the x axis to a bone's mean direction, and the bone's frame in each shape.
fn rest_and_frames(
    aligned: &Shapes,
    [centre, point]: [usize; 2],
    parents: &[[f64; 4]],
) -> ([f64; 4], Vec<[f64; 4]>) {
    let bone =
        |shape: &[[f64; 3]]| std::array::from_fn(|axis| shape[point][axis] - shape[centre][axis]);
    let offsets: Vec<[f64; 3]> = aligned.iter().map(points).map(bone).collect();
    let mut sum = [0.0; 3];
    for (&offset, &[w, x, y, z]) in offsets.iter().zip(parents) {
        let length = dot(&offset, &offset).sqrt().max(f64::MIN_POSITIVE);
        sum.iter_mut()
            .zip(rotation::rotate([-w, x, y, z], offset))
            .for_each(|(sum, value)| *sum += value / length);
    }
    let rest = if sum[0] < 0.0 {
        // The chart is singular straight backwards, so go by way of a half turn about z.
        let [_, u, v] = bones::chart([-sum[0], -sum[1], sum[2]]);
        rotation::compose([0.0, 0.0, 0.0, 1.0], bones::swing(u, v))
    } else {
        let [_, u, v] = bones::chart(sum);
        bones::swing(u, v)
    };
    let frame = |(&offset, &parent): (&[f64; 3], &[f64; 4])| {
        bones::measure_bone(rotation::compose(parent, rest), offset).1
    };
    (rest, offsets.iter().zip(parents).map(frame).collect())
}
