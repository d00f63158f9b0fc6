//! Tables whose header names the coordinates.

use pliant_tools::read::{Decimal, Marker, Options};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::samples::{DEEPLABCUT, LONG, PLAIN, TRC, VALUES, header};
use crate::{
    Folder, assert_noted, assert_refused, assert_values, cells, options, read_file, read_with,
    table,
};

fn under(header: &str) -> String {
    PLAIN.replace("x0,y0,x1,y1,x2,y2", header)
}

#[test]
fn every_way_of_saving_a_table_gives_the_same_shapes() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    let texts = [
        PLAIN.replace(',', ";"),
        PLAIN.replace(',', "\t"),
        PLAIN.replace(',', "   "),
        PLAIN.replace(',', ", "),
        PLAIN.replace(',', ";").replace('.', ","),
        PLAIN.replace('\n', "\r\n"),
        PLAIN.replace('\n', "\r"),
        PLAIN.replace('\n', ",\n \n"),
        PLAIN.replace("10.5", "\"1.05e1\""),
        PLAIN.trim_end().to_owned(),
        PLAIN.replacen('\n', "\nmm,mm,mm,mm,mm,mm\n", 1),
        format!("\u{feff}{PLAIN}"),
        format!("Hands: x and y,,,,,\nRows,2\n,,,,,\n{PLAIN}"),
        format!("# {PLAIN}"),
        format!("{PLAIN},,,,,\n,,,,,\n"),
    ];
    let files = texts.map(String::into_bytes);
    for file in files
        .into_iter()
        .chain([utf16(&format!("\u{feff}{PLAIN}"))])
    {
        println!("{}", String::from_utf8_lossy(&file));
        assert_values(&table(file).unwrap(), &VALUES);
    }
}

#[test]
fn every_style_of_heading_is_understood() {
    let styles: [(&str, &[&str]); 10] = [
        ("X1,Y1,X2,Y2,X3,Y3", &[]),
        ("x_0 (mm),y_0 (mm),x_1 (mm),y_1 (mm),x_2 (mm),y_2 (mm)", &[]),
        ("x,y,x.1,y.1,x.2,y.2", &[]),
        ("0_x,0_y,1_x,1_y,2_x,2_y", &[]),
        (
            "nose_x,nose_y,l eye_x,l eye_y,x ray_x,x ray_y",
            &["nose", "l eye", "x ray"],
        ),
        ("a.x,a.y,b.c.x,b.c.y,a.x,a.y", &["a", "b.c", "a"]),
        ("x_a,y_a,x_c,y_c,x_v,y_v", &["a", "c", "v"]),
        ("noseX,noseY,eyeX,eyeY,earX,earY", &["nose", "eye", "ear"]),
        ("nosex,nosey,eyex,eyey,earx,eary", &["nose", "eye", "ear"]),
        ("nose,,eye,,ear,\nx,y,x,y,x,y", &["nose", "eye", "ear"]),
    ];
    for (header, names) in styles {
        let read = table(under(header)).expect(header);
        assert_eq!(read.names, names, "{header}");
        assert_values(&read, &VALUES);
    }
}

#[test]
fn columns_are_found_by_heading_not_by_place() {
    let read = table("y2,y1,y0,id,x10,x2,x1,x0,y10\n3,2,1,a,40,30,20,10,4\n").unwrap();
    assert_values(&read, &[10.0, 1.0, 20.0, 2.0, 30.0, 3.0, 40.0, 4.0]);
    assert_eq!(cells(&read, "id"), ["a"]);
}

#[test]
fn a_box_a_pose_or_a_column_of_pixels_is_not_a_landmark() {
    let pixels = "7 ".repeat(50);
    let text = format!("bbox_x,bbox_y,a_x,a_y,b_x,b_y,x,y,pixels\n9,9,1,2,3,4,8,8,{pixels}\n");
    let read = table(text).unwrap();
    assert_values(&read, &[1.0, 2.0, 3.0, 4.0]);
    assert_eq!(read.columns.len(), 5);
}

