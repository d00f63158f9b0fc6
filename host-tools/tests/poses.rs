//! Named poses: which rows become them, that they come back as drawn, and how they are emitted.

use pliant_tools::Result;
use pliant_tools::data::{Column, Dataset};
use pliant_tools::emit::{Quantised, Scalar, emit};
use pliant_tools::model::{Align, Contour, Kind, Model};
use pliant_tools::read::read;
use pliant_tools::synth::{Lamp, Superquadrics, Worm};
use pliant_tools::train::{HiddenPivots, Modes, Options, Poses, Trained, train};

const WORDS: [&str; 5] = ["rest", "reach up", "duck", "peer", "droop"];

fn faces(count: usize) -> Result<Dataset> {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../firmware-example/face.csv");
    Ok(read(&[path], &Default::default())?.select_rows(0..count))
}

fn labelled(mut data: Dataset, heading: &str, labels: &[impl AsRef<str>]) -> Dataset {
    data.columns = vec![Column::new(heading, labels)];
    data
}

fn by_default(data: &Dataset) -> Result<Model> {
    Ok(train(data, &Options::default())?.model)
}

fn largest_gap(found: impl IntoIterator<Item = f64>, expected: &[f64]) -> f64 {
    let gaps = found.into_iter().zip(expected).map(|(a, b)| (a - b).abs());
    gaps.fold(0.0, f64::max)
}

fn assert_each_comes_back(data: &Dataset, model: &Model) -> Result<()> {
    assert_eq!(model.poses.len(), data.shapes.len());
    let integers = Quantised::new(model)?;
    for (pose, drawn) in model.poses.iter().zip(data.shapes.iter()) {
        assert!(largest_gap(model.generate(&pose.weights)?, drawn) < 1e-6 * model.size);
        let weights = pose
            .weights
            .iter()
            .map(|weight| (weight * 8192.0).round() as i16);
        let shape = integers.generate(&weights.collect::<Vec<_>>());
        let shape = shape.iter().map(|&value| f64::from(value) / integers.scale);
        assert!(largest_gap(shape, drawn) < 1e-3 * model.size);
    }
    Ok(())
}

#[test]
fn a_few_faces_come_back_as_they_were_drawn() -> Result<()> {
    for count in [3, 5, 9] {
        let data = faces(count)?;
        let Trained { model, notes, .. } = train(&data, &Options::default())?;
        assert_eq!(notes.len(), 2, "no drawing is an outlier: {notes:?}");
        assert_eq!((model.kind, model.modes()), (Kind::Linear, count - 1));
        assert_each_comes_back(&data, &model)?;
    }
    Ok(())
}

#[test]
fn many_poses_and_solids_come_back_too() -> Result<()> {
    for count in [17, 18, 40] {
        let names: Vec<String> = (0..count).map(|frame| format!("swim {frame}")).collect();
        let worms = labelled(Worm::default().sample(count, 1)?, "pose", &names);
        assert_each_comes_back(&worms, &by_default(&worms)?)?;
    }
    let solids = labelled(Superquadrics::default().sample(5, 1)?, "pose", &WORDS);
    assert_each_comes_back(&solids, &by_default(&solids)?)
}

#[test]
fn five_lamps_come_back_and_keep_their_arms_in_a_blend() -> Result<()> {
    for seed in 1..=5 {
        let data = labelled(Lamp::default().sample(5, seed)?, "pose", &WORDS);
        let model = by_default(&data)?;
        assert_each_comes_back(&data, &model)?;
        let [elbow, wrist] = [data.landmark("elbow")?, data.landmark("wrist")?].map(|at| 2 * at);
        for pair in model.poses.windows(2) {
            let both = pair[0].weights.iter().zip(&pair[1].weights);
            let shape = model.generate(&both.map(|(a, b)| (a + b) / 2.0).collect::<Vec<_>>())?;
            let forearm = (shape[elbow] - shape[wrist]).hypot(shape[elbow + 1] - shape[wrist + 1]);
            assert!((forearm - 0.4).abs() < 0.02, "seed {seed}: {forearm}");
        }
    }
    Ok(())
}

