//! Fractions of a frame, alone and beside pixels.

use pliant_tools::data::Dataset;
use pliant_tools::read::Options;

use crate::samples::{floats, header, loops};
use crate::{
    Folder, assert_noted, assert_refused, assert_values, changed, csv, model_of, options, read_for,
    read_with, table,
};

fn in_fractions(row: &[f64]) -> Vec<f64> {
    let sides = [1280.0, 720.0].into_iter().cycle();
    row.iter()
        .zip(sides)
        .map(|(value, side)| value / side)
        .collect()
}

fn fractions() -> String {
    header(12) + &changed(&loops(2), |_, row| in_fractions(row))
}

fn pixels() -> String {
    header(12) + &csv(&loops(2))
}

fn sized() -> Options {
    options(|it| it.image_size = Some([1280, 720]))
}

/// Checks that the first shape goes back to `in_file`, and is measured in the loops' own pixels.
#[track_caller]
fn assert_goes_back(data: &Dataset, in_file: &[f64]) {
    let (mut back, mut measured) = (data.select_rows([0]), data.select_rows([0]));
    data.to_file_coordinates(0, back.shapes.values_mut());
    assert_values(&back, in_file);
    data.to_true_proportions(0, measured.shapes.values_mut())
        .unwrap();
    assert_values(&measured, &loops(2)[0]);
}

#[test]
fn the_size_of_the_frame_makes_pixels_in_any_format() {
    let values = in_fractions(&loops(2).concat());
    let point = |it: &[f64]| format!(r#"{{"x": {}, "y": {}}}"#, it[0], it[1]);
    let json = |it: &[f64]| format!("[{}]\n", Vec::from_iter(it.chunks(2).map(point)).join(","));
    let files = [
        ("a.csv", fractions().into_bytes()),
        ("a.npy", floats("(40, 12, 2)", &values)),
        (
            "a.jsonl",
            String::from_iter(values.chunks(24).map(json)).into_bytes(),
        ),
    ];
    for (name, contents) in files {
        let read = read_with(name, contents, &sized()).unwrap();
        assert_values(&read, &loops(2).concat());
        assert_goes_back(&read, &values[..24]);
    }
    let deep = read_with(
        "a.csv",
        "x0,y0,z0,x1,y1,z1\n.5,.25,-.25,.25,.5,0\n",
        &sized(),
    )
    .unwrap();
    assert_values(&deep, &[640.0, 180.0, -320.0, 320.0, 360.0, 0.0]);
}

#[test]
fn fractions_alone_need_no_size_until_they_are_measured() {
    let data = table(fractions()).unwrap();
    assert_noted(&data, "--image-size");
    let (model, first) = (model_of(&data), data.shapes.shape(0));
    let again = read_for(&model, "a.csv", fractions(), &Options::default()).unwrap();
    assert_values(&again, data.shapes.values());
    let refusal = again
        .to_true_proportions(0, &mut first.to_vec())
        .unwrap_err();
    assert!(refusal.to_string().contains("--image-size"));

    let with_size = read_for(&model, "a.csv", fractions(), &sized()).unwrap();
    assert_values(&with_size, data.shapes.values());
    assert_goes_back(&with_size, first);
}

#[test]
fn the_size_is_asked_for_where_fractions_meet_pixels() {
    let (in_pixels, fractional) = (table(pixels()).unwrap(), table(fractions()).unwrap());
    for (trained, text) in [(&in_pixels, fractions()), (&fractional, pixels())] {
        let model = model_of(trained);
        assert_refused(
            read_for(&model, "a.csv", &text, &Options::default()),
            &["--image-size"],
        );
        let read = read_for(&model, "a.csv", &text, &sized()).unwrap();
        assert_values(&read, trained.shapes.values());
        assert_goes_back(&read, table(text).unwrap().shapes.shape(0));
    }
    let folder = Folder::new();
    folder.write("a.csv", pixels());
    folder.write("b.csv", fractions());
    assert_refused(folder.read(&Options::default()), &["b.csv", "--image-size"]);
    assert_values(
        &folder.read(&sized()).unwrap(),
        &loops(2).concat().repeat(2),
    );
}

#[test]
fn the_size_from_training_holds_for_later_fractions_only() {
    let model = model_of(&read_with("a.csv", fractions(), &sized()).unwrap());
    for text in [fractions(), pixels()] {
        assert_values(
            &read_for(&model, "a.csv", text, &Options::default()).unwrap(),
            &loops(2).concat(),
        );
    }
}

#[test]
fn lengths_that_are_merely_small_are_not_fractions() {
    let moved = |origin: fn(&[f64], usize) -> f64| {
        let small = |_, row: &[f64]| {
            (0..24)
                .map(|at| (row[at] - origin(row, at % 2)) / 200.0)
                .collect()
        };
        header(12) + &changed(&loops(2), small)
    };
    let centred = moved(|_, axis| [300.0, 200.0][axis]);
    let from_corner = moved(|row, axis| {
        row.iter()
            .skip(axis)
            .step_by(2)
            .copied()
            .fold(f64::MAX, f64::min)
    });
    let in_metres = fractions().replacen('\n', &format!("\n{}\n", ["m"; 24].join(",")), 1);
    let model = model_of(&table(pixels()).unwrap());
    for text in [&centred, &from_corner, &in_metres] {
        let read = read_for(&model, "a.csv", text, &Options::default()).unwrap();
        assert!(read.notes.iter().all(|it| !it.contains("fractions")));
    }
    let of_small = model_of(&table(centred).unwrap());
    let shifted = read_for(&of_small, "a.csv", fractions(), &Options::default()).unwrap();
    assert_eq!(shifted.notes, [""; 0]);
}
