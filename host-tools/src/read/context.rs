//! What one reading knows beyond its files: the options, what training decided, and what it decides.

use std::ops::Range;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::text::rows::{Row, is_word};
use super::{Layout, Options};
use crate::model::{Model, Reading};
use crate::words::{listed, position_of, quoted};
use crate::{Error, Result};

/// The options that only some inputs have a use for, and which those are.
const SPECIAL_OPTIONS: [(&str, &str); 9] = [
    ("--layout", "tables and arrays of that layout"),
    ("--order", "numbers that are not named"),
    ("--columns", "tables"),
    ("--decimal", "tables and other plain text"),
    ("--min-confidence", "points that have confidences"),
    ("--image-size", "fractions of a frame, and TPS files"),
    ("--curves", "TPS files that have curves"),
    ("--resample", "masks, and TPS files that have curves"),
    (
        "--part",
        "workbooks, .npz archives, and the JSON of OpenPose, MediaPipe and Slicer",
    ),
];

pub struct Context<'a> {
    pub options: &'a Options,
    pub model: Option<&'a Model>,
    /// What was decided about the model's training files.
    pub stored: Reading,
    /// What has been decided about these files.
    pub decided: Reading,
    pub notes: Vec<String>,
    unapplied: Vec<&'static str>,
}

impl<'a> Context<'a> {
    pub fn new(options: &'a Options, model: Option<&'a Model>) -> Self {
        let stored = model.map(|model| model.training.reading.clone());
        Self {
            options,
            model,
            stored: stored.unwrap_or_default(),
            decided: Reading::default(),
            notes: Vec::new(),
            unapplied: options.beyond_defaults(),
        }
    }

    /// Records that some input had a use for `option`.
    pub fn apply(&mut self, option: &str) {
        self.unapplied.retain(|it| *it != option);
    }

    /// Refuses an option that no input had a use for.
    pub fn check_applied(&self) -> Result<()> {
        let is_unapplied = |(option, _): &(&str, &str)| self.unapplied.contains(option);
        match SPECIAL_OPTIONS.into_iter().find(is_unapplied) {
            None => Ok(()),
            Some((option, inputs)) => {
                let error = Error::new(format!("{option} does not apply to this input"));
                Err(error.with_help(format!("leave it out; it is for {inputs}")))
            }
        }
    }

    /// The layout that the user gave, or else the stored one if it suits a matrix of this size.
    pub fn layout(&self, height: usize, width: usize) -> Option<Layout> {
        let Reading { numbers, dims, .. } = self.stored;
        let suits = |layout: &Layout| match (layout, numbers, dims) {
            // A table a little wider than a shape has one in each row, beside its labels.
            (Layout::Columns, Some(numbers), _) => {
                height == numbers && !(numbers..numbers + 4).contains(&width)
            }
            (Layout::Landmarks, Some(numbers), Some(dims)) => {
                height * dims == numbers && width != numbers
            }
            (Layout::Rows, ..) => numbers == Some(width),
            _ => false,
        };
        self.options
            .layout
            .or(from_word(&self.stored.layout).filter(suits))
    }

    /// The columns that held coordinates in training, if `rows` are of the same kind; or else those
    /// that were `found` in them.
    pub fn columns(&self, rows: &[&Row], found: Result<Range<usize>>) -> Result<Range<usize>> {
        let width = rows.first().map(|row| row.cells.len());
        let stored = self
            .stored
            .columns
            .filter(|_| self.stored.table_width == width);
        let stored = stored.map(|[first, last]| first - 1..last);
        let is_numeric = |columns: &Range<usize>| {
            rows.iter()
                .any(|row| !row.cells[columns.clone()].iter().any(|cell| is_word(cell)))
        };
        match (stored.filter(is_numeric), found) {
            // As many coordinates in another place: this table has its labels elsewhere.
            (Some(stored), Ok(found)) if found.len() == stored.len() => Ok(found),
            (Some(stored), _) => Ok(stored),
            (None, found) => found,
        }
    }

    /// Which of a file's parts to read: the one that the user or the model names, or else the only
    /// one that `is_likely`. A `noun` says what they are.
    pub fn choose_part(
        &mut self,
        noun: &str,
        names: &[&str],
        is_likely: impl Fn(usize) -> bool,
    ) -> Result<usize> {
        self.apply("--part");
        let find = |name: &String| position_of(names.iter().copied(), name);
        let ask = |message: String| {
            let help = format!("choose with --part NAME among {}", listed(names));
            Error::new(message).with_help(help)
        };
        let likely: Vec<usize> = (0..names.len()).filter(|&it| is_likely(it)).collect();
        let stored = self.stored.part.as_ref().and_then(find);
        let chosen = match (&self.options.part, stored, &likely[..]) {
            (Some(name), ..) => {
                find(name).ok_or_else(|| ask(format!("found no {noun} {}", quoted(name))))?
            }
            (None, Some(part), _) | (None, None, &[part]) => part,
            _ if names.len() == 1 => 0,
            _ => return Err(ask(format!("cannot tell which {noun} holds the shapes"))),
        };
        if names.len() > 1 {
            self.decided.part = Some(names[chosen].to_owned());
            let (name, all) = (quoted(names[chosen]), listed(names));
            self.notes
                .push(format!("read the {noun} {name} of {all} (--part)"));
        }
        Ok(chosen)
    }
}

/// The word that stands for an option's value in a model file.
pub fn to_word(value: impl Serialize) -> Option<String> {
    Some(serde_json::to_value(value).ok()?.as_str()?.to_owned())
}

pub fn from_word<T: DeserializeOwned>(word: &Option<String>) -> Option<T> {
    serde_json::from_value(word.as_deref()?.into()).ok()
}
