//! Real keypoints leave no worse than they came, and a guess is not ok. Errors are in percent of size.

use pliant_tools::data::Dataset;
use pliant_tools::fit::{Options, fit_rows, track_rows};
use pliant_tools::model::Kind;
use pliant_tools::read;
use pliant_tools::train::train;
use xtask::keypoints::{Rms, Shape, Trial, jitter, random, shapes, tuned_one_euro};
use xtask::{Result, data_folder};

fn data(file: &str, complete_only: bool) -> Dataset {
    let mut options = read::Options::default();
    options.complete_only = complete_only;
    options.image_size = file.contains("yolo").then_some([1920, 1080]);
    read::read(&[data_folder().join(file)], &options).unwrap()
}

/// With seeds enough for about 1,500 spoilt shapes.
fn seeded<const D: usize>(mut trial: Trial<D>) -> Trial<D> {
    trial.seeds = (1500 / trial.truth.len() as u64).clamp(1, 30);
    trial
}

fn by_default<const D: usize>(file: &str) -> Trial<D> {
    let data = data(file, true);
    seeded(Trial::by_default(&data, |row| {
        row >= data.shapes.len() * 7 / 10
    }))
}

fn faces() -> Trial<2> {
    seeded(Trial::split(
        &data("shapes/muct68.csv", true),
        Kind::Linear,
        24,
    ))
}

fn worm() -> Trial<2> {
    seeded(Trial::split(
        &data("shapes/elegans18.csv", true),
        Kind::Hybrid,
        8,
    ))
}

/// Class 0 is open, 1 closed and 2 pointing.
fn gestures(classes: &[&str]) -> Dataset {
    let all = data("files/table/mediapipe-hands.csv", true);
    all.select_rows(
        (0..all.shapes.len()).filter(|&row| classes.contains(&all.columns[0].cell(row))),
    )
}

fn hands() -> Trial<2> {
    seeded(Trial::by_default(&gestures(&["0", "1"]), |row| {
        row / 50 % 3 == 0
    }))
}

#[test]
#[ignore = "needs a data folder"]
fn a_networks_output_is_hardly_harmed() -> Result<()> {
    let [labels, network, consensus] = ["labels", "network", "consensus"]
        .map(|name| data(&format!("networks/mouse/{name}.csv"), false));
    let (model, truth) = (
        train(&labels, &Default::default())?.model,
        shapes::<2>(&consensus).concat(),
    );
    let pixels = |found: &[Shape<2>]| {
        let mut error = Rms::default();
        error.add_seen(&found.concat(), &truth);
        error.percent_of(100.0)
    };
    let fitted = fit_rows(&model, &network, &Options::default())?;
    let tracked = track_rows(&model, &network, None, &Options::default())?;
    let [input, fit, track] =
        [&network, &fitted.data, &tracked.data].map(|data| pixels(&shapes(data)));
    let one_euro = tuned_one_euro(&shapes(&network), model.size as f32, pixels);
    println!(
        "mouse: input {input:.2}, One Euro {one_euro:.2}, fit {fit:.2}, track {track:.2}; ok {} and {}",
        fitted.ok, tracked.ok
    );
    assert!(fit <= 1.25 * input && track <= 1.1 * input);
    assert!(fitted.ok >= 950 && tracked.ok >= 950);
    Ok(())
}

/// Its landmarks have left and right in their names, and nothing says that any is swapped.
#[test]
#[ignore = "needs a data folder"]
fn labelled_people_keep_their_points_and_their_sides() -> Result<()> {
    let people = data("files/coco/people.json", false);
    let trial = Trial::<2>::by_default(&people, |row| row % 3 == 0);
    let (mut swapped, mut misleading) = (0, 0);
    for truth in &trial.truth {
        let Ok(fit) = trial.fitter.fit(truth, &[]) else {
            continue;
        };
        swapped += usize::from(fit.swapped().count() > 0);
        misleading += usize::from(trial.misleads(&fit, truth));
    }
    println!(
        "people: {swapped} swapped and {misleading} misleading of {}",
        trial.truth.len()
    );
    assert!(!trial.model.pairs().is_empty() && 30 * swapped.max(misleading) <= trial.truth.len());

    let mut options = Options::default();
    options.joints = true;
    let measured = fit_rows(&trial.model, &people, &options)?.data;
    let [left, right] = ["left", "right"].map(|side| {
        let cells = measured.column(&format!("angle at {side}_hip")).unwrap();
        let mut angles: Vec<f64> = cells.iter().filter_map(|cell| cell.parse().ok()).collect();
        angles.sort_by(f64::total_cmp);
        angles[angles.len() / 2]
    });
    println!("median hips: {left}° and {right}°");
    assert!((left - right).abs() < 10.0 && left > 140.0);
    Ok(())
}

/// `model_alone` is the error of the model's own shape at each level of noise, which a fit may pass by 5%.
fn assert_keeps(name: &str, trial: &Trial<2>, most_moved: f64, model_alone: [f64; 3]) {
    let clean = trial.noisy(0.0);
    println!("{name}, clean: {clean:.3?}");
    assert!(clean.output <= most_moved);
    for (noise, model_alone) in [0.5, 1.5, 3.0].into_iter().zip(model_alone) {
        let change = trial.noisy(noise);
        println!("{name}, noise {noise}: {change:.2?}");
        assert!(change.output <= 1.05 * model_alone && change.output <= 1.15 * change.input);
    }
}

