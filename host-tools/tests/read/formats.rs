//! The formats that are not tables.

use pliant_tools::read::{self, Options};

use crate::samples::{COCO, DLIB, PTS, TPS, VALUES, YOLO, YOLO_YAML, npy, npy_of_values};
use crate::{
    Folder, assert_noted, assert_refused, assert_values, cells, only, options, read_file, read_with,
};

#[test]
fn tps_is_scaled_and_turned_over_and_can_be_turned_back() {
    let read = read_file("a.TPS", TPS).unwrap();
    assert_values(&read, &VALUES);
    assert_eq!(cells(&read, "id"), ["first", ""]);
    let mut shape = read.shapes.shape(0).to_vec();
    read.to_file_coordinates(0, &mut shape);
    assert_eq!(shape, [21.0, -42.0, 64.0, -47.0, 48.0, -90.0]);
    assert_values(&read_file("a.txt", TPS).unwrap(), &VALUES);
}

#[test]
fn tps_stays_in_pixels_unless_every_specimen_has_a_scale() {
    let partial = read_file("a.tps", TPS.replace("SCALE=0,1", "SCALE=")).unwrap();
    assert_eq!(partial.shapes.shape(0)[..2], [21.0, 42.0]);
    assert_noted(&partial, "1 of 2");
    let named = read_file("a.tps", TPS.replace("SCALE=0.5", "")).unwrap();
    assert_noted(&named, "without is \"first\"");

    let in_image = options(|it| it.image_size = Some([640, 480]));
    let read = read_with("a.tps", "LM=2\n1 80\n2 400\nSCALE=0.5\n", &in_image).unwrap();
    assert_values(&read, &[1.0, 400.0, 2.0, 80.0]);
}

#[test]
fn tps_in_space_keeps_its_handedness() {
    let read = read_file("a.tps", "LM3=2\n1 2 3\n4 5 6\nSCALE=2\n").unwrap();
    assert_values(&read, &[2.0, 4.0, 6.0, 8.0, 10.0, 12.0]);
    let named = read_file("a.tps", "lm=2\tskull\n1 2 3\n4 5 6\n").unwrap();
    assert_eq!(
        (named.shapes.dims(), cells(&named, "id")),
        (3, vec!["skull"])
    );
    assert_refused(read_file("a.tps", "LM=2\n1 7 3\n2 5 6\n"), &["numbered"]);
}

#[test]
fn tps_curves_must_match_or_be_resampled() {
    let curves = options(|it| it.curves = true);
    assert_refused(
        read_with("a.tps", TPS, &curves),
        &["line 13", "[2]", "[3]", "--resample"],
    );
    let read = read_with("a.tps", TPS, &options(|it| it.resample = Some(3))).unwrap();
    assert_eq!(read.shapes.shape(0)[6..], [0.0, 1.0, 0.0, 3.0, 1.0, 4.0]);
    assert_eq!(read.shapes.shape(1)[6..], [1.0, 1.0, 5.0, 1.0, 9.0, 1.0]);

    let only_curves = "LM=0\nCURVES=1\nPOINTS=2\n1 2\n3 4\n";
    assert_refused(read_file("a.tps", only_curves), &["LM=0", "--curves"]);
    assert_values(
        &read_with("a.tps", only_curves, &curves).unwrap(),
        &[1.0, -2.0, 3.0, -4.0],
    );
}

#[test]
fn counts_that_do_not_match_are_refused() {
    let cases: [(&str, String, &[&str]); 7] = [
        (
            "a.tps",
            TPS.replace("LM=3", "LM=4"),
            &["line 1", "3 points", "expected 4"],
        ),
        (
            "a.tps",
            TPS.replace("LM=3", "LM=2"),
            &["line 4", "more points than the 2"],
        ),
        (
            "a.tps",
            TPS.replace("64 -47", "64 -47 1"),
            &["line 3", "2 coordinates"],
        ),
        (
            "a.tps",
            format!("{TPS}LM=1\n1 2\n"),
            &["line 23", "1 landmark", "line 1"],
        ),
        (
            "a.pts",
            PTS.replace("25 46\n", ""),
            &["line 6", "2 points", "expected 3"],
        ),
        ("a.pts", PTS.replace('}', ""), &["closing"]),
        (
            "a.json",
            COCO.replace(", 46, 2]", ", 46]"),
            &["annotation 3", "8 numbers"],
        ),
    ];
    for (name, text, words) in cases {
        assert_refused(read_file(name, text), words);
    }
}

