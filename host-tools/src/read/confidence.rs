//! Brings confidences to a scale from 0 to 1, and drops the points that have too little.

use super::context::Context;
use super::options::{MIN_PROBABILITY, Order};
use crate::data::Dataset;
use crate::words::counted;
use crate::{Error, Result};

/// Good points often score less than a half; SLEAP itself draws the line here.
const MIN_SCORE: f32 = 0.2;
/// The greatest flag of visibility.
const LARGEST_FLAG: f32 = 2.0;
/// Some networks' scores pass 1 several times over, but none passes this.
const LARGEST_SCORE: f32 = 10.0;

pub fn apply(dataset: &mut Dataset, context: &mut Context) -> Result<()> {
    let Some(mut confidences) = dataset.confidences.take() else {
        return Ok(());
    };
    context.apply("--min-confidence");
    if context.options.order == Some(Order::Xyc) {
        context.apply("--order");
    }
    scale_percentages(dataset, &mut confidences, context)?;
    let usual = if dataset.scored {
        MIN_SCORE
    } else {
        MIN_PROBABILITY
    };
    mark_unlikely(
        dataset,
        confidences,
        context.options.min_confidence.unwrap_or(usual),
    );
    Ok(())
}

fn scale_percentages(dataset: &mut Dataset, all: &mut [f32], context: &mut Context) -> Result<()> {
    let landmarks = dataset.shapes.landmarks();
    let limit = if context.stored.percent {
        LARGEST_FLAG
    } else {
        LARGEST_SCORE
    };
    for rows in dataset.rows_by_file() {
        let confidences = &mut all[rows.start * landmarks..rows.end * landmarks];
        let Some(first) = confidences.iter().position(|&it| it > limit) else {
            continue;
        };
        let is_given = |it: &&f32| **it > 0.0;
        let high = confidences.iter().filter(|&&it| it > 1.0).count();
        // One stray number among probabilities must not make them all percentages.
        let is_stray = 4 * high < confidences.iter().filter(is_given).count();
        let past_100 = confidences.iter().position(|&it| it > 100.0);
        if let Some(at) = past_100.or(is_stray.then_some(first)) {
            let error = Error::new(format!(
                "found a confidence of {}, expected all from 0 to 1, or all from 0 to 100",
                confidences[at]
            ));
            return Err(dataset.sources[rows.start + at / landmarks].locate(error));
        }
        confidences.iter_mut().for_each(|it| *it /= 100.0);
        context.decided.percent = true;
        dataset.note("took the confidences for percentages");
    }
    Ok(())
}

fn mark_unlikely(dataset: &mut Dataset, mut confidences: Vec<f32>, least: f32) {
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

/// MediaPipe writes a visibility of 0 for every point of a hand or a face, seen or not.
pub fn forget_unused(dataset: &mut Dataset, context: &mut Context) {
    let landmarks = dataset.shapes.landmarks();
    let Some(confidences) = dataset.confidences.as_mut() else {
        return;
    };
    context.apply("--min-confidence");
    let is_unused = |it: &f32| *it == 0.0 || it.is_nan();
    if confidences.iter().all(is_unused) {
        if confidences.contains(&0.0) {
            dataset.note("the confidences are all 0; ignored them");
        }
        dataset.confidences = None;
    } else if dataset.shapes.len() >= 10 {
        let mut ignored = 0;
        for landmark in 0..landmarks {
            let is_given = |shape: &[f64]| !shape[landmark * dataset.shapes.dims()].is_nan();
            let mut given = confidences[landmark..].iter().step_by(landmarks);
            if given.all(|&it| it == 0.0) && dataset.shapes.iter().any(is_given) {
                confidences[landmark..]
                    .iter_mut()
                    .step_by(landmarks)
                    .for_each(|it| *it = f32::NAN);
                ignored += 1;
            }
        }
        if ignored > 0 {
            let landmarks = counted(ignored, "landmark");
            dataset.note(format!(
                "the confidence of {landmarks} is always 0; ignored it"
            ));
        }
    }
}
