//! What `pliant fit` and `pliant track` make of a data set.

use pliant_tools::data::{Column, Dataset};
use pliant_tools::fit::{Options, fit_rows, track_rows};
use pliant_tools::model::Model;
use pliant_tools::synth::Lamp;
use pliant_tools::train::train;
use xtask::Result;

fn lamps() -> Result<(Model, Dataset)> {
    let model = train(&Lamp::default().sample(60, 1)?, &Default::default())?.model;
    Ok((model, Lamp::default().sample(6, 2)?))
}

fn cells<'a>(data: &'a Dataset, name: &str) -> Vec<&'a str> {
    data.column(name).unwrap().iter().collect()
}

fn assert_near(found: &[f64], expected: &[f64]) {
    assert_eq!(found.len(), expected.len());
    for (found, expected) in found.iter().zip(expected) {
        assert!(
            (found - expected).abs() < 0.03,
            "{found} against {expected}"
        );
    }
}

#[test]
fn landmarks_are_matched_by_name() -> Result<()> {
    let (model, truth) = lamps()?;
    let mut seen = truth.select_landmarks(&[9, 8, 7, 6, 5, 3, 2, 1, 0])?;
    seen.names[1] = "bulb".into();
    let repaired = fit_rows(&model, &seen, &Options::default())?.data;
    assert_eq!(repaired.names[9..], ["elbow", "rim_lower"]);
    let expected = truth.select_landmarks(&[9, 8, 7, 6, 5, 3, 2, 1, 0, 4, 8])?;
    assert_near(repaired.shapes.values(), expected.shapes.values());
    assert_eq!(repaired.shapes.shape(0)[2..4], seen.shapes.shape(0)[2..4]);

    seen.names.iter_mut().for_each(|name| name.push('2'));
    let refusal = |seen: &Dataset| {
        fit_rows(&model, seen, &Options::default())
            .unwrap_err()
            .to_string()
    };
    assert!(refusal(&seen).contains("lack most of the model's landmarks"));
    seen.names.clear();
    assert!(refusal(&seen).contains("9 landmarks, but the model has 10"));
    Ok(())
}

#[test]
fn every_row_is_answered_with_its_columns_and_one_ok() -> Result<()> {
    let (model, truth) = lamps()?;
    let (mut seen, mut options) = (truth.clone(), Options::default());
    (options.details, options.joints) = (true, true);
    seen.columns.push(Column::new("ok", ["old"; 6]));
    seen.shapes.values_mut()[20..40].fill(f64::NAN);
    seen.shapes.values_mut()[40..60].fill(7.0);
    seen.shapes.values_mut()[70] += 0.3;
    seen.shapes.values_mut()[90] += 0.08;
    seen.confidences = Some(
        (0..60)
            .map(|point| if point == 45 { 0.01 } else { 0.9 })
            .collect(),
    );
    let repaired = fit_rows(&model, &seen, &options)?.data;
    assert_eq!(repaired.columns[..3], truth.columns);
    assert_eq!(cells(&repaired, "ok"), ["1", "0", "0", "1", "1", "1"]);
    assert_eq!(
        cells(&repaired, "rejected"),
        ["", "", "", "wrist", "wrist", ""]
    );
    assert_eq!(repaired.shapes.shape(2), [7.0; 20]);
    assert_near(
        &repaired.shapes.values()[60..],
        &truth.shapes.values()[60..],
    );
    let number = |data: &Dataset, name: &str| cells(data, name)[5].parse::<f64>().unwrap();
    assert!(
        (number(&repaired, "angle at elbow") - 180.0 - number(&truth, "elbow_angle")).abs() < 2.0
    );
    assert!((number(&repaired, "length from elbow to wrist") - 0.4).abs() < 0.01);
    Ok(())
}

#[test]
fn tracking_takes_its_times_from_a_column() -> Result<()> {
    let (model, mut seen) = lamps()?;
    seen.columns
        .push(Column::new("t", ["0", "0.5", "0.5", "9", "0", "1"]));
    seen.columns
        .push(Column::new("bad", ["0", "1", "soon", "3", "4", "5"]));
    let track = |time| track_rows(&model, &seen, Some(time), &Options::default());
    assert_near(track("t")?.data.shapes.values(), seen.shapes.values());
    assert!(
        track("bad")
            .unwrap_err()
            .message()
            .starts_with("shape 3: the time \"soon\"")
    );
    assert!(track("frame").unwrap_err().message().contains("no column"));
    Ok(())
}

#[test]
fn the_inputs_own_columns_survive_under_other_names() -> Result<()> {
    let (model, mut seen) = lamps()?;
    let own = ["y", "n", "y", "?", "y", "n"];
    seen.columns = ["OK", "verdict", "input_verdict"]
        .map(|name| Column::new(name, own))
        .into();
    let mut options = Options::default();
    options.details = true;
    let repaired = fit_rows(&model, &seen, &options)?.data;
    for name in ["input_OK", "input_input_verdict", "input_verdict"] {
        assert_eq!(cells(&repaired, name), own);
    }
    assert_eq!(cells(&repaired, "ok"), ["1"; 6]);
    assert_eq!(cells(&repaired, "verdict"), ["plausible"; 6]);
    assert!(repaired.notes.concat().contains("`OK` as `input_OK`"));
    Ok(())
}