#[test]
fn dims_chooses_between_points_in_the_image_and_in_space() {
    let text = "x_0,x_1,y_0,y_1,X_0,X_1,Y_0,Y_1,Z_0,Z_1\n1,3,2,4,10,40,20,50,30,60\n";
    assert_values(&table(text).unwrap(), &[1.0, 2.0, 3.0, 4.0]);
    let solid = read_with("face.csv", text, &options(|it| it.dims = Some(3)));
    assert_values(&solid.unwrap(), &[10.0, 20.0, 30.0, 40.0, 50.0, 60.0]);
}

#[test]
fn row_names_without_a_heading_do_not_shift_the_columns() {
    let named = PLAIN
        .replace("\n10", "\n\"1\",10")
        .replace("\n11", "\n\"2\",11");
    assert_values(&table(named).unwrap(), &VALUES);
    let labelled_last = PLAIN.replace("45\n", "45,7\n").replace("46\n", "46,7\n");
    assert_refused(table(labelled_last), &["line 2", "7 cells", "expected 6"]);
}

#[test]
fn a_row_of_totals_is_not_a_shape() {
    let read = table("id,x0,y0,x1,y1\na,1,2,3,4\nb,1,2,3,5\nTotal,2,4,6,9\n").unwrap();
    assert_eq!(cells(&read, "id"), ["a", "b"]);
    assert_noted(&read, "line 4");
}

#[test]
fn deeplabcut_gives_a_shape_for_each_animal() {
    let read = table(DEEPLABCUT).unwrap();
    assert_values(&read, &VALUES);
    assert_eq!(read.names, ["ear", "eye", "paw"]);
    assert_eq!(cells(&read, "individual"), ["ann", "bob"]);
    assert_eq!(cells(&read, "image"), ["img1.png", "img1.png"]);
    assert_noted(&read, "\"door\"");
}

#[test]
fn trc_gives_named_markers_in_space() {
    let read = read_file("walk.trc", TRC).unwrap();
    assert_values(&read, &VALUES);
    assert_eq!(read.names, ["L.Hip", "L.Knee"]);
    assert_eq!(cells(&read, "Time"), ["0.000", "0.017"]);
    assert!(read.place(1).ends_with("walk.trc, line 8"));
}

#[test]
fn rows_of_points_are_gathered_into_shapes() {
    let read = table(LONG).unwrap();
    assert_values(&read, &VALUES);
    assert_eq!(read.names, ["hip", "knee", "toe"]);
    assert_eq!(cells(&read, "frame"), ["7", "8"]);

    let others = [
        &LONG.replacen("hip", "HIP", 1),
        &LONG.replace("toe", "Knee"),
        "point,id,x,y\n2,a,32,23.5\n2,b,33,24\n10,a,24,45\n10,b,25.5,46\n1,a,10.5,21\n1,b,11,22.5\n",
        "id,x,y\na,10.5,21\na,32,23.5\na,24,45\nb,11,22.5\nb,33,24\nb,25.5,46\n",
        "k,x,y\n1,10.5,21\n2,32,23.5\n3,24,45\n1,11,22.5\n2,33,24\n3,25.5,46\n",
        "10.5 21\n32 23.5\n24 45\n\n11 22.5\n33 24\n25.5 46\n",
    ];
    for text in others {
        assert_values(&table(text).expect(text), &VALUES);
    }
}

#[test]
fn a_point_without_a_row_is_missing_and_one_with_two_is_refused() {
    let gap = table(LONG.replace("8,knee,33,24\n", "")).unwrap();
    assert!(gap.shapes.shape(1)[2].is_nan());
    assert_eq!(gap.shapes.missing_points(), 1);
    assert_refused(table(format!("{LONG}8,knee,1,2\n")), &["line 7", "2 rows"]);
}

