//! The `pliant` command as a user runs it: its contract, and what it does with bad input.

mod folder;
mod outputs;
mod safeguards;

use std::fs;

use folder::Folder;
use serde_json::{Value, json};

#[test]
fn training_says_what_it_read_chose_and_found() {
    let folder = Folder::new();
    let text = folder.succeed("train lamp.csv");
    for expected in [
        "30 shapes of 10 landmarks",
        "Chose hybrid",
        "held-out error",
        "variance",
        "elbow_angle",
    ] {
        assert!(text.contains(expected), "{text}");
    }
    let trained = folder.json("train lamp.csv --modes 4 --json");
    for (key, value) in [
        ("shapes", json!(30)),
        ("landmarks", json!(10)),
        ("dims", json!(2)),
        ("kind", json!("hybrid")),
        ("modes", json!(4)),
    ] {
        assert_eq!(trained[key], value);
    }
    assert_eq!(trained["variance_percent"].as_array().unwrap().len(), 4);
    assert_eq!(
        folder.json("inspect model.json --json")["variance_percent"],
        trained["variance_percent"]
    );
    assert_eq!(folder.json("inspect lamp.csv --json")["missing_points"], 0);
}

#[test]
fn the_same_input_gives_the_same_bytes_on_any_number_of_threads() {
    let folder = Folder::new();
    folder.succeed("synth worm -n 3000 -o worms.csv");
    let bytes = ["1", "3"].map(|threads| {
        let mut train = folder.command("train worms.csv");
        assert!(
            train
                .env("RAYON_NUM_THREADS", threads)
                .output()
                .unwrap()
                .status
                .success()
        );
        folder.succeed("emit model.json --scalar i16");
        folder.read("model.json") + &folder.read("model.rs")
    });
    assert!(bytes[0] == bytes[1]);
}

#[test]
fn generate_takes_weights_or_parameters() {
    let folder = Folder::new();
    folder.succeed("generate model.json --weights=1,-0.5 -o shape.csv");
    assert!(
        folder
            .read("shape.csv")
            .starts_with("base_left.x,base_left.y,")
    );
    assert_eq!(
        folder.read("shape.csv"),
        folder.succeed("generate model.json --weights 1,-0.5,0")
    );

    let upright = folder.succeed("generate model.json --parameters shoulder_angle=90");
    let row: Vec<f64> = upright
        .lines()
        .nth(1)
        .unwrap()
        .split(',')
        .map(|cell| cell.parse().unwrap())
        .collect();
    assert!(((row[9] - row[7]).atan2(row[8] - row[6]).to_degrees() - 90.0).abs() < 1.5);

    folder.fail(
        "generate model.json --weights=1,2,3,4",
        "the model has 3 modes",
    );
    folder.fail("generate model.json --weights=NaN", "no finite shape");
    folder.fail(
        "generate model.json --parameters shoulder_angle=400",
        "in training",
    );
    folder.fail("generate model.json -o model.json", "is an input");
}

#[test]
fn check_fails_when_the_emitted_file_is_stale() {
    let folder = Folder::new();
    folder.fail("emit model.json --check", "model.rs");
    let text = folder.succeed("emit model.json --scalar i16");
    assert!(
        text.contains("quantisation error") && text.contains("MODEL"),
        "{text}"
    );
    folder.succeed("emit model.json --scalar i16 --check");
    folder.fail("emit model.json --scalar f32 --check", "stale");
    folder.succeed("train lamp.csv --modes 2");
    let before = folder.read("model.rs");
    folder.fail("emit model.json --scalar i16 --check", "stale");
    assert_eq!(folder.read("model.rs"), before);
}

#[test]
fn bad_shapes_get_a_plain_message() {
    let folder = Folder::new();
    let (header, good) = ("x0,y0,x1,y1,x2,y2\n", "0,0,4,0,1,3\n1,1,5,0,2,2\n");
    for (rows, expected) in [
        (good.to_owned(), "at least 3 shapes"),
        ("0,0,4,0,1,3\n".repeat(4), "identical"),
        (
            "0,0,4,0,1,3\n1,1,9,1,3,7\n0,0,0,4,-3,1\n".to_owned(),
            "identical apart from pose",
        ),
        (format!("{good}2,2,2,2,2,2\n0,1,3,3,1,2\n"), "line 4"),
        (format!("{good}1,2,3,4\n0,1,3,3,1,2\n"), "line 4"),
        (format!("{good}1,2,inf,4,5,6\n"), "line 4"),
        (format!("{good}1,2,three,4,5,6\n"), "line 4"),
        (format!("{good}1,2,3e200,4,5,6\n"), "line 4"),
    ] {
        folder.write("bad.csv", format!("{header}{rows}"));
        folder.fail("train bad.csv -o model.json", expected);
    }
    folder.fail("train absent.csv", "absent.csv");
    folder.fail("train lamp.csv --modes 25", "vary in only");
    folder.fail("train lamp.csv --modes 0", "from 1 to 256");
    folder.fail("train lamp.csv --variance 98", "such as 0.98");
    folder.fail("train lamp.csv -o lamp.csv", "is an input");
    fs::create_dir(folder.path("all")).unwrap();
    folder.write("all/a.csv", folder.read("lamp.csv"));
    for command in ["train", "fit model.json", "report model.json"] {
        folder.fail(
            &format!("{command} all -o all/a.csv --force"),
            "is an input",
        );
    }
    folder.fail(
        "train lamp.csv -o absent/model.json",
        "folder does not exist",
    );
}

