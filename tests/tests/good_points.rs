//! A fit keeps the points that were right, and does not call a guess ok.

use nalgebra::DMatrix;
use pliant::fit::Verdict;
use pliant_tools::data::{Dataset, Shapes};
use pliant_tools::fit::Fitter;
use pliant_tools::model::{Kind, Runtime};
use rand::RngExt;
use xtask::keypoints::{Rms, Shape, Trial, distance, jitter, random, shapes, swimming};

const HIDDEN: [f32; 2] = [f32::NAN; 2];

/// A worm whose model has too few modes to make it exactly.
fn coarse_worm() -> Trial<2> {
    let order = (0..400).map(|row| row * 367 % 1200);
    Trial::split(&swimming(24, 1200).select_rows(order), Kind::Linear, 4)
}

/// Hands of a wrist and four fingers of four points, which curl together. The first finger may stay
/// straight instead, in a hand that is closed.
fn hands(count: usize, points: bool) -> Dataset {
    let (mut random, mut values) = (random(u64::from(points)), Vec::new());
    for _ in 0..count {
        let curl = random.random_range(if points { 0.9..1.0 } else { 0.0..1.0f32 });
        let mut hand = vec![[0.0; 2]];
        for finger in 0..4 {
            let (mut point, mut angle) = ([0.0; 2], 0.3 * finger as f32);
            for length in [50.0, 20.0, 16.0, 14.0] {
                point = [
                    point[0] + length * angle.cos(),
                    point[1] + length * angle.sin(),
                ];
                hand.push(point);
                angle += if points && finger == 0 { 0.0 } else { curl };
            }
        }
        jitter(&mut hand, 0.5, &mut random);
        values.extend(hand.into_iter().flatten().map(f64::from));
    }
    Shapes::new(17, 2, values).unwrap().into()
}

#[test]
fn a_point_moves_only_as_far_as_noise_warrants() {
    let trial = coarse_worm();
    let ([model_alone, _], clean) = (trial.clean(), trial.noisy(0.0));
    assert!(
        clean.output < 0.3 * model_alone,
        "{clean:?} against {model_alone}"
    );
    for (noise, most) in [(0.5, 1.15), (1.5, 1.0), (3.0, 0.7)] {
        let change = trial.noisy(noise);
        assert!(change.output < most * change.input, "{change:?}");
    }
}

#[test]
fn a_model_with_one_residual_for_all_landmarks_keeps_good_points_too() {
    let mut trial = coarse_worm();
    trial.model.training.landmark_residuals.clear();
    trial.fitter = Fitter::new(&trial.model).unwrap();
    assert!(trial.noisy(0.0).output < 0.4 * trial.clean()[0] && trial.wrong().recall > 95.0);
}

#[test]
fn the_models_own_shape_is_that_of_the_weights_and_of_the_packet() {
    let trial = coarse_worm();
    let runtime = Runtime::<f32, 2>::new(&trial.model).unwrap();
    for truth in &trial.truth {
        let (fit, mut packet) = (trial.fitter.fit(truth, &[]).unwrap(), [0; 32]);
        let (mut generated, own) = (
            runtime.generate(&fit.weights),
            trial.fitter.model_shape(&fit),
        );
        fit.outcome.pose.apply(&mut generated);
        trial.fitter.pack(&fit, &mut packet).unwrap();
        for (other, most) in [
            (generated, 0.05),
            (trial.fitter.unpack(&packet).unwrap().shape, 0.2),
        ] {
            let mut error = Rms::default();
            error.add(&own, &other);
            assert!(error.percent_of(trial.size) < most);
        }
    }
}

#[test]
fn a_tracker_learns_the_subjects_own_shape_under_noise() {
    let (trial, mut random) = (coarse_worm(), random(2));
    let (mut tracked, mut model_alone) = (Rms::default(), Rms::default());
    for truth in &trial.truth[..20] {
        let mut tracker = trial.fitter.tracker();
        for frame in 0..80 {
            let mut seen = truth.clone();
            jitter(&mut seen, 0.005 * trial.size, &mut random);
            let fit = tracker.update(&seen, &[], 1.0).unwrap();
            if frame >= 40 {
                tracked.add(&fit.shape, truth);
                model_alone.add(&trial.fitter.model_shape(&fit), truth);
            }
        }
    }
    let [tracked, model_alone] = [tracked, model_alone].map(|it| it.percent_of(trial.size));
    assert!(
        tracked < 0.5 && tracked < 0.5 * model_alone,
        "{tracked} against {model_alone}"
    );
}

#[test]
fn a_finger_in_a_new_pose_is_left_alone() {
    let mut trial = Trial::<2>::by_default(&hands(300, false), |row| row >= 200);
    assert!(trial.noisy(0.0).ok >= 98.0 && trial.wrong().ok >= 85.0);
    trial.truth = shapes(&hands(50, true));
    assert_eq!(trial.misleading(), [0.0; 2]);
    assert!(trial.noisy(0.0).output < 0.5);
}

#[test]
fn a_point_that_the_detector_doubts_has_less_room() {
    let trial = Trial::<2>::split(&swimming(24, 600), Kind::Hybrid, 6);
    let (mut seen, mut confidences) = (trial.truth[0].clone(), [0.9; 24]);
    seen[12][1] += 0.085 * trial.size;
    let rejected = [0.9, 0.3].map(|confidence| {
        confidences[12] = confidence;
        trial.fitter.fit(&seen, &confidences).unwrap().rejected[12]
    });
    assert_eq!(rejected, [false, true]);
}