fn assert_stays_ok(name: &str, trial: &Trial<2>, with_hidden: f64) {
    let (wrong, hidden) = (
        trial.change(|shape, random| drop(trial.misplace(shape, random))),
        trial.hidden_ok(),
    );
    println!("{name}: wrong points {wrong:.2?}; ok with hidden ones {hidden:.1}%");
    assert!(wrong.ok >= 85.0 && hidden >= with_hidden);
}

#[test]
#[ignore = "needs a data folder"]
fn good_faces_are_kept() {
    for (name, trial, model_alone) in [
        ("faces", faces(), [1.12, 1.38, 1.86]),
        (
            "faces by default",
            by_default("shapes/muct68.csv"),
            [1.29, 1.48, 1.89],
        ),
    ] {
        assert_keeps(name, &trial, 0.3, model_alone);
        assert_stays_ok(name, &trial, 90.0);
        assert!(trial.wrong().error <= 0.75);
    }
}

#[test]
#[ignore = "needs a data folder"]
fn good_worms_are_kept() {
    for (name, trial, model_alone) in [
        ("worm", worm(), [0.53, 1.16, 2.24]),
        (
            "worm by default",
            by_default("shapes/elegans18.csv"),
            [0.49, 1.18, 2.28],
        ),
    ] {
        assert_keeps(name, &trial, 0.3, model_alone);
        assert_stays_ok(name, &trial, 80.0);
    }
}

#[test]
#[ignore = "needs a data folder"]
fn good_hands_are_kept() {
    let trial = hands();
    assert_keeps("hands", &trial, 1.2, [1.57, 2.04, 3.11]);
    println!("hands: wrong points {:.2?}", trial.wrong());
}

#[test]
#[ignore = "needs a data folder"]
fn streams_against_a_tuned_one_euro_filter() {
    for (name, trial) in [("worm", worm()), ("hands", hands())] {
        let spoilt = |spoil: &dyn Fn(&mut Shape<2>, &mut _)| {
            let (mut frames, mut random) = (trial.truth.clone(), random(1));
            frames
                .iter_mut()
                .for_each(|frame| spoil(frame, &mut random));
            frames
        };
        let noisy = |percent: f32| {
            spoilt(&|frame, random| jitter(frame, 0.01 * percent * trial.size, random))
        };
        for (case, frames, most) in [
            ("noise 0.5", noisy(0.5), 1.1),
            ("noise 1.5", noisy(1.5), 1.0),
            ("noise 3", noisy(3.0), 1.0),
            (
                "wrong points",
                spoilt(&|frame, random| drop(trial.misplace(frame, random))),
                0.5,
            ),
        ] {
            let errors = trial.compared(&frames);
            println!("{name}, {case}: {errors:.2?}");
            assert!(errors.track <= most * errors.input);
        }
    }
}

#[test]
#[ignore = "needs a data folder"]
fn frames_that_jump_are_kept_by_a_tracker_as_by_a_fit() {
    let trial = by_default::<2>("images/mouse/shapes.csv");
    let errors = trial.compared(&trial.truth);
    println!("labelled frames of a mouse, clean: {errors:.2?}");
    assert!(errors.track <= 1.15 * errors.fit);
}

#[test]
#[ignore = "needs a data folder"]
fn a_pointing_finger_is_not_folded() -> Result<()> {
    let model = train(&gestures(&["0", "1"]), &Default::default())?.model;
    let trial = Trial::<2>::new(model, &gestures(&["2"]));
    let [alone, streamed] = trial.misleading();
    println!(
        "pointing: {alone:.1}% mislead alone and {streamed:.1}% in a stream; {:.1?}",
        trial.noisy(0.0)
    );
    assert!(alone <= 10.0 && streamed <= 2.0 && trial.noisy(0.0).output <= 3.0);
    Ok(())
}

#[test]
#[ignore = "needs a data folder"]
fn a_hidden_run_is_seldom_ok_and_far_out() {
    fn misleading<const D: usize>(name: &str, trial: Trial<D>) -> f64 {
        let [mean, worst] = trial.misleading_with_hidden_runs();
        println!(
            "{name}: {mean:.1}% mislead, {worst:.1}% at worst; {:.0}% ok with 30% hidden",
            trial.hidden_ok()
        );
        mean
    }
    let planar = [
        "shapes/muct68.csv",
        "shapes/elegans18.csv",
        "shapes/elegans52.csv",
        "shapes/lamprey.csv",
        "shapes/hands56.csv",
        "shapes/gorf.csv",
        "shapes/digit3.csv",
        "files/tps/salamanders.TPS",
        "files/yolo/salmon",
        "files/coco/people.json",
    ];
    let mut shares = Vec::from(planar.map(|file| misleading::<2>(file, by_default(file))));
    shares.extend(
        ["shapes/dance3d.csv", "shapes/macm.csv", "files/trc"]
            .map(|file| misleading::<3>(file, by_default(file))),
    );
    shares.push(misleading("hands", hands()));
    assert!(shares.iter().all(|&share| share <= 3.0), "{shares:.1?}");
}
