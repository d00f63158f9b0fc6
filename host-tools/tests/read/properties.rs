//! What holds for any data and any damage.

use pliant_tools::data::{Column, Dataset, Shapes, write_csv};
use pliant_tools::read::{self, Layout, Marker, Options, Order};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use crate::samples::{
    BARE, COCO, CVAT, DEEPLABCUT, DLIB, FCSV, LABELME, LONG, MARKUPS, MEDIAPIPE, OPENPOSE, PLAIN,
    PTS, TPS, TRC, YOLO, YOLO_YAML, loops, npy_of_values, xlsx, zipped,
};
use crate::{Folder, csv, options, read_with};

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..Config::default()
    }
}

fn files() -> Vec<(&'static str, Vec<u8>)> {
    let texts = [
        ("a.csv", PLAIN),
        ("a.txt", BARE),
        ("a.csv", LONG),
        ("a.csv", DEEPLABCUT),
        ("a.trc", TRC),
        ("a.tps", TPS),
        ("a.pts", PTS),
        ("a.json", COCO),
        ("a.xml", DLIB),
        ("a.json", OPENPOSE),
        ("a.json", MEDIAPIPE),
        ("a.json", LABELME),
        ("a.json", MARKUPS),
        ("a.xml", CVAT),
        ("a.fcsv", FCSV),
        ("a.txt", YOLO),
        ("a.yaml", YOLO_YAML),
        ("a.pgm", "P2 4 4 1\n0 0 0 0\n0 1 1 0\n0 1 0 0\n0 0 0 1\n"),
    ];
    let others = [
        ("a.npy", npy_of_values()),
        ("a.npz", zipped(&[("a.npy", &npy_of_values())])),
        ("a.xlsx", xlsx(&[("a", PLAIN)], &[])),
        ("a.csv", csv(&loops(2)[..2]).into_bytes()),
    ];
    let texts = texts.map(|(name, text)| (name, text.as_bytes().to_vec()));
    texts.into_iter().chain(others).collect()
}

/// Reads a file, which may fail, and checks that what it gives holds together.
fn read_damaged(folder: &Folder, name: &str, contents: &[u8], mut options: Options) {
    options.image_size = contents.starts_with(b"0 ").then_some([100, 50]);
    let Ok(read) = read::read(&[folder.write(name, contents)], &options) else {
        return;
    };
    let shapes = &read.shapes;
    assert!(!shapes.is_empty());
    assert!([0, shapes.landmarks()].contains(&read.names.len()));
    assert!(
        read.links
            .as_flattened()
            .iter()
            .all(|&end| end < shapes.landmarks())
    );
    assert!(
        read.columns
            .iter()
            .all(|column| column.len() == shapes.len())
    );
    assert!(
        read.confidences
            .is_none_or(|it| it.len() == shapes.len() * shapes.landmarks())
    );
    for point in shapes.values().chunks(shapes.dims()) {
        assert!(point.iter().all(|it| it.is_finite()) || point.iter().all(|it| it.is_nan()));
    }
}

#[test]
fn no_truncation_panics() {
    let folder = Folder::new();
    for (name, contents) in files() {
        for length in 0..contents.len() {
            read_damaged(&folder, name, &contents[..length], Options::default());
        }
    }
}

fn any_options() -> impl Strategy<Value = Options> {
    select(vec![
        Options::default(),
        Options::default(),
        options(|it| it.dims = Some(2)),
        options(|it| it.layout = Some(Layout::Columns)),
        options(|it| it.layout = Some(Layout::Landmarks)),
        options(|it| it.columns = Some(1..5)),
        options(|it| it.order = Some(Order::Xxyy)),
        options(|it| it.order = Some(Order::Xyc)),
        options(|it| it.resample = Some(3)),
    ])
}

/// Text made of what separates, quotes or starts a formula, among other things.
fn awkward_text() -> impl Strategy<Value = String> {
    let pieces = select("=+-@'\",;#. \t\r\nx1é型".chars().collect::<Vec<_>>());
    vec(pieces, 0..6).prop_map(String::from_iter)
}

fn any_dataset() -> impl Strategy<Value = Dataset> {
    (1..5usize, 2..6usize, 2..=3usize).prop_flat_map(|(rows, landmarks, dims)| {
        let number = prop_oneof![-1e3..1e3, -1e-9..1e-9, -1e18..1e18, Just(0.0)];
        let point = prop_oneof![3 => vec(number, dims), 1 => Just(vec![f64::NAN; dims])];
        let names = prop_oneof![Just(Vec::new()), vec(awkward_text(), landmarks)];
        let column = (awkward_text(), vec(awkward_text(), rows));
        (vec(point, rows * landmarks), names, vec(column, 0..3)).prop_map(
            move |(points, names, columns)| {
                let mut dataset =
                    Dataset::from(Shapes::new(landmarks, dims, points.concat()).unwrap());
                dataset.names = names;
                let column = |(name, cells)| Column::new(format!("{name}label"), cells);
                dataset.columns = columns.into_iter().map(column).collect();
                dataset
            },
        )
    })
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn no_mutation_panics(
        (name, mut contents) in select(files()),
        edits in vec((any::<Index>(), 0..12usize, vec(select(b",; \t\n\"=-.0019exy#<{[\0\xff".to_vec()), 0..3)), 1..4),
        options in any_options(),
    ) {
        for (at, removed, inserted) in edits {
            let start = at.index(contents.len() + 1);
            contents.splice(start..(start + removed).min(contents.len()), inserted);
        }
        read_damaged(&Folder::new(), name, &contents, options);
    }

    #[test]
    fn what_is_written_reads_back_the_same(written in any_dataset()) {
        let mut text = Vec::new();
        write_csv(&mut text, &written).unwrap();
        let read = read_with("a.csv", text, &options(|it| it.missing = Some(Marker::None))).unwrap();
        let bits = |of: &Dataset| of.shapes.values().iter().map(|it| it.to_bits()).collect::<Vec<_>>();
        prop_assert_eq!(bits(&read), bits(&written));
        prop_assert_eq!(read.shapes.dims(), written.shapes.dims());
        prop_assert_eq!(read.names, written.names);
        prop_assert_eq!(read.columns, written.columns);
    }
}

#[test]
fn text_stays_text_in_a_spreadsheet_and_numbers_stay_numbers() {
    let mut dataset =
        Dataset::from(Shapes::new(1, 2, vec![-1.5, 1e-7, 0.1, 2.0, 3.0, 4.0]).unwrap());
    dataset.names = vec!["=A1".to_owned()];
    dataset.columns = vec![Column::new("@id", ["-2+3", "-2", "a;=B1"])];
    let mut text = Vec::new();
    write_csv(&mut text, &dataset).unwrap();
    let expected = "'=A1.x,'=A1.y,'@id\n-1.5,1e-7,'-2+3\n0.1,2,-2\n3,4,\"a;=B1\"\n";
    assert_eq!(String::from_utf8(text).unwrap(), expected);
}
