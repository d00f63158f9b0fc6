//! Encodings, pipes, pivot tables, and the formats that are refused by name.

use std::io::Write;
use std::process::{Command, Stdio};

use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
use pliant_tools::read::Options;
use pliant_tools::read::limits::MAX_ROW_BYTES;
use pliant_tools::train::read_pivots;

use crate::samples::{
    COCO, CVAT, DLIB, FCSV, LABELME, MARKUPS, MEDIAPIPE, OPENPOSE, PLAIN, TPS, npy_of_values, xlsx,
    zipped,
};
use crate::{Folder, assert_refused, assert_values, cells, only, read_file, read_with, table};

#[test]
fn legacy_text_is_decoded() {
    let sites = [
        (WINDOWS_1252, ["Küste", "Höhle"]),
        (WINDOWS_1252, ["España", "Logroño"]),
        (WINDOWS_1250, ["Łódź", "Gdańsk"]),
        (WINDOWS_1251, ["побережье", "пещера"]),
        (SHIFT_JIS, ["かいがん", "どうくつ"]),
        (GBK, ["海岸地区", "山洞里面"]),
    ];
    for (encoding, [first, second]) in sites {
        let text = format!("x0,y0,x1,y1,site\n11,12,13,14,{first}\n15,16,17,18,{second}\n");
        let read = read_with(
            "a.csv",
            encoding.encode(&text).0,
            &only(&format!("site!={first}")),
        );
        assert_eq!(cells(&read.unwrap(), "site"), [second]);
    }
    let tps = TPS.replace("first", "Küste");
    assert_eq!(
        cells(
            &read_file("a.tps", WINDOWS_1252.encode(&tps).0).unwrap(),
            "id"
        )[0],
        "Küste"
    );
}

#[test]
fn a_late_accent_is_decoded_or_refused_but_never_replaced() {
    let rows = MAX_ROW_BYTES / 10;
    let text = |first: &str| {
        let start = format!("x0,y0,x1,y1,site\n1,2,3,4,{first}\n") + &"1,2,3,4,cave\n".repeat(rows);
        [start.as_bytes(), b"1,2,3,4,K\xfcste\n"].concat()
    };
    assert_eq!(
        cells(&table(text("bay")).unwrap(), "site")[rows + 1],
        "Küste"
    );
    assert_refused(
        table(text("Höhle")),
        &[&format!("line {}", rows + 3), "UTF-8"],
    );
}

#[test]
fn a_dash_is_standard_input() {
    let texts = [PLAIN, TPS, COCO, CVAT, OPENPOSE, MEDIAPIPE].map(|it| (it.as_bytes().to_vec(), 2));
    let others = [
        (FCSV.as_bytes().to_vec(), 1),
        (npy_of_values(), 2),
        (zipped(&[("a.npy", &npy_of_values())]), 2),
        (xlsx(&[("a", PLAIN)], &[]), 2),
    ];
    for (contents, shapes) in texts.into_iter().chain(others) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pliant"));
        command
            .args(["inspect", "--json", "-"])
            .stderr(Stdio::null());
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdin.take().unwrap().write_all(&contents).unwrap();
        let said: serde_json::Value =
            serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap();
        assert_eq!([&said["shapes"], &said["landmarks"]], [shapes, 5 - shapes]);
    }
}

#[test]
fn letter_case_and_line_ends_do_not_matter_in_json_or_xml() {
    let samples = [COCO, OPENPOSE, MEDIAPIPE, MARKUPS, LABELME, CVAT, DLIB];
    for text in samples.map(|it| it.replace("LPS", "RAS")) {
        let expected = read_file("a", &text).unwrap();
        let shouted = ["false", "true", "null", "&lt;", "&gt;", "&amp;"]
            .iter()
            .fold(text.to_uppercase(), |text, word| {
                text.replace(&word.to_uppercase(), word)
            });
        for text in [
            shouted,
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
        ] {
            assert_values(
                &read_file("a", &text).expect(&text),
                expected.shapes.values(),
            );
        }
    }
}

#[test]
fn the_nan_that_python_writes_in_json_is_a_missing_point() {
    for text in [COCO, OPENPOSE, MEDIAPIPE, MARKUPS, LABELME] {
        let text = text
            .replace("10.5", "NaN")
            .replace("a.jpg", r#"\"NaN\".jpg"#);
        let read = read_file("a.json", &text).expect(&text);
        assert!(read.shapes.values()[0].is_nan());
        assert_eq!(read.shapes.missing_points(), 1);
        assert!(
            read.column("image")
                .is_none_or(|it| !it.iter().any(|it| it.contains("null")))
        );
    }
}

#[test]
fn other_formats_are_refused_by_name() {
    let files = [
        ("a.svg", "<svg><path d=\"M1,2,3,4\"/></svg>", "SVG"),
        (
            "a.xml",
            "<?xml version=\"1.0\"?>\n<!-- A leaf -->\n<svg/>",
            "SVG",
        ),
        ("a.pts", "Version 1.0\r\n1\r\nS000 1 2 3\r\n", "IDAV"),
        ("a.asf", "1\n0 4 0.5 0.5 0 0 0\n", "ASF"),
        (
            "a.txt",
            "[Individuals]\n1\n[Rawpoints]\n1 2 3\n",
            "Morphologika",
        ),
        ("a.txt", "<shapes type=list >\n", "StereoMorph"),
        ("a.txt", "HIERARCHY\nROOT hip\n", "BVH"),
        ("a.xml", "<annotation><object/></annotation>", "VOC"),
        (
            "a.json",
            r#"[{"annotations": [{"result": [{"original_width": 9}]}]}]"#,
            "Label Studio",
        ),
        ("a.json", r#"{"format_version": 1}"#, "pliant model"),
        ("a.H5", "", "SLEAP"),
    ];
    for (name, text, format) in files {
        assert_refused(read_file(name, text), &[format, "help: "]);
        let folder = Folder::new();
        folder.write(name, text);
        assert_refused(folder.read(&Options::default()), &[format, name]);
    }
}

#[test]
fn pivots_are_read_like_any_table() {
    let data = table(
        "épaule.x,épaule.y,\"coude, #1.x\",\"coude, #1.y\",main.x,main.y\n11,12,13,14,15,16\n",
    )
    .unwrap();
    let read = |name, bytes: &[u8]| read_pivots(Folder::new().write(name, bytes), &data).unwrap();
    let expected = read("a.txt", b"1 0\n2 1 0 # wrist\n");
    assert_eq!(expected.bones().count(), 2);
    let texts = [
        "\"coude, #1\",ÉPAULE\rmain,\"coude, #1\",épaule\r",
        "sep=;\nBras;;;\nNote;Axis;Centre;Point\nok;;épaule;1\n;;;\n;épaule;1;Main\n",
        "sep=;\nJoints of the left arm\n1;\" épaule\"\nmain;1;0\n",
    ];
    for text in texts {
        assert_eq!(read("a.csv", text.as_bytes()), expected);
    }
    for first in ["main-épaule", "1-0", "hand, shoulder"] {
        let mistyped = Folder::new();
        let refusal = read_pivots(mistyped.write("a.txt", format!("{first}\n1 0\n")), &data);
        assert!(refusal.unwrap_err().to_string().contains("line 1"));
    }
    assert_eq!(read("a.csv", &WINDOWS_1252.encode(texts[1]).0), expected);
    assert_eq!(
        read(
            "a.xlsx",
            &xlsx(&[("a", "point,centre,axis\n1,épaule\nmain,1,0")], &[])
        ),
        expected
    );
}