#[test]
fn rows_are_drawings_only_under_a_heading_that_says_so() -> Result<()> {
    let files = ["a.png", "b.png", "c.png", "d.png", "e.png"];
    let serials = ["sk01", "sk02", "sk03", "sk04", "sk05"];
    let repeated = ["rest", "duck", "rest", "peer", "duck"];
    let cases = [
        ("pose_name", WORDS, 5, true),
        ("Expression", serials, 5, true),
        ("pose", repeated, 3, false),
        ("label", WORDS, 5, false),
        ("label", serials, 0, false),
        ("name", WORDS, 0, false),
        ("name", files, 0, false),
        ("species", WORDS, 0, false),
        ("id", WORDS, 0, false),
    ];
    for (heading, labels, poses, are_drawings) in cases {
        let model = by_default(&labelled(faces(5)?, heading, &labels))?;
        let found = (model.poses.len(), model.alignment.method == Align::None);
        assert_eq!(found, (poses, are_drawings), "{heading}");
    }
    let (named, mut options) = (labelled(faces(5)?, "name", &WORDS), Options::default());
    assert!(
        train(&named, &options)?
            .notes
            .concat()
            .contains("--poses \"name\"")
    );
    options.poses = Poses::Column("name".to_owned());
    assert_each_comes_back(&named, &train(&named, &options)?.model)
}

#[test]
fn labels_in_a_large_set_change_nothing_else_and_are_averaged() -> Result<()> {
    let mut labels = [""; 40];
    (labels[3], labels[7], labels[9]) = ("curl", "coil", "curl");
    let data = labelled(Worm::default().sample(40, 1)?, "label", &labels);
    let mut model = by_default(&data)?;
    let samples = &model.training.sample_weights;
    let both = samples[3].iter().zip(&samples[9]);
    let mean = both.map(|(a, b)| f64::from(a + b) / 2.0);
    assert!(largest_gap(mean, model.pose("curl")?) < 1e-3);

    let mut options = Options::default();
    options.poses = Poses::None;
    model.poses.clear();
    assert_eq!(model, train(&data, &options)?.model);
    Ok(())
}

#[test]
fn options_are_obeyed_and_a_pose_that_is_lost_is_named() -> Result<()> {
    let mut options = Options::default();
    (options.modes, options.always_align) = (Modes::Exactly(2), true);
    options.poses = Poses::Column("id".to_owned());
    let trained = train(&labelled(faces(5)?, "id", &WORDS), &options)?;
    assert_eq!(trained.model.alignment.method, Align::Similarity);
    assert_eq!((trained.model.modes(), trained.model.poses.len()), (2, 5));
    assert!(
        trained
            .notes
            .iter()
            .any(|note| note.contains("out of place"))
    );

    let error = train(&faces(5)?, &options).unwrap_err();
    assert!(error.to_string().contains("no column \"id\""), "{error}");
    let names: Vec<String> = (0..300).map(|row| row.to_string()).collect();
    let crowd = labelled(Worm::default().sample(300, 1)?, "id", &names);
    let error = train(&crowd, &options).unwrap_err();
    assert!(error.to_string().contains("more than 256"), "{error}");
    Ok(())
}

#[test]
fn poses_survive_the_model_file_and_their_names_stay_text() -> Result<()> {
    let data = labelled(faces(5)?, "pose", &["fn", "a\"*/\nb", "笑", "Up", "up"]);
    let mut options = Options::default();
    options.contours = vec![Contour::parse("open:36-39", &data)?];
    let mut model = train(&data, &options)?.model;
    assert_eq!(Model::from_json(&model.to_json()?)?, model);

    let source = emit(&model, Scalar::I16)?.source;
    for expected in [
        "pub const FN: [i16; 4]",
        "pose::A_B,\n    pose::U7B11,\n    pose::UP,\n    pose::UP_4,",
        r#""a\"*/\nb","#,
        "closed: false, landmarks: &[36, 37, 38, 39]",
    ] {
        assert!(source.contains(expected), "{expected}");
    }
    model.poses[0].weights.pop();
    assert!(
        model
            .validate()
            .unwrap_err()
            .to_string()
            .contains("`poses`")
    );
    Ok(())
}

#[test]
fn a_skeleton_stays_whole_across_hidden_pivots() -> Result<()> {
    let (mut lamp, mut options) = (Lamp::default(), Options::default());
    (lamp.marked_joints, options.hidden_pivots) = (false, HiddenPivots::Always);
    let model = train(&lamp.sample(60, 1)?, &options)?.model;
    assert!(!model.structure.pivots.is_empty());

    let links = model.drawn_skeleton();
    let mut is_reached = [false; 12];
    is_reached[0] = true;
    for &[from, to] in links.iter().cycle().take(12 * links.len()) {
        let either = is_reached[from] || is_reached[to];
        (is_reached[from], is_reached[to]) = (either, either);
    }
    assert_eq!(is_reached, [true; 12]);
    Ok(())
}
