//! Several files at once, and keeping some of their landmarks and rows.

use pliant_tools::model::Matching;
use pliant_tools::read::{Decimal, Layout, Options, Order};

use crate::samples::{COCO, DLIB, PLAIN, PTS, TPS, TRC, VALUES};
use crate::{
    Folder, assert_refused, assert_values, cells, model_of, only, options, part, read_with, table,
};

#[test]
fn a_folder_is_read_in_natural_order_without_its_other_files() {
    let folder = Folder::new();
    for (name, x) in [
        ("b/1.pts", 4),
        ("a10.pts", 3),
        ("a2.pts", 2),
        ("a01.pts", 1),
    ] {
        folder.write(name, PTS.replace("11.5", &(x + 1).to_string()));
    }
    for other in ["README.txt", "a2.png", ".hidden.csv", "notes.md"] {
        folder.write(other, "not landmarks");
    }
    let read = folder.read(&Options::default()).unwrap();
    let first_xs: Vec<f64> = read.shapes.iter().map(|shape| shape[0]).collect();
    assert_eq!(first_xs, [1.0, 2.0, 3.0, 4.0]);
    assert!(cells(&read, "file")[2].ends_with("a10.pts"));

    folder.write("more.tps", TPS);
    assert_refused(
        folder.read(&Options::default()),
        &["1 TPS file", "4 .pts files"],
    );
}

#[test]
fn files_are_matched_by_landmark_name() {
    let folder = Folder::new();
    folder.write("1.csv", "a.x,a.y,b.x,b.y,sex\n1,2,3,4,f\n");
    folder.write("2.csv", "age,b.x,b.y,a.x,a.y\n9,7,8,5,6\n");
    let read = folder.read(&Options::default()).unwrap();
    assert_values(&read, &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0]);
    assert_eq!(
        [cells(&read, "sex"), cells(&read, "age")],
        [["f", ""], ["", "9"]]
    );

    folder.write("3.csv", "a.x,a.y,c.x,c.y\n1,2,3,4\n");
    assert_refused(
        folder.read(&Options::default()),
        &["3.csv", "\"c\"", "\"b\""],
    );
    folder.write("3.csv", PLAIN);
    assert_refused(
        folder.read(&Options::default()),
        &["3.csv, line 2", "3 landmarks", "1.csv"],
    );
}

#[test]
fn landmarks_are_chosen_by_name_number_or_range() {
    let choose = |list: &str| {
        read_with(
            "a.json",
            COCO,
            &options(|it| it.landmarks = Some(list.to_owned())),
        )
    };
    for list in ["tail,fin", "2-1", "tail-1"] {
        let read = choose(list).unwrap();
        assert_eq!(read.names, ["tail", "fin"]);
        assert_eq!(read.links, [[1, 0]]);
        assert_eq!(read.shapes.shape(0), [24.0, 45.0, 32.0, 23.5]);
    }
    assert_refused(choose("3"), &["\"3\"", "0 to 2", "nose, fin, tail"]);
    assert_refused(choose("0-1,fin"), &["twice"]);
}

#[test]
fn rows_are_chosen_by_label() {
    let text = "id,class,x0,y0,x1,y1\ni1-a,1.0,1,2,3,4\nir1-a,2,1,2,3,4\ni2-b,3,1,2,3,4\n";
    let choose = |conditions: &[&str]| {
        let rows = conditions.iter().map(|it| it.parse().unwrap()).collect();
        read_with("a.csv", text, &options(|it| it.rows = rows))
    };
    assert_eq!(
        cells(&choose(&["class=1,3"]).unwrap(), "id"),
        ["i1-a", "i2-b"]
    );
    assert_eq!(
        cells(&choose(&["id!=ir*", "id=*1*a"]).unwrap(), "id"),
        ["i1-a"]
    );
    assert!(choose(&["class=3"]).unwrap().place(0).ends_with("line 4"));
    assert_refused(choose(&["kind=1"]), &["\"kind\"", "\"id\", \"class\""]);
    assert_refused(choose(&["class=4"]), &["no row", "\"1.0\", \"2\", \"3\""]);
}