#[test]
fn pts_counts_from_one_and_finds_its_image() {
    let folder = Folder::new();
    folder.write("face.pts", PTS);
    folder.write("face.jpg", "");
    let read = folder.read(&Options::default()).unwrap();
    assert_values(&read, &VALUES[..6]);
    assert_eq!(cells(&read, "image"), ["face.jpg"]);
}

#[test]
fn coco_keeps_names_links_and_images() {
    let read = read_file("a.json", COCO).unwrap();
    assert_values(&read, &VALUES);
    assert_eq!(read.names, ["nose", "fin", "tail"]);
    assert_eq!(read.links, [[0, 1], [1, 2]]);
    assert_eq!(cells(&read, "image"), ["a.jpg", "a.jpg"]);
    assert_noted(&read, "1 annotation without keypoints");

    let nested = COCO.replace(
        "11, 22.5, 2, 33, 24, 2, 25.5, 46, 2",
        "[11, 22.5, 2], [33, 24, 2], [25.5, 46, 2]",
    );
    assert_values(&read_file("a.json", nested).unwrap(), &VALUES);
    let from_zero = COCO.replace("[[1, 2], [2, 3], [3, 2]]", "[[0, 2]]");
    assert_eq!(read_file("a.json", from_zero).unwrap().links, [[0, 2]]);
}