/// A chain whose joints bend each on its own, so that one end says nothing of the other.
fn chains(count: usize) -> Dataset {
    let (mut random, mut values) = (random(3), Vec::new());
    for _ in 0..count {
        let (mut point, mut angle) = ([0.0f64; 2], 0.0f64);
        for link in 0..16 {
            values.extend(point.map(|value| value + random.random_range(-0.2..0.2)));
            if link % 4 == 3 {
                angle += random.random_range(-0.9..0.9);
            }
            point = [point[0] + 10.0 * angle.cos(), point[1] + 10.0 * angle.sin()];
        }
    }
    Shapes::new(16, 2, values).unwrap().into()
}

#[test]
fn a_hidden_end_that_could_be_anywhere_is_not_ok() {
    let trial = Trial::<2>::split(&chains(300), Kind::Hybrid, 3);
    let [mean, worst] = trial.misleading_with_hidden_runs();
    assert!(mean <= 1.0 && worst <= 3.0, "{mean}, {worst}");
    assert!(trial.hidden_ok() >= 90.0);

    let mut tracker = trial.fitter.tracker();
    for frame in 0..600 {
        let mut seen = trial.truth[0].clone();
        jitter(&mut seen, 0.005 * trial.size, &mut random(frame));
        seen[if frame < 20 { 16 } else { 8 }..].fill(HIDDEN);
        let fit = tracker.update(&seen, &[], 1.0).unwrap();
        assert!(!trial.misleads(&fit, &trial.truth[0]), "frame {frame}");
        match frame {
            ..25 => assert!(fit.is_ok()),
            300.. => assert_eq!(fit.outcome.verdict, Verdict::TooFewPoints),
            _ => {}
        }
    }
}

/// The standard deviation of each landmark's distance from the truth, given `seen` points with noise
/// of `deviation` on each coordinate, for a linear model at its mean with a free similarity.
fn posterior(runtime: &Runtime<f32, 2>, modes: usize, seen: usize, deviation: f64) -> Vec<f64> {
    let mean = runtime.generate(&vec![0.0; modes]);
    let column = |unknown: usize| -> Shape<2> {
        let Some(mode) = unknown.checked_sub(4) else {
            let motion = |&[x, y]: &[f32; 2]| [[1.0, 0.0], [0.0, 1.0], [x, y], [-y, x]][unknown];
            return mean.iter().map(motion).collect();
        };
        let weights: Vec<f32> = (0..modes).map(|other| f32::from(other == mode)).collect();
        let moved = runtime.generate(&weights).into_iter().zip(&mean);
        moved
            .map(|(to, from)| [to[0] - from[0], to[1] - from[1]])
            .collect()
    };
    let entries = (0..4 + modes).flat_map(column).flatten().map(f64::from);
    let jacobian = DMatrix::from_iterator(2 * mean.len(), 4 + modes, entries);
    let kept = jacobian.rows(0, 2 * seen) / deviation;
    let prior = DMatrix::from_fn(4 + modes, 4 + modes, |row, column| {
        f64::from(row == column && row >= 4)
    });
    let covariance = (kept.transpose() * &kept + prior).try_inverse().unwrap();
    let variances = (&jacobian * covariance * jacobian.transpose()).diagonal();
    variances
        .as_slice()
        .chunks(2)
        .map(|axes| (axes[0] + axes[1]).sqrt())
        .collect()
}

#[test]
fn uncertainties_are_those_of_the_posterior() {
    let trial = Trial::<2>::split(&swimming(24, 1200), Kind::Linear, 8);
    let runtime = Runtime::<f32, 2>::new(&trial.model).unwrap();
    let size = trial.model.size;
    // With over a third hidden, a fit works them out.
    for seen in [10, 13, 15] {
        let mut points = runtime.generate(&[0.0; 8]);
        points[seen..].fill(HIDDEN);
        let fit = trial.fitter.fit(&points, &[]).unwrap();
        // The least noise that a fit assumes is a distance of 1% of size.
        let expected = posterior(&runtime, 8, seen, 0.01 * size / 2f64.sqrt());
        for (landmark, expected) in expected.into_iter().enumerate().skip(seen + 1) {
            let ratio = f64::from(fit.uncertainty(landmark).unwrap()) * size / expected;
            // Sixteen bits lose a little of the directions that the points hardly fix.
            let least = if seen < 12 { 0.8 } else { 0.9 };
            assert!(
                (least..1.1).contains(&ratio),
                "{landmark} of {seen}: {ratio}"
            );
        }
    }
}

#[test]
fn hidden_points_lie_about_as_far_out_as_their_uncertainty_says() {
    let trial = Trial::<2>::split(&chains(600), Kind::Hybrid, 3);
    let mut ratios = Rms::default();
    for (row, truth) in trial.truth.iter().enumerate() {
        let (mut seen, first) = (truth.clone(), 6 + row % 6);
        seen[first..].fill(HIDDEN);
        let fit = trial.fitter.fit(&seen, &[]).unwrap();
        let error = distance(fit.shape[15], truth[15]) / trial.size;
        ratios.add(&[[error / fit.uncertainty(15).unwrap()]], &[[0.0]]);
    }
    let ratio = ratios.percent_of(100.0);
    assert!((0.7..1.4).contains(&ratio), "{ratio}");
}
