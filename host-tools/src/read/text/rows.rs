//! A row of a table, as cells of text.

use super::cells::{Cells, MARKS, SPACES};
use crate::read::number;

pub struct Row {
    pub line: u64,
    pub is_comment: bool,
    pub cells: Vec<String>,
}

impl Row {
    /// Cuts a line at the mark that gives the most cells. Spaces separate them only if nothing else
    /// does, since names may hold spaces.
    pub fn cut(line: u64, text: &str) -> Self {
        let cells = |separator| Cells::new(text.as_bytes(), separator);
        let marks = MARKS.into_iter().map(|mark| (cells(mark).count(), mark));
        let best = marks.max().filter(|&(count, _)| count > 1);
        Self {
            line,
            is_comment: text.trim_start_matches('"').starts_with('#'),
            cells: cells(best.map_or(SPACES, |it| it.1))
                .map(String::from)
                .collect(),
        }
    }

    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn numbers(&self) -> usize {
        self.cells
            .iter()
            .filter(|it| number::finite(it).is_some())
            .count()
    }

    /// The number of cells that are neither numbers nor missing.
    pub fn words(&self) -> usize {
        self.cells.iter().filter(|cell| is_word(cell)).count()
    }

    /// The number of cells up to the last that is not empty.
    pub fn filled(&self) -> usize {
        self.cells
            .iter()
            .rposition(|it| !it.is_empty())
            .map_or(0, |last| last + 1)
    }
}

pub fn is_word(cell: &str) -> bool {
    number::finite(cell).is_none() && !number::is_missing(cell)
}

/// A line up to its first `#` that starts it or is outside quotes.
pub fn before_comment(line: &str) -> &str {
    let is_unquoted = |&at: &usize| at <= 1 || line[..at].matches('"').count().is_multiple_of(2);
    let mut marks = line.match_indices('#').map(|(at, _)| at);
    match marks.find(is_unquoted).map(|at| &line[..at]) {
        Some("\"") => "",
        before => before.unwrap_or(line),
    }
}
