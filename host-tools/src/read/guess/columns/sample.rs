//! The first rows of a table, cut at the separator that suits them.

use std::collections::BTreeMap;

use super::headings;
use crate::read::limits::{self, MAX_LANDMARKS};
use crate::read::text::cells::{Cells, MARKS, SPACES};
use crate::read::text::records::Record;
use crate::read::text::rows::{Row, is_word};
use crate::read::{Decimal, number};
use crate::words::quoted;
use crate::{Error, Result};

const MOST_ROWS: usize = 200;
/// A wide table is sampled by this many bytes, or by `FEWEST_ROWS` if they are more.
const MOST_BYTES: usize = 1 << 17;
const FEWEST_ROWS: usize = 12;
/// Three coordinates and a confidence for each landmark, and as many labels as landmarks.
const MOST_COLUMNS: usize = 5 * MAX_LANDMARKS;

pub struct Sample {
    pub separator: u8,
    pub rows: Vec<Row>,
    /// The number of rows that they were taken from.
    pub height: usize,
}

impl Sample {
    pub fn new(records: &[Record]) -> Result<Self> {
        let first = records
            .first()
            .ok_or_else(|| Error::new("the file is empty"))?;
        if first.bytes.contains(&0) {
            let error = Error::new("found binary data, expected text");
            return Err(error.with_help("save it as UTF-8, or as UTF-16 with a byte-order mark"));
        }
        let (mut bytes, height) = (0, records.len());
        let fits = |&(index, record): &(usize, &Record)| {
            bytes += record.bytes.len();
            index < FEWEST_ROWS || bytes <= MOST_BYTES
        };
        let records = &records[..records
            .iter()
            .take(MOST_ROWS)
            .enumerate()
            .take_while(fits)
            .count()];
        let separator = separator(records);
        let row = |record: &Record| {
            let cells = || Cells::new(record.bytes, separator);
            limits::check(cells().count(), MOST_COLUMNS, "columns")
                .map_err(|it| it.at_line(record.line))?;
            Ok(Row {
                line: record.line,
                is_comment: record.is_comment(),
                cells: cells().map(String::from).collect(),
            })
        };
        Ok(Self {
            separator,
            height,
            rows: records.iter().map(row).collect::<Result<_>>()?,
        })
    }

    /// The fewest numbers in a row of data: two, unless the table has a number a line.
    pub fn least_numbers(&self) -> usize {
        let lone = self
            .rows
            .iter()
            .filter(|it| it.filled() == 1 && it.numbers() == 1);
        if 2 * lone.count() > self.rows.len().max(6) {
            1
        } else {
            2
        }
    }

    /// The most common number of cells in a row with numbers; the greater of two as common.
    pub fn usual_width(&self) -> usize {
        let (mut counts, least) = (BTreeMap::new(), self.least_numbers());
        for row in &self.rows {
            *counts.entry(row.cells.len()).or_insert(0) += usize::from(row.numbers() >= least);
        }
        counts
            .into_iter()
            .max_by_key(|&(_, rows)| rows)
            .map_or(0, |(width, _)| width)
    }
}

/// The separator that yields a header, or else the most numbers, or else the most cells.
fn separator(records: &[Record]) -> u8 {
    if let Some(separator) = MARKS
        .into_iter()
        .find(|&it| starts_with_header(records, it))
    {
        return separator;
    }
    let tally = |separator: u8| {
        let (mut numbers, mut words, mut all) = (0, 0, 0);
        for cell in records
            .iter()
            .flat_map(|it| Cells::new(it.bytes, separator))
        {
            numbers += usize::from(number::finite(&cell).is_some());
            words += usize::from(is_word(&cell));
            all += 1;
        }
        (numbers, all, words, separator)
    };
    let tallies = MARKS.map(tally);
    let (numbers, _, words, best) = tallies.into_iter().max().unwrap_or_default();
    // Spaces also cut at tabs and inside labels, so they are the last resort.
    let will_do = numbers >= 3 * records.len() && numbers > words;
    if will_do || 2 * tally(SPACES).0 <= 3 * numbers {
        best
    } else {
        SPACES
    }
}

fn starts_with_header(records: &[Record], separator: u8) -> bool {
    let cells = |record: &Record| -> Vec<String> {
        Cells::new(record.bytes, separator)
            .take(MOST_COLUMNS)
            .map(String::from)
            .collect()
    };
    let [header, next, ..] = records else {
        return false;
    };
    let header = cells(header);
    header.len() == cells(next).len()
        && headings::families(&header)
            .iter()
            .any(|it| it.points.len() > 1)
}

/// The decimal mark of the coordinates in `cells`, each of which comes with its line. A mark that
/// is `usual` is not doubted.
pub fn decimal_mark<'a>(
    cells: impl Iterator<Item = (u64, &'a str)> + Clone,
    separator: u8,
    usual: Option<Decimal>,
) -> Result<Decimal> {
    let numbers = cells.filter_map(|(line, cell)| Some((line, cell, number::finite(cell)?)));
    let with = |mark: char| {
        numbers
            .clone()
            .filter(move |(_, cell, _)| cell.contains(mark))
    };
    let (decimal, mark) = if with(',').count() > with('.').count() {
        (Decimal::Comma, ',')
    } else {
        (Decimal::Point, '.')
    };

    let could_group = |cell: &str| {
        let parts = cell.trim_start_matches('-').split_once(mark);
        parts.is_some_and(|(high, low)| {
            (1..=3).contains(&high.len()) && !high.starts_with('0') && low.len() == 3
        })
    };
    let is_whole = |(_, cell, value): (u64, &str, f64)| !cell.contains(mark) && value.abs() > 1.0;
    let is_doubtful = (mark == ',' || separator == b';')
        && with(mark).all(|(_, cell, _)| could_group(cell))
        && numbers.clone().any(is_whole);
    match with(mark).next() {
        Some((line, cell, _)) if is_doubtful && usual != Some(decimal) => {
            let error = Error::new(format!(
                "{} may have a decimal mark or a thousands separator",
                quoted(cell)
            ));
            let option = if mark == ',' { "comma" } else { "point" };
            Err(error.at_line(line).with_help(format!(
                "pass --decimal {option}, or save the file without thousands separators"
            )))
        }
        _ => Ok(decimal),
    }
}
