//! Arrays with more to them than shapes, landmarks and coordinates.

use pliant_tools::read::{Layout, Marker, Options, Order};

use crate::samples::{VALUES, floats, loops, npy, npy_of_values, zipped};
use crate::{
    Folder, assert_refused, assert_values, cells, only, options, part, read_file, read_with,
};

/// The first `2 * tracks` loops as two frames of `tracks` tracks, in SLEAP's order.
fn by_track(dims: usize, tracks: usize) -> (Vec<u8>, Vec<f64>) {
    let shapes = &loops(dims)[..2 * tracks];
    let of_frame = |frame: usize| {
        (0..12 * dims).flat_map(move |at| (0..tracks).map(move |it| shapes[2 * it + frame][at]))
    };
    let values: Vec<f64> = (0..2).flat_map(of_frame).collect();
    (
        floats(&format!("(2, 12, {dims}, {tracks})"), &values),
        shapes.concat(),
    )
}

#[test]
fn an_axis_of_tracks_is_not_one_of_coordinates() {
    for tracks in 1..=5 {
        let (file, expected) = by_track(2, tracks);
        assert_values(&read_file("a.npy", &file).unwrap(), &expected);
        let first = read_with("a.npy", &file, &only("track=0")).unwrap();
        assert_values(&first, &expected[..48]);
        assert_eq!(cells(&first, "frame"), ["0", "1"]);
    }
    let (file, expected) = by_track(3, 2);
    assert_refused(read_file("a.npy", &file), &["--layout tracks"]);
    let told = options(|it| it.layout = Some(Layout::Tracks));
    assert_values(&read_with("a.npy", &file, &told).unwrap(), &expected);

    let tracks_second = floats("(20, 2, 12, 2)", &loops(2).concat());
    let second = read_with("a.npy", tracks_second, &only("axis1=1")).unwrap();
    assert_eq!(
        (second.shapes.len(), second.shapes.shape(0)),
        (20, &loops(2)[1][..])
    );
}

#[test]
fn shapes_may_lie_along_the_last_axis() {
    let values: Vec<f64> = (0..24)
        .flat_map(|at| loops(2).into_iter().map(move |it| it[at]))
        .collect();
    let told = options(|it| it.layout = Some(Layout::Landmarks));
    assert_values(
        &read_with("a.npy", floats("(12, 2, 40)", &values), &told).unwrap(),
        &loops(2).concat(),
    );

    let three: Vec<f64> = values.chunks(40).flat_map(|it| it[..3].to_vec()).collect();
    let file = floats("(12, 2, 3)", &three);
    assert_refused(read_file("a.npy", &file), &["--layout landmarks"]);
    assert_values(
        &read_with("a.npy", &file, &told).unwrap(),
        &loops(2)[..3].concat(),
    );
    let rows = options(|it| it.layout = Some(Layout::Rows));
    assert_values(&read_with("a.npy", &file, &rows).unwrap(), &three);
}

#[test]
fn holistic_arrays_have_visibilities_for_the_body_alone() {
    for face in [0, 468, 478] {
        let point = |index: usize| [0.3 + index as f64 / 2e3, 0.4, -0.1];
        let body =
            (0..33).flat_map(|it| [&point(it)[..], &[if it == 5 { 0.1 } else { 0.9 }]].concat());
        let seen = 33 + face + 21;
        let frame: Vec<f64> = body
            .chain((33..seen).flat_map(point))
            .chain([0.0; 63])
            .collect();
        let (folder, shape) = (Folder::new(), format!("({},)", frame.len()));
        folder.write("0.npy", floats(&shape, &frame));
        folder.write("1.npy", floats(&shape, &vec![0.0; frame.len()]));

        let expected = |it| {
            if it < seen && it != 5 {
                point(it)
            } else {
                [f64::NAN; 3]
            }
        };
        let expected: Vec<f64> = (0..2 * (seen + 21)).flat_map(expected).collect();
        assert_values(&folder.read(&Options::default()).unwrap(), &expected);
        let mut plain = options(|it| (it.order, it.dims) = (Some(Order::Xyxy), Some(3)));
        plain.missing = Some(Marker::None);
        let overruled = read_with("a.npy", floats(&shape, &frame), &plain).unwrap();
        assert_eq!(overruled.shapes.width(), frame.len());
        if face > 0 {
            let mut face_first = frame.clone();
            face_first[..132 + 3 * face].rotate_left(132);
            let read = read_file("a.npy", floats(&shape, &face_first));
            assert_refused(read, &["Holistic", "--order xyxy"]);
        }
    }
}

#[test]
fn npz_gives_shapes_with_their_labels_and_scores() {
    let (shapes, classes) = (npy_of_values(), npy("|u1", "False", "(2,)", &[7, 9]));
    let scores = floats("(2, 3)", &[0.9, 0.9, 0.9, 0.9, 0.9, 0.1]);
    let pickled = npy("|O", "False", "()", b"never unpickled");
    let archive = zipped(&[
        ("y.npy", &classes),
        ("x.npy", &shapes),
        ("scores.npy", &scores),
        ("meta.npy", &pickled),
    ]);
    let read = read_file("a.npz", archive).unwrap();
    assert_values(&read, &[&VALUES[..10], &[f64::NAN; 2]].concat());
    assert_eq!(cells(&read, "y"), ["7", "9"]);

    let two = zipped(&[
        ("train.npy", &floats("(1, 3, 2)", &VALUES[..6])),
        ("test.npy", &shapes),
    ]);
    assert_refused(read_file("a.npz", &two), &["--part", "\"train\", \"test\""]);
    assert_values(&read_with("a.npz", &two, &part("Test")).unwrap(), &VALUES);
    assert_refused(
        read_with("a.npz", &two, &part("val")),
        &["no array \"val\""],
    );
}

#[test]
fn an_array_from_python_2_is_read() {
    assert_values(
        &read_file("a.npy", floats("(2L, 3L, 2L)", &VALUES)).unwrap(),
        &VALUES,
    );
}
