//! What training decided holds for later files of the same kind, and for no others.

use pliant_tools::model::Model;
use pliant_tools::read::{Layout, Marker, Options, Order};

use crate::samples::{FCSV, header, loops};
use crate::{
    Folder, assert_refused, assert_values, changed, csv, model_of, options, planar, read_for,
    read_with, table,
};

#[track_caller]
fn assert_read(model: &Model, text: &str, expected: &[f64]) {
    assert_values(
        &read_for(model, "a.csv", text, &Options::default()).unwrap(),
        expected,
    );
}

#[test]
fn columns_hold_for_one_row_but_not_for_labels_elsewhere() {
    let shapes = loops(2);
    let labelled = |rows| {
        changed(rows, |index, row| {
            [&[640.0, 480.0 + (index % 2) as f64], row].concat()
        })
    };
    let told = options(|it| it.columns = Some(2..26));
    let model = model_of(&read_with("a.csv", labelled(&shapes), &told).unwrap());
    assert_read(&model, &labelled(&shapes[..1]), &shapes[0]);
    let labelled_last = changed(&shapes, |index, row| {
        [row, &[index as f64, (index % 3) as f64]].concat()
    });
    for other in [labelled_last, csv(&shapes), header(12) + &csv(&shapes)] {
        assert_read(&model, &other, &shapes.concat());
    }
}

#[test]
fn an_order_holds_where_the_numbers_do_not_speak_against_it() {
    let few: Vec<Vec<f64>> = loops(2).iter().map(|it| it[..8].to_vec()).collect();
    let text = changed(&few, |_, row| planar(row, 2));
    assert_refused(table(&text), &["--order"]);
    let told = options(|it| it.order = Some(Order::Xxyy));
    assert_read(
        &model_of(&read_with("a.csv", &text, &told).unwrap()),
        &text,
        &few.concat(),
    );

    let texts = [csv(&loops(2)), changed(&loops(2), |_, row| planar(row, 2))];
    for trained in &texts {
        let model = model_of(&table(trained).unwrap());
        texts
            .iter()
            .for_each(|text| assert_read(&model, text, &loops(2).concat()));
    }
}

#[test]
fn a_layout_holds_for_tables_of_its_height() {
    let shapes = loops(2);
    let in_columns = |count| {
        csv(&Vec::from_iter((0..24).map(|at| {
            shapes.iter().take(count).map(|it| it[at]).collect()
        })))
    };
    let told = options(|it| it.layout = Some(Layout::Columns));
    let model = model_of(&read_with("a.csv", in_columns(40), &told).unwrap());
    for count in [1, 2, 40] {
        assert_read(&model, &in_columns(count), &shapes[..count].concat());
    }
    assert_read(&model, &csv(&shapes[..24]), &shapes[..24].concat());
}

#[test]
fn a_marker_holds_for_coordinates_of_its_kind() {
    let text = |rows: &[Vec<f64>]| header(12) + &csv(rows);
    let missing = |model: &Model, rows: &[Vec<f64>]| {
        let read = read_for(model, "a.csv", text(rows), &Options::default());
        read.unwrap().shapes.missing_points()
    };
    let mut marked = loops(2);
    marked[0][..2].fill(-2.0);
    let told = options(|it| it.missing = Some(Marker::Value(-2.0)));
    assert_eq!(
        missing(
            &model_of(&read_with("a.csv", text(&marked), &told).unwrap()),
            &marked[..1]
        ),
        1
    );

    marked[0][..2].fill(0.0);
    let from_first = |it: &Vec<f64>| (0..24).map(|at| it[at] - it[at % 2]).collect();
    let rooted: Vec<Vec<f64>> = loops(2).iter().map(from_first).collect();
    for trained in [&marked, &rooted] {
        let model = model_of(&table(text(trained)).unwrap());
        assert_eq!(
            [missing(&model, &marked[..1]), missing(&model, &rooted[..1])],
            [1, 0]
        );
    }
    let kept = options(|it| it.missing = Some(Marker::None));
    let mut cornered = loops(2);
    cornered.iter_mut().for_each(|it| it[..2].fill(0.0));
    assert_eq!(
        missing(
            &model_of(&read_with("a.csv", text(&cornered), &kept).unwrap()),
            &cornered
        ),
        0
    );
}

#[test]
fn later_files_are_brought_to_the_model_s_axes_and_dimensions() {
    let folder = Folder::new();
    for index in 0..6 {
        let text = FCSV
            .replace("LPS", "RAS")
            .replace("10.5", &format!("1{index}"));
        folder.write(&format!("{index}.fcsv"), text);
    }
    let model = model_of(&folder.read(&Options::default()).unwrap());
    let read = read_for(&model, "a.fcsv", FCSV, &Options::default()).unwrap();
    assert_eq!(read.shapes.values()[..3], [-10.5, -21.0, 32.0]);
    let flat = model_of(&folder.read(&options(|it| it.dims = Some(2))).unwrap());
    let read = read_for(&flat, "a.fcsv", FCSV, &Options::default()).unwrap();
    assert_eq!(read.shapes.values()[..3], [-10.5, -21.0, -23.5]);
}

#[test]
fn a_decision_that_no_reader_makes_is_refused() {
    let json = model_of(&table(csv(&loops(2))).unwrap()).to_json().unwrap();
    let faults = [
        ("dims", "7"),
        ("order", "\"yx\""),
        ("columns", "[0, 24]"),
        ("columns", "[1, 25]"),
        ("image_size", "[0, 1]"),
        ("millimetres", "0"),
    ];
    for (key, value) in faults {
        let mut model: serde_json::Value = serde_json::from_str(&json).unwrap();
        model["training"]["reading"][key] = serde_json::from_str(value).unwrap();
        let refusal = Model::from_json(&model.to_string()).unwrap_err();
        assert!(refusal.to_string().contains(key), "{refusal}");
    }
}
