//! What each column of a table is, and how its cells are written.

use super::header;
use crate::Result;
use crate::data::Column;
use crate::data::source::Space;
use crate::read::context::{Context, from_word, to_word};
use crate::read::guess::columns::outline::{Meaning, Outline, Slot};
use crate::read::guess::columns::sample::{self, Sample};
use crate::read::guess::columns::unnamed;
use crate::read::{Decimal, Layout, Order};

pub struct Plan {
    pub separator: u8,
    pub decimal: Decimal,
    /// The line at which the data start.
    pub first_line: u64,
    pub slots: Vec<Slot>,
    /// A heading for each slot.
    pub headings: Vec<String>,
    /// The number of coordinates in a row.
    pub width: usize,
    /// Whether any point has a confidence.
    pub rated: bool,
    pub meaning: Meaning,
    pub space: Space,
    pub is_trc: bool,
    pub notes: Vec<String>,
}

impl Plan {
    pub fn new(sample: &Sample, context: &mut Context) -> Result<Self> {
        let options = context.options;
        context.apply("--columns");
        context.apply("--decimal");
        // R heads the shapes of an array `x1,y1,x2,y2`, so only --layout landmarks overrules a header.
        let overruled = options.columns.is_some() || options.layout == Some(Layout::Landmarks);
        let named = if overruled {
            None
        } else {
            header::find(sample, options)?
        };
        let Outline {
            body,
            mut slots,
            labels,
            meaning,
            space,
            mut notes,
        } = match named {
            Some(outline) => outline,
            None => unnamed::outline(sample, context)?,
        };
        let rows = &sample.rows[body..];
        // A separator at the end of every line makes no column.
        let is_padding = |column: usize| {
            slots[column] == Slot::Label
                && labels[column].is_empty()
                && rows.iter().all(|it| it.cell(column).is_empty())
        };
        let columns = (0..slots.len())
            .rfind(|&column| !is_padding(column))
            .map_or(0, |last| last + 1);
        slots.truncate(columns);
        let heading = |(number, label): (usize, String)| {
            if label.is_empty() {
                format!("column{number}")
            } else {
                label
            }
        };

        let coordinates = rows.iter().flat_map(|row| {
            let cells = row
                .cells
                .iter()
                .zip(&slots)
                .filter(|(_, slot)| slot.is_coordinate());
            cells.map(|(cell, _)| (row.line, cell.as_str()))
        });
        let decimal = match options.decimal {
            Some(decimal) => decimal,
            None => sample::decimal_mark(
                coordinates,
                sample.separator,
                from_word(&context.stored.decimal),
            )?,
        };
        context.decided.decimal = to_word(options.decimal);
        // A header may well have all x before all y, as the option says.
        if options.order == Some(Order::Xxyy)
            && slots.iter().filter(|it| it.is_coordinate()).nth(1) != Some(&Slot::Coordinate(1))
        {
            context.apply("--order");
        }
        if decimal == Decimal::Comma {
            notes.push("read commas in numbers as decimal marks".to_owned());
        }
        Ok(Self {
            separator: sample.separator,
            decimal,
            first_line: sample.rows[..body].last().map_or(0, |row| row.line + 1),
            headings: (1..=columns).zip(labels).map(heading).collect(),
            width: slots.iter().filter(|slot| slot.is_coordinate()).count(),
            rated: slots.iter().any(|slot| matches!(slot, Slot::Confidence(_))),
            slots,
            meaning,
            space,
            is_trc: header::is_trc(&sample.rows[..body]),
            notes,
        })
    }

    /// The number of confidences kept for each row.
    pub fn confidences(&self) -> usize {
        match self.meaning {
            Meaning::Points { dims, .. } if self.rated => self.width / dims,
            _ => 0,
        }
    }

    /// Whether the confidences are headed as scores.
    pub fn is_scored(&self) -> bool {
        let mut columns = self.headings.iter().zip(&self.slots);
        columns.any(|(heading, slot)| {
            matches!(slot, Slot::Confidence(_)) && heading.to_lowercase().contains("score")
        })
    }

    /// An empty column for each label.
    pub fn empty_columns(&self) -> Vec<Column> {
        let labels = self
            .headings
            .iter()
            .zip(&self.slots)
            .filter(|(_, slot)| **slot == Slot::Label);
        labels.map(|(heading, _)| Column::empty(heading)).collect()
    }
}
