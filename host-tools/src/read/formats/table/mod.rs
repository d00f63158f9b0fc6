//! Reads tables of text: CSV and its relatives, DeepLabCut, SLEAP and TRC.
//!
//! The first rows are a sample from which the separator and the meaning of each column are worked
//! out. The rest is parsed a block at a time, in parallel, straight into its final place.

mod grid;
mod long;

use std::path::Path;
use std::sync::Arc;

use crate::data::source::{Position, Source};
use crate::data::{Column, Dataset, Shapes};
use crate::read::guess::arrangement::arrange;
use crate::read::guess::columns::{Meaning, Plan, Sample};
use crate::read::limits::MAX_STREAMED_BYTES;
use crate::read::text::records::Blocks;
use crate::read::{Layout, Options, limits, text};
use crate::{Error, Result};
use grid::Grid;

pub fn read(path: &Path, options: &Options) -> Result<Dataset> {
    let mut blocks = Blocks::new(text::open(path, MAX_STREAMED_BYTES)?);
    let first = blocks.next()?.unwrap_or_default();
    let plan = Plan::new(&Sample::new(&first)?, options)?;
    let mut grid = Grid::new(&plan);
    let body = first.partition_point(|record| record.line < plan.first_line);
    grid.add(&first[body..])?;
    while let Some(records) = blocks.next()? {
        grid.add(&records)?;
    }
    let footer = grid.drop_footer();
    if grid.lines.is_empty() {
        return Err(Error::new("found a header but no rows of data"));
    }
    let mut dataset = into_dataset(grid, &plan, path.into(), options)?;
    dataset
        .notes
        .splice(..0, plan.notes.into_iter().chain(footer));
    Ok(dataset)
}

fn into_dataset(grid: Grid, plan: &Plan, file: Arc<Path>, options: &Options) -> Result<Dataset> {
    let Grid {
        values,
        confidences,
        columns,
        lines,
        ..
    } = grid;
    let source = |position| Source::new(file.clone(), position);
    let sources = lines.into_iter().map(|line| source(Position::Line(line)));
    let dataset = match &plan.meaning {
        Meaning::Unnamed { headings } if options.layout == Some(Layout::Columns) => {
            let numbers = (1..)
                .zip(&plan.slots)
                .filter(|(_, slot)| slot.is_coordinate());
            Dataset {
                sources: numbers
                    .map(|(number, _)| source(Position::Record("column", number)))
                    .collect(),
                columns: headings.iter().map(|it| Column::new("name", it)).collect(),
                ..arrange(values, plan.width, options)?
            }
        }
        Meaning::Unnamed { .. } => Dataset {
            columns,
            sources: sources.collect(),
            ..arrange(values, plan.width, options)?
        },
        Meaning::Points {
            dims,
            names,
            individuals,
        } => {
            let each = individuals.len().max(1);
            let landmarks = plan.width / dims / each;
            let mut dataset = Dataset {
                names: names.clone(),
                columns,
                confidences: plan.rated.then_some(confidences),
                scored: plan.is_scored(),
                sources: sources
                    .flat_map(|it| std::iter::repeat_n(it, each))
                    .collect(),
                ..Shapes::new(landmarks, *dims, values)?.into()
            };
            label_individuals(&mut dataset, individuals)?;
            forget_unused_confidences(&mut dataset);
            dataset
        }
    };
    if dataset.shapes.landmarks() == 1 {
        long::gather(&dataset, &options.rows)
    } else {
        Ok(dataset)
    }
}

/// Gives the several shapes of each row that row's labels, and the name of their animal.
fn label_individuals(dataset: &mut Dataset, individuals: &[String]) -> Result<()> {
    if individuals.is_empty() {
        return Ok(());
    }
    let shapes = dataset.shapes.len();
    limits::check_shapes(shapes, dataset.shapes.width())?;
    let rows: Vec<usize> = (0..shapes).map(|shape| shape / individuals.len()).collect();
    for column in &mut dataset.columns {
        *column = column.select(&rows);
    }
    let names = individuals.iter().cycle().take(shapes);
    dataset.columns.push(Column::new("individual", names));
    Ok(())
}

/// MediaPipe writes a visibility of 0 for every point of a hand or a face, seen or not.
fn forget_unused_confidences(dataset: &mut Dataset) {
    let landmarks = dataset.shapes.landmarks();
    let Some(confidences) = dataset.confidences.as_mut() else {
        return;
    };
    let is_unused = |it: &f32| *it == 0.0 || it.is_nan();
    if confidences.iter().all(is_unused) {
        if confidences.contains(&0.0) {
            dataset.note("the confidences are all 0; ignored them");
        }
        dataset.confidences = None;
    } else if dataset.shapes.len() >= 10 {
        let mut ignored = 0;
        for landmark in 0..landmarks {
            let is_given = |shape: &[f64]| !shape[landmark * dataset.shapes.dims()].is_nan();
            let mut given = confidences[landmark..].iter().step_by(landmarks);
            if given.all(|&it| it == 0.0) && dataset.shapes.iter().any(is_given) {
                confidences[landmark..]
                    .iter_mut()
                    .step_by(landmarks)
                    .for_each(|it| *it = f32::NAN);
                ignored += 1;
            }
        }
        if ignored > 0 {
            let landmarks = crate::words::counted(ignored, "landmark");
            dataset.note(format!(
                "the confidence of {landmarks} is always 0; ignored it"
            ));
        }
    }
}