#[test]
fn damage_is_refused_with_its_place() {
    let cases: [(String, &[&str]); 10] = [
        (
            PLAIN.replace("10.5", "ten"),
            &["shapes.csv, line 2", "\"ten\"", "\"x0\""],
        ),
        (PLAIN.replace("46", "inf"), &["line 3", "\"inf\"", "finite"]),
        (PLAIN.replace("46", "1e300"), &["line 3", "1e18"]),
        (
            PLAIN.replace(",46", ""),
            &["line 3", "5 cells", "expected 6"],
        ),
        (PLAIN.replace("22.5", "22,5"), &["line 3", "7 cells"]),
        (PLAIN.replace("33", "\"33"), &["line 3", "quote"]),
        (under("x0,y0,x1,y1,x2,size"), &["line 1", "\"x2\" alone"]),
        (under("x0,y0,x1,y1,x1,y1"), &["line 1", "\"x1\" twice"]),
        (header(3), &["no rows"]),
        (String::new(), &["empty"]),
    ];
    for (text, words) in cases {
        assert_refused(table(text), words);
    }
}

#[test]
fn a_thousands_separator_is_not_taken_for_a_decimal_mark() {
    let text = "x0;y0;x1;y1\n1,204;554;980;469\n";
    assert_refused(table(text), &["line 2", "\"1,204\"", "--decimal comma"]);
    let told = read_with(
        "a.csv",
        text,
        &options(|it| it.decimal = Some(Decimal::Comma)),
    );
    assert_values(&told.unwrap(), &[1.204, 554.0, 980.0, 469.0]);
    assert_refused(
        table("x0;y0;x1;y1\n1,204;55.4;98.5;469\n"),
        &["line 2", "\"1,204\""],
    );
}

#[test]
fn numbers_of_any_length_are_read_to_the_last_bit() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut spelled = |digits: usize| {
        let mut text: String = (0..digits)
            .map(|_| random.random_range('1'..='9'))
            .collect();
        text.insert(random.random_range(0..=digits), '.');
        ["", "-", "+"][random.random_range(0..3)].to_owned()
            + &text
            + ["", "", "e-3"][random.random_range(0..3)]
    };
    let numbers: Vec<String> = (0..7200).map(|at| spelled(1 + at / 400)).collect();
    let rows: Vec<String> = numbers.chunks(4).map(|it| it.join(",")).collect();
    let told = options(|it| it.missing = Some(Marker::None));
    let read = read_with("a.csv", header(2) + &rows.join("\n"), &told).unwrap();
    let expected: Vec<f64> = numbers.iter().map(|it| it.parse().unwrap()).collect();
    assert!(read.shapes.values() == expected);
}

#[test]
fn rows_and_lines_stay_in_step_across_blocks() {
    let rows = 100_000;
    let row =
        |index| format!("\"two\r\nlines, {index}\",{index}.25,2,3,4.000000000000000000000000\r\n");
    let text = "note,x0,y0,x1,y1\r\n".to_owned() + &(0..rows).map(row).collect::<String>();
    assert!(text.len() > pliant_tools::read::limits::MAX_ROW_BYTES);
    let read = table(&text).unwrap();
    assert_eq!(read.shapes.len(), rows);
    for (index, (shape, note)) in read.shapes.iter().zip(cells(&read, "note")).enumerate() {
        assert_eq!(shape, [index as f64 + 0.25, 2.0, 3.0, 4.0]);
        assert_eq!(note, format!("two\r\nlines, {index}"));
    }
    assert_refused(
        table(text + "end,1,2,3,four"),
        &[&format!("line {}:", 2 * rows + 2)],
    );
}

#[test]
fn files_that_state_different_units_are_brought_to_one() {
    let folder = Folder::new();
    folder.write("a.trc", TRC.replace("\tmm\t", "\tm\t"));
    assert_values(&folder.read(&Options::default()).unwrap(), &VALUES);
    folder.write("b.trc", TRC.to_uppercase());
    folder.write(
        "c.csv",
        "x1 (cm),y1 (cm),z1 (cm),x2 (cm),y2 (cm),z2 (cm)\n1,2,3,4,5,6\n",
    );
    let read = folder.read(&Options::default()).unwrap();
    let in_cm = [10.0, 20.0, 30.0, 40.0, 50.0, 60.0];
    assert_values(
        &read,
        &[&VALUES.map(|it| 1000.0 * it)[..], &VALUES, &in_cm].concat(),
    );
    let mut shape = read.shapes.shape(0).to_vec();
    read.to_file_coordinates(0, &mut shape);
    assert_eq!(shape, VALUES[..6]);
}
