//! Parses the rows of a table in parallel.

use rayon::prelude::*;

use super::plan::Plan;
use crate::data::Column;
use crate::data::spreadsheet::unprotect;
use crate::read::guess::columns::outline::Slot;
use crate::read::text::cells::Cells;
use crate::read::text::records::Record;
use crate::read::{Decimal, limits, number};
use crate::words::{counted, quoted};
use crate::{Error, Result};

/// About how many coordinates a thread takes at a time.
const TASK: usize = 1 << 14;
/// What spreadsheets call a row that sums up the others.
const SUMMARIES: [&str; 5] = ["total", "totals", "grand total", "sum", "average"];

/// The rows of a table so far.
pub struct Grid<'a> {
    plan: &'a Plan,
    pub values: Vec<f64>,
    pub confidences: Vec<f32>,
    pub columns: Vec<Column>,
    pub lines: Vec<u64>,
    /// How many rows were nothing but separators, and how many of those came last.
    bare: usize,
    bare_at_end: usize,
}

impl<'a> Grid<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        Self {
            plan,
            values: Vec::new(),
            confidences: Vec::new(),
            columns: plan.empty_columns(),
            lines: Vec::new(),
            bare: 0,
            bare_at_end: 0,
        }
    }

    pub fn add(&mut self, records: &[Record]) -> Result<()> {
        let plan = self.plan;
        let mut rows: Vec<&Record> = records.iter().filter(|it| self.admit(it)).collect();
        // A row too short to hold its cells will be an error, so none after it needs memory.
        if let Some(short) = rows
            .iter()
            .position(|it| it.bytes.len() + 1 < plan.slots.len())
        {
            rows.truncate(short + 1);
        }
        limits::check_shapes(self.lines.len() + rows.len(), plan.width)?;
        self.lines.extend(rows.iter().map(|row| row.line));

        let start = self.values.len();
        // Touching new memory costs about as much as filling it, so the threads share that too.
        self.values
            .par_extend(rayon::iter::repeat_n(0.0, rows.len() * plan.width).with_min_len(TASK));
        let each = TASK.div_ceil(plan.width);
        let tasks = rows
            .par_chunks(each)
            .zip(self.values[start..].par_chunks_mut(each * plan.width));
        let parsed: Vec<_> = tasks
            .map(|(rows, values)| parse_rows(plan, rows, values))
            .collect();
        for part in parsed {
            let (confidences, columns) = part?;
            self.confidences.extend(confidences);
            self.columns
                .iter_mut()
                .zip(&columns)
                .for_each(|(all, part)| all.append(part));
        }
        Ok(())
    }

    /// Whether a record is a row of data.
    ///
    /// Bare separators are a shape that was not seen, unless the table has labels, which such a
    /// shape would have too.
    fn admit(&mut self, record: &Record) -> bool {
        let cells = || Cells::new(record.bytes, self.plan.separator);
        let is_whole = || cells().count() >= self.plan.slots.len();
        if record.is_comment() && !is_whole() {
            return false;
        }
        if cells().any(|cell| !cell.is_empty()) {
            self.bare_at_end = 0;
            return true;
        }
        let is_shape = self.columns.is_empty() && is_whole();
        self.bare += usize::from(is_shape);
        self.bare_at_end += usize::from(is_shape);
        is_shape
    }

    /// Drops what a spreadsheet adds below the data, and says so.
    pub fn drop_footer(&mut self) -> Option<String> {
        let last = self.lines.len().checked_sub(1)?;
        let is_summary = |column: &Column| {
            let sums_up = |cell: &str| {
                SUMMARIES.contains(&cell.trim_end_matches(':').to_lowercase().as_str())
            };
            sums_up(column.cell(last)) && column.iter().position(sums_up) == Some(last)
        };
        let (rows, note) = if last > 1 && self.columns.iter().any(is_summary) {
            (
                last,
                format!(
                    "left out line {}, which sums up the others",
                    self.lines[last]
                ),
            )
        } else if (1..=last).contains(&self.bare_at_end) && self.bare == self.bare_at_end {
            // With such rows higher up too, they are how this file writes a shape that was not seen.
            let note = format!(
                "left out {} of bare separators at the end",
                counted(self.bare, "row")
            );
            (self.lines.len() - self.bare, note)
        } else {
            return None;
        };
        self.lines.truncate(rows);
        self.values.truncate(rows * self.plan.width);
        self.confidences.truncate(rows * self.plan.confidences());
        for column in &mut self.columns {
            *column = Column::new(&column.name, column.iter().take(rows));
        }
        Some(note)
    }
}

/// Fills `values` from `rows`, and returns their confidences and labels.
fn parse_rows(
    plan: &Plan,
    rows: &[&Record],
    values: &mut [f64],
) -> Result<(Vec<f32>, Vec<Column>)> {
    let rated = plan.confidences();
    let mut confidences = vec![f32::NAN; rows.len() * rated];
    let mut columns = plan.empty_columns();
    for (index, (row, values)) in rows
        .iter()
        .zip(values.chunks_exact_mut(plan.width))
        .enumerate()
    {
        let confidences = &mut confidences[index * rated..][..rated];
        parse_row(plan, row, values, confidences, &mut columns)
            .map_err(|it| it.at_line(row.line))?;
    }
    Ok((confidences, columns))
}

fn parse_row(
    plan: &Plan,
    row: &Record,
    values: &mut [f64],
    confidences: &mut [f32],
    columns: &mut [Column],
) -> Result<()> {
    let mut cells = Cells::new(row.bytes, plan.separator);
    let mut columns = columns.iter_mut();
    let has_points = plan.decimal == Decimal::Point;
    for (column, &slot) in plan.slots.iter().enumerate() {
        if let Slot::Coordinate(at) = slot
            && has_points
            && let Some(value) = cells.plain_number()
        {
            values[at] = value;
            continue;
        }
        let cell = cells.next().ok_or_else(|| ragged(plan, row))?;
        let number = |decimal| number::in_column(&cell, &plan.headings[column], decimal);
        match slot {
            Slot::Coordinate(at) => values[at] = number(Some(plan.decimal))?,
            Slot::Confidence(at) => {
                confidences[at] = flag(&cell).map_or_else(|| number(None), Ok)? as f32
            }
            Slot::Label => columns
                .next()
                .into_iter()
                .for_each(|it| it.push(unprotect(&cell))),
            Slot::Ignored => {}
        }
    }
    if cells.any(|cell| !cell.is_empty()) {
        return Err(ragged(plan, row));
    }
    Ok(())
}

/// A confidence that is not a plain number.
fn flag(cell: &str) -> Option<f64> {
    match cell.strip_suffix('%') {
        Some(percent) => Some(number::finite(percent.trim_end())? / 100.0),
        None if cell.eq_ignore_ascii_case("true") => Some(1.0),
        None => cell.eq_ignore_ascii_case("false").then_some(0.0),
    }
}

fn ragged(plan: &Plan, row: &Record) -> Error {
    let found = counted(Cells::new(row.bytes, plan.separator).count(), "cell");
    let text = quoted(&String::from_utf8_lossy(row.bytes));
    Error::new(format!(
        "found {found}, expected {}: {text}",
        plan.slots.len()
    ))
}
