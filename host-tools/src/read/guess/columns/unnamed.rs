//! Tells coordinates from labels in a table whose header, if it has one, does not.

use std::ops::Range;

use super::labels;
use super::outline::{Meaning, Outline, Slot};
use super::sample::Sample;
use crate::data::source::Space;
use crate::read::context::Context;
use crate::read::text::rows::{Row, is_word};
use crate::read::text::unexpected;
use crate::read::{Layout, files, number};
use crate::{Error, Result};

const NAME_COLUMNS: &str =
    "name the coordinates in a header (x0,y0,x1,y1,…), or give their columns with --columns";

pub fn outline(sample: &Sample, context: &mut Context) -> Result<Outline> {
    let (header, body) = split(sample)?;
    let width = sample.usual_width();
    let rows: Vec<&Row> = sample.rows[body..]
        .iter()
        .filter(|it| it.cells.len() == width && it.filled() > 0)
        .collect();
    let headings = header.map(|header| {
        // R writes no heading for its row names.
        let blanks = std::iter::repeat_n(String::new(), width.saturating_sub(header.cells.len()));
        blanks
            .chain(header.cells.iter().cloned())
            .collect::<Vec<_>>()
    });
    let layout = context.layout(sample.height - body, width);
    let layout = layout.or((sample.least_numbers() == 1).then_some(Layout::Columns));
    let is_turned = layout.is_some_and(|it| it != Layout::Rows);
    let columns = match &context.options.columns {
        Some(columns) if columns.end > width => {
            return Err(Error::new(format!(
                "--columns ends at {}, but the table has {width}",
                columns.end
            )));
        }
        Some(columns) => columns.clone(),
        None if is_turned => longest_run(&rows, headings.as_deref())?,
        None => {
            let run = longest_run(&rows, headings.as_deref());
            let found = run.and_then(|run| labels::trim(&rows, run, context.options));
            context.columns(&rows, found)?
        }
    };
    if !is_turned && context.decided.columns.is_none() {
        context.decided.table_width = Some(width);
        context.decided.columns = Some([columns.start + 1, columns.end]);
    }

    let slot = |column| {
        if columns.contains(&column) {
            Slot::Coordinate(column - columns.start)
        } else {
            Slot::Label
        }
    };
    let mut notes = Vec::new();
    if body > usize::from(header.is_some()) {
        notes.push(format!(
            "passed over the text above line {}",
            sample.rows[body].line
        ));
    }
    if rows
        .iter()
        .any(|row| columns.start > 0 || row.filled() > columns.end)
    {
        let (first, last) = (columns.start + 1, columns.end);
        notes.push(format!(
            "took columns {first}-{last} for coordinates and the rest for labels (--columns)"
        ));
    }
    let meaning = if columns.len() <= 3 && !is_turned {
        notes.push(format!("read each row as one point in {}-D", columns.len()));
        Meaning::Points {
            dims: columns.len(),
            names: Vec::new(),
            individuals: Vec::new(),
        }
    } else {
        let mut cells = rows.iter().take(1).flat_map(|row| &row.cells);
        let names_image = cells.any(|cell| files::is_image(cell.as_ref()));
        Meaning::Unnamed {
            layout: layout.or(names_image.then_some(Layout::Rows)),
            headings: headings.as_ref().map(|it| it[columns.clone()].to_vec()),
        }
    };
    let labels = headings.unwrap_or_else(|| vec![String::new(); width]);
    Ok(Outline {
        body,
        slots: (0..width).map(slot).collect(),
        labels,
        meaning,
        space: Space::Unstated,
        notes,
    })
}

/// The header, if there is one, and the index of the first row of data.
fn split(sample: &Sample) -> Result<(Option<&Row>, usize)> {
    let (rows, width) = (&sample.rows, sample.usual_width());
    let least = sample.least_numbers();
    let fits = |row: &Row| row.cells.len() == width;
    // A row with a bad cell or of the wrong length counts too: it is an error, not a title.
    let is_data = |row: &Row| {
        let (numbers, words) = (row.numbers(), row.words());
        numbers >= least && (numbers > words || fits(row) && row.filled() == width)
            || fits(row) && words == 0 && row.filled() > 1
    };
    let Some(mut body) = rows.iter().position(is_data) else {
        return Err(
            unexpected(&rows[0].cells.join(" "), "a table of coordinates").at_line(rows[0].line),
        );
    };
    if counts_columns(&rows[body]) && rows.get(body + 1).is_some_and(|next| !counts_columns(next)) {
        return Ok((Some(&rows[body]), body + 1));
    }
    // A shape that was not seen has nothing but its labels, in the columns where the others do.
    let first = &rows[body];
    let is_unseen = |row: &&Row| {
        fits(row)
            && 2 * row.words() < width
            && (0..width).all(|it| !is_word(row.cell(it)) || is_word(first.cell(it)))
    };
    let unseen = rows[..body].iter().rev().take_while(is_unseen).count();
    let above = rows[..body - unseen].last();
    let header = above.filter(|row| row.filled() + 1 >= width && row.cells.len() <= width + 1);
    // Below a title, bare separators are only spacing.
    if header.is_some() || above.is_none() {
        body -= unseen;
    }
    Ok((header, body))
}

/// pandas heads unnamed columns with their numbers.
fn counts_columns(row: &Row) -> bool {
    let numbers: Vec<_> = row
        .cells
        .iter()
        .filter(|it| number::finite(it).is_some())
        .collect();
    let counts_from = |first: usize| {
        (first..)
            .zip(&numbers)
            .all(|(n, cell)| **cell == n.to_string())
    };
    numbers.len() >= 4 && (counts_from(0) || counts_from(1))
}

/// The most columns of numbers that lie side by side.
fn longest_run(rows: &[&Row], headings: Option<&[String]>) -> Result<Range<usize>> {
    let width = rows.iter().map(|row| row.filled()).max().unwrap_or(0);
    let has_digit = |heading: &String| heading.contains(|it: char| it.is_ascii_digit());
    let numbered =
        headings.filter(|all| 2 * all.iter().filter(|it| has_digit(it)).count() > all.len());
    let is_numeric = |column: usize| {
        let words = rows.iter().filter(|row| is_word(row.cell(column))).count();
        let numbers = rows
            .iter()
            .filter(|row| number::finite(row.cell(column)).is_some())
            .count();
        words <= numbers && numbered.is_none_or(|all| has_digit(&all[column]))
    };
    let numeric: Vec<usize> = (0..width).filter(|&column| is_numeric(column)).collect();
    let mut runs: Vec<_> = numeric.chunk_by(|a, b| a + 1 == *b).collect();
    runs.sort_by_key(|run| run.len());
    let unclear = || {
        Error::new("cannot tell which columns hold the coordinates")
            .at_line(rows.first().map_or(1, |it| it.line))
            .with_help(NAME_COLUMNS)
    };
    // Text between runs of numbers may well be a damaged coordinate.
    let is_broken = match runs[..] {
        [.., second, longest] if second.len() > 2 && 10 * second.len() > longest.len() => true,
        [.., longest] => longest.len() < width.min(2),
        [] => return Err(unclear()),
    };
    if is_broken {
        let mut cells = rows
            .iter()
            .flat_map(|row| row.cells[numeric[0]..].iter().map(|it| (row.line, it)));
        return Err(match cells.find(|(_, cell)| is_word(cell)) {
            Some((line, cell)) => unexpected(cell, "a number")
                .at_line(line)
                .with_help(NAME_COLUMNS),
            None => unclear(),
        });
    }
    let longest = runs[runs.len() - 1];
    Ok(longest[0]..longest[0] + longest.len())
}
