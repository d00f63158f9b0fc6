//! Fitting, tracking and packing on the desktop, with shapes whose truth is known.

use pliant::fit::{Coordinate, PINNED, Verdict};
use pliant::track::Status;
use pliant::{Error, Pose};
use pliant_tools::data::{Dataset, Shapes};
use pliant_tools::model::{Align, Kind};
use pliant_tools::synth::{Lamp, Worm};
use pliant_tools::train::{HiddenPivots, Options, train};
use rand::RngExt;
use xtask::keypoints::{Rms, Shape, Trial, distance, jitter, random, swimming, twisting};

const HIDDEN: [f32; 2] = [f32::NAN; 2];

fn worm() -> Trial<2> {
    Trial::split(&swimming(18, 600), Kind::Hybrid, 6)
}

fn error<const D: usize>(found: &[[f32; D]], truth: &[[f32; D]], size: f32) -> f64 {
    let mut error = Rms::default();
    error.add(found, truth);
    error.percent_of(size)
}

fn posed<const D: usize>(shape: &Shape<D>, pose: Pose<f32, D>) -> Shape<D> {
    shape.iter().map(|&point| pose.transform(point)).collect()
}

fn assert_repairs<const D: usize>(data: &Dataset) {
    let order: Vec<usize> = (0..300).map(|row| row * 367 % data.shapes.len()).collect();
    for kind in Kind::ALL {
        let trial = Trial::<D>::split(&data.select_rows(order.clone()), kind, 8);
        let (hidden, wrong, [robust, plain]) = (trial.hidden(), trial.wrong(), trial.clean());
        assert!(
            hidden < 4.0 && robust < 1.05 * plain,
            "{kind}: {hidden}, {robust}, {plain}"
        );
        assert!(
            wrong.error < 3.0 && wrong.precision > 95.0 && wrong.recall > 95.0,
            "{kind}: {wrong:?}"
        );
        assert!(
            trial.judged(Verdict::Plausible) >= 95.0 && trial.shuffled_ok() == 0.0,
            "{kind}"
        );
        assert!(trial.packed(20) < plain + 0.5, "{kind}");
    }
}

#[test]
fn every_kind_repairs_in_the_plane() {
    assert_repairs::<2>(&swimming(24, 1200));
}

#[test]
fn every_kind_repairs_in_space() {
    assert_repairs::<3>(&twisting(24, 1200));
}

#[test]
fn any_default_model_fits_tracks_and_packs_its_own_shapes() {
    for (count, unit) in [(3, 1.0), (3, 640.0), (40, 1e-3), (40, 5e4)] {
        for align in [Align::Similarity, Align::Rigid, Align::None] {
            let mut data = Lamp::default().sample(count, 2).unwrap();
            data.shapes
                .values_mut()
                .iter_mut()
                .for_each(|value| *value = unit * (*value + 2.0));
            let mut options = Options::default();
            options.align = align;
            let trial = Trial::<2>::new(train(&data, &options).unwrap().model, &data);
            let case = format!("{count} shapes in units of {unit}, {align:?}");
            assert_eq!(trial.judged(Verdict::Plausible), 100.0, "{case}");
            assert!(trial.packed(20) < trial.clean()[0] + 0.2, "{case}");
            let mut tracker = trial.fitter.tracker();
            for shape in &trial.truth {
                let fit = tracker.update(shape, &[], 1.0).unwrap();
                let alone = trial.fitter.fit(shape, &[]).unwrap().shape;
                let [tracked, alone] =
                    [&fit.shape, &alone].map(|found| error(found, shape, trial.size));
                assert!(
                    fit.is_ok() && tracked < alone + 1.0,
                    "{case}: {tracked} against {alone}"
                );
            }
        }
    }
}

#[test]
fn a_fit_and_its_packet_follow_the_points_into_any_pose() {
    let (trial, mut random) = (worm(), random(3));
    for truth in &trial.truth {
        let scale = 10f32.powf(random.random_range(-4.0..4.0));
        let reach = scale * trial.size * 10f32.powf(random.random_range(-1.0..3.0));
        let shift = [(); 2].map(|()| reach * random.random_range(-1.0..1.0));
        let pose = Pose::planar(scale, random.random_range(-4.0..4.0), shift);
        let unposed = trial.fitter.fit(truth, &[]).unwrap();
        let expected = posed(&unposed.shape, pose);
        let (fit, mut packet) = (trial.fitter.fit(&posed(truth, pose), &[]).unwrap(), [0; 20]);
        trial.fitter.pack(&fit, &mut packet).unwrap();
        let unpacked = trial.fitter.unpack(&packet).unwrap();
        assert!(unpacked.header.is_ok && error(&fit.shape, &expected, scale * trial.size) < 0.05);
        let own = posed(&trial.fitter.model_shape(&unposed), pose);
        assert!(error(&unpacked.shape, &own, scale * trial.size) < 0.2);
    }
}

