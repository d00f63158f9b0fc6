//! Tables that do not name their coordinates.

use pliant_tools::read::{Layout, Order};

use crate::samples::{BARE, VALUES, loops};
use crate::{assert_noted, assert_refused, assert_values, cells, csv, options, read_with, table};

fn changed(rows: &[Vec<f64>], change: impl Fn(usize, &[f64]) -> Vec<f64>) -> String {
    let rows = rows
        .iter()
        .enumerate()
        .map(|(index, row)| change(index, row));
    csv(&rows.collect::<Vec<_>>())
}

fn planar(row: &[f64], dims: usize) -> Vec<f64> {
    let axis = |axis| row.iter().skip(axis).step_by(dims).copied();
    (0..dims).flat_map(axis).collect()
}

#[test]
fn dimensions_and_order_are_found_from_the_numbers() {
    for dims in [2, 3] {
        let shapes = loops(dims);
        let rated = |row: &[f64]| {
            row.chunks(dims)
                .flat_map(|it| [it, &[0.9]].concat())
                .collect()
        };
        let texts = [
            csv(&shapes),
            changed(&shapes, |_, row| planar(row, dims)),
            changed(&shapes, |_, row| rated(row)),
        ];
        for text in texts {
            let read = table(text).unwrap();
            assert_eq!(read.shapes.dims(), dims);
            assert_values(&read, &shapes.concat());
            assert_noted(&read, "--order");
        }
    }
}

#[test]
fn labels_at_either_end_are_not_coordinates() {
    assert_eq!(cells(&table(BARE).unwrap(), "column1"), ["a.png", "b.png"]);
    assert_values(&table(BARE).unwrap(), &VALUES);
    for dims in [2, 3] {
        let shapes = loops(dims);
        let texts = [
            changed(&shapes, |index, row| [&[(index % 3) as f64], row].concat()),
            changed(&shapes, |index, row| [row, &[(index % 3) as f64]].concat()),
            changed(&shapes, |_, row| [&[4.0], row].concat()),
            changed(&shapes, |index, row| {
                [&[index as f64, index as f64 / 30.0], row].concat()
            }),
        ];
        for text in texts {
            assert_values(&table(text).unwrap(), &shapes.concat());
        }
    }
}

#[test]
fn a_header_of_mere_numbers_or_variables_is_not_a_shape() {
    let shapes = loops(2);
    for prefix in ["", "V"] {
        let header: Vec<_> = (0..24).map(|it| format!("{prefix}{it}")).collect();
        let read = table(header.join(",") + "\n" + &csv(&shapes)).unwrap();
        assert_values(&read, &shapes.concat());
    }
}

#[test]
fn a_first_row_that_is_damaged_or_unseen_is_not_a_title() {
    let text = csv(&loops(2));
    assert_refused(table(format!("?{text}")), &["line 1"]);
    assert_refused(
        table(format!("1.5,2.5,3.5\n{text}")),
        &["line 1", "3 cells"],
    );
    let labelled: String = text.lines().map(|line| format!("a,{line}\n")).collect();
    let read = table(format!("b{}\n{labelled}", ",".repeat(24))).unwrap();
    assert_eq!((read.shapes.len(), read.shapes.missing_points()), (41, 12));
}

#[test]
fn shapes_in_columns_need_the_option() {
    let shapes = loops(2);
    let all_x_first: Vec<_> = shapes.iter().map(|row| planar(row, 2)).collect();
    for rows in [&shapes, &all_x_first] {
        let columns: Vec<Vec<f64>> = (0..24)
            .map(|at| rows.iter().map(|row| row[at]).collect())
            .collect();
        assert_refused(table(csv(&columns)), &["--layout columns"]);
        let by_column = options(|it| it.layout = Some(Layout::Columns));
        let read = read_with("a.txt", csv(&columns), &by_column).unwrap();
        assert_values(&read, &shapes.concat());
        assert!(read.place(2).ends_with("a.txt, column 3"));
    }
}

#[test]
fn what_the_numbers_leave_open_is_settled_by_an_option() {
    let small = |point: &[f64]| [point[0] / 100.0, point[1] / 100.0, 0.8];
    let text = changed(&loops(2), |_, row| row.chunks(2).flat_map(small).collect());
    assert_refused(table(&text), &["third number", "--order xyc"]);
    let rated = read_with("a.csv", &text, &options(|it| it.order = Some(Order::Xyc))).unwrap();
    assert_eq!(
        (rated.shapes.dims(), rated.confidences.unwrap()[0]),
        (2, 0.8)
    );

    let text = changed(&loops(2), |index, row| {
        [&[(index as f64).sqrt() + 250.1], row].concat()
    });
    assert_refused(table(&text), &["25 numbers", "--columns"]);
    let told = read_with("a.csv", &text, &options(|it| it.columns = Some(1..25))).unwrap();
    assert_values(&told, &loops(2).concat());
}
