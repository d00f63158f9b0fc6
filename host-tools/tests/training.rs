//! Linear, polynomial and symmetric models, against the first paper's table and plain references.

use nalgebra::DMatrix;
use pliant::{Freedom, Pose};
use pliant_tools::data::{Column, Dataset, Shapes};
use pliant_tools::model::{Align, Kind, Model, Projector};
use pliant_tools::synth::{self, Lamp, Superellipse, Superellipses, Superquadrics, Worm};
use pliant_tools::train::{Modes, Options, Pairs, error_on, train};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::{RngExt, SeedableRng};

fn options(kind: Kind, modes: usize, align: Align) -> Options {
    let mut options = Options::default();
    (options.kind, options.modes, options.align) = (Some(kind), Modes::Exactly(modes), align);
    options
}

fn model(data: &Dataset, options: &Options) -> Model {
    train(data, options).unwrap().model
}

fn assert_close(found: &[f64], expected: &[f64], tolerance: f64) {
    let is_close = found
        .iter()
        .zip(expected)
        .all(|(found, expected)| (found - expected).abs() <= tolerance);
    assert!(
        is_close && found.len() == expected.len(),
        "{found:?} against {expected:?}"
    );
}

#[test]
fn superellipses_give_the_table_of_pilu_et_al() {
    for seed in 1..=3 {
        let model = model(
            &Superellipses::default().sample(2000, seed).unwrap(),
            &options(Kind::Linear, 7, Align::None),
        );
        let percent = model.variance_percent();
        assert_close(&percent[..4], &[56.9, 19.8, 15.3, 6.2], 2.5);
        assert_close(&percent[4..], &[0.9, 0.5, 0.4], 0.35);
        let parameters = model.parameters.unwrap().parameters;
        for (mode, name) in ["height", "bend", "width", "taper"].into_iter().enumerate() {
            let known = parameters.iter().find(|known| known.name == name).unwrap();
            assert!(
                known.correlations[mode].abs() >= 0.9,
                "{name}: {:?}",
                known.correlations
            );
        }
    }
}

#[test]
fn a_superellipse_obeys_its_equation_and_bends_round_a_circle() {
    let mut shape = Superellipse {
        width: 10.0,
        height: 40.0,
        roundness: 0.4,
        taper: 0.0,
        bend: 0.0,
    };
    let straight = shape.outline(400);
    let steps: Vec<f64> = straight
        .windows(2)
        .map(|pair| (pair[0][0] - pair[1][0]).hypot(pair[0][1] - pair[1][1]))
        .collect();
    assert_close(&steps, &vec![steps[0]; 399], 0.01 * steps[0]);
    for [x, y] in &straight {
        assert!(((x / 10.0).abs().powi(5) + (y / 40.0).abs().powi(5) - 1.0).abs() < 1e-3);
    }
    shape.bend = 0.5;
    for ([x, _], [bent_x, bent_y]) in straight.into_iter().zip(shape.outline(400)) {
        assert!(((80.0 - bent_x).hypot(bent_y) - (80.0 - x)).abs() < 1e-9);
    }
}

#[test]
fn a_superquadric_obeys_its_equation() {
    let mut solids = Superquadrics::default();
    (solids.profile.taper, solids.profile.bend) = (0.0..=0.0, 0.0..=0.0);
    let data = solids.sample(5, 1).unwrap();
    for (row, shape) in data.shapes.iter().enumerate() {
        let known = |name| data.column(name).unwrap().numbers().unwrap()[row];
        let (profile, section) = (known("roundness"), known("section_roundness"));
        for point in shape.chunks(3) {
            let term = |axis: usize, name, roundness: f64| {
                (point[axis] / known(name)).abs().powf(2.0 / roundness)
            };
            let across =
                (term(0, "width", section) + term(2, "depth", section)).powf(section / profile);
            assert!((across + term(1, "height", profile) - 1.0).abs() < 0.01);
        }
    }
}

#[test]
fn shapes_asked_for_by_parameters_are_as_good_as_stated() {
    let model = model(
        &Superellipses::default().sample(1000, 1).unwrap(),
        &options(Kind::Linear, 12, Align::None),
    );
    let (map, fresh) = (
        model.parameters.as_ref().unwrap(),
        Superellipses::default().sample(500, 2).unwrap(),
    );
    let columns: Vec<Vec<f64>> = fresh
        .columns
        .iter()
        .map(|column| column.numbers().unwrap())
        .collect();
    let squared_error = |(row, truth): (usize, &[f64])| {
        let values: Vec<f64> = columns.iter().map(|column| column[row]).collect();
        let shape = model.generate(&map.weights(&values)).unwrap();
        shape
            .iter()
            .zip(truth)
            .map(|(a, b)| (a - b).powi(2))
            .sum::<f64>()
            / 80.0
    };
    let error = 100.0
        * (fresh
            .shapes
            .iter()
            .enumerate()
            .map(squared_error)
            .sum::<f64>()
            / 500.0)
            .sqrt()
        / model.size;
    assert!(
        (error / map.error - 1.0).abs() < 0.15 && error < 2.0,
        "{error} against {}",
        map.error
    );
}

