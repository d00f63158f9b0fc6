//! Shapes that come in both hands: training on them, and fitting, tracking and packing either.

use pliant::fit::Verdict;
use pliant_tools::data::Dataset;
use pliant_tools::emit::Scalar;
use pliant_tools::fit::{self, Fitter, fit_rows, track_rows};
use pliant_tools::model::{Align, Kind, Model, Runtime};
use pliant_tools::synth::{self, Lamp};
use pliant_tools::train::{Options, error_on, train};
use xtask::keypoints::{Job, Trial, distance};
use xtask::{OptLevel, Result, Target};

use crate::{by_default, fish, largest_gap, noisy};

/// The same shapes, with those of some rows mirrored in an image 640 wide.
fn mirrored(mut data: Dataset, is_mirrored: impl Fn(usize) -> bool) -> Dataset {
    let dims = data.shapes.dims();
    for row in (0..data.shapes.len()).filter(|&row| is_mirrored(row)) {
        let xs = data.shapes.shape_mut(row).iter_mut().step_by(dims);
        xs.for_each(|x| *x = 640.0 - *x);
    }
    data
}

fn each_third(row: usize) -> bool {
    row % 3 == 1
}

fn both_ways() -> Model {
    by_default(&mirrored(fish(150, 1), each_third)).model
}

fn details() -> fit::Options {
    let mut options = fit::Options::default();
    options.details = true;
    options
}

#[test]
fn the_rarer_hand_is_flipped_and_a_tenth_makes_both_right() {
    let expected = by_default(&fish(150, 1)).model;
    for (rarer, both_hands) in [(2, false), (14, false), (15, true), (50, true), (75, true)] {
        let model = by_default(&mirrored(fish(150, 1), |row| row >= 150 - rarer)).model;
        assert_eq!(
            (model.both_hands, model.modes()),
            (both_hands, expected.modes())
        );
        let ratio = model.training.total_variance / expected.training.total_variance;
        assert!((ratio - 1.0).abs() < 1e-3, "{rarer}: {ratio}");
        assert_eq!(Model::from_json(&model.to_json().unwrap()).unwrap(), model);
    }
}

#[test]
fn hands_stay_as_they_are_when_that_is_asked_for_or_nothing_is_aligned() {
    let (mut kept, mut unaligned) = (Options::default(), Options::default());
    (kept.no_mirror, unaligned.align) = (true, Align::None);
    let usual = both_ways().training.total_variance;
    for options in [kept, unaligned] {
        let trained = train(&mirrored(fish(150, 1), each_third), &options).unwrap();
        assert!(
            trained
                .notes
                .concat()
                .contains("Kept 50 shapes of the other hand")
        );
        assert!(!trained.model.both_hands && trained.model.training.total_variance > 5.0 * usual);
    }
}

#[test]
fn either_hand_is_repaired_as_a_model_of_one_repairs_its_own() -> Result<()> {
    let (mut model, mut seen) = (both_ways(), fish(66, 2));
    assert!(error_on(&model, &mirrored(seen.clone(), each_third).shapes)? < 0.6);
    for row in 0..44 {
        let point = &mut seen.shapes.shape_mut(row)[2 * (row % 11)..][..2];
        match row < 22 {
            true => point[1] += 40.0,
            false => point.fill(f64::NAN),
        }
    }
    let repaired = fit_rows(&model, &mirrored(seen.clone(), each_third), &details())?;
    assert_eq!((repaired.ok, repaired.rejected), (66, 22));
    model.both_hands = false;
    let expected = mirrored(fit_rows(&model, &seen, &details())?.data, each_third);
    for (row, hand) in repaired.data.require_column("mirrored")?.iter().enumerate() {
        assert_eq!(hand == "1", each_third(row), "row {row}");
        let gap = largest_gap(&repaired.data.shapes, &expected.shapes, row);
        assert!(gap < 0.5, "row {row}: {gap}");
    }
    Ok(())
}

#[test]
fn shapes_that_are_half_hidden_are_flipped_too() {
    let mut data = mirrored(fish(150, 1), each_third);
    for row in 0..100 {
        (0..6)
            .for_each(|at| data.shapes.shape_mut(row)[2 * ((row + at) % 11)..][..2].fill(f64::NAN));
    }
    let trained = by_default(&data);
    assert!(
        trained.notes.concat().contains("Mirrored 50 shapes"),
        "{:?}",
        trained.notes
    );
    assert!(error_on(&trained.model, &fish(50, 2).shapes).unwrap() < 0.6);
}

