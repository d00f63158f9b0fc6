//! What OpenPose and MediaPipe write.

use pliant_tools::read::Options;

use crate::samples::{MEDIAPIPE, OPENPOSE, VALUES};
use crate::{Folder, assert_refused, assert_values, cells, part, read_file, read_with};

#[test]
fn openpose_gives_a_shape_for_each_person_and_keeps_empty_frames() {
    let folder = Folder::new();
    folder.write(
        "walk_000000000009_keypoints.json",
        r#"{"version": 1.3, "people": []}"#,
    );
    folder.write("walk_000000000010_keypoints.json", OPENPOSE);
    let read = folder.read(&Options::default()).unwrap();
    assert_values(&read, &[&[f64::NAN; 6][..], &VALUES].concat());
    assert_eq!(
        [cells(&read, "frame"), cells(&read, "person")],
        [["9", "10", "10"], ["0", "0", "1"]]
    );
    assert_eq!(read.confidences.unwrap()[3..6], [0.9, 0.3, 0.8]);

    let hand = read_with("a.json", OPENPOSE, &part("hand_left")).unwrap();
    assert_values(&hand, &[&[1.0, 2.0][..], &[f64::NAN; 6]].concat());
    assert_refused(
        read_file("a.json", OPENPOSE.replace("46, 0.9", "46")),
        &["person 2", "3 numbers"],
    );
}

#[test]
fn mediapipe_points_are_found_however_they_are_nested() {
    let read = read_file("a.json", MEDIAPIPE).unwrap();
    assert_values(&read, &VALUES);
    assert_eq!(cells(&read, "frame"), ["7", "8"]);

    let listed = |shape: &[f64], spell: fn(usize, f64, f64) -> String| {
        let points = shape
            .chunks(2)
            .enumerate()
            .map(|(at, it)| spell(at, it[0], it[1]));
        points.collect::<Vec<_>>().join(",")
    };
    let both = |spell| [&VALUES[..6], &VALUES[6..]].map(|shape| listed(shape, spell));
    let [a, b] = both(|_, x, y| format!(r#"{{"x": {x}, "y": {y}, "visibility": 0}}"#));
    let [c, d] = both(|at, x, y| {
        format!(
            r#""{}": {{"X": {x}, "Y": {y}}}"#,
            ["NOSE", "EYE", "EAR"][at]
        )
    });
    let [e, f] = both(|_, x, y| format!("[{x}, {y}]"));
    let named = format!("[{{{c}}}, {{{d}}}]");
    assert_eq!(
        read_file("a.json", &named).unwrap().names,
        ["NOSE", "EYE", "EAR"]
    );
    for text in [
        named,
        format!("[[{a}], [{b}]]"),
        format!(
            r#"{{"landmarks": [[{a}], [{b}]], "worldLandmarks": [[{b}], [{a}]], "handedness": []}}"#
        ),
        format!(r#"{{"fps": 30, "frames": {{"frame_9": [{a}], "frame_10": [{b}]}}}}"#),
        format!("{{\"landmark\": [{a}]}}\r\n{{\"landmark\": [{b}]}}\r\n"),
        format!(r#"[{{"box": [[1, 2], [3, 4]], "landmarks": [{e}]}}, {{"landmarks": [{f}]}}]"#),
    ] {
        assert_values(&read_file("a.json", &text).expect(&text), &VALUES);
    }
}

#[test]
fn mediapipe_keeps_empty_frames_and_asks_which_of_several_lists() {
    let hand = r#"[{"x": 0.25, "y": 0.5, "z": -0.5}, {"x": 0.5, "y": 0.75, "z": 0.25}]"#;
    let text = format!(r#"[{{"left": null, "right": {hand}}}, {{"left": {hand}, "right": []}}]"#);
    assert_refused(
        read_file("a.json", &text),
        &["--part", "\"right\", \"left\""],
    );
    let left = read_with("a.json", &text, &part("left")).unwrap();
    assert_values(
        &left,
        &[[f64::NAN; 6], [0.25, 0.5, -0.5, 0.5, 0.75, 0.25]].concat(),
    );
    assert_refused(
        read_file("a.json", MEDIAPIPE.replace("33", "\"33 px\"")),
        &["list 2", "point 1"],
    );
    assert_refused(read_file("a.json", &MEDIAPIPE[..120]), &["line 3"]);
}

#[test]
fn openpose_numbers_the_frames_of_a_second_camera() {
    let read = read_file("take_2_000000000010_keypoints_1.json", OPENPOSE).unwrap();
    assert_eq!(cells(&read, "frame"), ["10", "10"]);
}

#[test]
fn a_box_and_a_centre_do_not_hide_the_landmarks_beside_them() {
    let beside = r#""box": {"x": 1, "y": 2, "w": 9}, "centre": {"x": 5, "y": 6}, "landmarks""#;
    let text = MEDIAPIPE.replace("\"landmarks\"", beside);
    assert_refused(read_file("a.json", &text), &["--part", "\"landmarks\""]);
    let read = read_with("a.json", &text, &part("landmarks")).unwrap();
    assert_values(&read, &VALUES);
    assert_eq!(cells(&read, "frame"), ["7", "8"]);
}

#[test]
fn points_of_several_frames_are_not_one_shape() {
    let point = |at| format!(r#"{{"frame": {}, "x": {at}, "y": 9}}"#, at / 3);
    let text = format!("[{}]", Vec::from_iter((0..6).map(point)).join(","));
    assert_refused(read_file("a.json", text), &["\"frame\"", "CSV"]);
}

#[test]
fn a_frame_without_hands_keeps_its_row() {
    let text = r#"[{"frame": 7, "hands": []}, {"frame": 8, "hands": [{"side": "left", "landmarks":
        [{"x": 11, "y": 22, "score": 0.3}, {"x": 33, "y": 24, "score": 0.1}]}]}]"#;
    let (read, gap) = (read_file("a.json", text).unwrap(), f64::NAN);
    assert_values(&read, &[gap, gap, gap, gap, 11.0, 22.0, gap, gap]);
    assert_eq!(cells(&read, "frame"), ["7", "8"]);
}
