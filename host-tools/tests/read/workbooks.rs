//! Excel's workbooks.

use pliant_tools::read::Options;

use crate::samples::{DEEPLABCUT, LONG, PLAIN, VALUES, xlsx};
use crate::{Folder, assert_refused, assert_values, part, read_file, read_with};

#[test]
fn a_sheet_reads_as_its_table_does() {
    let titled = format!("\nHands\n\n{PLAIN}");
    for table in [PLAIN, LONG, DEEPLABCUT, &titled] {
        assert_values(
            &read_file("a.XLSX", xlsx(&[("a", table)], &[])).unwrap(),
            &VALUES,
        );
    }
    let gap = read_file("a.xlsx", xlsx(&[("a", &PLAIN.replace("46", ""))], &[])).unwrap();
    assert_eq!(gap.shapes.missing_points(), 1);
    let damaged = xlsx(&[("a", &titled.replace("33", "many"))], &[]);
    assert_refused(
        read_file("a.xlsx", damaged),
        &["a.xlsx, line 6", "\"many\""],
    );
    assert_refused(read_file("a.xlsx", PLAIN), &["damaged"]);
}

#[test]
fn of_several_sheets_the_one_with_numbers_is_read() {
    let noted = xlsx(&[("Notes", "Measured in,2019"), ("Data", PLAIN)], &[]);
    assert_values(&read_file("a.xlsx", noted).unwrap(), &VALUES);
    let two = xlsx(
        &[("Left", LONG), ("Right", &PLAIN.replace("46", "47"))],
        &[],
    );
    assert_refused(
        read_file("a.xlsx", &two),
        &["--part", "\"Left\", \"Right\""],
    );
    assert_values(&read_with("a.xlsx", &two, &part("left")).unwrap(), &VALUES);
}

#[test]
fn a_workbook_beside_landmark_files_is_passed_over() {
    let folder = Folder::new();
    folder.write(
        "specimens.xlsx",
        xlsx(&[("a", &PLAIN.replace("46", "47"))], &[]),
    );
    folder.write("~$specimens.xlsx", "locked");
    assert_eq!(
        folder.read(&Options::default()).unwrap().shapes.values()[11],
        47.0
    );
    folder.write("a.csv", PLAIN);
    assert_values(&folder.read(&Options::default()).unwrap(), &VALUES);
}