#[test]
fn variances_are_those_of_a_plain_svd_whatever_the_sizes() {
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    // Few shapes, few landmarks, and many of both: each has its own route.
    for (count, landmarks) in [(12, 30), (700, 5), (660, 330)] {
        let mut draw = |rows, columns| {
            DMatrix::from_fn(rows, columns, |_, column| {
                random.random_range(-1.0..1.0) / (1 + column % 8) as f64
            })
        };
        let (directions, scores) = (draw(2 * landmarks, 8), draw(count, 8));
        let shapes = Shapes::new(
            landmarks,
            2,
            (&directions * scores.transpose())
                .add_scalar(1e4)
                .as_slice()
                .to_vec(),
        )
        .unwrap();
        let mut options = options(Kind::Linear, 6, Align::None);
        options.keep_outliers = true;
        let found = model(&shapes.into(), &options).training.variances;

        let centred = DMatrix::from_fn(count, 8, |row, column| {
            scores[(row, column)] - scores.column(column).mean()
        });
        let deviations = (centred * directions.qr().r().transpose()).singular_values();
        let expected: Vec<f64> = deviations
            .iter()
            .take(6)
            .map(|value| value * value / count as f64)
            .collect();
        assert_close(&found, &expected, 1e-7 * expected[0]);
    }
}

#[test]
fn polynomial_modes_follow_curves_of_their_degree() {
    let curve = |values: &[f64]| {
        vec![
            [0.0, 0.0],
            [values[0], 0.2 * values[0].powi(2)],
            [3.0, 1.0 + 0.1 * values[0].powi(3)],
        ]
    };
    let data = synth::sample(&[("t", -1.0..=1.0)], 400, 1, curve).unwrap();
    let errors = [Kind::Linear, Kind::Quadratic, Kind::Cubic]
        .map(|kind| error_on(&model(&data, &options(kind, 1, Align::None)), &data.shapes).unwrap());
    assert!(
        errors[1] < errors[0] / 3.0 && errors[2] < errors[1] / 5.0,
        "{errors:?}"
    );
}

#[test]
fn zero_weights_stand_the_way_up_and_the_size_that_the_data_has() {
    for kind in Kind::ALL {
        let mut lamp = Lamp::default();
        lamp.swing = [15.0; 3];
        let mut data = lamp.sample(200, 1).unwrap();
        Pose::planar(300.0, 2.0, [50.0, 70.0]).apply(data.shapes.values_mut().as_chunks_mut().0);
        let mean: Vec<f64> = (0..20)
            .map(|index| data.shapes.iter().map(|shape| shape[index]).sum::<f64>() / 200.0)
            .collect();
        let shape = model(&data, &options(kind, 3, Align::Similarity))
            .generate(&[])
            .unwrap();
        let pose = Pose::<f64, 2>::between(
            shape.as_chunks().0,
            mean.as_chunks().0,
            &[],
            Freedom::Similarity,
        )
        .unwrap();
        assert!(
            pose.angle().abs() < 0.02 && (pose.scale - 1.0).abs() < 0.03,
            "{kind}: {pose:?}"
        );
    }
}

#[test]
fn weighted_alignment_holds_the_steady_part_stiller() {
    let flag = |values: &[f64]| {
        vec![
            [0.0, 0.0],
            [1.0, 0.0],
            [1.0, 1.0],
            [0.0, 1.0],
            [0.5, 0.5],
            [2.0 + values[0], 1.0 + values[1]],
        ]
    };
    let data = synth::sample(&[("x", -0.5..=0.5), ("y", -0.5..=0.5)], 100, 1, flag).unwrap();
    let smear = |weighted| {
        let mut options = options(Kind::Linear, 2, Align::Rigid);
        options.weighted_alignment = weighted;
        model(&data, &options)
            .columns
            .iter()
            .flat_map(|column| &column[..10])
            .map(|value| value * value)
            .sum::<f64>()
    };
    assert!(smear(true) < smear(false) / 4.0);
}

