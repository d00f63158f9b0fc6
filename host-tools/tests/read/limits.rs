//! Large inputs are read, and absurd ones are refused cheaply.

use crate::samples::{header, npy, xlsx, zipped};
use crate::{Folder, assert_refused, csv, table};

#[test]
fn five_thousand_landmarks_and_a_million_shapes_are_read() {
    let wide = table(header(5000) + &csv(&vec![(1..=10_000).map(f64::from).collect(); 3])).unwrap();
    assert_eq!((wide.shapes.len(), wide.shapes.landmarks()), (3, 5000));
    let long = table(header(2) + &"1,2,3,4\n".repeat(1_000_000)).unwrap();
    assert_eq!(long.shapes.len(), 1_000_000);
}

#[test]
fn a_table_past_the_limits_is_refused() {
    assert_refused(
        table(header(20_001) + &"1,".repeat(40_002)),
        &["20001 landmarks", "20000"],
    );
    assert_refused(table("1,".repeat(3_000_000)), &["line 1", "bytes", "limit"]);
}

/// A workbook whose last member claims to unpack to `bytes`.
#[cfg(target_os = "linux")]
fn claiming(bytes: u32) -> Vec<u8> {
    let mut file = xlsx(&[("a", "1,2")], &[("padding", &[b' '; 1 << 16])]);
    let entry = file.windows(4).rposition(|it| it == b"PK\x01\x02").unwrap();
    file[entry + 24..][..4].copy_from_slice(&bytes.to_le_bytes());
    file
}

/// The shell's limits end the command if it takes 500 MB, or a second of processor time.
#[cfg(target_os = "linux")]
#[test]
fn a_header_is_never_trusted_for_memory() {
    let huge = "2000000000";
    let files = [
        ("a.tps", format!("LM={huge}\n1 2\n").into_bytes(), huge),
        (
            "b.tps",
            format!("LM=1\n1 2\nPOINTS={huge}\n").into_bytes(),
            huge,
        ),
        (
            "a.pts",
            format!("version: 1\nn_points: {huge}\n{{\n1 2\n}}\n").into_bytes(),
            huge,
        ),
        (
            "a.yaml",
            format!("kpt_shape: [{huge}, 3]\n").into_bytes(),
            huge,
        ),
        (
            "a.npy",
            npy("<f8", "False", &format!("(1, {huge}, 2)"), &[0; 16]),
            huge,
        ),
        (
            "b.npy",
            npy("<f8", "False", "(1000000, 100, 2)", &[0; 16]),
            "found 2 values",
        ),
        ("c.npy", b"\x93NUMPY\x02\x00\x00\x94\x35\x77".to_vec(), huge),
        (
            "a.npz",
            zipped(&[("a.npy", &npy("<f8", "False", "(1000000, 100, 2)", &[0; 16]))]),
            "found 2 values",
        ),
        (
            "a.xlsx",
            xlsx(
                &[("a", "1,2")],
                &[(
                    "xl/sharedStrings.xml",
                    format!("<sst uniqueCount=\"{huge}\"></sst>").as_bytes(),
                )],
            ),
            huge,
        ),
        ("b.xlsx", claiming(2_000_000_000), "once unpacked"),
        ("c.xlsx", claiming(10), "damaged"),
        ("a.pgm", b"P5 50000 40000 255\n".to_vec(), huge),
        (
            "a.csv",
            (header(5000) + &"1\n".repeat(20_000)).into_bytes(),
            "line 2",
        ),
    ];
    let folder = Folder::new();
    for (name, contents, expected) in files {
        let output = std::process::Command::new("sh")
            .args([
                "-c",
                r#"ulimit -v 500000 && ulimit -t 1 && exec "$0" inspect "$1""#,
            ])
            .arg(env!("CARGO_BIN_EXE_pliant"))
            .arg(folder.write(name, contents))
            // Each thread reserves address space, so the cap would otherwise depend on the machine.
            .env("RAYON_NUM_THREADS", "2")
            .output()
            .unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(1), "{name}: {message}");
        assert!(message.contains(expected), "{name}: {message}");
    }
}
