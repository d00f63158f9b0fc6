//! Reads MediaPipe's results as JSON or JSON Lines. MediaPipe fixes only what a point is, so any
//! list of points is a shape, wherever the program that saved it has put it.

mod search;
mod tree;

use std::collections::HashSet;

use super::json::{self, Keys};
use crate::data::Dataset;
use crate::data::source::Space;
use crate::read::context::Context;
use crate::read::guess::fractions::are_in_view;
use crate::read::input::{self, Input};
use crate::read::instances::{self, Instance};
use crate::read::{confidence, matrix, text};
use crate::{Error, Result};
use search::Sighting;
use tree::Tree;

pub fn read(inputs: &[Input], context: &mut Context) -> Result<Dataset> {
    let mut sightings = input::all(inputs, sightings)?;
    let mut known = HashSet::new();
    let seen = sightings.iter().filter(|it| !it.points.is_empty());
    let parts: Vec<&str> = seen
        .map(|it| it.part.as_str())
        .filter(|it| known.insert(*it))
        .collect();
    if parts.is_empty() {
        let error = Error::new("found no landmarks in this JSON");
        return Err(error.with_help(
            "the JSON of COCO, OpenPose, LabelMe and Slicer is read, and lists of points such as \
             MediaPipe's {\"x\": 0.5, \"y\": 0.5}",
        ));
    }
    let is_world = |part: &str| part.to_lowercase().contains("world");
    let part = parts[context.choose_part("list", &parts, |it| !is_world(parts[it]))?].to_owned();
    // A frame with no hands has no lists of their points either.
    let leads_to_part = |it: &Sighting| part.starts_with(&format!("{}.", it.part));
    sightings.retain(|it| it.part == part || it.points.is_empty() && leads_to_part(it));

    let points = || sightings.iter().flat_map(|it| &it.points);
    let has = |place: usize| points().any(|point| !point[place].is_nan());
    let (dims, rated) = (2 + usize::from(has(2)), has(3));
    let is_bare = sightings.iter().any(|it| it.is_bare);
    let scored = sightings.iter().any(|it| it.is_scored);
    let instance = |Sighting {
                        instance, points, ..
                    }| {
        let numbers = |point: [f64; 4]| {
            point
                .into_iter()
                .take(dims)
                .chain(rated.then_some(point[3]))
        };
        Instance {
            numbers: points.into_iter().flat_map(numbers).collect(),
            ..instance
        }
    };
    let shapes: Vec<Instance> = sightings.into_iter().map(instance).collect();
    let mut dataset = instances::gather(&shapes, instances::names(&shapes), dims, rated)?;
    if is_bare && dims == 3 && !rated {
        let (values, width) = (dataset.shapes.values().to_vec(), dataset.shapes.width());
        let Dataset {
            shapes,
            confidences,
            notes,
            ..
        } = matrix::by_point(values, width, 3, context)?;
        (dataset.shapes, dataset.confidences, dataset.notes) = (shapes, confidences, notes);
    }
    dataset.scored = scored;
    confidence::forget_unused(&mut dataset, context);
    let space = match are_in_view(&dataset.shapes, &Vec::from_iter(0..shapes.len())) {
        _ if is_world(&part) => Space::Lengths,
        true => Space::Fractions(None),
        false => Space::Unstated,
    };
    dataset.sources.iter_mut().for_each(|it| it.space = space);
    Ok(dataset)
}

fn sightings(input: &Input) -> Result<Vec<Sighting>> {
    let text = json::regular(&text::load(input)?, Keys::Free);
    let trees = serde_json::Deserializer::from_str(&text).into_iter::<Tree>();
    let trees: Result<_, _> = trees.collect();
    let trees = trees.map_err(|error| json::malformed(&error, "landmarks"))?;
    search::sightings(trees, input)
}
