//! Training on real landmark sets, against menpo's figures and our own limits.

use pliant_tools::data::Dataset;
use pliant_tools::eval::compare;
use pliant_tools::model::{Align, Kind, Model};
use pliant_tools::read;
use pliant_tools::train::{Modes, Options, Pairs, train};
use rand::{RngExt, SeedableRng};

fn data(name: &str) -> Dataset {
    read::read(
        &[xtask::data_folder().join(name)],
        &read::Options::default(),
    )
    .unwrap()
}

fn model(data: &Dataset, kind: Option<Kind>, modes: Modes) -> Model {
    let mut options = Options::default();
    (options.kind, options.modes) = (kind, modes);
    train(data, &options).unwrap().model
}

/// Of the shapes as they are.
fn linear_percent(data: &Dataset) -> Vec<f64> {
    let mut options = Options::default();
    (options.kind, options.modes) = (Some(Kind::Linear), Modes::Exactly(5));
    (options.keep_outliers, options.no_mirror) = (true, true);
    train(data, &options).unwrap().model.variance_percent()
}

fn worst_difference(found: &[f64], expected: &[f64]) -> f64 {
    found
        .iter()
        .zip(expected)
        .map(|(found, expected)| (found - expected).abs())
        .fold(0.0, f64::max)
}

const MUCT: [f64; 5] = [33.11, 25.01, 7.31, 5.58, 3.55];

#[test]
#[ignore = "needs a data folder"]
fn linear_models_match_menpo() {
    let mut complete_only = read::Options::default();
    complete_only.complete_only = true;
    for (name, expected) in [
        ("shapes/hands56.csv", [65.79, 17.51, 7.95, 2.37, 1.95]),
        ("shapes/gorf.csv", [34.83, 22.93, 11.26, 8.84, 6.06]),
        ("shapes/digit3.csv", [49.51, 14.98, 12.93, 7.32, 4.31]),
        ("files/table/muct.csv", MUCT),
        (
            "files/table/mediapipe-hands.csv",
            [50.88, 17.96, 9.13, 7.13, 3.80],
        ),
    ] {
        let found = linear_percent(
            &read::read(&[xtask::data_folder().join(name)], &complete_only).unwrap(),
        );
        println!("{name}: {found:.3?}");
        assert!(worst_difference(&found, &expected) <= 0.02);
    }
}

#[test]
#[ignore = "needs a data folder"]
fn the_worm_gets_a_hybrid_and_flat_views_get_linear_models() {
    let worm = model(&data("shapes/elegans18.csv"), None, Modes::Exactly(4));
    assert_eq!(worm.kind, Kind::Hybrid);
    assert!(worm.training.held_out_error.unwrap() <= 0.75);
    for name in ["shapes/muct68.csv", "files/table/mediapipe-hands.csv"] {
        for modes in [Modes::Default, Modes::Exactly(4)] {
            assert_eq!(
                model(&data(name), None, modes).kind,
                Kind::Linear,
                "{name}, {modes:?}"
            );
        }
    }
}

#[test]
#[ignore = "needs a data folder"]
fn the_skeleton_of_a_dancer_beats_the_linear_model() {
    for align in [Align::Similarity, Align::Rigid] {
        let mut options = Options::default();
        options.align = align;
        let rows = compare(
            &data("shapes/dance3d.csv"),
            &options,
            &[Kind::Linear, Kind::Hybrid],
            &[4, 8, 12],
            || (),
        )
        .unwrap()
        .rows;
        let errors: Vec<f64> = rows.iter().map(|row| row.held_out_error).collect();
        println!("{align:?}: {errors:.2?}");
        assert!((0..3).all(|count| errors[3 + count] < errors[count]));
    }
}

#[test]
#[ignore = "needs a data folder"]
fn removing_a_fifth_of_the_points_changes_the_modes_little() {
    let complete = data("shapes/hands56.csv");
    let expected = linear_percent(&complete);
    for seed in 0..20 {
        let (mut data, mut random) = (
            complete.clone(),
            rand_chacha::ChaCha8Rng::seed_from_u64(seed),
        );
        for point in data
            .shapes
            .values_mut()
            .chunks_mut(2)
            .filter(|_| random.random_bool(0.2))
        {
            point.fill(f64::NAN);
        }
        let difference = worst_difference(&linear_percent(&data)[..3], &expected);
        println!("seed {seed}: {difference:.2}");
        assert!(difference <= 2.0);
    }
}

/// MUCT's full set is these faces together with their mirror images.
#[test]
#[ignore = "needs a data folder"]
fn symmetry_on_unmirrored_faces_matches_menpo_on_the_mirrored_set() {
    let mut options = Options::default();
    (options.symmetry, options.keep_outliers) = (Some(Pairs::Detect), true);
    let found = train(&data("shapes/muct68.csv"), &options)
        .unwrap()
        .model
        .variance_percent();
    assert!(worst_difference(&found, &MUCT) <= 0.02, "{found:?}");
}
