//! Sees in the mean shape whether the landmarks, in their order, trace outlines.

use std::ops::Range;

use crate::Result;
use crate::geometry::{distance, dot, points};
use crate::model::{Contour, Model};
use crate::statistics::median;

/// Fewer landmarks in a row could be anything.
const FEWEST_POINTS: usize = 8;
/// A step this many times as long as those on both sides of it goes to another outline.
const JUMP: f64 = 3.0;
/// An outline is closed if the gap is at most this many times the longer step beside it.
const CLOSING_GAP: f64 = 1.6;
/// An outline's median turn at a landmark is no sharper than this, in degrees.
const SHARPEST_TURN: f64 = 50.0;

/// The outlines of a planar model, if every landmark lies on one and its files drew no skeleton.
pub(super) fn infer(model: &Model, notes: &mut Vec<String>) -> Result<Vec<Contour>> {
    if model.dims != 2 || !model.skeleton.is_empty() {
        return Ok(Vec::new());
    }
    let runs = outlines(points(&model.generate(&[])?)).unwrap_or_default();
    let spelled = |(run, closed): &(Range<usize>, bool)| {
        let word = if *closed { "closed" } else { "open" };
        format!("{word}:{}-{}", run.start, run.end - 1)
    };
    if !runs.is_empty() {
        let list: Vec<String> = runs.iter().map(spelled).collect();
        notes.push(format!(
            "The landmarks trace {}; give --contour if they do not.",
            list.join(" and ")
        ));
    }
    let contour = |(run, closed): (Range<usize>, bool)| Contour {
        closed,
        landmarks: run.collect(),
    };
    Ok(runs.into_iter().map(contour).collect())
}

fn outlines(shape: &[[f64; 2]]) -> Option<Vec<(Range<usize>, bool)>> {
    let mut runs = Vec::new();
    let mut start = 0;
    while start < shape.len() {
        let (length, closed) = first_run(&shape[start..]);
        let run = start..start + length;
        if length < FEWEST_POINTS
            || !is_smooth(&shape[run.clone()])
            || crosses_itself(&shape[run.clone()])
        {
            return None;
        }
        start = run.end;
        runs.push((run, closed));
    }
    Some(runs)
}

/// How many of the points belong with the first, and whether they come back to it.
fn first_run(points: &[[f64; 2]]) -> (usize, bool) {
    let step = |from: usize| points.get(from + 1).map(|to| distance(&points[from], to));
    for last in 1..points.len() {
        let (before, onward) = (step(last - 1).unwrap_or(0.0), step(last));
        let gap = distance(&points[last], &points[0]);
        // The far side of a thin outline also passes close to the start, but it carries straight on.
        let leaves = onward.is_none_or(|onward| onward > 1.2 * gap.max(before));
        let is_heading_home = dot(
            &offset(points[last - 1], points[last]),
            &offset(points[last], points[0]),
        ) >= 0.0;
        let closes = gap <= CLOSING_GAP * before.max(step(0).unwrap_or(0.0));
        if last + 1 >= FEWEST_POINTS && closes && leaves && (onward.is_none() || is_heading_home) {
            return (last + 1, true);
        }
        if onward.is_some_and(|onward| onward > JUMP * before.max(step(last + 1).unwrap_or(0.0))) {
            return (last + 1, false);
        }
    }
    (points.len(), false)
}

fn is_smooth(run: &[[f64; 2]]) -> bool {
    let turn = |three: &[[f64; 2]]| {
        let (first, second) = (offset(three[0], three[1]), offset(three[1], three[2]));
        cross(first, second).atan2(dot(&first, &second)).abs()
    };
    median(run.windows(3).map(turn)).to_degrees() <= SHARPEST_TURN
}

fn crosses_itself(run: &[[f64; 2]]) -> bool {
    // Every few points of a long run are enough, and keep the pairs few.
    let corners: Vec<[f64; 2]> = run
        .iter()
        .copied()
        .step_by(run.len().div_ceil(1000))
        .collect();
    let straddles = |side: &[[f64; 2]], other: &[[f64; 2]]| {
        let [a, b] = [0, 1].map(|end| cross(offset(side[0], side[1]), offset(side[0], other[end])));
        // Sides on one straight line, or with an end in common, give only rounding here.
        a * b < -1e-12 * distance(&side[0], &side[1]).powi(4)
    };
    let sides = || corners.windows(2);
    sides().enumerate().any(|(index, side)| {
        sides()
            .take(index)
            .any(|other| straddles(side, other) && straddles(other, side))
    })
}

fn offset(from: [f64; 2], to: [f64; 2]) -> [f64; 2] {
    [to[0] - from[0], to[1] - from[1]]
}

fn cross(a: [f64; 2], b: [f64; 2]) -> f64 {
    a[0] * b[1] - a[1] * b[0]
}

#[cfg(test)]
mod tests {
    use std::f64::consts::TAU;

    use super::outlines;

    fn arc(radii: [f64; 2], turns: f64, count: u32) -> Vec<[f64; 2]> {
        let angle = |index| TAU * turns * f64::from(index) / f64::from(count);
        (0..count)
            .map(angle)
            .map(|angle| [radii[0] * angle.cos(), radii[1] * angle.sin()])
            .collect()
    }

    #[test]
    fn rings_arcs_and_thin_outlines_are_told_apart() {
        let rings = [arc([10.0; 2], 1.0, 30), arc([14.0; 2], 1.0, 30)].concat();
        assert_eq!(outlines(&rings), Some(vec![(0..30, true), (30..60, true)]));
        assert_eq!(
            outlines(&arc([10.0; 2], 0.7, 20)),
            Some(vec![(0..20, false)])
        );
        assert_eq!(
            outlines(&arc([1.0, 40.0], 1.0, 40)),
            Some(vec![(0..40, true)])
        );
    }

    #[test]
    fn scattered_crossing_or_left_over_points_trace_nothing() {
        assert_eq!(outlines(&arc([10.0; 2], 7.0, 19)), None);
        let eight = |[x, y]: [f64; 2]| [x, x * y];
        assert_eq!(
            outlines(
                &arc([1.0; 2], 1.0, 31)
                    .into_iter()
                    .map(eight)
                    .collect::<Vec<_>>()
            ),
            None
        );
        assert_eq!(
            outlines(&[arc([10.0; 2], 1.0, 30), vec![[0.0; 2]]].concat()),
            None
        );
    }
}
