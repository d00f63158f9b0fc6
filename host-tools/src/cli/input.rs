//! The arguments that say which landmark files to read, and how.

use std::ops::Range;
use std::path::{Path, PathBuf};

use pliant_tools::data::Dataset;
use pliant_tools::model::Model;
use pliant_tools::read::{self, Decimal, Layout, Marker, Options, Order, RowFilter};
use pliant_tools::{Error, Result};

/// Landmark files with the options for reading them.
#[derive(clap::Args)]
pub struct Input {
    /// Landmark files, folders of them, or - for standard input
    #[arg(value_name = "INPUT", required = true)]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub reading: ReadArgs,
}

impl Input {
    pub fn read(&self) -> Result<Dataset> {
        self.reading.read(&self.paths)
    }
}

/// The options for reading files and choosing among their data.
#[derive(clap::Args)]
pub struct ReadArgs {
    /// Keep these landmarks: names, numbers from 0 and ranges, such as 0-16,nose
    #[arg(long, value_name = "LIST", help_heading = CHOOSING)]
    landmarks: Option<String>,
    /// Keep rows by label: COLUMN=A,B or COLUMN!=A,B, where * matches any text; may be repeated
    #[arg(long = "where", value_name = "CONDITION", help_heading = CHOOSING)]
    rows: Vec<RowFilter>,
    /// Drop shapes that lack a point
    #[arg(long, help_heading = CHOOSING)]
    complete_only: bool,
    /// The sheet, array or list of points to read, in a file that has several
    #[arg(long, value_name = "NAME", help_heading = CHOOSING)]
    part: Option<String>,

    /// Coordinates a point; 2 leaves out the z of a 3-D file
    #[arg(long, value_name = "2|3", help_heading = READING)]
    dims: Option<usize>,
    /// A shape is a row or a column; a row is a landmark; or an array's last axis is of tracks
    #[arg(long, ignore_case = true, hide_possible_values = true, value_name = "rows|columns|landmarks|tracks", help_heading = READING)]
    layout: Option<Layout>,
    /// Order of unnamed coordinates: point by point, all x first, or each point with a confidence
    #[arg(long, ignore_case = true, hide_possible_values = true, value_name = "xyxy|xxyy|xyc", help_heading = READING)]
    order: Option<Order>,
    /// The columns of a table that hold coordinates, counted from 1
    #[arg(long, value_name = "FIRST-LAST", value_parser = columns, help_heading = READING)]
    columns: Option<Range<usize>>,
    /// The decimal mark of a table
    #[arg(long, ignore_case = true, hide_possible_values = true, value_name = "point|comma", help_heading = READING)]
    decimal: Option<Decimal>,
    /// The number that stands for a missing point, such as 0 or -1
    #[arg(long, value_name = "NUMBER|none", allow_negative_numbers = true, help_heading = READING)]
    missing: Option<Marker>,
    /// The likelihood below which a point is missing [default: 0.5; for a "score", 0.2]
    #[arg(long, value_name = "0..1", help_heading = READING)]
    min_confidence: Option<f32>,
    /// Size in pixels of the frame that fractions or TPS files refer to
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = image_size, help_heading = READING)]
    image_size: Option<[u32; 2]>,
    /// Add the points of TPS curves to the landmarks
    #[arg(long, help_heading = READING)]
    curves: bool,
    /// Points to place on each TPS curve, or on a mask's outline [default for masks: 80]
    #[arg(long, value_name = "POINTS", help_heading = READING)]
    resample: Option<usize>,
}

const CHOOSING: &str = "Choosing data";
const READING: &str = "Reading files (decided from the data where that is clear)";

impl ReadArgs {
    pub fn read(&self, paths: &[impl AsRef<Path>]) -> Result<Dataset> {
        read::read(paths, &self.options())
    }

    pub fn read_for(&self, model: &Model, paths: &[impl AsRef<Path>]) -> Result<Dataset> {
        read::read_for(model, paths, &self.options())
    }

    /// Refuses these options where no landmark file is read.
    pub fn refuse_unused(&self) -> Result<()> {
        let options = self.options().beyond_defaults().join(", ");
        if options.is_empty() {
            return Ok(());
        }
        Err(Error::new(format!(
            "{options} can only apply to landmark files, and none is read"
        )))
    }

    fn options(&self) -> Options {
        let mut options = Options::default();
        options.landmarks.clone_from(&self.landmarks);
        options.rows.clone_from(&self.rows);
        options.complete_only = self.complete_only;
        options.part.clone_from(&self.part);
        options.dims = self.dims;
        options.layout = self.layout;
        options.order = self.order;
        options.columns.clone_from(&self.columns);
        options.decimal = self.decimal;
        options.missing = self.missing;
        options.min_confidence = self.min_confidence;
        options.image_size = self.image_size;
        options.curves = self.curves;
        options.resample = self.resample;
        options
    }
}

fn columns(text: &str) -> Result<Range<usize>, &'static str> {
    match pair::<usize>(text, '-') {
        Some([first, last]) if first > 0 => Ok(first - 1..last),
        _ => Err("expected two column numbers from 1, such as 2-43"),
    }
}

pub fn image_size(text: &str) -> Result<[u32; 2], &'static str> {
    pair(&text.replace(['X', '×'], "x"), 'x')
        .ok_or("expected a width and a height, such as 1920x1080")
}

fn pair<T: std::str::FromStr>(text: &str, between: char) -> Option<[T; 2]> {
    let (first, second) = text.split_once(between)?;
    Some([first.parse().ok()?, second.parse().ok()?])
}
