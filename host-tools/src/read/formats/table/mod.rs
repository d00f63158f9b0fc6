//! Reads tables of text: CSV and its relatives, DeepLabCut, SLEAP and TRC.
//!
//! The first rows are a sample from which the separator and the meaning of each column are worked
//! out. The rest is parsed a block at a time, in parallel, straight into its final place.

mod grid;
mod header;
mod long;
mod plan;
mod stacked;

use crate::data::source::{Position, Source};
use crate::data::{Column, Dataset, Shapes};
use crate::read::context::Context;
use crate::read::guess::columns::outline::Meaning;
use crate::read::guess::columns::sample::Sample;
use crate::read::input::Input;
use crate::read::limits::MAX_STREAMED_BYTES;
use crate::read::matrix::Matrix;
use crate::read::text::records::Blocks;
use crate::read::{Layout, confidence, files, limits};
use crate::words::counted;
use crate::{Error, Result};
use grid::Grid;
use plan::Plan;

pub fn read(input: &Input, context: &mut Context) -> Result<Dataset> {
    let mut blocks = Blocks::new(input.open(MAX_STREAMED_BYTES)?);
    let first = blocks.next()?.unwrap_or_default();
    let plan = Plan::new(&Sample::new(&first)?, context)?;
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
    let mut dataset = into_dataset(grid, &plan, input, context)?;
    dataset
        .notes
        .splice(..0, plan.notes.into_iter().chain(footer));
    Ok(dataset)
}

fn into_dataset(grid: Grid, plan: &Plan, input: &Input, context: &mut Context) -> Result<Dataset> {
    let Grid {
        values,
        confidences,
        columns,
        lines,
        ..
    } = grid;
    // Motion capture has its origin on the floor of the room, where no marker rests.
    let zero_is_missing = plan.is_trc || files::extension(&input.path) == "trc";
    let source = |position| Source {
        space: plan.space,
        zero_is_missing,
        ..input.source(position)
    };
    if plan.width == 1
        && let Some(width) = block_length(&lines)?
    {
        let matrix = Matrix {
            values,
            width,
            layout: Some(Layout::Rows),
            is_headed_by_r: false,
        };
        let starts = lines
            .iter()
            .step_by(width)
            .map(|&line| source(Position::Line(line)));
        return Ok(matrix.arrange(context)?.with_sources(starts));
    }
    let sources = lines.into_iter().map(|line| source(Position::Line(line)));
    let dataset = match &plan.meaning {
        Meaning::Unnamed { headings, layout } => {
            let is_headed_by_r = headings.as_deref().is_some_and(is_headed_by_r);
            let matrix = Matrix {
                values,
                width: plan.width,
                layout: *layout,
                is_headed_by_r,
            };
            let arranged = matrix.arrange(context)?;
            if arranged.layout == Layout::Rows {
                Dataset {
                    columns,
                    ..arranged.with_sources(sources)
                }
            } else {
                let each = plan.width / arranged.dataset.shapes.len();
                let numbers = (1..)
                    .zip(&plan.slots)
                    .filter(|(_, slot)| slot.is_coordinate());
                let sources = numbers
                    .step_by(each)
                    .map(|(number, _)| source(Position::Record("column", number)));
                let names = headings.iter().filter(|_| each == 1 && plan.width > 1);
                Dataset {
                    columns: names.map(|it| Column::new("name", it)).collect(),
                    ..arranged.with_sources(sources)
                }
            }
        }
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
            confidence::forget_unused(&mut dataset, context);
            dataset
        }
    };
    if dataset.shapes.landmarks() == 1 {
        long::gather(&dataset, &context.options.rows)
    } else {
        Ok(dataset)
    }
}

/// How many of `lines` make a block, if blank lines cut them into blocks.
fn block_length(lines: &[u64]) -> Result<Option<usize>> {
    let blocks: Vec<_> = lines.chunk_by(|a, b| a + 1 == *b).collect();
    let length = blocks[0].len();
    match blocks.iter().find(|block| block.len() != length) {
        Some(odd) => {
            let message = format!(
                "found a block of {}, expected {length}",
                counted(odd.len(), "number")
            );
            Err(Error::new(message).at_line(odd[0]))
        }
        // A blank line after every row is only what doubled line ends leave.
        None => Ok((blocks.len() > 1 && length > 1).then_some(length)),
    }
}

/// R heads the columns of an array `X1` or `V1` and so on, or with their axis and their shape.
fn is_headed_by_r(headings: &[String]) -> bool {
    (1..).zip(headings).all(|(column, heading): (usize, _)| {
        let heading = heading.trim_start_matches(['X', 'V', 'x', 'v']);
        heading.parse() == Ok(column)
            || matches!(heading.split_once('.'), Some(("1" | "2" | "3", _)))
    })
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