#[test]
fn a_hand_that_the_seen_points_do_not_show_is_not_ok() -> Result<()> {
    // Six points on a stem, and two to one side of it.
    let flag = |values: &[f64]| {
        let stem = (0..6).map(|at| [0.0, 20.0 * f64::from(at) + values[0] * f64::from(at % 2)]);
        stem.chain([[40.0, 100.0], [40.0, 70.0]]).collect()
    };
    let flags = noisy(synth::sample(&[("gap", -5.0..=5.0)], 90, 1, flag)?, 0.3, 1);
    let fitter = Fitter::<2>::new(&by_default(&mirrored(flags, each_third)).model)?;
    let mut points: Vec<[f32; 2]> = flag(&[2.0])
        .iter()
        .map(|it| it.map(|value| value as f32))
        .collect();
    points[7] = [f32::NAN; 2];
    assert!(fitter.fit(&points, &[]).unwrap().is_ok());
    points[6] = [f32::NAN; 2];
    assert_eq!(
        fitter.fit(&points, &[]).unwrap().outcome.verdict,
        Verdict::TooFewPoints
    );
    Ok(())
}

#[test]
fn a_few_shapes_of_both_hands_are_flipped_or_else_named() {
    for (count, least_flipped) in [(8, 1), (12, 9), (16, 10)] {
        let mut flipped = 0;
        for seed in 0..10 {
            let trained = by_default(&mirrored(fish(count, seed), |row| row % 2 == 1));
            flipped += usize::from(trained.model.both_hands);
            assert!(
                trained.model.both_hands != trained.notes.concat().contains("may be mirrored"),
                "{count}, seed {seed}"
            );
        }
        println!("{count} fish: {flipped} of 10 flipped");
        assert!(flipped >= least_flipped, "{count}: {flipped}");
    }
}

#[test]
fn an_elbow_that_seldom_bends_back_is_no_mirror_image() -> Result<()> {
    let arm = |values: &[f64]| {
        let elbow = values[1] * (values[3] - 0.05).signum();
        let (mut shape, mut angle) = (vec![[0.0; 2]], 0.0);
        for (bend, length) in [(values[0], 100.0), (elbow, 80.0), (values[2], 40.0)] {
            let [x, y] = shape[shape.len() - 1];
            angle += bend;
            shape.push([x + length * angle.cos(), y + length * angle.sin()]);
        }
        shape
    };
    let ranges = [
        ("shoulder", -0.5..=0.5),
        ("elbow", 0.7..=1.9),
        ("wrist", -0.7..=0.7),
        ("way", 0.0..=1.0),
    ];
    let arms = noisy(synth::sample(&ranges, 200, 1, arm)?, 0.4, 1);
    let trained = by_default(&arms);
    assert_eq!(trained.outliers, []);
    assert_eq!(fit_rows(&trained.model, &arms, &details())?.rejected, 0);
    Ok(())
}

#[test]
fn a_model_of_one_hand_refuses_the_other_on_the_device_too() -> Result<()> {
    // A stem with a leaf on each side, so that mirroring moves only two points.
    let stem = |values: &[f64]| {
        let stem = (0..9).map(|at| [0.0, 10.0 * f64::from(at)]);
        stem.chain([[12.0, 15.0 + values[0]], [-9.0, 60.0]])
            .collect()
    };
    let [known, fresh] = [1, 2].map(|seed| {
        noisy(
            synth::sample(&[("leaf", -3.0..=3.0)], 48, seed, stem).unwrap(),
            0.3,
            seed,
        )
    });
    let trial = Trial::<2>::new(by_default(&known).model, &mirrored(fresh, each_third));
    for (row, points) in trial.truth.iter().enumerate() {
        let fit = trial.fitter.fit(points, &[]).unwrap();
        assert!(
            fit.is_ok() != each_third(row) && !fit.is_mirrored(),
            "row {row}"
        );
        assert!(fit.is_ok() || fit.shape == *points, "row {row}");
    }
    let job = Job::<i16, 2>::new(&trial, 8, 40);
    job.assert_matches_host(&job.firmware(Scalar::I16).build(Target::M4F)?.run()?);
    Ok(())
}

#[test]
fn a_round_shape_far_from_the_origin_survives_the_trial_of_its_other_hand() -> Result<()> {
    let ring = |values: &[f64]| {
        let point = |at: u8| {
            let (sine, cosine) = (f64::from(at) * std::f64::consts::TAU / 12.0).sin_cos();
            [(50.0 + values[0]) * cosine, (50.0 - values[0]) * sine]
        };
        (0..12).map(point).collect()
    };
    let rings = noisy(
        synth::sample(&[("squash", -2.0..=2.0)], 90, 1, ring)?,
        0.2,
        1,
    );
    let fitter = Fitter::<2>::new(&by_default(&mirrored(rings, each_third)).model)?;
    for first in 0..3 {
        let mut points: Vec<[f32; 2]> = ring(&[0.3])
            .iter()
            .map(|it| it.map(|value| (value + 5e5) as f32))
            .collect();
        points
            .iter_mut()
            .skip(first)
            .step_by(3)
            .for_each(|point| *point = [f32::NAN; 2]);
        let fit = fitter.fit(&points, &[]);
        assert!(
            fit.as_ref()
                .is_ok_and(|fit| fit.is_ok() && !fit.is_mirrored()),
            "{fit:?}"
        );
    }
    Ok(())
}

