//! Turns every way of saying that a point was not seen into NaN.

use rayon::prelude::*;

use super::markers;
use crate::Result;
use crate::data::Dataset;
use crate::read::Options;
use crate::words::counted;

/// Below this, a network thinks that it is more likely wrong than right.
const MIN_PROBABILITY: f32 = 0.5;
/// Good points often score less than a half; SLEAP itself draws the line here.
const MIN_SCORE: f32 = 0.2;

pub fn mark(dataset: &mut Dataset, options: &Options) -> Result<()> {
    let usual = if dataset.scored {
        MIN_SCORE
    } else {
        MIN_PROBABILITY
    };
    mark_unlikely(dataset, options.min_confidence.unwrap_or(usual));
    // One quick pass spares most files the closer look.
    let is_suspect = |point: &[f64]| point[0] == point[1] || point.iter().any(|it| it.is_nan());
    let (width, dims) = (dataset.shapes.width(), dataset.shapes.dims());
    let shapes = dataset.shapes.values().par_chunks_exact(width).enumerate();
    let suspects = shapes.filter(|(_, shape)| shape.chunks_exact(dims).any(is_suspect));
    let suspects: Vec<usize> = suspects.map(|(row, _)| row).collect();
    mark_partial(dataset, &suspects);
    markers::mark(dataset, &suspects, options.missing)
}

fn mark_unlikely(dataset: &mut Dataset, least: f32) {
    let Some(mut confidences) = dataset.confidences.take() else {
        return;
    };
    let dims = dataset.shapes.dims();
    let points = dataset.shapes.values_mut().chunks_exact_mut(dims);
    let (mut count, mut graded) = (0, false);
    for (point, confidence) in points.zip(&mut confidences) {
        graded |= confidence.fract() > 0.0;
        if (*confidence < least || *confidence <= 0.0) && !point[0].is_nan() {
            point.fill(f64::NAN);
            count += 1;
        }
        *confidence = confidence.clamp(0.0, 1.0);
    }
    let points = counted(count, "point");
    if graded {
        // Flags of 0, 1 and 2 say no more than NaN does.
        dataset.confidences = Some(confidences);
    }
    match (count, graded) {
        (0, _) => {}
        (_, true) => dataset.note(format!(
            "took {points} with a confidence below {least} as missing (--min-confidence)"
        )),
        (_, false) => dataset.note(format!("took {points} with visibility 0 as missing")),
    }
}

fn mark_partial(dataset: &mut Dataset, rows: &[usize]) {
    let dims = dataset.shapes.dims();
    let (mut count, mut first) = (0, None);
    for &row in rows {
        for point in dataset.shapes.shape_mut(row).chunks_exact_mut(dims) {
            let absent = point.iter().filter(|value| value.is_nan()).count();
            if (1..dims).contains(&absent) {
                point.fill(f64::NAN);
                count += 1;
                first.get_or_insert(row);
            }
        }
    }
    if let Some(row) = first {
        let (points, place) = (counted(count, "point"), dataset.place(row));
        dataset.note(format!(
            "took {points} with only some coordinates as missing, the first in {place}"
        ));
    }
}
