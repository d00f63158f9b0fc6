//! How many modes are kept.

use std::f64::consts::{PI, TAU};

use pliant_tools::data::Dataset;
use pliant_tools::fit::fit_rows;
use pliant_tools::model::{Align, Kind};
use pliant_tools::synth::{self, Range, Worm};
use pliant_tools::train::{Modes, Options, error_on, train};
use rand::RngExt;
use xtask::keypoints::{random, swimming};

use crate::{by_default, fish, median, noisy};

/// Rings of 40 points with ripples of `modes` kinds, each four fifths as large as the last.
fn rippled(modes: usize, count: usize, seed: u64) -> Dataset {
    let ring = |amounts: &[f64]| {
        let point = |landmark: u8| {
            let angle = TAU * f64::from(landmark) / 40.0;
            let ripple = |(mode, amount): (i32, &f64)| {
                let phase = f64::from(2 + mode / 2) * angle + f64::from(mode % 2) * PI / 2.0;
                amount * 0.8f64.powi(mode.min(8)) * phase.cos()
            };
            let radius = 50.0 + (0..).zip(amounts).map(ripple).sum::<f64>();
            [radius * angle.cos(), radius * angle.sin()]
        };
        (0..40).map(point).collect()
    };
    let ranges = vec![("ripple", -6.0..=6.0); modes];
    noisy(
        synth::sample(&ranges, count, seed, ring).unwrap(),
        0.3,
        seed,
    )
}

#[test]
fn as_many_modes_are_kept_as_the_shapes_have() {
    for (modes, count) in [(1, 60), (3, 60), (7, 100), (12, 400)] {
        for seed in 0..3 {
            let trained = by_default(&rippled(modes, count, seed));
            assert_eq!(trained.model.modes(), modes, "seed {seed}");
            assert!(!trained.notes.concat().contains("cap"));
        }
    }
}

#[test]
fn the_cap_is_named_when_it_is_what_stopped_the_modes() {
    let trained = by_default(&rippled(24, 400, 1));
    assert_eq!(trained.model.modes(), 16);
    assert!(trained.notes.concat().contains("cap of 16 modes"));
}

#[test]
fn a_few_shapes_leave_room_to_tell_a_wrong_point() {
    for count in [12, 25, 200] {
        let (model, mut seen) = (by_default(&fish(count, 1)).model, fish(11, 2));
        (0..11).for_each(|row| seen.shapes.shape_mut(row)[2 * row + 1] += 35.0);
        let repaired = fit_rows(&model, &seen, &Default::default()).unwrap();
        assert_eq!(repaired.rejected, 11, "{count} shapes");
    }
}

#[test]
fn a_chain_that_spins_is_modelled_without_alignment() {
    let (worms, mut options) = (swimming(18, 1600), Options::default());
    options.align = Align::None;
    let [known, fresh] = [0, 1].map(|first| worms.select_rows((first..1600).step_by(2)));
    let mut error = |modes: Modes| {
        options.modes = modes;
        error_on(&train(&known, &options).unwrap().model, &fresh.shapes).unwrap()
    };
    let errors = [Modes::Default, Modes::Variance(0.98)].map(&mut error);
    assert!(
        errors[0] < 0.45 && errors[1] > 2.0 * errors[0],
        "{errors:?}"
    );
    let model = by_default(&Worm::default().sample(200, 1).unwrap()).model;
    assert_eq!((model.kind, model.modes()), (Kind::Hybrid, 3));
}

/// The angle at a landmark of a chain, in radians.
fn bend(shape: &[f64], joint: usize) -> f64 {
    let heading = |from: usize| {
        let link = &shape[2 * from..];
        (link[3] - link[1]).atan2(link[2] - link[0])
    };
    heading(joint) - heading(joint - 1)
}

#[test]
#[ignore = "long: cargo xtask check-long"]
fn arms_keep_every_joint() {
    for seed in 0..60 {
        let (mut random, joints) = (random(seed), 2 + seed as usize % 5);
        let lengths: Vec<f64> = (0..joints)
            .map(|_| random.random_range(30.0..100.0))
            .collect();
        let swing = |_| {
            // From ±10° to a full turn, with as many small swings as large ones.
            let (middle, swing) = (
                random.random_range(-1.5..1.5),
                PI / 18f64.powf(random.random()),
            );
            ("bend", middle - swing..=middle + swing)
        };
        let mut ranges: Vec<Range<'_>> = (0..joints).map(swing).collect();
        if seed % 3 == 0 {
            ranges[seed as usize % joints].1 = -PI..=PI;
        }
        let arm = |bends: &[f64]| {
            let (mut shape, mut angle) =
                (vec![[-30.0, -20.0], [30.0, -20.0], [0.0, 0.0]], PI / 2.0);
            for (bend, length) in bends.iter().zip(&lengths) {
                let [x, y] = shape[shape.len() - 1];
                angle += bend;
                shape.push([x + length * angle.cos(), y + length * angle.sin()]);
            }
            shape
        };
        let [known, truth] = [(300, seed), (100, seed + 1000)]
            .map(|(count, seed)| synth::sample(&ranges, count, seed, arm).unwrap());
        let noise = 0.002 * by_default(&truth).model.size;
        let model = by_default(&noisy(known, noise, seed)).model;
        let seen = noisy(truth.clone(), noise, seed + 1000);
        let fitted = fit_rows(&model, &seen, &Default::default()).unwrap().data;
        for joint in 2..2 + joints {
            let error = |(found, truth)| {
                let error = bend(found, joint) - bend(truth, joint);
                ((error + PI).rem_euclid(TAU) - PI).abs().to_degrees()
            };
            let error = median(
                fitted
                    .shapes
                    .iter()
                    .zip(truth.shapes.iter())
                    .map(error)
                    .collect(),
            );
            assert!(error < 2.0, "seed {seed}, landmark {joint}: {error}°");
        }
        assert!(model.modes() >= joints && !model.both_hands, "seed {seed}");
    }
}