#[test]
fn a_shape_is_complete_if_it_has_the_chosen_landmarks() {
    let text = PLAIN.replace("46", "");
    let mut complete = options(|it| it.complete_only = true);
    assert_eq!(
        read_with("a.csv", &text, &complete).unwrap().shapes.len(),
        1
    );
    complete.landmarks = Some("0-1".to_owned());
    assert_eq!(
        read_with("a.csv", &text, &complete).unwrap().shapes.len(),
        2
    );
}

#[test]
fn dims_may_drop_z_but_not_invent_it() {
    let flat = read_with("a.trc", TRC, &options(|it| it.dims = Some(2))).unwrap();
    assert_eq!(flat.shapes.shape(0), [10.5, 21.0, 23.5, 24.0]);
    assert_refused(
        read_with("a.csv", PLAIN, &options(|it| it.dims = Some(3))),
        &["2-D"],
    );
}

#[test]
fn landmarks_are_matched_to_those_of_a_model() {
    let text = "a.x,a.y,b.x,b.y,c.x,c.y\n1,1,5,1,3,4\n1,1,5,1,2,5\n1,1,5,1,4,6\n1,1,6,1,3,3\n";
    let model = model_of(&table(text).unwrap());
    let matched = |text: &str| {
        let data = table(text).unwrap();
        let matching = Matching::new(&model, &data, &mut Vec::new());
        format!("{:?}", matching.map(|matching| matching.shape(&data, 0)))
    };
    for (text, expected) in [
        (
            "C.x,C.y,d.x,d.y,a.x,a.y,b.x,b.y\n5,6,7,8,1,2,3,4\n",
            "[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]",
        ),
        (
            "b.x,b.y,a.x,a.y,d.x,d.y\n1,2,3,4,5,6\n",
            "[3.0, 4.0, 1.0, 2.0, NaN, NaN]",
        ),
        ("p.x,p.y,q.x,q.y,a.x,a.y\n1,2,3,4,5,6\n", "lack most"),
        ("x0,y0,x1,y1\n1,2,3,4\n", "2 landmarks"),
    ] {
        assert!(matched(text).contains(expected), "{}", matched(text));
    }
}

#[test]
fn names_match_in_any_letter_case_unless_one_has_the_very_spelling() {
    let folder = Folder::new();
    folder.write("1.csv", "Nose.x,nose.Y,Tail.x,Tail.y,Sex\n11,12,13,14,F\n");
    folder.write("2.csv", "TAIL.X,TAIL.Y,NOSE.X,NOSE.Y,SEX\n17,18,15,16,M\n");
    let mut chosen = only("sex=m");
    chosen.landmarks = Some("nose,tail".to_owned());
    assert_values(&folder.read(&chosen).unwrap(), &[15.0, 16.0, 17.0, 18.0]);

    let twins = "A.x,A.y,a.x,a.y,letter\n11,12,13,14,b\n15,16,17,18,B\n";
    let mut chosen = only("letter=B");
    chosen.landmarks = Some("a,A".to_owned());
    assert_values(
        &read_with("a.csv", twins, &chosen).unwrap(),
        &[17.0, 18.0, 15.0, 16.0],
    );
}

#[test]
fn an_option_must_apply_to_the_input_or_restate_a_default() {
    let useless = [
        ("--layout", options(|it| it.layout = Some(Layout::Columns))),
        ("--order", options(|it| it.order = Some(Order::Xxyy))),
        ("--columns", options(|it| it.columns = Some(0..4))),
        (
            "--min-confidence",
            options(|it| it.min_confidence = Some(0.9)),
        ),
        (
            "--image-size",
            options(|it| it.image_size = Some([640, 480])),
        ),
        ("--curves", options(|it| it.curves = true)),
        ("--resample", options(|it| it.resample = Some(9))),
        ("--part", part("a")),
    ];
    for (name, options) in useless {
        assert_refused(
            read_with("a.xml", DLIB, &options),
            &[name, "does not apply"],
        );
    }
    let turned = options(|it| it.layout = Some(Layout::Columns));
    assert_refused(
        read_with("a.csv", PLAIN, &turned),
        &["--layout", "does not apply"],
    );
    let defaults = options(|it| {
        (it.dims, it.layout, it.order) = (Some(2), Some(Layout::Rows), Some(Order::Xyxy));
        (it.decimal, it.min_confidence) = (Some(Decimal::Point), Some(0.5));
    });
    assert_values(&read_with("a.xml", DLIB, &defaults).unwrap(), &VALUES);
}