#[test]
fn a_symmetric_model_has_no_bias_to_either_side() {
    let mut lopsided = Superellipses::default();
    lopsided.bend = -0.4..=0.5;
    let mut data = lopsided.sample(400, 1).unwrap();
    for align in [Align::None, Align::Similarity] {
        let mut options = options(Kind::Linear, 7, align);
        options.symmetry = Some(Pairs::Detect);
        let model = model(&data, &options);
        let symmetry = model.symmetry.as_ref().unwrap();
        assert_eq!(
            symmetry.partners,
            (0..80)
                .map(|landmark| (120 - landmark) % 80)
                .collect::<Vec<_>>()
        );
        let weights = [1.0, -2.0, 0.5, 1.5, -1.0, 2.0, 0.7];
        let flipped: Vec<f64> = weights
            .iter()
            .zip(&symmetry.antisymmetric)
            .map(|(weight, &flips)| if flips { -weight } else { *weight })
            .collect();
        let shape = model.generate(&weights).unwrap();
        let image: Vec<f64> = symmetry
            .partners
            .iter()
            .flat_map(|partner| [-shape[2 * partner], shape[2 * partner + 1]])
            .collect();
        assert_close(&model.generate(&flipped).unwrap(), &image, 1e-9);
        assert!(
            symmetry.antisymmetric.contains(&true) && error_on(&model, &data.shapes).unwrap() < 1.5
        );
        // The next alignment must stand these up by itself.
        Pose::planar(1.0, 0.4, [9.0, 9.0]).apply(data.shapes.values_mut().as_chunks_mut().0);
    }
}

#[test]
fn gaps_in_a_worm_still_give_a_good_hybrid() {
    let mut data = Worm::default().sample(120, 1).unwrap();
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    for point in data
        .shapes
        .values_mut()
        .chunks_mut(2)
        .filter(|_| random.random_bool(0.2))
    {
        point.fill(f64::NAN);
    }
    let mut options = Options::default();
    options.modes = Modes::Exactly(3);
    let model = model(&data, &options);
    let error = error_on(&model, &Worm::default().sample(100, 2).unwrap().shapes).unwrap();
    assert!(
        model.kind == Kind::Hybrid && model.training.shapes == 120 && error < 0.45,
        "{error}"
    );
}

#[test]
fn a_group_column_keeps_repeats_out_of_each_other_s_folds() {
    let few = Worm::default().sample(8, 1).unwrap();
    let mut data = few.select_rows((0..64).map(|row| row % 8));
    data.columns = vec![Column::new(
        "animal",
        (0..64).map(|row| (row % 8).to_string()),
    )];
    let mut options = options(Kind::Linear, 7, Align::Similarity);
    assert!(model(&data, &options).training.held_out_error.unwrap() < 1e-3);
    options.group = Some("animal".to_owned());
    assert!(model(&data, &options).training.held_out_error.unwrap() > 0.3);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

    /// Small whole numbers make coincident, collinear and repeated shapes common.
    #[test]
    fn any_data_gives_a_sound_model_or_an_error(
        values in prop::collection::vec(-2..3, 120), count in 1..8usize, landmarks in 1..6usize, dims in 2..4usize,
        kind in 0..5usize, align in 0..3usize, unit in -9..9, has_gaps: bool,
    ) {
        let mut values: Vec<f64> = values[..count * landmarks * dims].iter().map(|&value| f64::from(value) * 10f64.powi(unit)).collect();
        values.chunks_mut(dims).skip(3).step_by(7).filter(|_| has_gaps).for_each(|point| point.fill(f64::NAN));
        let mut options = Options::default();
        (options.kind, options.align) = (Kind::ALL.get(kind).copied(), [Align::Similarity, Align::Rigid, Align::None][align]);
        match train(&Shapes::new(landmarks, dims, values).unwrap().into(), &options) {
            Ok(trained) => {
                prop_assert_eq!(Model::from_json(&trained.model.to_json().unwrap()).unwrap(), trained.model.clone());
                prop_assert!(trained.model.generate(&[1.0]).is_ok());
            }
            Err(error) => prop_assert!(!error.message().contains("sound pliant model"), "{}", error),
        }
    }

    #[test]
    fn projection_undoes_generation(kind in 0..4usize, weights in prop::array::uniform3(-1.5..1.5f64), seed in 0..50u64) {
        let mut options = options(Kind::ALL[kind], 3, Align::None);
        options.parameters = Some(Vec::new());
        let model = model(&Lamp::default().sample(30, seed).unwrap(), &options);
        assert_close(&Projector::new(&model).unwrap().project(&model.generate(&weights).unwrap()).unwrap(), &weights, 1e-6);
    }
}
