//! Pairs a file's landmarks with a model's.

use super::Model;
use crate::data::Dataset;
use crate::words::listed;
use crate::{Error, Result};

/// Where the model's landmarks are among those of the answer: the file's, and then any it lacks.
pub struct Matching {
    /// An index for each of the model's landmarks.
    pub(crate) places: Vec<usize>,
    /// The answer's names.
    pub(crate) names: Vec<String>,
    /// The answer's number of landmarks.
    pub(crate) landmarks: usize,
}

impl Matching {
    /// Matches by name where both sides have names, and otherwise by order.
    pub fn new(model: &Model, data: &Dataset, notes: &mut Vec<String>) -> Result<Self> {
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

    /// One row's coordinates in the model's order, with NaN for the landmarks that the data lacks.
    pub fn shape(&self, data: &Dataset, row: usize) -> Vec<f64> {
        let (shape, dims) = (data.shapes.shape(row), data.shapes.dims());
        let indices = self
            .places
            .iter()
            .flat_map(|place| place * dims..(place + 1) * dims);
        indices
            .map(|index| shape.get(index).copied().unwrap_or(f64::NAN))
            .collect()
    }

    fn by_name(model: &Model, data: &Dataset, notes: &mut Vec<String>) -> Result<Self> {
        let (mut names, mut places) = (data.names.clone(), Vec::new());
        for (name, found) in model.names.iter().zip(data.places_of(&model.names)) {
            places.push(found.unwrap_or(names.len()));
            names.extend(found.is_none().then(|| name.clone()));
        }
        let absent = &names[data.names.len()..];
        if 2 * absent.len() > model.landmarks {
            let message = format!(
                "the shapes lack most of the model's landmarks: {}",
                listed(absent)
            );
            return Err(Error::new(message).with_help(format!(
                "landmarks are matched by name, and these shapes have {}",
                listed(&data.names)
            )));
        }
        if !absent.is_empty() {
            notes.push(format!(
                "The input lacks these landmarks of the model: {}.",
                listed(absent)
            ));
        }
        let unmatched = (0..data.names.len()).filter(|index| !places.contains(index));
        let foreign: Vec<&String> = unmatched.map(|index| &data.names[index]).collect();
        if !foreign.is_empty() {
            notes.push(format!(
                "The model lacks these landmarks of the input: {}.",
                listed(&foreign)
            ));
        }
        Ok(Self {
            places,
            landmarks: names.len(),
            names,
        })
    }
}
