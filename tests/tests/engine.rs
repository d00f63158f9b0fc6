//! The integer engine against the same models in `f64`.

use nalgebra::{DMatrix, DVector};
use pliant::export::{self, Descent, Step, View, padded};
use pliant::{Freedom, Pose};
use pliant_tools::data::Dataset;
use pliant_tools::model::{Align, Kind, Model, ViewTables};
use pliant_tools::synth::Lamp;
use pliant_tools::train::{Modes, Options, train};
use rand::RngExt;
use xtask::keypoints::{jitter, random, swimming, twisting};

fn model(data: &Dataset, kind: Kind, modes: usize, align: Align) -> Model {
    let mut options = Options::default();
    (options.kind, options.modes, options.align) = (Some(kind), Modes::Exactly(modes), align);
    train(data, &options).unwrap().model
}

fn shape(model: &Model, weights: &[f64]) -> DVector<f64> {
    model.generate(weights).unwrap().into()
}

/// By central differences.
fn jacobian(model: &Model, weights: &[f64]) -> DMatrix<f64> {
    let column = |mode: usize| {
        let moved = |step: f64| {
            let mut weights = weights.to_vec();
            weights[mode] += step;
            shape(model, &weights)
        };
        (moved(1e-5) - moved(-1e-5)) / 2e-5
    };
    DMatrix::from_columns(&(0..model.modes()).map(column).collect::<Vec<_>>())
}

/// Shapes are within 0.1% of size, and columns within 4% of their length and no longer than 2¹⁴.
fn assert_view_follows<const D: usize>(model: &Model) {
    let (tables, mut random) = (ViewTables::new(model).unwrap(), random(1));
    let view = tables.view::<D>();
    let (unit, length) = (f64::from(view.unit.to_f32()), view.column_len());
    let scratch = &mut vec![-1; View::scratch_len(&view)];
    for _ in 0..10 {
        let mut coefficients = vec![0; padded(model.modes())];
        let wanted = std::iter::repeat_with(|| random.random_range(-2 << 24..2 << 24));
        assert!(view.set_weights(&mut coefficients, wanted));
        let deviation = f64::from(1 << view.deviation_bits);
        let weights: Vec<f64> = view
            .weights(&coefficients)
            .map(|weight| f64::from(weight) / deviation)
            .collect();

        let mut points = vec![[0; D]; view.points()];
        view.generate(&coefficients, &mut points, scratch);
        for (at, expected) in shape(model, &weights).iter().enumerate() {
            let found = unit * f64::from(i32::from(points[at / D][at % D]) + view.origin[at % D]);
            assert!(
                (found - expected).abs() < 1e-3 * model.size,
                "{}: {found} against {expected}",
                model.kind
            );
        }

        let mut columns = vec![0; length * model.modes()];
        view.differentiate(&coefficients, &points, &mut columns, scratch);
        let columns = if view.is_linear() {
            view.columns
        } else {
            &columns
        };
        for ((column, expected), shift) in columns
            .chunks(length)
            .zip(jacobian(model, &weights).column_iter())
            .zip(view.shifts)
        {
            let found = DVector::from_iterator(
                expected.len(),
                column[..expected.len()]
                    .iter()
                    .map(|&entry| f64::from(entry)),
            );
            let per_entry =
                unit * f64::from(view.jacobian_unit.to_f32()) * deviation / f64::from(1 << shift);
            let error = (&found * per_entry - expected).norm() / expected.norm();
            assert!(
                found.norm() <= 16_384.0 && error < 0.04,
                "{}: {error}",
                model.kind
            );
        }
    }
}

#[test]
fn every_kind_has_its_models_shapes_and_derivatives() {
    for kind in Kind::ALL {
        assert_view_follows::<2>(&model(&swimming(15, 200), kind, 5, Align::Similarity));
        assert_view_follows::<3>(&model(&twisting(11, 200), kind, 5, Align::Rigid));
    }
}

