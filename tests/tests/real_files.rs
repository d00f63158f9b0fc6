//! Files as other people's tools saved them, against the counts and figures of their sources.

use pliant_tools::Result;
use pliant_tools::data::Dataset;
use pliant_tools::model::Kind;
use pliant_tools::read::{self, Layout, Options};
use pliant_tools::train::{self, Modes};

fn read_with(name: &str, set: impl FnOnce(&mut Options)) -> Result<Dataset> {
    let mut options = Options::default();
    set(&mut options);
    read::read(&[xtask::data_folder().join(name)], &options)
}

fn read(name: &str) -> Result<Dataset> {
    read_with(name, |_| {})
}

/// Shapes, landmarks, dimensions and missing points.
fn counts(dataset: Result<Dataset>) -> [usize; 4] {
    let shapes = dataset.unwrap().shapes;
    [
        shapes.len(),
        shapes.landmarks(),
        shapes.dims(),
        shapes.missing_points(),
    ]
}

#[test]
#[ignore = "needs a data folder"]
fn files_are_read_without_options() {
    let files = [
        ("shapes/dance3d.csv", [884, 19, 3, 0]),
        ("shapes/digit3.csv", [30, 13, 2, 0]),
        ("shapes/elegans18.csv", [720, 18, 2, 0]),
        ("shapes/elegans52.csv", [720, 52, 2, 0]),
        ("shapes/gorf.csv", [30, 8, 2, 0]),
        ("shapes/hands56.csv", [40, 56, 2, 0]),
        ("shapes/lamprey.csv", [80, 20, 2, 40]),
        ("shapes/macm.csv", [9, 7, 3, 0]),
        ("shapes/muct68.csv", [2915, 68, 2, 0]),
        ("images/hands/shapes.csv", [40, 56, 2, 0]),
        ("images/cardiac/shapes.csv", [14, 66, 2, 0]),
        ("files/table/muct.csv", [7510, 68, 2, 5088]),
        ("files/table/mediapipe-hands.csv", [4450, 21, 2, 0]),
        ("files/table/mediapipe-long-3d.csv", [128, 21, 3, 0]),
        ("files/table/deeplabcut-labels.csv", [55, 5, 2, 42]),
        ("files/table/deeplabcut-predictions.csv", [962, 25, 2, 2980]),
        ("files/table/sleap-zebrafish.csv", [80, 13, 2, 61]),
        ("files/tps/trilobites", [74, 16, 2, 39]),
        ("files/tps/salamanders.TPS", [155, 8, 2, 0]),
        ("files/tps/toads.TPS", [18, 11, 2, 0]),
        ("files/tps/aligned.tps", [214, 73, 2, 0]),
        ("files/tps/irregular/allo1.tps", [2, 12, 2, 0]),
        ("files/tps/irregular/data1.tps", [2, 12, 2, 0]),
        ("files/pts/breakingbad.pts", [1, 68, 2, 0]),
        ("files/pts/einstein.pts", [1, 68, 2, 0]),
        ("files/pts/takeo.pts", [1, 68, 2, 0]),
        ("files/pts/tongue.pts", [1, 19, 2, 0]),
        ("files/coco/people.json", [165, 17, 2, 438]),
        ("files/coco/test_ap10k.json", [2, 17, 2, 2]),
        ("files/coco/test_freihand.json", [8, 21, 2, 0]),
        ("files/coco/test_locust.json", [2, 35, 2, 0]),
        ("files/dlib", [18, 68, 2, 0]),
        ("files/trc", [151, 41, 3, 0]),
    ];
    for (name, expected) in files {
        assert_eq!(counts(read(name)), expected, "{name}");
    }
}

#[test]
#[ignore = "needs a data folder"]
fn files_that_are_irregular_or_need_an_option_say_so() {
    let files = [
        ("files/table/hands-by-column.txt", "--layout columns"),
        ("files/yolo/salmon", "--image-size"),
        ("files/tps/irregular/data.TPS", "--curves"),
        (
            "files/tps/irregular/data2.tps",
            "line 115: found 12 landmarks",
        ),
        (
            "files/tps/irregular/allo2.tps",
            "line 14: found more points than the 12",
        ),
        ("files/pts", "tongue.pts: found 19 landmarks"),
        ("files/coco/no-annotations.json", "0 annotations"),
    ];
    for (name, cause) in files {
        let message = read(name).expect_err(name).to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
#[ignore = "needs a data folder"]
fn the_options_that_messages_name_do_read_the_files() {
    let salmon = read_with("files/yolo/salmon", |it| it.image_size = Some([1920, 1080]));
    assert_eq!(counts(salmon), [598, 11, 2, 1101]);
    let curves = read_with("files/tps/irregular/data.TPS", |it| it.curves = true);
    assert_eq!(counts(curves), [3, 64, 2, 0]);
    let people = read_with("files/coco/people.json", |it| it.complete_only = true);
    assert_eq!(counts(people), [42, 17, 2, 0]);
}

#[test]
#[ignore = "needs a data folder"]
fn a_root_that_is_swapped_in_a_few_rows_is_still_the_origin() {
    let mut dance = read("shapes/dance3d.csv").unwrap().shapes;
    for row in (7..dance.len()).step_by(50) {
        let (root, others) = dance.shape_mut(row).split_at_mut(3);
        root.swap_with_slice(&mut others[12..15]);
    }
    let line = |shape: &[f64]| Vec::from_iter(shape.iter().map(f64::to_string)).join(",") + "\n";
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("dance.csv");
    std::fs::write(&file, dance.iter().map(line).collect::<String>()).unwrap();
    let spoilt = read::read(&[file], &Options::default());
    assert_eq!(counts(spoilt), [884, 19, 3, 0]);
}

#[test]
#[ignore = "needs a data folder"]
fn what_is_read_trains_as_it_does_in_menpo() {
    let sets = [
        (
            read_with("files/table/muct.csv", |it| it.complete_only = true),
            [33.11, 25.01, 7.31, 5.58, 3.55],
        ),
        (
            read("files/table/mediapipe-hands.csv"),
            [50.88, 17.96, 9.13, 7.13, 3.80],
        ),
        (
            read_with("files/table/hands-by-column.txt", |it| {
                it.layout = Some(Layout::Columns)
            }),
            [65.79, 17.51, 7.95, 2.37, 1.95],
        ),
    ];
    let mut options = train::Options::default();
    (options.kind, options.modes) = (Some(Kind::Linear), Modes::Exactly(5));
    (options.keep_outliers, options.no_mirror) = (true, true);
    for (dataset, expected) in sets {
        let found = train::train(&dataset.unwrap(), &options)
            .unwrap()
            .model
            .variance_percent();
        println!("{found:.3?}");
        let is_near = |mode: usize| (found[mode] - expected[mode]).abs() <= 0.02;
        assert!((0..5).all(is_near), "{found:?} against {expected:?}");
    }
}

#[test]
#[ignore = "needs a data folder"]
fn flat_views_of_hands_get_a_linear_model() {
    let hands = read("files/table/mediapipe-hands.csv").unwrap();
    let trained = train::train(&hands, &train::Options::default()).unwrap();
    assert_eq!(trained.model.kind, Kind::Linear);
}