#[test]
fn a_tracker_follows_a_fish_that_turns_round() -> Result<()> {
    let still = noisy(fish(1, 3).select_rows([0; 90]), 0.4, 1);
    let frames = mirrored(still, |row| (30..60).contains(&row));
    let tracked = track_rows(&both_ways(), &frames, None, &details())?;
    assert_eq!((tracked.ok, tracked.rejected), (90, 0));
    for (row, hand) in tracked.data.require_column("mirrored")?.iter().enumerate() {
        assert_eq!(hand == "1", (30..60).contains(&row), "row {row}");
        assert!(
            largest_gap(&tracked.data.shapes, &frames.shapes, row) < 3.0,
            "row {row}"
        );
    }
    Ok(())
}

/// Twisted wires, which no rotation takes to their mirror images.
fn screws(count: usize, seed: u64) -> Dataset {
    let screw = |values: &[f64]| {
        let point = |at: u8| {
            let (sine, cosine) = (values[0] * f64::from(at)).sin_cos();
            [
                300.0 + 30.0 * cosine,
                30.0 * sine,
                values[1] * f64::from(at),
            ]
        };
        (0..10).map(point).collect()
    };
    let ranges = [("twist", 0.7..=0.8), ("pitch", 8.0..=11.0)];
    noisy(
        synth::sample(&ranges, count, seed, screw).unwrap(),
        0.3,
        seed,
    )
}

fn check_pose_and_packet<const D: usize>(make: fn(usize, u64) -> Dataset) {
    let model = by_default(&mirrored(make(150, 1), each_third)).model;
    let runtime = Runtime::<f32, D>::new(&model).unwrap();
    let trial = Trial::<D>::new(model, &mirrored(make(30, 2), each_third));
    let mut one_handed = trial.model.clone();
    one_handed.both_hands = false;
    let stranger = Fitter::<D>::new(&one_handed).unwrap();
    for (row, truth) in trial.truth.iter().enumerate() {
        let (fit, mut packet) = (trial.fitter.fit(truth, &[]).unwrap(), [0; 20]);
        assert!(
            fit.is_ok() && fit.is_mirrored() == each_third(row),
            "row {row}"
        );
        trial.fitter.pack(&fit, &mut packet).unwrap();
        assert!(stranger.unpack(&packet).is_err());
        let sent = trial.fitter.unpack(&packet).unwrap();
        assert!(sent.header.is_ok);
        let mut shapes = [&fit.weights, &sent.weights].map(|weights| runtime.generate(weights));
        fit.outcome.pose.apply(&mut shapes[0]);
        sent.header.pose.apply(&mut shapes[1]);
        let own = trial.fitter.model_shape(&fit);
        for shape in shapes.iter().chain([&sent.shape]) {
            let gaps = shape.iter().zip(&own).map(|(&a, &b)| distance(a, b));
            assert!(gaps.fold(0.0, f32::max) < 0.005 * trial.size, "row {row}");
        }
    }
}

#[test]
fn poses_and_packets_carry_the_hand_in_the_plane_and_in_space() {
    check_pose_and_packet::<2>(fish);
    check_pose_and_packet::<3>(screws);
}

#[test]
fn a_joint_reads_the_same_in_either_hand() -> Result<()> {
    let (mut lamp, mut options) = (Lamp::default(), Options::default());
    (lamp.swing, options.kind) = ([20.0; 3], Some(Kind::Hybrid));
    let model = train(&mirrored(lamp.sample(90, 1)?, each_third), &options)?.model;
    let mut options = fit::Options::default();
    options.joints = true;
    let seen = mirrored(lamp.sample(1, 2)?.select_rows([0; 2]), each_third);
    let fitted = fit_rows(&model, &seen, &options)?.data;
    let angles = fitted.require_column("angle at elbow")?.numbers().unwrap();
    assert!(
        (angles[0] - angles[1]).abs() < 0.5 && (angles[0] - 180.0).abs() > 10.0,
        "{angles:?}"
    );
    Ok(())
}

#[test]
fn the_device_has_the_desktops_bits() -> Result<()> {
    let trial = Trial::<2>::new(both_ways(), &mirrored(fish(48, 2), |row| row % 12 > 5));
    let job = Job::<i16, 2>::new(&trial, 8, 40);
    let firmware = job.firmware(Scalar::I16).opt_level(OptLevel::S);
    for target in [Target::M0, Target::M4F, Target::Rv32] {
        job.assert_matches_host(&firmware.build(target)?.run()?);
    }
    Ok(())
}
