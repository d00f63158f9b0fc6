//! `pliant render`, `train --images` and `locate`, as a user runs them.

use std::fs;
use std::path::Path;
use std::process::Command;

use pliant_tools::data::Dataset;
use pliant_tools::locate::Image;
use pliant_tools::read::read;
use tempfile::TempDir;

/// Runs a command in `folder`, checks its status, and returns its standard error.
fn pliant(folder: &Path, line: &str, status: i32) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pliant"));
    let output = command
        .current_dir(folder)
        .args(line.split(' '))
        .output()
        .unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(status), "{line}: {said}");
    said
}

/// A folder with 20 parts, their `model.json`, and their `frames`.
fn with_frames() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for line in [
        "synth superellipse -n 20 --points 40 --width 10..16 --height 30..40 -o parts.csv",
        "train parts.csv --align none --modes 7 -o model.json",
        "render parts.csv -o frames",
    ] {
        pliant(folder.path(), line, 0);
    }
    folder
}

fn table(path: &Path) -> Dataset {
    read(&[path], &Default::default()).unwrap()
}

fn cells(data: &Dataset, column: &str) -> String {
    data.column(column)
        .unwrap()
        .iter()
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn each_image_gets_a_row_whatever_its_format_or_contents() {
    let kept = with_frames();
    let folder = kept.path();
    let frame = Image::open(&folder.join("frames/0003.png")).unwrap();
    for name in ["a.pgm", "b.jpg"] {
        image::save_buffer(
            folder.join(name),
            frame.pixels(),
            160,
            120,
            image::ColorType::L8,
        )
        .unwrap();
    }
    Image::new(1, vec![7])
        .unwrap()
        .save(&folder.join("dot.png"))
        .unwrap();
    pliant(
        folder,
        "locate model.json frames/0003.png a.pgm b.jpg dot.png --overlays seen -o found.csv",
        0,
    );

    let found = table(&folder.join("found.csv"));
    assert_eq!(cells(&found, "image"), "0003.png a.pgm b.jpg dot.png");
    assert_eq!(cells(&found, "ok"), "1 1 1 0");
    assert_eq!(found.shapes.shape(0), found.shapes.shape(1));
    assert!(found.shapes.shape(3).iter().all(|value| value.is_nan()));
    let overlay = image::open(folder.join("seen/overlay-0000-0003.png"))
        .unwrap()
        .into_rgb8();
    let [x, y] = [0, 1].map(|axis| (5.0 * (found.shapes.shape(0)[axis] + 0.5)) as u32);
    assert_ne!(
        overlay[(x, y)][0],
        overlay[(x, y)][2],
        "the first landmark is drawn in colour"
    );
}

#[test]
fn rows_are_paired_with_images_by_file_name() {
    let kept = with_frames();
    let folder = kept.path();
    let truth = fs::read_to_string(folder.join("frames/truth.csv")).unwrap();
    let renamed = truth
        .replace("0001.png", r"C:\shots\0001.png")
        .replace("0002.png", "old/0002.png")
        .replace("0004.png", "lost.png");
    fs::write(folder.join("labels.csv"), renamed).unwrap();

    let said = pliant(
        folder,
        "train labels.csv --images frames --modes 40 -o learnt.json",
        0,
    );
    assert!(
        said.contains("from 19 images") && said.contains("closed:0-39"),
        "{said}"
    );
    let said = pliant(
        folder,
        "locate learnt.json --images frames --start labels.csv -o found.csv",
        0,
    );
    assert!(
        said.contains("lost.png") && said.contains("0004.png"),
        "{said}"
    );

    let (found, labels) = (
        table(&folder.join("found.csv")),
        table(&folder.join("labels.csv")),
    );
    assert_eq!(cells(&found, "image"), cells(&labels, "image"));
    assert_eq!(
        cells(&found, "ok"),
        "1 1 1 1 0".to_owned() + &" 1".repeat(15)
    );
    let apart = found.shapes.shape(1).iter().zip(labels.shapes.shape(1));
    assert!(apart.map(|(a, b)| (a - b).abs()).sum::<f64>() / 80.0 < 1.0);
}

#[test]
fn bad_input_is_named_and_leaves_the_output_alone() {
    let kept = with_frames();
    let folder = kept.path();
    pliant(folder, "synth lamp -n 20 -o lamp.csv", 0);
    pliant(folder, "train lamp.csv -o lamp.json", 0);
    fs::write(
        folder.join("cut.png"),
        &fs::read(folder.join("frames/0000.png")).unwrap()[..99],
    )
    .unwrap();
    fs::write(folder.join("vast.pgm"), "P5 90000 90000 255 ").unwrap();
    for twin in ["twins/a", "twins/b"] {
        fs::create_dir_all(folder.join(twin)).unwrap();
        fs::copy(
            folder.join("frames/0000.png"),
            folder.join(twin).join("0000.png"),
        )
        .unwrap();
    }
    fs::write(folder.join("out"), "kept").unwrap();
    for (line, expected) in [
        ("locate model.json frames/0000.png cut.png", "cut.png"),
        ("locate model.json vast.pgm", "too large"),
        ("locate lamp.json frames", "no edges to look for"),
        (
            "locate model.json frames --start lamp.csv",
            "the model has 40",
        ),
        (
            "locate model.json twins --start frames/truth.csv",
            "could be",
        ),
        (
            "train parts.csv --images frames",
            "no row of the shapes names",
        ),
        ("train frames/truth.csv --images twins/a", "at least 3"),
    ] {
        let said = pliant(folder, &format!("{line} -o out --force"), 1);
        assert!(said.contains(expected), "{line}: {said}");
        assert_eq!(fs::read(folder.join("out")).unwrap(), b"kept");
    }
}