#[test]
fn a_packet_refuses_what_it_cannot_carry_and_what_is_not_its_own() {
    let (trial, mut packet) = (worm(), [0; 20]);
    for (scale, shift) in [(1e6, 0.0), (1e-6, 0.0), (1.0, 2e6)] {
        let shape = posed(&trial.truth[0], Pose::planar(scale, 0.0, [shift, 0.0]));
        let fit = trial.fitter.fit(&shape, &[]).unwrap();
        assert_eq!(trial.fitter.pack(&fit, &mut packet), Err(Error::OutOfRange));
    }
    let fit = trial.fitter.fit(&trial.truth[0], &[]).unwrap();
    assert_eq!(
        trial.fitter.pack(&fit, &mut [0; 8]),
        Err(Error::BufferTooSmall)
    );
    trial.fitter.pack(&fit, &mut packet).unwrap();
    for length in 0..20 {
        assert_eq!(
            trial.fitter.unpack(&packet[..length]),
            Err(Error::BadPacket)
        );
    }
    for bit in 0..160 {
        let mut damaged = packet;
        damaged[bit / 8] ^= 1 << (bit % 8);
        assert_eq!(trial.fitter.unpack(&damaged), Err(Error::BadPacket));
    }
    let other = Trial::<2>::split(&swimming(18, 610), Kind::Hybrid, 6);
    assert_eq!(other.fitter.unpack(&packet), Err(Error::BadPacket));
    assert!(trial.packed(12) > trial.packed(20) && trial.packed(200) <= trial.packed(20) + 0.001);
}

#[test]
fn pins_are_passed_through_and_faint_points_give_way() {
    let trial = worm();
    let (truth, mut seen) = (&trial.truth[7], vec![HIDDEN; 18]);
    let mut confidences = [0.0; 18];
    for pin in [0, 6, 11, 17] {
        (seen[pin], confidences[pin]) = (truth[pin], PINNED);
    }
    let fit = trial.fitter.fit(&seen, &confidences).unwrap();
    assert!(
        fit.is_ok()
            && [0, 6, 11, 17]
                .iter()
                .all(|&pin| distance(fit.shape[pin], truth[pin]) < 0.02)
    );
    assert_eq!(
        trial.fitter.fit(&seen, &[]).unwrap().outcome.verdict,
        Verdict::TooFewPoints
    );

    let (mut seen, mut confidences) = (truth.clone(), [1.0; 18]);
    seen[17][0] += 3.0;
    let mut pull = |confidence| {
        confidences[17] = confidence;
        distance(
            trial.fitter.fit(&seen, &confidences).unwrap().shape[17],
            truth[17],
        )
    };
    assert!(pull(0.02) < 0.4 * pull(1.0) && pull(PINNED) > 2.9);
}

#[test]
fn points_at_a_detectors_origin_are_rejected() {
    let trial = worm();
    for truth in trial.truth.iter().step_by(9) {
        let truth = posed(truth, Pose::planar(1.0, 0.0, [900.0, 700.0]));
        let mut seen = truth.clone();
        seen[5..8].fill([0.0; 2]);
        let fit = trial.fitter.fit(&seen, &[]).unwrap();
        assert!(
            fit.is_ok()
                && fit.rejected[5..8] == [true; 3]
                && error(&fit.shape, &truth, trial.size) < 1.0
        );
    }
}

#[test]
fn a_shape_outside_the_model_comes_back_as_it_was() {
    let mut comb: Shape<2> = (0..18)
        .map(|tooth| [5.0 * tooth as f32, 30.0 * (tooth % 3) as f32])
        .collect();
    comb[4] = HIDDEN;
    let fit = worm().fitter.fit(&comb, &[]).unwrap();
    assert_eq!(fit.outcome.verdict, Verdict::Outside);
    assert!(
        !fit.rejected.contains(&true) && fit.shape[5..] == comb[5..] && fit.shape[4][0].is_finite()
    );
}

#[test]
fn bad_frames_are_never_ok_and_the_tracker_outlives_them() {
    let (trial, mut random) = (worm(), random(5));
    let mut tracker = trial.fitter.tracker();
    for (frame, truth) in trial.truth.iter().enumerate() {
        let mut bad = truth.clone();
        match frame % 9 {
            0 => bad.fill(HIDDEN),
            1 => bad[1..].fill(HIDDEN),
            2 => bad.fill(truth[0]),
            3 => bad[3][1] = f32::INFINITY,
            4 => bad[3][0] = -f32::MAX,
            5 => bad = posed(truth, Pose::planar(1e20, 0.0, [0.0; 2])),
            6 => bad = posed(truth, Pose::planar(1.0, 0.0, [1e8; 2])),
            7 => jitter(&mut bad, trial.size, &mut random),
            _ => bad.fill_with(|| [(); 2].map(|()| f32::from_bits(random.random::<u32>() >> 2))),
        }
        for fit in [trial.fitter.fit(&bad, &[]), tracker.update(&bad, &[], 0.0)]
            .into_iter()
            .flatten()
        {
            let numbers = [
                fit.shape.as_flattened(),
                &fit.weights,
                &[fit.outcome.residual],
            ]
            .concat();
            assert!(
                !fit.is_ok() && numbers.iter().all(|number| number.is_finite()),
                "frame {frame}"
            );
        }
        for time_step in [f32::NAN, -1.0, f32::INFINITY] {
            assert_eq!(
                tracker.update(truth, &[], time_step),
                Err(Error::OutOfRange)
            );
        }
        assert_eq!(tracker.status(), Status::Lost);
        assert!(
            error(
                &tracker.update(truth, &[], 1.0).unwrap().shape,
                truth,
                trial.size
            ) < 1.0
        );
        assert_eq!(
            tracker.status() == Status::Following,
            frame > 0,
            "frame {frame}"
        );
    }
}

