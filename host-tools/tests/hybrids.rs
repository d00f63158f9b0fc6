//! The hybrid on simulated lamps, worms and limbs, whose true structure is known.

use nalgebra::{Rotation3, Vector3};
use pliant::Pose;
use pliant_tools::data::Dataset;
use pliant_tools::eval::compare;
use pliant_tools::model::{Align, Joint, Kind, Model, Structure};
use pliant_tools::synth::{self, Lamp, Worm};
use pliant_tools::train::{HiddenPivots, Metric, Modes, Options, Search, error_on, train};
use rand::{RngExt, SeedableRng};

const SEEDS: std::ops::Range<u64> = 0..20;

fn lamp(swing: [f64; 3]) -> Lamp {
    let mut lamp = Lamp::default();
    lamp.swing = swing;
    lamp
}

fn three_modes() -> Options {
    let mut options = Options::default();
    (options.modes, options.parameters) = (Modes::Exactly(3), Some(Vec::new()));
    options
}

/// The model of `count` lamps, and its error on 100 others.
fn trial(lamp: &Lamp, count: usize, seed: u64, options: &Options) -> (Model, f64) {
    let model = train(&lamp.sample(count, seed).unwrap(), options)
        .unwrap()
        .model;
    let error = error_on(&model, &lamp.sample(100, 1000 + seed).unwrap().shapes).unwrap();
    (model, error)
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The same shapes, each moved, turned and scaled at random.
fn in_random_poses(mut data: Dataset, seed: u64) -> Dataset {
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(seed);
    let width = data.shapes.width();
    for shape in data.shapes.values_mut().chunks_mut(width) {
        let [scale, angle, x, y] = [50.0..150.0, -3.2..3.2, 0.0..640.0, 0.0..480.0]
            .map(|range| random.random_range(range));
        Pose::planar(scale, angle, [x, y]).apply(shape.as_chunks_mut().0);
    }
    data
}

#[test]
fn both_searches_find_the_lamp() {
    for (search, metric) in [
        (Search::Tree, Metric::PullBack),
        (Search::Paper, Metric::PullBack),
        (Search::Paper, Metric::Arc),
    ] {
        for swing in [45.0, 90.0] {
            let (lamp, mut options) = (lamp([swing; 3]), three_modes());
            (options.kind, options.search, options.metric) =
                (Some(Kind::Hybrid), search.clone(), metric);
            let error = median(
                SEEDS
                    .map(|seed| trial(&lamp, 30, seed, &options).1)
                    .collect(),
            );
            let violation = |seed| {
                compare(
                    &lamp.sample(30, seed).unwrap(),
                    &options,
                    &[Kind::Hybrid],
                    &[3],
                    || (),
                )
                .unwrap()
                .rows[0]
                    .link_violation
            };
            let violation = median(SEEDS.map(violation).collect());
            println!(
                "{search:?}, {metric:?}, ±{swing}°: error {error:.3}, violation {violation:.3}"
            );
            assert!(error <= 0.5 && violation <= 1.2);
        }
    }
}

#[test]
fn any_one_joint_may_turn_fully() {
    for count in [30, 500] {
        for joint in 0..3 {
            let lamp = lamp(std::array::from_fn(|other| {
                if other == joint { 180.0 } else { 45.0 }
            }));
            let worst = SEEDS
                .map(|seed| trial(&lamp, count, seed, &three_modes()).1)
                .fold(0.0, f64::max);
            println!("joint {joint}, {count} examples: worst error {worst:.3}");
            assert!(worst <= 0.6);
        }
    }
}

#[test]
fn unmarked_pivots_are_found_and_hidden() {
    let mut lamp = lamp([90.0; 3]);
    lamp.marked_joints = false;
    let mut without = three_modes();
    without.hidden_pivots = HiddenPivots::Never;
    let (mut errors, mut plain_errors) = (Vec::new(), Vec::new());
    for seed in SEEDS {
        let (model, error) = trial(&lamp, 30, seed, &three_modes());
        assert_eq!(model.structure.pivots.len(), 3, "seed {seed}");
        assert_eq!(model.generate(&[]).unwrap().len(), 12 * 2);
        errors.push(error);
        plain_errors.push(trial(&lamp, 30, seed, &without).1);
    }
    let worst = errors.iter().copied().fold(0.0, f64::max);
    let (error, plain_error) = (median(errors), median(plain_errors));
    println!("median {error:.3}, worst {worst:.3}; without pivots {plain_error:.3}");
    assert!(worst <= 0.6 && plain_error > 1.5 * error);
}

#[test]
fn the_pose_of_the_examples_does_not_matter() {
    for marked_joints in [true, false] {
        let mut lamp = lamp([90.0; 3]);
        lamp.marked_joints = marked_joints;
        for seed in 0..5 {
            let model = train(
                &in_random_poses(lamp.sample(30, seed).unwrap(), seed),
                &three_modes(),
            )
            .unwrap()
            .model;
            let error = error_on(&model, &lamp.sample(100, 99).unwrap().shapes).unwrap();
            assert!(error <= 0.6, "marked {marked_joints}, seed {seed}: {error}");
        }
    }
}

#[test]
fn every_alignment_gives_a_hybrid_worm() {
    let [known, fresh] = [1, 2].map(|seed| Worm::default().sample(200, seed).unwrap());
    for align in [Align::Similarity, Align::Rigid, Align::None] {
        let mut options = Options::default();
        options.align = align;
        let model = train(&known, &options).unwrap().model;
        let error = error_on(&model, &fresh.shapes).unwrap();
        assert!(
            model.kind == Kind::Hybrid && error <= 0.6,
            "{align:?}: {error}"
        );
    }
}

#[test]
fn a_repeated_landmark_does_no_harm() {
    let worms = Worm::default().sample(60, 1).unwrap().shapes;
    let repeated = |shape: &[f64]| [&shape[..10], &shape[8..]].concat();
    let shapes =
        pliant_tools::data::Shapes::new(21, 2, worms.iter().flat_map(repeated).collect()).unwrap();
    let model = train(&shapes.into(), &three_modes()).unwrap().model;
    assert!(model.kind == Kind::Hybrid && model.training.held_out_error.unwrap() < 0.45);
}

#[test]
fn given_joints_are_kept() {
    // The paper's kind of labelling: a Cartesian base, and axes that lie along no link.
    let joint = |centre, axis| Some(Joint::new(centre, Some(axis)));
    let joints = [
        vec![None; 4],
        vec![joint(3, 0), joint(4, 3)],
        vec![joint(5, 4); 4],
    ]
    .concat();
    let structure = Structure {
        joints,
        pivots: Vec::new(),
    };
    let mut options = three_modes();
    options.search = Search::Given(structure.clone());
    let (model, error) = trial(&lamp([90.0; 3]), 30, 1, &options);
    assert_eq!(model.structure.links(), structure.links());
    assert!(error <= 0.5, "{error}");
}

#[test]
fn a_limb_in_space_is_found() {
    let ranges = [
        ("lift", -1.2..=1.2),
        ("sweep", -1.0..=1.0),
        ("elbow", 0.0..=2.0),
    ];
    let limb = |angles: &[f64]| {
        let upper = Rotation3::new(Vector3::new(0.0, angles[0], angles[1]));
        let elbow = Vector3::new(0.5, 0.0, 0.0) + upper * Vector3::x();
        let wrist =
            elbow + upper * Rotation3::from_euler_angles(0.0, 0.0, angles[2]) * Vector3::x();
        vec![
            [0.0; 3],
            [-0.5, 0.1, 0.0],
            [0.0, -1.0, 0.1],
            [0.5, 0.0, 0.0],
            elbow.into(),
            wrist.into(),
        ]
    };
    let (data, fresh) = (
        synth::sample(&ranges, 200, 1, limb).unwrap(),
        synth::sample(&ranges, 100, 2, limb).unwrap(),
    );
    let mut options = three_modes();
    let hybrid = train(&data, &options).unwrap().model;
    assert_eq!(hybrid.kind, Kind::Hybrid);
    assert_eq!(
        [4, 5].map(|point| hybrid.structure.joints[point].as_ref().unwrap().centre),
        [3, 4]
    );
    options.kind = Some(Kind::Linear);
    let linear = train(&data, &options).unwrap().model;
    let errors = [hybrid, linear].map(|model| error_on(&model, &fresh.shapes).unwrap());
    assert!(3.0 * errors[0] < errors[1], "{errors:?}");
}
