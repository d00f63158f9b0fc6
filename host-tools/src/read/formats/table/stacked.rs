//! Reads headers of several rows, with the landmarks' names above a row of axes.

use crate::read::guess::columns::headings::Point;
use crate::read::guess::columns::outline::Slot;
use crate::read::text::rows::{Row, is_word};
use crate::words::{listed, quoted};
use crate::{Error, Result};

/// The row whose first cell is `word`.
pub fn headed<'a>(rows: &'a [Row], word: &str) -> Option<&'a Row> {
    rows.iter()
        .find(|row| row.cell(0).eq_ignore_ascii_case(word))
}

/// Takes names from the rows above the axes, as DeepLabCut and motion capture write them.
pub fn name_from_above(
    points: &mut [Point],
    labels: &mut [String],
    above: &[Row],
    below: &[Row],
) -> bool {
    let name = |row: &Row, point: &Point| row.cell(point.first_column()).to_owned();
    // The rows nearest to the axes may say the same for every point, such as "Position".
    let tells_apart = |row: &&Row| {
        let names: Vec<_> = points.iter().map(|point| name(row, point)).collect();
        !names.contains(&String::new())
            && (names.len() == 1 || names.iter().any(|it| *it != names[0]))
    };
    let body_parts = headed(above, "bodyparts");
    let Some(row) = body_parts.or_else(|| above.iter().rfind(tells_apart)) else {
        return false;
    };
    points
        .iter_mut()
        .for_each(|point| point.name = name(row, point));
    let index = &mut labels[..points.iter().map(Point::first_column).min().unwrap_or(0)];
    let names: &[&str] = match index.len() {
        _ if body_parts.is_none() => &[],
        1 if below.iter().take(2).any(|it| is_word(it.cell(0))) => &["image"],
        1 => &["frame"],
        _ => &["folder", "video", "image"],
    };
    for (column, label) in index.iter_mut().enumerate() {
        if label.is_empty() || body_parts.is_some() {
            *label = names
                .get(column)
                .copied()
                .unwrap_or(row.cell(column))
                .to_owned();
        }
    }
    true
}

/// Orders `points` animal by animal, each with the same landmarks, and names the animals.
pub fn group_by_individual(
    points: &mut Vec<Point>,
    row: &Row,
    slots: &mut [Slot],
    notes: &mut Vec<String>,
) -> Result<Vec<String>> {
    let owner = |point: &Point| row.cell(point.first_column());
    // DeepLabCut files the landmarks of the scene under an animal called "single".
    let is_scene = |point: &Point| owner(point).eq_ignore_ascii_case("single");
    if points.iter().any(|point| !is_scene(point)) {
        let scene: Vec<_> = points.extract_if(.., |point| is_scene(point)).collect();
        scene
            .iter()
            .flat_map(|it| it.columns)
            .flatten()
            .for_each(|column| slots[column] = Slot::Ignored);
        if !scene.is_empty() {
            notes.push(format!(
                "left out {}, which belong to no animal",
                listed(scene.iter().map(|it| &it.name))
            ));
        }
    }
    let animals: Vec<&[Point]> = points.chunk_by(|a, b| owner(a) == owner(b)).collect();
    let same_parts = |animal: &[Point]| {
        animal
            .iter()
            .map(|it| &it.name)
            .eq(animals[0].iter().map(|it| &it.name))
    };
    if let Some(odd) = animals.iter().find(|animal| !same_parts(animal)) {
        let [odd, first] = [odd, &animals[0]].map(|it| quoted(owner(&it[0])));
        return Err(Error::new(format!(
            "found other body parts for {odd} than for {first}, expected the same"
        )));
    }
    let names: Vec<String> = animals.iter().map(|it| owner(&it[0]).to_owned()).collect();
    if names.len() > 1 {
        notes.push(format!(
            "each row holds a shape for each of {}; choose with --where individual=NAME",
            listed(&names)
        ));
    }
    Ok(names)
}
