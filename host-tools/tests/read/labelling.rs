//! What Slicer, LabelMe and CVAT write.

use pliant_tools::read::Options;

use crate::samples::{CVAT, FCSV, LABELME, MARKUPS, VALUES};
use crate::{Folder, assert_refused, assert_values, cells, only, options, read_file, read_with};

#[test]
fn slicer_files_read_alike_however_they_were_saved() {
    let texts = [
        FCSV.to_owned(),
        FCSV.replace(",2,0\n", "\n"),
        FCSV.replace(",2,0\n", "\r,2,0\n"),
        FCSV.replace('\n', "\r\n").to_uppercase(),
        FCSV.replace("skull-", ""),
        FCSV.replace(',', ";").replace(".5", ",5"),
        format!("Skull 12\n{}", FCSV.replace(',', "\t")),
    ];
    let files = texts.iter().map(|it| ("a.fcsv", it.as_str()));
    for (name, text) in files.chain([("a.mrk.json", MARKUPS), ("a.csv", FCSV)]) {
        let read = read_file(name, text).expect(text);
        assert_values(&read, &VALUES);
        assert_eq!((read.shapes.dims(), read.names.len()), (3, 0));
    }
    let named = read_file("a.fcsv", FCSV.replace("skull-", "tooth")).unwrap();
    assert_eq!(named.names[0], "tooth1");
    let alike = MARKUPS
        .replace("jaw_1", "jaw")
        .replace("jaw_2", "jaw")
        .replace('_', "");
    assert!(read_file("a.json", alike).unwrap().names.is_empty());
    assert_refused(
        read_file("a.fcsv", FCSV.replace("22.5", "far")),
        &["line 6", "\"far\""],
    );
}

#[test]
fn a_slicer_point_that_was_not_placed_is_missing() {
    let expected = [&VALUES[..3], &[f64::NAN; 3], &VALUES[6..]].concat();
    let skipped = FCSV.replace("worn\",,2", "worn\",,3");
    assert_values(&read_file("a.fcsv", skipped).unwrap(), &expected);
    let unset = MARKUPS
        .replace("[23.5, 24, 45]", "\"\"")
        .replace("defined", "undefined");
    assert_values(&read_file("a.json", unset).unwrap(), &expected);
    let unknown = MARKUPS.replace("defined", "done");
    assert_refused(read_file("a.json", unknown), &["\"done\"", "point 2"]);
}

#[test]
fn slicer_files_in_ras_and_in_lps_come_into_one_frame() {
    let folder = Folder::new();
    folder.write("a.fcsv", FCSV.replace("LPS", "0"));
    assert_values(&folder.read(&Options::default()).unwrap(), &VALUES);
    folder.write(
        "b.mrk.json",
        MARKUPS.replace("\"LPS\"", r#""LPS", "coordinateUnits": "um""#),
    );
    let turned = VALUES.chunks(3).flat_map(|it| [-it[0], -it[1], it[2]]);
    let expected: Vec<f64> = turned.chain(VALUES.map(|it| it / 1000.0)).collect();
    assert_values(&folder.read(&Options::default()).unwrap(), &expected);
    assert_refused(
        read_file("a.fcsv", FCSV.replace("LPS", "IJK")),
        &["\"IJK\"", "RAS or LPS"],
    );
}

#[test]
fn labelme_points_are_joined_by_group_and_matched_by_label() {
    let in_order = options(|it| it.landmarks = Some("nose,fin,tail".to_owned()));
    let read = read_with("a.json", LABELME, &in_order).unwrap();
    assert_values(&read, &VALUES);
    assert_eq!(
        [cells(&read, "image"), cells(&read, "group")],
        [["a.jpg"; 2], ["1", "2"]]
    );
    let ungrouped = LABELME.replace("\"group_id\": 2", "\"group_id\": 1");
    assert_refused(read_file("a.json", ungrouped), &["twice", "group"]);
    let mistyped = LABELME.replacen("\"point\"", "\"dot\"", 1);
    assert_refused(read_file("a.json", mistyped), &["shape 2", "\"dot\""]);

    let folder = Folder::new();
    let file = |shapes: &str| format!(r#"{{"shapes": [{shapes}]}}"#);
    let point = |label, x| {
        format!(r#"{{"label": "{label}", "points": [[{x}, 9]], "shape_type": "point"}}"#)
    };
    folder.write(
        "a.json",
        file(&[point("p10", 13), point("p2", 12)].join(",")),
    );
    folder.write("b.json", file(""));
    folder.write(
        "c.json",
        file(&[point("p1", 21), point("p10", 23)].join(",")),
    );
    let gap = f64::NAN;
    let expected = [
        gap, gap, 12.0, 9.0, 13.0, 9.0, 21.0, 9.0, gap, gap, 23.0, 9.0,
    ];
    assert_values(&folder.read(&Options::default()).unwrap(), &expected);

    let outline = file(
        r#"{"label": "leaf", "points": [[10.5, 21], [32, 23.5], [24, 45]], "shape_type": "polygon"}"#,
    );
    assert_values(&read_file("a.json", outline).unwrap(), &VALUES[..6]);
}

#[test]
fn cvat_skeletons_have_named_points_that_may_be_outside() {
    let read = read_file("a.xml", CVAT).unwrap();
    assert_values(&read, &VALUES);
    assert_eq!(read.names, ["nose", "fin", "tail"]);
    assert_eq!(cells(&read, "image"), ["a.jpg"; 2]);
    let hidden = CVAT.replace("\"0\" points=\"25.5", "\"1\" points=\"25.5");
    assert_values(
        &read_file("a.xml", hidden).unwrap(),
        &[&VALUES[..10], &[f64::NAN; 2]].concat(),
    );
    assert_refused(
        read_file("a.xml", CVAT.replace("33,24", "33")),
        &["line 7", "`x,y`"],
    );
}

#[test]
fn cvat_tracks_give_a_shape_for_each_frame_in_view() {
    let text = r#"<annotations><track id="4" label="fish">
<points frame="7" outside="0" points="10.5,21;32,23.5;24,45"/>
<points frame="8" outside="0" points="11,22.5;33,24;25.5,46"/>
<points frame="9" outside="1" points="11,22.5;33,24;25.5,46"/></track>
<track id="5" label="ruler"><points frame="7" outside="0" points="1,2;3,4"/></track></annotations>"#;
    assert_refused(
        read_file("a.xml", text),
        &["--where category=", "\"fish\", \"ruler\""],
    );
    let read = read_with("a.xml", text, &only("category=fish")).unwrap();
    assert_values(&read, &VALUES);
    assert_eq!(
        [cells(&read, "track"), cells(&read, "frame")],
        [["4", "4"], ["7", "8"]]
    );
}