#[test]
fn pivots_are_given_by_name_or_number() {
    let folder = Folder::new();
    folder.write(
        "pivots.txt",
        "# Arms\nelbow shoulder base_left\nwrist elbow\n6 5\n7 5\n8 5\n9 5\n",
    );
    let trained = folder.json("train lamp.csv --pivots pivots.txt --modes 3 --json");
    assert!(
        trained["kind"] == "hybrid" && trained["held_out_error_percent"].as_f64().unwrap() < 0.6
    );
    let model = folder.read("model.json");
    folder.write("pivots.txt", "\u{feff}My lamp;;\r\nPoint;Centre;Axis\r\n4;3;0\r\n;;\r\n\"wrist\"; elbow;\r\n6;5;\r\n7;5;\r\n8;5;\r\n9;5;");
    folder.succeed("train lamp.csv --pivots pivots.txt --modes 3");
    assert!(folder.read("model.json") == model);

    for (text, expected) in [
        (
            "6 5\nelbow shoulder\nshoulder base_top wrist\nwrist elbow",
            r#""shoulder" → "wrist" → "elbow" → "shoulder""#,
        ),
        (
            "elbow shoulder\nknee elbow",
            "pivots.txt, line 2: there is no landmark \"knee\"",
        ),
        ("elbow shoulder shoulder", "line 1"),
        ("elbow shoulder\n\nelbow wrist", "line 3"),
        ("", "no joints"),
    ] {
        folder.write("pivots.txt", text);
        folder.fail("train lamp.csv --pivots pivots.txt", expected);
    }
}

#[test]
fn a_damaged_or_newer_model_is_refused() {
    let folder = Folder::new();
    let text = folder.read("model.json");
    let changed = |pointer: &str, value: Value| {
        let mut model: Value = serde_json::from_str(&text).unwrap();
        *model.pointer_mut(pointer).unwrap() = value;
        model.to_string()
    };
    let cycle = json!({"centre": 5, "axis": null, "middle": 0.0, "rest": null});
    for (damaged, expected) in [
        (text[..text.len() / 2].to_owned(), "not JSON"),
        (changed("/format_version", json!(3)), "newer"),
        (changed("/mean", json!([1.0])), "`mean`"),
        (changed("/columns/0/0", json!(1e300)), "`columns`"),
        (
            changed("/columns/0/0", Value::Null),
            "not a sound pliant model",
        ),
        (changed("/landmarks", json!(u64::MAX)), "`landmarks`"),
        (changed("/structure/joints/4", cycle), "cycle"),
        (
            changed("/structure/joints/5/centre", json!(70_000)),
            "missing point",
        ),
    ] {
        folder.write("damaged.json", damaged);
        for command in ["inspect", "generate", "emit"] {
            folder.fail(&format!("{command} damaged.json"), expected);
        }
    }
}

#[test]
fn eval_sets_every_kind_side_by_side() {
    let folder = Folder::new();
    let comparison = folder.json("eval lamp.csv --modes 3,25 --json");
    let rows = comparison["rows"].as_array().unwrap();
    let kinds: Vec<&str> = rows
        .iter()
        .map(|row| row["kind"].as_str().unwrap())
        .collect();
    assert_eq!(kinds, ["linear", "quadratic", "cubic", "hybrid"]);
    for measure in ["held_out_error", "specificity", "link_violation"] {
        assert!(
            rows[3][measure].as_f64().unwrap() < rows[0][measure].as_f64().unwrap(),
            "{measure}"
        );
    }
    assert_eq!(rows[1]["table_bytes"], 10 * 2 * (1 + 2 * 3) * 2 + 4);
    assert!(
        comparison["notes"]
            .to_string()
            .contains("No linear model with 25 modes")
    );
}

#[test]
fn every_command_has_help_with_an_example_and_is_completed() {
    let folder = Folder::new();
    let (help, script) = (folder.succeed("--help"), folder.succeed("completions bash"));
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let commands: Vec<&str> = listed
        .filter_map(|line| line.split_whitespace().next())
        .filter(|&name| name != "help")
        .collect();
    assert!(commands.contains(&"train"));
    for command in commands {
        let help = folder.succeed(&format!("{command} --help"));
        assert!(
            help.contains("Example") && help.contains(&format!("  pliant {command} ")),
            "{help}"
        );
        assert!(script.contains(command));
    }
}
