//! Repair, tracking and packing of real shapes. Errors are in percent of size.

use pliant::fit::Verdict;
use pliant_tools::data::Dataset;
use pliant_tools::model::Kind;
use pliant_tools::read::read;
use pliant_tools::train::{Modes, Options, train};
use rayon::prelude::*;
use xtask::keypoints::{BUDGETED, Job, Trial};
use xtask::{OptLevel, Result, Target, data_folder};

fn data(file: &str) -> Dataset {
    read(&[data_folder().join(file)], &Default::default()).unwrap()
}

fn trial(file: &str, kind: Kind, modes: usize) -> Trial<2> {
    let mut trial = Trial::split(&data(file), kind, modes);
    trial.seeds = 10;
    trial
}

fn worm(modes: usize) -> Trial<2> {
    trial("shapes/elegans18.csv", Kind::Hybrid, modes)
}

fn assert_repairs(
    name: &str,
    trial: &Trial<2>,
    [most_hidden, most_on_one_side, most_wrong]: [f64; 3],
) {
    let (hidden, wrong, [robust, plain]) = (trial.hidden(), trial.wrong(), trial.clean());
    let (ok, shuffled) = (trial.judged(Verdict::Plausible), trial.shuffled_ok());
    println!("{name}: hidden {hidden:.2}, {wrong:.2?}, clean {robust:.3} against {plain:.3}");
    println!("{name}: ok {ok:.1}%, shuffled ok {shuffled:.2}%");
    let on_one_side = trial.hidden_on_one_side();
    println!("{name}: hidden on one side {on_one_side:.2}");
    assert!(on_one_side <= most_on_one_side);
    assert!(hidden <= most_hidden && wrong.error <= most_wrong);
    assert!(wrong.precision >= 97.0 && wrong.recall >= 97.0);
    assert!(robust <= 1.05 * plain);
    assert!(ok >= 95.0 && shuffled <= 1.0);
}

#[test]
#[ignore = "needs a data folder"]
fn worms_are_repaired() {
    assert_repairs("worm", &worm(8), [1.3, 19.4, 1.7]);
}

#[test]
#[ignore = "needs a data folder"]
fn faces_are_repaired() {
    assert_repairs(
        "faces",
        &trial("shapes/muct68.csv", Kind::Linear, 24),
        [1.55, 3.15, 1.3],
    );
}

#[test]
#[ignore = "needs a data folder"]
fn tracking_the_worm_beats_fitting_each_frame() {
    let [tracked, alone, ok] = worm(8).tracked();
    println!("tracked {tracked:.2}, each frame alone {alone:.2}, ok {ok:.1}%");
    assert!(tracked <= 1.55 && tracked <= 0.95 * alone && ok >= 95.0);
}

#[test]
#[ignore = "needs a data folder"]
fn twenty_bytes_carry_a_worm() {
    let error = worm(24).packed(20);
    println!("packed {error:.2}");
    assert!(error <= 0.25);
}

#[test]
#[ignore = "needs a data folder"]
fn gestures_that_were_not_trained_on_are_not_ok() -> Result<()> {
    let hands = data("files/table/mediapipe-hands.csv");
    let gesture = |class: &str, is_kept: fn(usize) -> bool| {
        let rows = 0..hands.shapes.len();
        hands.select_rows(rows.filter(|&row| hands.columns[0].cell(row) == class && is_kept(row)))
    };
    let mut options = Options::default();
    options.modes = Modes::Exactly(12);
    let model = train(&gesture("0", |row| row / 50 % 3 > 0), &options)?.model;
    let ok = |data| Trial::<2>::new(model.clone(), &data).judged(Verdict::Plausible);
    let open = ok(gesture("0", |row| row / 50 % 3 == 0));
    let [closed, pointing] = ["1", "2"].map(|class| ok(gesture(class, |_| true)));
    println!("ok: open {open:.1}%, closed {closed:.1}%, pointing {pointing:.1}%");
    let fists = train(&gesture("1", |_| true), &options)?.model;
    let as_fists = Trial::<2>::new(fists, &gesture("0", |_| true)).judged(Verdict::Plausible);
    println!("ok to a model of fists: open {as_fists:.1}%");
    assert!(open >= 95.0 && closed <= 20.0 && pointing <= 5.0);
    Ok(())
}

#[test]
#[ignore = "needs a data folder"]
fn the_m4f_tracks_the_worm_as_the_desktop_does() -> Result<()> {
    let trial = worm(8);
    let costs = Job::<f32, 2>::new(&trial, 4, 40).costs(OptLevel::Three, Target::M4F)?;
    println!("{costs:?}");
    assert!(costs.refitted <= 25.0 && costs.followed.worst <= 46_000);
    Ok(())
}

/// Limits are on the mean fit and the mean frame, in thousands, on each of [`BUDGETED`]. They are up
/// to 5% above the manual's figures.
fn assert_costs(name: &str, trial: &Trial<2>, frames: usize, limits: [[u64; 2]; 3]) -> Result<()> {
    let job = Job::<i16, 2>::new(trial, 16, frames);
    BUDGETED
        .par_iter()
        .zip(limits)
        .try_for_each(|(&target, [most_fit, most_frame])| {
            let costs = job.costs(OptLevel::S, target)?;
            println!("{name} on the {target}: {costs:?}");
            assert!(costs.fit.mean <= 1000 * most_fit && costs.frame.mean <= 1000 * most_frame);
            Ok(())
        })
}

#[test]
#[ignore = "needs a data folder"]
fn real_shapes_cost_what_the_manual_says() -> Result<()> {
    let hands = data("files/table/mediapipe-hands.csv");
    let open =
        hands.select_rows((0..hands.shapes.len()).filter(|&row| hands.columns[0].cell(row) == "0"));
    assert_costs(
        "hands",
        &Trial::split(&open, Kind::Linear, 12),
        200,
        [[248, 71], [105, 32], [138, 38]],
    )?;
    assert_costs("worm", &worm(8), 200, [[355, 120], [148, 50], [192, 66]])?;
    // The faces are in no order, so their one frame is a fit.
    assert_costs(
        "faces",
        &trial("shapes/muct68.csv", Kind::Linear, 16),
        1,
        [[307; 2], [127; 2], [157; 2]],
    )
}
