//! Which points count as not seen.

use pliant_tools::Result;
use pliant_tools::data::Dataset;
use pliant_tools::read::{Marker, Options};

use crate::samples::{COCO, PLAIN, floats, header, loops};
use crate::{
    assert_noted, assert_refused, assert_values, csv, model_of, options, read_file, read_for,
    read_with, table,
};

fn missing(dataset: &Dataset) -> Vec<usize> {
    let points = dataset.shapes.values().chunks(dataset.shapes.dims());
    let gaps = points
        .enumerate()
        .filter(|(_, point)| point.iter().all(|it| it.is_nan()));
    gaps.map(|(index, _)| index).collect()
}

fn read(shapes: &[Vec<f64>], options: &Options) -> Result<Dataset> {
    read_with("a.csv", header(12) + &csv(shapes), options)
}

/// The loops, each moved so that `origin` of it is at 0,0.
fn moved(origin: impl Fn(&[f64], usize) -> f64) -> Vec<Vec<f64>> {
    let shift = |shape: &Vec<f64>| {
        (0..24)
            .map(|at| shape[at] - origin(shape, at % 2))
            .collect()
    };
    loops(2).iter().map(shift).collect()
}

#[test]
fn a_point_lacking_any_coordinate_is_missing() {
    for word in ["", "NaN", "NA", "#N/A", "null"] {
        assert_eq!(
            missing(&table(PLAIN.replace("33", word)).unwrap()),
            [4],
            "{word}"
        );
    }
}

#[test]
fn a_shape_that_was_not_seen_keeps_its_row() {
    let read = table(PLAIN.replace('\n', "\n,,,,,\n")).unwrap();
    assert_eq!(missing(&read), [0, 1, 2, 6, 7, 8, 12, 13, 14]);
}

#[test]
fn a_marker_among_pixels_is_missing() {
    for marker in [0.0, -1.0, -999.0, 9999.0] {
        let mut shapes = loops(2);
        shapes[1][4..6].fill(marker);
        let marked = read(&shapes, &Options::default()).unwrap();
        assert_eq!(missing(&marked), [14]);
        assert_noted(&marked, &format!("1 point at {marker},{marker} as missing"));
        let kept = read(&shapes, &options(|it| it.missing = Some(Marker::None))).unwrap();
        assert_eq!(kept.shapes.missing_points(), 0);
    }
}

#[test]
fn a_landmark_that_is_always_the_origin_is_real() {
    let mut shapes = moved(|shape, axis| shape[axis]);
    shapes[2].fill(0.0);
    let read = read(&shapes, &Options::default()).unwrap();
    assert_eq!(missing(&read), Vec::from_iter(24..36));
    assert_noted(&read, "39 points at 0,0 as real");
}

#[test]
fn one_bad_row_does_not_unseat_the_origin() {
    let rooted = moved(|shape, axis| shape[axis]);
    let model = model_of(&read(&rooted, &Options::default()).unwrap());
    let slips: [fn(&mut [f64]); 3] = [
        |shape| shape[1] = 250.0,
        |shape| (0..2).for_each(|axis| shape.swap(axis, 12 + axis)),
        |shape| shape.iter_mut().for_each(|it| *it += 500.0),
    ];
    for slip in slips {
        let mut shapes = rooted.clone();
        slip(&mut shapes[1]);
        let spoilt = read(&shapes, &Options::default()).unwrap();
        assert_values(&spoilt, &shapes.concat());
        assert_eq!(model_of(&spoilt).training.reading, model.training.reading);
        for few in [&shapes[..3], &shapes[1..2]] {
            let text = header(12) + &csv(few);
            let later = read_for(&model, "a.csv", text, &Options::default());
            assert_values(&later.unwrap(), &few.concat());
        }
    }
}

#[test]
fn a_landmark_that_is_seen_once_is_still_missing_at_zero() {
    let mut shapes = loops(2);
    shapes[1..].iter_mut().for_each(|it| it[..2].fill(0.0));
    shapes[0][4..6].fill(0.0);
    let read = read(&shapes, &Options::default()).unwrap();
    assert_eq!(read.shapes.missing_points(), 40);
}

#[test]
fn zeros_among_fractions_are_missing_though_depth_is_signed() {
    let frame = |shape: &Vec<f64>| {
        let seen = shape.chunks(3).flat_map(|it| {
            [
                it[0] / 350.0 - 0.5,
                it[1] / 250.0 - 0.5,
                it[2] / 500.0 - 1.0,
            ]
        });
        seen.take(27).chain([0.0; 9]).collect::<Vec<f64>>()
    };
    let values: Vec<f64> = loops(3).iter().flat_map(frame).collect();
    let read = read_file("a.npy", floats("(40, 12, 3)", &values)).unwrap();
    assert_eq!(read.shapes.missing_points(), 120);
}