#[test]
fn coco_categories_with_different_keypoints_must_be_chosen() {
    let mixed = COCO
        .replace(r#""rock""#, r#""crab", "keypoints": ["a", "b", "c"]"#)
        .replace(
            r#""bbox": [1, 2, 3, 4]"#,
            r#""keypoints": [1, 2, 2, 3, 4, 2, 5, 6, 2]"#,
        );
    assert_refused(
        read_file("a.json", &mixed),
        &["--where category=", "\"crab\", \"fish\""],
    );
    let fish = options(|it| it.rows = vec!["category=fish".parse().unwrap()]);
    assert_values(&read_with("a.json", &mixed, &fish).unwrap(), &VALUES);
}

#[test]
fn coco_results_give_confidences() {
    let text = r#"[{"image_id": "7.jpg", "keypoints": [1, 2, 0.75, 3, 4, 0.1], "score": 0.9}]"#;
    let read = read_file("a.json", text).unwrap();
    assert_values(&read, &[1.0, 2.0, f64::NAN, f64::NAN]);
    assert_eq!(read.confidences.unwrap(), [0.75, 0.1]);
    assert_refused(
        read_file("a.json", r#"{"annotations": []}"#),
        &["0 annotations"],
    );
}

#[test]
fn dlib_parts_are_in_numeric_order() {
    let read = read_file("a.xml", DLIB).unwrap();
    assert_values(&read, &VALUES);
    assert_eq!(cells(&read, "image"), ["a&b.jpg", "a&b.jpg"]);
    assert_eq!(cells(&read, "label"), ["left", ""]);
    assert_refused(
        read_file("a.xml", DLIB.replace("'33'", "'x'")),
        &["line 6", "\"x\""],
    );
    assert_refused(
        read_file("a.xml", &DLIB[..DLIB.find("<box ignore").unwrap()]),
        &["ends inside"],
    );
}

#[test]
fn yolo_takes_the_size_from_its_image_or_asks_for_it() {
    let folder = Folder::new();
    let yaml = folder.write("data.yaml", YOLO_YAML);
    let label = folder.write("labels/train/a.txt", YOLO);
    folder.write("labels/train/nothing.txt", "");
    assert_refused(folder.read(&Options::default()), &["a.txt", "--image-size"]);
    assert_values(
        &folder
            .read(&options(|it| it.image_size = Some([100, 50])))
            .unwrap(),
        &VALUES,
    );

    folder.write(
        "images/train/a.pgm",
        [b"P5 100 50 255\n".as_slice(), &[0; 5000]].concat(),
    );
    for input in [yaml, label, folder.0.path().to_owned()] {
        let read = read::read(&[input], &Options::default()).unwrap();
        assert_values(&read, &VALUES);
        assert_eq!(read.names, ["nose", "fin", "tail"]);
        assert_eq!(cells(&read, "class"), ["fish", "fish"]);
    }
    folder.write("data.yaml", "kpt_shape:\n- 4\n- 3\n");
    assert_refused(
        folder.read(&Options::default()),
        &["line 1", "14 numbers", "expected 17"],
    );
}

#[test]
fn yolo_without_its_yaml_is_not_taken_for_a_table() {
    assert_refused(read_file("a.txt", YOLO), &["--image-size"]);
    let sized = options(|it| it.image_size = Some([100, 50]));
    let unflagged = YOLO.replace(" 2", "").replace(" 1", "");
    assert_refused(read_with("labels/a.txt", unflagged, &sized), &["kpt_shape"]);
}

#[test]
fn npy_is_read_in_any_type_and_order() {
    assert_values(&read_file("a.npy", npy_of_values()).unwrap(), &VALUES);

    let first_axis_fastest =
        [0, 6, 2, 8, 4, 10, 1, 7, 3, 9, 5, 11].map(|at| (VALUES[at] as f32).to_be_bytes());
    let fortran = npy(
        ">f4",
        "True",
        "(2, 3, 2)",
        first_axis_fastest.as_flattened(),
    );
    assert_values(&read_file("a.npy", fortran).unwrap(), &VALUES);

    let integers = npy(
        "<i2",
        "False",
        "(2, 2)",
        [1i16, -2, 300, 4].map(i16::to_le_bytes).as_flattened(),
    );
    assert_values(
        &read_file("a.npy", integers).unwrap(),
        &[1.0, -2.0, 300.0, 4.0],
    );
}

#[test]
fn npy_that_is_not_shapes_is_refused() {
    let whole = npy_of_values();
    assert_refused(
        read_file("a.npy", &whole[..whole.len() - 8]),
        &["11 values", "expected 12"],
    );
    assert_refused(
        read_file("a.npy", npy("|O", "False", "(2,)", &[])),
        &["\"|O\""],
    );
    assert_refused(
        read_file("a.npy", npy("<f8", "False", "(9, 2, 30)", &[])),
        &["[9, 2, 30]", "transpose"],
    );
}

#[test]
fn coco_crowds_are_left_out() {
    let crowd = r#""iscrowd": 1, "keypoints": [0, 0, 0, 0, 0, 0, 0, 0, 0]"#;
    let read = read_file("a.json", COCO.replace(r#""bbox": [1, 2, 3, 4]"#, crowd)).unwrap();
    assert_values(&read, &VALUES);
    assert_noted(&read, "1 crowd");
}

#[test]
fn yolo_follows_its_path_to_images_of_any_format() {
    for extension in ["bmp", "webp"] {
        let folder = Folder::new();
        let yaml = folder.write("cfg/set.yaml", format!("path: ../sets/a\n{YOLO_YAML}"));
        folder.write("sets/a/labels/train/a.txt", YOLO);
        folder.write("sets/b/labels/train/a.txt", "not this one");
        let image = folder.write(&format!("sets/a/images/train/a.{extension}"), "");
        image::RgbImage::new(100, 50).save(image).unwrap();
        let read = read::read(&[yaml], &Options::default()).unwrap();
        assert_values(&read, &VALUES);
        assert_eq!(read.names, ["nose", "fin", "tail"]);
    }
}

#[test]
fn yolo_keeps_the_names_of_each_class() {
    let folder = Folder::new();
    folder.write("labels/a.txt", YOLO.replacen("0 ", "1 ", 1));
    let read = |second: &str, mut options: Options| {
        let yaml = YOLO_YAML.replace("fish", "fish\n  1: crab") + "  1: " + second;
        folder.write("data.yaml", yaml);
        options.image_size = Some([100, 50]);
        folder.read(&options)
    };
    assert_eq!(
        read("[nose, fin, tail]", Options::default()).unwrap().names,
        ["nose", "fin", "tail"]
    );
    assert_refused(
        read("[a, b, c]", Options::default()),
        &["--where class=", "\"crab\""],
    );
    assert_eq!(
        read("[a, b, c]", only("class=crab")).unwrap().names,
        ["a", "b", "c"]
    );
}
