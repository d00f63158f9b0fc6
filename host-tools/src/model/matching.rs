//! Pairs a file's landmarks with a model's.

use std::collections::HashMap;

use crate::data::Dataset;
use crate::model::Model;
use crate::{Error, Result};

/// Where the model's landmarks are among those of the answer: the file's, and then any it lacks.
pub(crate) struct Matching {
    /// An index for each of the model's landmarks.
    pub(crate) places: Vec<usize>,
    /// The answer's names.
    pub(super) names: Vec<String>,
    /// The answer's number of landmarks.
    pub(super) landmarks: usize,
}

impl Matching {
    /// Matches by name where both sides have names, and otherwise by order.
    pub(crate) fn new(model: &Model, data: &Dataset, notes: &mut Vec<String>) -> Result<Self> {
        let (landmarks, dims) = (data.shapes.landmarks(), data.shapes.dims());
        if dims != model.dims {
            let message = format!("the shapes are {dims}-D, but the model is {}-D", model.dims);
            return Err(
                Error::new(message).with_help("--dims says how many coordinates a point has")
            );
        }
        if !model.names.is_empty() && !data.names.is_empty() {
            return Self::by_name(model, data, notes);
        }
        if landmarks != model.landmarks {
            let message = format!(
                "the shapes have {landmarks} landmarks, but the model has {}",
                model.landmarks
            );
            return Err(Error::new(message).with_help("choose the model's with --landmarks"));
        }
        Ok(Self {
            places: (0..landmarks).collect(),
            names: data.names.clone(),
            landmarks,
        })
    }

    fn by_name(model: &Model, data: &Dataset, notes: &mut Vec<String>) -> Result<Self> {
        let mut unmatched: HashMap<&str, Vec<usize>> = HashMap::new();
        for (index, name) in data.names.iter().enumerate().rev() {
            unmatched.entry(name).or_default().push(index);
        }
        let (mut names, mut places) = (data.names.clone(), Vec::new());
        for name in &model.names {
            let found = unmatched.get_mut(name.as_str()).and_then(Vec::pop);
            places.push(found.unwrap_or(names.len()));
            names.extend(found.is_none().then(|| name.clone()));
        }
        let absent = &names[data.names.len()..];
        if 2 * absent.len() > model.landmarks {
            let message = format!(
                "the shapes lack most of the model's landmarks: {}",
                some_of(absent)
            );
            return Err(Error::new(message).with_help(format!(
                "landmarks are matched by name, and these shapes have {}",
                some_of(&data.names)
            )));
        }
        if !absent.is_empty() {
            notes.push(format!(
                "Added landmarks that the input lacks: {}.",
                some_of(absent)
            ));
        }
        let is_foreign = |name: &&String| {
            unmatched
                .get(name.as_str())
                .is_some_and(|left| !left.is_empty())
        };
        let foreign: Vec<String> = data.names.iter().filter(is_foreign).cloned().collect();
        if !foreign.is_empty() {
            notes.push(format!(
                "Copied landmarks that the model lacks: {}.",
                some_of(&foreign)
            ));
        }
        Ok(Self {
            places,
            landmarks: names.len(),
            names,
        })
    }
}

fn some_of(names: &[String]) -> String {
    const SHOWN: usize = 8;
    let shown: Vec<String> = names
        .iter()
        .take(SHOWN)
        .map(|name| format!("{name:?}"))
        .collect();
    match names.len().saturating_sub(SHOWN) {
        0 => shown.join(", "),
        rest => format!("{} and {rest} more", shown.join(", ")),
    }
}