#[test]
fn a_landmark_that_is_always_far_off_at_zero_is_missing() {
    let mut shapes = loops(2);
    shapes.iter_mut().for_each(|shape| shape[..2].fill(0.0));
    assert_eq!(
        read(&shapes, &Options::default())
            .unwrap()
            .shapes
            .missing_points(),
        40
    );
}

#[test]
fn a_point_at_the_corner_of_its_own_box_is_real() {
    let least = |shape: &[f64], axis: usize| {
        shape
            .iter()
            .skip(axis)
            .step_by(2)
            .copied()
            .fold(f64::MAX, f64::min)
    };
    let mut shapes = moved(least);
    for (row, shape) in shapes.iter_mut().enumerate() {
        shape[14..16].copy_from_slice(&[(row % 7) as f64, (row % 9) as f64]);
    }
    assert_noted(
        &read(&shapes, &Options::default()).unwrap(),
        "1 point at 0,0 as real",
    );
}

#[test]
fn zeros_that_could_be_either_need_the_option() {
    let mut shapes = moved(|_, axis| [350.0, 200.0][axis]);
    shapes[3..9].iter_mut().for_each(|shape| {
        let origin = [shape[0], shape[1]];
        (0..24).for_each(|at| shape[at] -= origin[at % 2]);
    });
    assert_refused(
        read(&shapes, &Options::default()),
        &["line 5", "--missing 0", "--missing none"],
    );
    let told = read(
        &shapes,
        &options(|it| it.missing = Some(Marker::Value(0.0))),
    );
    assert_eq!(told.unwrap().shapes.missing_points(), 6);
}

#[test]
fn tps_marks_with_minus_one_but_may_have_real_negatives() {
    let marked = read_file("a.tps", "LM=3\n5 6\n-1 -1\n7 9\nSCALE=0.5\n").unwrap();
    assert_eq!(missing(&marked), [1]);
    let aligned = read_file("a.tps", "LM=4\n-1 -1\n1 -1\n1 1\n-1 1.5\n").unwrap();
    assert_eq!(aligned.shapes.missing_points(), 0);
}

#[test]
fn a_hidden_point_is_missing_whatever_its_coordinates() {
    let read = read_file("a.json", COCO.replace("23.5, 1", "23.5, 0")).unwrap();
    assert_eq!(missing(&read), [1]);
    assert_eq!(read.confidences, None);
}

#[test]
fn likelihoods_and_scores_have_their_own_thresholds() {
    let text = "a.x,a.y,a.likelihood,b.x,b.y,b.likelihood\n1,2,0.25,3,4,\n5,6,0.125,7,8,1\n";
    let read = table(text).unwrap();
    assert_eq!(missing(&read), [0, 2]);
    assert_eq!(read.confidences.unwrap()[2..], [0.125, 1.0]);
    assert_eq!(
        missing(&table(text.replace("likelihood", "score")).unwrap()),
        [2]
    );
    let lenient = read_with("a.csv", text, &options(|it| it.min_confidence = Some(0.1)));
    assert_eq!(lenient.unwrap().shapes.missing_points(), 0);
}

#[test]
fn a_visibility_that_is_always_zero_says_nothing() {
    let read = table("x1,y1,z1,v1,x2,y2,z2,v2\n1,2,3,0,4,5,6,0\n").unwrap();
    assert_eq!(read.shapes.values(), [1.0, 2.0, 3.0, 4.0, 5.0, 6.0]);
}

#[test]
fn a_marker_that_was_never_captured_is_not_the_origin() {
    // The origin is beside landmark 0, far from those that are listed beside landmark 6.
    let mut shapes = moved(|shape, axis| shape[axis] + [20.0, 5.0][axis]);
    shapes.iter_mut().for_each(|shape| shape[12..14].fill(0.0));
    assert_refused(
        read(&shapes, &Options::default()),
        &["landmark 6", "--missing 0"],
    );
    let captured = read_file("a.trc", header(12) + &csv(&shapes)).unwrap();
    assert_eq!(captured.shapes.missing_points(), 40);
}

#[test]
fn percentages_are_confidences() {
    let text = |cells: [&str; 2]| {
        format!(
            "a.x,a.y,a.conf,b.x,b.y,b.conf\n11,12,{},13,14,{}\n",
            cells[0], cells[1]
        )
    };
    for cells in [["0.95", "0.03"], ["95", "3"], ["95%", "3 %"]] {
        let read = table(text(cells)).unwrap();
        assert_eq!(missing(&read), [1]);
        assert_eq!(read.confidences.unwrap(), [0.95, 0.03]);
    }
    assert_refused(table(text(["255", "3"])), &["line 2", "255", "0 to 100"]);
}
