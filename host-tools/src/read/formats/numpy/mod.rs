//! Reads NumPy's `.npy` arrays, and its `.npz` archives of them.

mod array;
mod shapes;

use std::io::BufReader;

use crate::data::{Column, Dataset};
use crate::read::archive::{self, Archive, damaged};
use crate::read::context::Context;
use crate::read::input::Input;
use crate::read::limits::{self, MAX_STREAMED_BYTES};
use crate::words::quoted;
use crate::{Error, Result};
use array::Array;

const MOST_ARRAYS: usize = 10_000;

pub fn read_npy(input: &Input, context: &mut Context) -> Result<Dataset> {
    shapes::read(
        Array::open(input.open(MAX_STREAMED_BYTES)?)?,
        input,
        context,
    )
}

/// One array holds the shapes. Those with a value for each shape or point are labels or confidences.
pub fn read_npz(input: &Input, context: &mut Context) -> Result<Dataset> {
    let mut archive = archive::open(input, MAX_STREAMED_BYTES)?;
    limits::check(archive.len(), MOST_ARRAYS, "arrays")?;
    let (mut names, mut sizes, mut merits) = (Vec::new(), Vec::new(), Vec::new());
    for index in 0..archive.len() {
        let name = archive.name_for_index(index).transpose().map_err(damaged)?;
        names.push(name.unwrap_or_default().trim_end_matches(".npy").to_owned());
        let array = member(&mut archive, index)?;
        merits.push(match array.shape[..] {
            _ if !array.is_numeric() => 0,
            [_, .., _, 2..=4] => 2,
            [_, .., _] => 1,
            _ => 0,
        });
        sizes.push(array.shape);
    }
    let best = merits
        .iter()
        .max()
        .ok_or_else(|| Error::new("the archive holds no arrays"))?;
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    let chosen = context.choose_part("array", &names, |it| merits[it] == *best)?;
    let mut dataset = shapes::read(member(&mut archive, chosen)?, input, context)?;

    let (shapes, landmarks) = (dataset.shapes.len(), dataset.shapes.landmarks());
    for index in (0..names.len()).filter(|&it| it != chosen) {
        let (name, array) = (names[index], member(&mut archive, index)?);
        let says = |word| name.to_lowercase().contains(word);
        let is_rating = ["score", "conf", "visib", "likelihood"]
            .into_iter()
            .any(says);
        if sizes[index] == [shapes] {
            dataset
                .columns
                .extend(array.labels()?.map(|cells| Column::new(name, cells)));
        } else if sizes[index] == [shapes, landmarks] && is_rating && array.is_numeric() {
            dataset.confidences = Some(array.values()?.iter().map(|&it| it as f32).collect());
            dataset.scored = says("score");
            dataset.note(format!("took the array {} for confidences", quoted(name)));
        }
    }
    Ok(dataset)
}

fn member<'a>(archive: &'a mut Archive, index: usize) -> Result<Array<'a>> {
    Array::open(BufReader::new(archive.by_index(index).map_err(damaged)?))
}
