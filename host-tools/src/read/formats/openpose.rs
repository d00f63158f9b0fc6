//! Reads what OpenPose writes with `--write_json`: a file a frame.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use serde_json::Value;

use super::json;
use crate::data::Dataset;
use crate::data::source::Position;
use crate::read::context::Context;
use crate::read::files;
use crate::read::input::{self, Input};
use crate::read::instances::{self, Instance};
use crate::{Error, Result};

#[derive(Deserialize)]
struct Frame {
    people: Vec<BTreeMap<String, Value>>,
}

pub fn read(inputs: &[Input], context: &mut Context) -> Result<Dataset> {
    let parse = |input| json::parse::<Frame>(&json::load(input)?, "OpenPose's people");
    let frames: Vec<Frame> = input::each(inputs, parse).collect::<Result<_>>()?;
    let people = frames.iter().flat_map(|frame| &frame.people);
    let filled = people.flatten().filter(|(_, list)| list.get(0).is_some());
    let parts: BTreeSet<&str> = filled.filter_map(|(key, _)| part(key)).collect();
    let parts = Vec::from_iter(parts);
    if parts.is_empty() {
        return Err(Error::new("OpenPose found nobody in these frames"));
    }
    let chosen = parts[context.choose_part("part", &parts, |it| parts[it] == "pose")?];
    let dims = if chosen.ends_with("_3d") { 3 } else { 2 };

    let mut shapes = Vec::new();
    for (input, frame) in inputs.iter().zip(&frames) {
        let number = frame_number(input);
        if frame.people.is_empty() {
            let labels = [("frame", number.as_str()), ("person", "0")];
            shapes.push(Instance::new(input.source(Position::Whole), &labels));
        }
        for (index, person) in frame.people.iter().enumerate() {
            let source = input.source(Position::Record("person", index as u64 + 1));
            let list = person.iter().find(|(key, _)| part(key) == Some(chosen));
            let numbers = list.map_or(Ok(Vec::new()), |(key, list)| keypoints(key, list, dims));
            shapes.push(Instance {
                numbers: numbers.map_err(|error| source.locate(error))?,
                ..Instance::new(
                    source,
                    &[("frame", &number), ("person", &index.to_string())],
                )
            });
        }
    }
    let mut dataset = instances::gather(&shapes, Vec::new(), dims, true)?;
    dataset.scored = true;
    if frames.iter().any(|frame| frame.people.len() > 1) {
        dataset.note(
            "some frames hold several people, in no fixed order; choose with --where person=0",
        );
    }
    Ok(dataset)
}

/// What `--part` calls the list under `key`, if it is one of keypoints.
fn part(key: &str) -> Option<&'static str> {
    const PARTS: [[&str; 2]; 4] = [
        ["pose", "pose_3d"],
        ["face", "face_3d"],
        ["hand_left", "hand_left_3d"],
        ["hand_right", "hand_right_3d"],
    ];
    let (name, ending) = key.split_once("_keypoints")?;
    let names = PARTS.iter().find(|it| it[0] == name)?;
    Some(names[usize::from(ending == "_3d")])
}

fn keypoints(key: &str, list: &Value, dims: usize) -> Result<Vec<f64>> {
    json::numbers(list)
        .filter(|it| it.len().is_multiple_of(dims + 1))
        .ok_or_else(|| {
            Error::new(format!(
                "expected {} numbers for each point in \"{key}\"",
                dims + 1
            ))
        })
}

/// The 12 of `clip_000000000012_keypoints.json`, or of `…_keypoints_1.json` from a second camera.
fn frame_number(input: &Input) -> String {
    let name = files::file_name(&input.path).to_lowercase();
    let stem = name.rsplit_once("_keypoints").map(|it| it.0);
    let number = stem.and_then(|it| it.rsplit('_').next()?.parse::<u64>().ok());
    number.map(|it| it.to_string()).unwrap_or_default()
}