#[test]
fn an_axis_that_lies_along_no_link_is_followed() {
    let mut lamp = model(
        &Lamp::default().sample(60, 1).unwrap(),
        Kind::Hybrid,
        3,
        Align::None,
    );
    let mut steps = vec![Step::BLANK; lamp.structure.joints.len()];
    let visited = &mut vec![false; steps.len()];
    export::decoding_order(&lamp.structure.links(), &mut steps, visited).unwrap();
    let last = &mut lamp.structure.joints[usize::from(steps[steps.len() - 1].point)];
    last.as_mut().unwrap().axis = Some(steps[0].point.into());
    let tables = ViewTables::new(&lamp).unwrap();
    let export::Kind::Hybrid { steps, .. } = tables.view::<2>().kind else {
        panic!("the lamp is a hybrid");
    };
    assert!(steps.iter().any(|step| step.link.axis().is_some()));
    assert_view_follows::<2>(&lamp);
}

/// From zero weights and with a third of the points hidden, steps reach the least cost, which is
/// found here by Gauss-Newton steps in `f64`.
fn assert_finds_the_least_squares<const D: usize>(model: &Model, noise_share: f64) {
    let (mut random, noise) = (random(2), noise_share * model.size);
    let truth: Vec<f64> = (0..model.modes())
        .map(|_| random.random_range(-0.7..0.7))
        .collect();
    let mut points: Vec<[f32; D]> = shape(model, &truth)
        .cast()
        .as_slice()
        .as_chunks()
        .0
        .to_vec();
    jitter(&mut points, noise as f32, &mut random);
    points
        .iter_mut()
        .step_by(3)
        .for_each(|point| *point = [f32::NAN; D]);
    let seen: Vec<usize> = (0..D * model.landmarks)
        .filter(|at| !(at / D).is_multiple_of(3))
        .collect();
    let target = DVector::from_column_slice(points.as_flattened())
        .select_rows(&seen)
        .cast::<f64>();
    let error =
        |weights: &DVector<f64>| &target - shape(model, weights.as_slice()).select_rows(&seen);
    let cost = |weights: &DVector<f64>| {
        error(weights).norm_squared() + noise * noise * weights.norm_squared()
    };

    let mut best = DVector::from(truth);
    for _ in 0..6 {
        let slopes = jacobian(model, best.as_slice()).select_rows(&seen);
        let normal =
            slopes.tr_mul(&slopes) + DMatrix::identity(best.len(), best.len()) * noise * noise;
        best += normal
            .lu()
            .solve(&(slopes.tr_mul(&error(&best)) - &best * noise * noise))
            .unwrap();
    }

    let (tables, mut weights) = (ViewTables::new(model).unwrap(), vec![0.0; model.modes()]);
    let view = tables.view::<D>();
    let descent = Descent {
        freedom: Freedom::Fixed,
        noise: noise as f32,
        steps: 8,
        stall: 1.0,
    };
    let scratch = &mut vec![-1; export::step_scratch_len(&view)];
    export::nearest(
        &view,
        descent,
        (&points, Pose::default()),
        &mut weights,
        scratch,
    )
    .unwrap();
    let ratio = cost(&DVector::from(weights).cast()) / cost(&best);
    assert!((0.999..1.01).contains(&ratio), "{}: {ratio}", model.kind);
}

#[test]
fn steps_find_the_least_squares() {
    for kind in Kind::ALL {
        assert_finds_the_least_squares::<2>(
            &model(&swimming(15, 200), kind, 5, Align::Similarity),
            0.01,
        );
        assert_finds_the_least_squares::<3>(
            &model(&twisting(11, 200), kind, 5, Align::Rigid),
            0.01,
        );
    }
}

#[test]
fn so_they_do_for_a_mesh() {
    let mesh = model(&twisting(478, 80), Kind::Linear, 40, Align::Similarity);
    assert_finds_the_least_squares::<3>(&mesh, 0.01);
}

#[test]
fn so_they_do_where_the_prior_outweighs_the_points() {
    let worm = model(&swimming(15, 200), Kind::Linear, 12, Align::Similarity);
    assert_finds_the_least_squares::<2>(&worm, 0.15);
}
