//! Bad rows and both hands in real landmark sets.

use pliant::Pose;
use pliant_tools::data::Dataset;
use pliant_tools::fit::fit_rows;
use pliant_tools::read;
use pliant_tools::train::{Fault, Options, Trained, error_on, train};
use rand::seq::SliceRandom;
use xtask::keypoints::random;
use xtask::mistakes::{Mistake, points_left_out};

fn by_default(data: &Dataset) -> Trained {
    train(data, &Options::default()).unwrap()
}

fn complete(name: &str) -> Dataset {
    let mut options = read::Options::default();
    options.complete_only = true;
    read::read(&[xtask::data_folder().join(name)], &options).unwrap()
}

/// Holds out every fifth row, and spoils one in fifty of the rest.
fn check_mistakes(name: &str, seeds: u64) {
    let all = complete(&format!("shapes/{name}.csv"));
    let (held, kept): (Vec<usize>, Vec<usize>) =
        (0..all.shapes.len()).partition(|row| row % 5 == 2);
    let (clean, held) = (all.select_rows(kept), all.shapes.select(held));
    let (rows, landmarks) = (clean.shapes.len(), clean.shapes.landmarks());
    let usual = error_on(&by_default(&clean).model, &held).unwrap();
    let mut faults = Vec::new();
    for mistake in Mistake::ALL {
        let (mut changes, mut most_lost) = (Vec::new(), 0.0f64);
        for seed in 0..seeds {
            let (mut data, mut random) = (clean.clone(), random(seed));
            let mut spoilt: Vec<usize> = (0..rows).collect();
            spoilt.shuffle(&mut random);
            spoilt.truncate((rows / 50).max(1));
            for &row in &spoilt {
                mistake.make(&mut data.shapes, row, &mut random);
            }
            let trained = by_default(&data);
            let change = 100.0 * (error_on(&trained.model, &held).unwrap() / usual - 1.0);
            let unspoilt = trained
                .outliers
                .iter()
                .filter(|it| !spoilt.contains(&it.row));
            let lost: usize = unspoilt.map(|it| points_left_out(it, landmarks)).sum();
            let lost = 100.0 * lost as f64 / (rows * landmarks) as f64;
            if change.abs() > 10.0 || lost > 0.5 {
                faults.push(format!(
                    "{mistake:?}, seed {seed}: {change:+.1}%, {lost:.2}% lost, {} modes, {:?}",
                    trained.model.modes(),
                    trained.outliers
                ));
            }
            changes.push(change);
            most_lost = most_lost.max(lost);
        }
        changes.sort_by(f64::total_cmp);
        let (least, most) = (changes[0], changes[changes.len() - 1]);
        println!(
            "{name}, {mistake:?}: error {least:+.1}% to {most:+.1}%; {most_lost:.3}% of good points left out"
        );
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

macro_rules! one_row_in_fifty_does_little_harm {
    ($($name:ident: $seeds:expr),*) => {$(
        #[test]
        #[ignore = "needs a data folder"]
        fn $name() {
            check_mistakes(stringify!($name), $seeds);
        }
    )*};
}

one_row_in_fifty_does_little_harm!(gorf: 20, digit3: 20, hands56: 10, lamprey: 10, dance3d: 2, elegans18: 2, elegans52: 1, muct68: 1);

#[test]
#[ignore = "needs a data folder"]
fn salmon_that_swim_both_ways_keep_their_depth() {
    let mut options = read::Options::default();
    options.image_size = Some([1920, 1080]);
    let data = read::read(&[xtask::data_folder().join("files/yolo/salmon")], &options).unwrap();
    let model = by_default(&data).model;
    let mut mean = model.generate(&[]).unwrap().as_chunks::<2>().0.to_vec();
    let links = mean
        .iter()
        .flat_map(|a| mean.iter().map(move |b| [b[0] - a[0], b[1] - a[1]]));
    let [x, y] = links
        .max_by(|a, b| a[0].hypot(a[1]).total_cmp(&b[0].hypot(b[1])))
        .unwrap();
    Pose::planar(x.hypot(y).recip(), -y.atan2(x), [0.0; 2]).apply(&mut mean);
    let across = || mean.iter().map(|point| point[1]);
    let depth = across().fold(f64::MIN, f64::max) - across().fold(f64::MAX, f64::min);
    let ok = fit_rows(&model, &data, &Default::default()).unwrap().ok;
    println!("depth {depth:.3}; {ok} of {} ok", data.shapes.len());
    assert!(model.both_hands && (depth - 0.27).abs() < 0.02);
}

#[test]
#[ignore = "needs a data folder"]
fn left_and_right_hands_are_both_fitted() {
    let all = complete("files/table/mediapipe-hands.csv");
    let [known, fresh] = [0, 1]
        .map(|half| all.select_rows((0..all.shapes.len()).filter(|row| row / 100 % 2 == half)));
    let mut blended = Options::default();
    blended.no_mirror = true;
    let [flipped, blended] = [Options::default(), blended].map(|options| {
        let model = train(&known, &options).unwrap().model;
        let ok = fit_rows(&model, &fresh, &Default::default()).unwrap().ok;
        (
            error_on(&model, &fresh.shapes).unwrap(),
            100 * ok / fresh.shapes.len(),
        )
    });
    println!("error and percent ok: {flipped:.2?}, and with --no-mirror {blended:.2?}");
    assert!(flipped.0 < blended.0 && flipped.1 >= 95);
}

#[test]
#[ignore = "needs a data folder"]
fn hands_are_of_both_hands_but_worms_faces_and_dancers_are_not() {
    assert!(
        by_default(&complete("files/table/mediapipe-hands.csv"))
            .model
            .both_hands
    );
    for name in [
        "elegans18",
        "elegans52",
        "lamprey",
        "muct68",
        "dance3d",
        "macm",
    ] {
        let trained = by_default(&complete(&format!("shapes/{name}.csv")));
        let is_flipped = trained
            .outliers
            .iter()
            .any(|it| it.fault == Fault::Mirrored);
        assert!(!trained.model.both_hands && !is_flipped, "{name}");
    }
}