#[test]
fn tracking_smooths_through_whole_turns_and_finds_the_shape_after_a_jump() {
    let mut trial = worm();
    let turned = |(frame, shape): (usize, &Shape<2>)| {
        let centred = posed(shape, Pose::planar(1.0, 0.0, shape[9].map(|value| -value)));
        let shift = if frame < 100 { 0.0 } else { 500.0 };
        posed(
            &centred,
            Pose::planar(1.0, 0.08 * frame as f32, [shift, 0.0]),
        )
    };
    trial.truth = trial.truth.iter().enumerate().map(turned).collect();
    let [tracked, alone, ok] = trial.tracked();
    assert!(
        tracked < 0.9 * alone && ok == 100.0,
        "{tracked} against {alone}, {ok}% ok"
    );
    let mut tracker = trial.fitter.tracker();
    for (frame, truth) in trial.truth.iter().enumerate() {
        assert!(
            error(
                &tracker.update(truth, &[], 1e-3).unwrap().shape,
                truth,
                trial.size
            ) < 1.0
        );
        assert_eq!(
            tracker.status() == Status::Found,
            frame % 100 == 0,
            "frame {frame}"
        );
    }
}

#[test]
fn a_hidden_joint_is_placed_and_measured() {
    let (data, mut options) = (Lamp::default().sample(60, 1).unwrap(), Options::default());
    options.hidden_pivots = HiddenPivots::Never;
    let trial = Trial::<2>::new(train(&data, &options).unwrap().model, &data);
    let [shoulder, elbow, wrist] =
        ["shoulder", "elbow", "wrist"].map(|name| data.landmark(name).unwrap());
    for truth in &trial.truth {
        let mut seen = truth.clone();
        seen[elbow] = HIDDEN;
        let found = trial.fitter.fit(&seen, &[]).unwrap().shape;
        let direction =
            |to: usize| (truth[to][1] - truth[elbow][1]).atan2(truth[to][0] - truth[elbow][0]);
        let expected = (direction(wrist) - direction(shoulder)).rem_euclid(std::f32::consts::TAU);
        let arm =
            |to: usize| [0, 1].map(|axis| (1e5 * (found[to][axis] - found[elbow][axis])) as i32);
        let angle = <f32 as Coordinate>::angle(pliant::export::angle(arm(shoulder), arm(wrist)));
        assert!(
            (angle - expected).abs() < 0.15,
            "{angle} against {expected}"
        );
    }
}

#[test]
fn shapes_in_no_order_are_tracked_as_well_as_they_are_fitted() {
    let trial = Trial::<2>::split(&Worm::default().sample(400, 1).unwrap(), Kind::Hybrid, 3);
    let [tracked, alone, _] = trial.tracked();
    assert!(tracked < 1.1 * alone, "{tracked} against {alone}");
}

#[test]
fn a_landmark_at_the_centroid_makes_no_strays_of_the_rest() {
    let (mut random, mut values) = (random(1), Vec::new());
    for _ in 0..300 {
        let mut face = [
            [170.0, 170.0],
            [230.0, 170.0],
            [200.0, 200.0],
            [175.0, 230.0],
            [225.0, 230.0],
        ];
        jitter(&mut face, 0.7, &mut random);
        values.extend(face.as_flattened().iter().map(|&value| f64::from(value)));
    }
    let trial = Trial::<2>::split(&Shapes::new(5, 2, values).unwrap().into(), Kind::Linear, 3);
    assert_eq!(trial.judged(Verdict::Plausible), 100.0);
}

#[test]
fn points_that_stay_hidden_keep_up_with_a_slow_shape() {
    for kind in [Kind::Linear, Kind::Hybrid] {
        let trial = Trial::<2>::split(&swimming(20, 600), kind, 10);
        for speed in [1e-4, 3e-4, 1e-3, 3e-3] {
            let mut tracker = trial.fitter.tracker();
            for frame in 0..1000 {
                let shift = [speed * trial.size * frame as f32, 0.0];
                let truth = posed(&trial.truth[0], Pose::planar(1.0, 0.0, shift));
                let mut seen = truth.clone();
                seen[if frame < 6 { 20 } else { 15 }..].fill(HIDDEN);
                let fits = [
                    tracker.update(&seen, &[], 1.0),
                    trial.fitter.fit(&seen, &[]),
                ];
                let [tracked, alone] =
                    fits.map(|fit| error(&fit.unwrap().shape, &truth, trial.size));
                assert!(
                    tracked < alone + 2.0,
                    "{kind} at {speed}, frame {frame}: {tracked} against {alone}"
                );
            }
        }
    }
}
