//! Tables that do not name their coordinates.

use pliant_tools::read::{Layout, Options, Order};

use crate::samples::{BARE, VALUES, loops};
use crate::{
    Folder, assert_noted, assert_refused, assert_values, cells, changed, csv, options, planar,
    read_file, read_with, table,
};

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

#[test]
fn a_box_or_the_size_of_a_frame_is_asked_about() {
    let shapes: Vec<Vec<f64>> = loops(2)
        .iter()
        .map(|it| it.iter().map(|it| it.round()).collect())
        .collect();
    let edges: [fn(f64, f64) -> Vec<f64>; 7] = [
        |x, y| vec![x - 110.0, y - 45.0, x + 10.0, y + 45.0],
        |x, y| vec![x - 110.0, x + 10.0, y - 45.0, y + 45.0],
        |x, y| vec![x - 110.0, y - 45.0, 120.0, 90.0],
        |x, y| vec![x - 50.0, y, 120.0, 90.0],
        |x, y| vec![y - 45.0, x - 110.0, y + 45.0, x + 10.0],
        |x, y| vec![y - 45.0, x + 10.0, y + 45.0, x - 110.0],
        |_, _| vec![640.0, 480.0],
    ];
    for edge in edges {
        let size = edge(0.0, 0.0).len();
        let first = changed(&shapes, |_, row| [&edge(row[0], row[1]), row].concat());
        assert_refused(
            table(&first),
            &[&format!("--columns {}-{} to leave", size + 1, size + 24)],
        );
        let told = options(|it| it.columns = Some(size..size + 24));
        assert_values(
            &read_with("a.csv", &first, &told).unwrap(),
            &shapes.concat(),
        );
        let last = changed(&shapes, |_, row| [row, &edge(row[0], row[1])].concat());
        assert_refused(table(last), &["--columns 1-24 to leave"]);
    }
}

#[test]
fn a_close_box_is_asked_about_in_one_row_or_before_a_score() {
    let boxed = |between: &'static [f64]| {
        move |_, row: &[f64]| {
            let (x, y) = (row[0], row[1]);
            [&[x - 105.0, y - 40.0, x + 5.0, y + 40.0], between, row].concat()
        }
    };
    let one = changed(&loops(2)[..1], boxed(&[]));
    assert_refused(table(one), &["a box", "--columns 5-28 to leave"]);
    let scored = changed(&loops(2), boxed(&[0.9]));
    assert_refused(table(scored), &["score", "--columns 6-29 to leave"]);
    let classed = changed(&loops(2), boxed(&[0.9, 0.0]));
    assert_refused(table(classed), &["score", "--columns 7-30 to leave"]);

    // Near the corner of the frame, the box's size looks like one more landmark.
    let centred = changed(&loops(2), |_, row| {
        let moved = (0..24).map(|at| row[at] - row[at % 2] + [170.0, 90.0][at % 2]);
        [120.5, 90.5, 110.5, 80.5]
            .into_iter()
            .chain(moved)
            .collect()
    });
    assert_refused(table(centred), &["a box", "--columns 5-28 to leave"]);
}

#[test]
fn whole_numbers_that_lie_among_the_points_may_be_one() {
    let text = changed(&loops(2), |_, row| {
        [&[row[0].round(), row[1].round()], &row[2..]].concat()
    });
    assert_refused(table(text), &["columns 1-2", "--columns 1-24"]);
}

#[test]
fn a_row_that_names_an_image_is_a_shape() {
    // Faces of very different sizes, on the diagonal of their images.
    let face = |size: f64| {
        [4.1, 4.2, 5.6, 4.4, 5.0, 5.2, 4.1, 6.0, 5.6, 6.1]
            .map(|it| it * size)
            .to_vec()
    };
    let shapes: Vec<_> = (1..=20).map(|it| face(10.37 * f64::from(it))).collect();
    let text = csv(&shapes);
    assert_refused(table(&text), &["--layout"]);
    let named: String = text
        .lines()
        .map(|line| format!("img/a.JPG,{line}\n"))
        .collect();
    assert_values(&table(named).unwrap(), &shapes.concat());
}

#[test]
fn an_array_from_r_is_asked_about() {
    for dims in [2, 3] {
        let shapes = &loops(dims)[..10];
        let row = |at: usize| {
            shapes
                .iter()
                .flat_map(|it| &it[at * dims..][..dims])
                .copied()
                .collect()
        };
        let header: Vec<_> = (1..=10 * dims).map(|it| format!("X{it}")).collect();
        let text = header.join(",") + "\n" + &csv(&Vec::from_iter((0..12).map(row)));
        assert_refused(table(&text), &["--layout landmarks"]);
        let told = options(|it| it.layout = Some(Layout::Landmarks));
        let read = read_with("a.csv", &text, &told).unwrap();
        assert_eq!((read.shapes.len(), read.shapes.dims()), (10, dims));
        assert_values(&read, &shapes.concat());
    }
}

#[test]
fn a_number_a_line_gives_a_shape_a_file_or_a_block() {
    let shapes = &loops(2)[..3];
    let texts: Vec<_> = csv(shapes)
        .lines()
        .map(|it| it.replace(',', "\n") + "\n")
        .collect();
    let folder = Folder::new();
    for (index, text) in texts.iter().enumerate() {
        folder.write(&format!("{index}.txt"), text);
    }
    assert_values(&folder.read(&Options::default()).unwrap(), &shapes.concat());
    assert_values(
        &read_file("a.txt", texts.join("\n")).unwrap(),
        &shapes.concat(),
    );
    assert_refused(
        read_file("a.txt", texts.join("\n") + "7\n"),
        &["line 51", "25 numbers"],
    );
}
