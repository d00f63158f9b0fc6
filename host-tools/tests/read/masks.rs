//! Landmarks from the outlines of masks.

use std::f64::consts::TAU;

use pliant_tools::model::Kind;
use pliant_tools::read::{Options, read_for};
use pliant_tools::synth::Superellipses;
use pliant_tools::train::{self, Modes};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{Folder, assert_noted, assert_refused, options, read_file, read_with};

const SIDE: usize = 200;

fn pgm(level: impl Fn(f64, f64) -> u8) -> Vec<u8> {
    let pixels = (0..SIDE * SIDE).map(|at| level((at % SIDE) as f64, (at / SIDE) as f64));
    format!("P5 {SIDE} {SIDE} 255\n")
        .bytes()
        .chain(pixels)
        .collect()
}

/// A mask of the pixels whose centres are inside `polygon`.
fn filled(polygon: &[[f64; 2]]) -> Vec<u8> {
    let crossings = |row: usize| -> Vec<f64> {
        let y = row as f64;
        let edges = polygon.iter().zip(polygon.iter().cycle().skip(1));
        let crossing = edges.filter(|(a, b)| (a[1] > y) != (b[1] > y));
        crossing
            .map(|(a, b)| a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0]))
            .collect()
    };
    let rows: Vec<_> = (0..SIDE).map(crossings).collect();
    pgm(|x, y| (rows[y as usize].iter().filter(|&&it| it < x).count() % 2) as u8)
}

/// `outline` turned and scaled about the middle of the image.
fn posed(outline: &[f64], angle: f64, scale: f64) -> Vec<[f64; 2]> {
    let (sin, cos) = angle.sin_cos();
    let place =
        |p: &[f64]| [p[0] * cos - p[1] * sin, p[0] * sin + p[1] * cos].map(|it| 100.0 + scale * it);
    outline.chunks(2).map(place).collect()
}

#[test]
fn points_lie_on_the_outline_evenly_and_clockwise() {
    let is_inside = |x: f64, y: f64| (x - 90.0).hypot(y - 110.0) < 50.0;
    for [outside, inside] in [[0, 255], [255, 0], [0, 1]] {
        let disc = pgm(|x, y| if is_inside(x, y) { inside } else { outside });
        let read = read_with("a.pgm", disc, &options(|it| it.resample = Some(24))).unwrap();
        let points: Vec<_> = read
            .shapes
            .values()
            .chunks(2)
            .map(|p| (p[0] - 90.0, p[1] - 110.0))
            .collect();
        assert_eq!(points.len(), 24);
        for (&(x, y), &(next_x, next_y)) in points.iter().zip(&points[1..]) {
            assert!((x.hypot(y) - 50.0).abs() < 0.5);
            let turn = (next_y.atan2(next_x) - y.atan2(x)).rem_euclid(TAU);
            assert!((turn / (TAU / 24.0) - 1.0).abs() < 0.02, "{turn}");
        }
    }
}

#[test]
fn the_first_point_is_the_same_corner_in_any_pose() {
    let triangle = [70.0, 0.0, -30.0, 35.0, -40.0, -15.0];
    let poses: Vec<_> = (0..7)
        .map(|step| posed(&triangle, f64::from(step), 0.7 + 0.1 * f64::from(step)))
        .collect();
    let folder = Folder::new();
    for (index, pose) in poses.iter().enumerate() {
        folder.write(&format!("{index}.pgm"), filled(pose));
    }
    let read = folder.read(&Options::default()).unwrap();
    for (shape, pose) in read.shapes.iter().zip(&poses) {
        // The pixels lose the very tip.
        assert!((shape[0] - pose[0][0]).hypot(shape[1] - pose[0][1]) < 4.0);
    }
}

#[test]
fn specks_are_passed_over_and_photographs_are_refused() {
    let specked = pgm(|x, y| u8::from((x, y) == (3.0, 3.0) || (x - 99.0).hypot(y - 99.0) < 20.0));
    let read = read_file("a.pgm", specked).unwrap();
    assert!(read.shapes.values().iter().all(|&it| it > 70.0));
    assert_noted(&read, "several regions");
    assert_refused(read_file("a.pgm", pgm(|x, _| x as u8)), &["a.pgm", "grey"]);
    assert_refused(read_file("a.pgm", pgm(|_, _| 0)), &["blank"]);
}

#[test]
fn seven_modes_hold_the_variance_of_superellipse_masks() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let folder = Folder::new();
    let outlines = Superellipses::default().sample(300, 1).unwrap();
    for (index, outline) in outlines.shapes.iter().enumerate() {
        let pose = posed(
            outline,
            random.random_range(0.0..TAU),
            random.random_range(0.8..1.1),
        );
        folder.write(&format!("{index}.pgm"), filled(&pose));
    }
    let masks = folder.read(&Options::default()).unwrap();
    assert_eq!((masks.shapes.len(), masks.shapes.landmarks()), (300, 80));

    let mut options = train::Options::default();
    (options.kind, options.modes) = (Some(Kind::Linear), Modes::Exactly(7));
    let model = train::train(&masks, &options).unwrap().model;
    let held: f64 = model.variance_percent().iter().sum();
    println!("seven modes hold {held:.2}%");
    assert!(held >= 96.5);
}

#[test]
fn a_mask_is_given_the_landmarks_of_a_model_either_way_round() {
    let folder = Folder::new();
    let mask = |index: u32| {
        let step = f64::from(index);
        let triangle = [70.0, 2.0 * step, -30.0, 35.0 + step % 3.0, -40.0, -15.0];
        folder.write(
            &format!("{index}.pgm"),
            filled(&posed(&triangle, step, 1.0)),
        )
    };
    let masks: Vec<_> = (0..6).map(mask).collect();
    let together = folder.read(&Options::default()).unwrap();
    let mut linear = train::Options::default();
    linear.kind = Some(Kind::Linear);
    for step in [1, 79] {
        let order: Vec<_> = (0..80).map(|index| (17 + index * step) % 80).collect();
        let data = together.select_landmarks(&order).unwrap();
        let model = train::train(&data, &linear).unwrap().model;
        let alone = read_for(&model, &masks[3..4], &Options::default()).unwrap();
        assert_eq!(alone.shapes.landmarks(), 80);
        for (found, expected) in alone.shapes.values().iter().zip(data.shapes.shape(3)) {
            assert!((found - expected).abs() < 1.0, "{found} against {expected}");
        }
    }
}
