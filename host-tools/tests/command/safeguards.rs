//! Inputs that would give a confident wrong answer, or lose data, if they were taken as they come.

use std::fmt::Write;

use rand::{RngExt, SeedableRng};

use crate::folder::Folder;

/// The last cell of each row.
fn verdicts(table: &str) -> Vec<&str> {
    table
        .lines()
        .skip(1)
        .filter_map(|row| row.rsplit(',').next())
        .collect()
}

/// Houses of many sizes as a TPS file, with a `SCALE` for those that `is_scaled`.
fn houses(is_scaled: impl Fn(usize) -> bool) -> String {
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    let mut text = String::new();
    for house in 0..30 {
        let size = 50.0 + 12.0 * house as f64;
        text += "LM=7\n";
        for [x, y] in [
            [0.0, 0.0],
            [1.0, 0.0],
            [1.0, 0.6],
            [0.8, 0.8],
            [0.3, 1.0],
            [0.0, 0.6],
            [0.4, 0.2],
        ] {
            let [x, y] =
                [x, y].map(|value| 20.0 + size * (value + random.random_range(-0.01..0.01)));
            writeln!(text, "{x} {y}").unwrap();
        }
        text += if is_scaled(house) { "SCALE=0.01\n" } else { "" };
    }
    text
}

#[test]
fn tps_files_are_fitted_in_the_units_that_the_model_was_trained_in() {
    let folder = Folder::new();
    folder.write("some.tps", houses(|house| house > 0));
    folder.write("all.tps", houses(|_| true));
    folder.succeed("train some.tps --align rigid -o pixels.json");
    assert_eq!(
        folder.succeed("fit pixels.json all.tps"),
        folder.succeed("fit pixels.json some.tps")
    );
    folder.succeed("train all.tps --align rigid -o scaled.json");
    folder.fail("fit scaled.json some.tps", "found no SCALE");
}

#[test]
fn a_mode_of_size_does_not_make_small_noise_plausible() {
    let folder = Folder::new();
    folder.write("houses.tps", houses(|_| false));
    folder.succeed("train houses.tps --align rigid -o houses.json");
    assert_eq!(
        verdicts(&folder.succeed("fit houses.json houses.tps")),
        ["1"; 30]
    );

    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(2);
    let mut noise = "x0,y0,x1,y1,x2,y2,x3,y3,x4,y4,x5,y5,x6,y6".to_owned();
    for index in 0..20 * 14 {
        write!(
            noise,
            "{}{}",
            if index % 14 == 0 { '\n' } else { ',' },
            random.random_range(1.0..20.0)
        )
        .unwrap();
    }
    folder.write("noise.csv", noise);
    assert_eq!(
        verdicts(&folder.succeed("fit houses.json noise.csv")),
        ["0"; 20]
    );
}

#[test]
fn a_fit_says_when_the_mirror_image_would_do_and_its_failures_train_nothing() {
    let folder = Folder::new();
    folder.write("houses.tps", houses(|_| false));
    folder.succeed("train houses.tps -o houses.json");
    // The answer has the file's own y, which points up.
    folder.succeed("fit houses.json houses.tps -o upwards.csv");
    let output = folder
        .command("fit houses.json upwards.csv -o failed.csv")
        .output()
        .unwrap();
    assert!(
        String::from_utf8_lossy(&output.stderr).contains("30 shapes would fit far better mirrored")
    );
    folder.fail("train failed.csv", "at least 3 shapes");
}

#[test]
fn a_mirror_image_that_differs_in_few_points_is_not_repaired() {
    // A stem of nine points, with a leaf low on one side and another high on the other.
    let stems = |side: f64| {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(3);
        let header: Vec<String> = (0..11).map(|point| format!("x{point},y{point}")).collect();
        let mut table = header.join(",");
        for _ in 0..30 {
            let stem = (0..9).map(|step| [0.0, 10.0 * f64::from(step)]);
            let values = stem
                .chain([[12.0 * side, 15.0], [-9.0 * side, 60.0]])
                .flatten();
            let cells: Vec<String> = values
                .map(|value| (100.0 + value + random.random_range(-0.5..0.5)).to_string())
                .collect();
            write!(table, "\n{}", cells.join(",")).unwrap();
        }
        table
    };
    let folder = Folder::new();
    folder.write("stems.csv", stems(1.0));
    folder.write("mirrored.csv", stems(-1.0));
    folder.succeed("train stems.csv --kind linear --modes 2 -o stems.json");
    for command in ["fit", "track"] {
        let answer = folder.succeed(&format!("{command} stems.json mirrored.csv"));
        assert_eq!(verdicts(&answer), ["0"; 30], "{command}");
        let mut rows = answer
            .lines()
            .zip(stems(-1.0).lines().map(str::to_owned).collect::<Vec<_>>());
        assert!(
            rows.all(|(answer, given)| answer.starts_with(&given)),
            "{command}"
        );
    }
}

#[test]
fn rendering_keeps_the_frames_that_are_there_and_deep_frames_are_read() {
    let folder = Folder::new();
    folder.succeed("synth superellipse -n 200 --points 40 -o parts.csv");
    folder.succeed("train parts.csv --align none --modes 7 -o parts.json");
    folder.succeed("synth superellipse -n 1 --points 40 --seed 2 -o part.csv");
    folder.succeed("render part.csv -o frames");
    folder.fail("render part.csv -o frames --seed 2", "is there already");

    let frame = image::open(folder.path("frames/0000.png"))
        .unwrap()
        .into_luma8();
    let ten_bits = image::ImageBuffer::from_fn(160, 120, |x, y| {
        image::Luma([4 * u16::from(frame[(x, y)][0])])
    });
    ten_bits.save(folder.path("0000.png")).unwrap();
    let found = folder.succeed("locate parts.json 0000.png");
    assert!(
        verdicts(&found) == ["1"] && found == folder.succeed("locate parts.json frames/0000.png")
    );
}

#[test]
fn a_pivot_file_s_columns_go_by_their_headings() {
    let folder = Folder::new();
    let model = |pivots: &str| {
        folder.write("pivots.csv", pivots);
        folder.succeed("train lamp.csv --pivots pivots.csv -o -")
    };
    let plain = model("elbow,shoulder,base_left\n");
    assert_eq!(
        model("point,axis,centre\nelbow,base_left,shoulder\n"),
        plain
    );
    assert_ne!(model("elbow,base_left,shoulder\n"), plain);
}

#[test]
fn joints_in_fractions_of_a_frame_are_measured_in_its_pixels() {
    let folder = Folder::new();
    // An arm of two links, 200 pixels each, in a frame of 1280 × 720.
    let row = |degrees: i32| {
        let (sine, cosine) = f64::from(degrees).to_radians().sin_cos();
        let points = [
            [300.0, 300.0],
            [300.0, 400.0],
            [500.0, 400.0],
            [500.0 + 200.0 * cosine, 400.0 + 200.0 * sine],
        ];
        points
            .map(|[x, y]| format!("{},{}", x / 1280.0, y / 720.0))
            .join(",")
            + "\n"
    };
    let header = "a.x,a.y,b.x,b.y,elbow.x,elbow.y,hand.x,hand.y\n";
    folder.write(
        "arms.csv",
        header.to_owned() + &(-70..70).map(row).collect::<String>(),
    );
    folder.write("bent.csv", header.to_owned() + &row(40));
    folder.write("pivots.csv", "elbow,b\nhand,elbow\n");
    for size in ["", " --image-size 1280x720"] {
        folder.succeed(&format!("train arms.csv --pivots pivots.csv{size}"));
        if size.is_empty() {
            folder.fail("fit model.json bent.csv --joints -o -", "--image-size");
        }
        let fitted = folder.succeed("fit model.json bent.csv --joints --image-size 1280x720 -o -");
        let [headings, cells] = [0, 1].map(|line| fitted.lines().nth(line).unwrap().split(','));
        let (_, angle) = headings
            .zip(cells)
            .find(|it| it.0 == "angle at elbow")
            .unwrap();
        assert!(
            (angle.parse::<f64>().unwrap() - 220.0).abs() < 0.5,
            "{size}: {angle}"
        );
    }
}
