//! Works out which numbers are x, y and z where a file does not say.
//!
//! Neighbouring landmarks lie close together and move together. So the numbers of a shape are most
//! alike two places apart in `x y x y`, three apart in `x y z x y z`, and one apart in `x x y y`.

use crate::data::{Dataset, Shapes};
use crate::read::{Layout, Options, Order, limits};
use crate::words::counted;
use crate::{Error, Result};

/// The most rows that are looked at.
const SAMPLE: usize = 500;
/// How much more alike numbers must be at one spacing than at another for it to be beyond doubt.
const CLEAR: f64 = 0.6;
/// The fewest numbers in a row whose likeness to their neighbours is not just luck.
const ENOUGH: usize = 18;

#[derive(Clone, Copy)]
pub struct Arrangement {
    pub dims: usize,
    pub order: Order,
}

/// How strongly the data say so.
#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    No,
    Perhaps,
    Surely,
}

/// Some rows of unnamed numbers.
pub struct Numbers<'a> {
    rows: Vec<&'a [f64]>,
    width: usize,
    means: Vec<f64>,
}

impl<'a> Numbers<'a> {
    pub fn new(values: &'a [f64], width: usize) -> Self {
        let all = values.chunks_exact(width);
        let step = all.len().div_ceil(SAMPLE).max(1);
        let rows: Vec<_> = all.step_by(step).collect();
        let means = (0..width).map(|at| mean(rows.iter().map(|row| row[at])));
        Self {
            means: means.collect(),
            rows,
            width,
        }
    }

    /// The arrangement that `options` give, completed from the numbers.
    fn arrangement(&self, options: &Options) -> Result<Arrangement> {
        let dims = options.dims;
        let arrangement = match options.order {
            Some(Order::Xyc) => Arrangement {
                dims: dims.unwrap_or(2),
                order: Order::Xyc,
            },
            None if dims != Some(3) && self.is_rated(2)? => Arrangement {
                dims: 2,
                order: Order::Xyc,
            },
            None if dims != Some(2) && self.is_rated(3)? => Arrangement {
                dims: 3,
                order: Order::Xyc,
            },
            order if order == Some(Order::Xxyy) || order.is_none() && self.is_planar()? => {
                Arrangement {
                    dims: dims.unwrap_or_else(|| self.planar_dims()),
                    order: Order::Xxyy,
                }
            }
            _ => Arrangement {
                dims: dims.map_or_else(|| self.interleaved_dims(), Ok)?,
                order: Order::Xyxy,
            },
        };
        if !self.divides(arrangement.stride()) {
            return Err(self.indivisible(arrangement.stride()));
        }
        Ok(arrangement)
    }

    /// Whether a row makes whole points, of the size that `options` give or that is likeliest.
    pub fn makes_whole_points(&self, options: &Options) -> bool {
        match (options.order, options.dims) {
            (Some(Order::Xyc), dims) => self.divides(dims.unwrap_or(2) + 1),
            (None, _) if [2, 3].iter().any(|&dims| self.rating(dims) != Verdict::No) => true,
            (_, dims) => self.divides(dims.unwrap_or_else(|| self.likely_dims())),
        }
    }

    fn divides(&self, stride: usize) -> bool {
        self.width.is_multiple_of(stride)
    }

    /// How unlike neighbours are, relative to numbers a point apart. It is high where axes alternate.
    fn alternation(&self) -> f64 {
        self.unlikeness(1) / self.unlikeness(2).min(self.unlikeness(3))
    }

    /// Whether rows differ from each other far more than the numbers within a row do.
    fn rows_are_uniform(&self) -> bool {
        let centre = mean(self.means.iter().copied());
        let row_mean = |row: &[f64]| mean(row.iter().copied());
        let between = mean(self.rows.iter().map(|row| (row_mean(row) - centre).powi(2)));
        let within = mean(self.rows.iter().map(|row| {
            let own = row_mean(row);
            mean(row.iter().map(|value| (value - own).powi(2)))
        }));
        self.rows.len() >= 6 && within < 0.5 * between
    }

    fn is_planar(&self) -> Result<bool> {
        let alternation = self.alternation();
        let seam = self.seam(self.planar_dims()) / mean((1..self.width).map(|at| self.jump(at)));
        if alternation < CLEAR && seam > 2.0 && self.width >= ENOUGH {
            Ok(true)
        } else if alternation < 1.0 && self.width >= 8 || alternation < 1.0 / CLEAR && seam > 2.0 {
            let error = Error::new("the numbers are not named, and may be all x before all y");
            Err(error.with_help("pass --order xxyy if they are, or else --order xyxy"))
        } else {
            Ok(false)
        }
    }

    fn planar_dims(&self) -> usize {
        let in_thirds = self.divides(3) && (!self.divides(2) || self.seam(3) > self.seam(2));
        if in_thirds { 3 } else { 2 }
    }

    /// The jump where one of `dims` axes would end and the next begin.
    fn seam(&self, dims: usize) -> f64 {
        mean((1..dims).map(|axis| self.jump(axis * self.width / dims)))
    }

    fn jump(&self, at: usize) -> f64 {
        mean(self.rows.iter().map(|row| (row[at] - row[at - 1]).abs()))
    }

    fn likely_dims(&self) -> usize {
        let ratio = self.unlikeness(3) / self.unlikeness(2);
        let in_threes = ratio < CLEAR && self.width >= ENOUGH || ratio < 1.0 && !self.divides(2);
        if in_threes { 3 } else { 2 }
    }

    /// Six numbers are three points, since two in 3-D would have no shape.
    fn interleaved_dims(&self) -> Result<usize> {
        let dims = self.likely_dims();
        if dims == 2
            && self.divides(6)
            && self.width > 6
            && self.unlikeness(3) < 0.9 * self.unlikeness(2)
        {
            let message = format!("{} numbers a shape may be 2-D or 3-D points", self.width);
            return Err(Error::new(message).with_help("pass --dims 2 or --dims 3"));
        }
        Ok(dims)
    }

    /// Whether each point is `dims` coordinates and a confidence.
    pub fn is_rated(&self, dims: usize) -> Result<bool> {
        let rating = self.rating(dims);
        if rating == Verdict::Perhaps {
            let nth = if dims == 2 { "third" } else { "fourth" };
            let error = Error::new(format!(
                "every {nth} number lies between 0 and 1, and may be a confidence"
            ));
            return Err(error.with_help(format!(
                "pass --dims {dims} --order xyc if it is, or else --order xyxy"
            )));
        }
        Ok(rating == Verdict::Surely)
    }

    pub fn rating(&self, dims: usize) -> Verdict {
        let every = |offset| self.every(dims + 1, offset);
        // Some networks' scores pass 1 by a little, and 2 is a visibility flag.
        let in_range = |offset| every(offset).all(|it| (0.0..=1.25).contains(&it) || it == 2.0);
        let size = |offset| mean(every(offset).map(f64::abs));
        let is_whole = |offset| every(offset).all(|it| it.fract() == 0.0);
        if !(self.divides(dims + 1) && in_range(dims) && size(dims) > 0.25) {
            Verdict::No
        } else if size(0).min(size(1)) > 10.0 || is_whole(dims) && !is_whole(0) && !is_whole(1) {
            Verdict::Surely
        } else if !(0..dims).any(in_range) || (0..dims).all(|axis| size(axis) + 0.15 < size(dims)) {
            Verdict::Perhaps
        } else {
            Verdict::No
        }
    }

    fn every(&self, stride: usize, offset: usize) -> impl Iterator<Item = f64> {
        let of_row = move |row: &&'a [f64]| row.iter().skip(offset).step_by(stride);
        self.rows
            .iter()
            .flat_map(of_row)
            .copied()
            .filter(|it| !it.is_nan())
    }

    /// How much numbers `spacing` places apart differ, on average and in how they vary.
    fn unlikeness(&self, spacing: usize) -> f64 {
        let pairs = || (spacing..self.width).map(|at| (at, at - spacing));
        let usual = |(a, b): (usize, usize)| self.means[a] - self.means[b];
        let of_means = mean(pairs().map(|pair| usual(pair).abs()));
        let of_row =
            |row: &[f64]| mean(pairs().map(|(a, b)| (row[a] - row[b] - usual((a, b))).abs()));
        let of_variation = mean(self.rows.iter().map(|row| of_row(row)));
        // Rounding is all the variation that one shape, or copies of it, has.
        of_means
            * of_variation.max(1e-9 * self.means.iter().fold(0.0, |most, it| it.abs().max(most)))
    }

    fn indivisible(&self, stride: usize) -> Error {
        let width = self.width;
        let message = format!("found {width} numbers a shape, expected a multiple of {stride}");
        Error::new(message).with_help("say which columns hold coordinates with --columns, and what they are with --dims and --order")
    }
}

impl Arrangement {
    fn stride(self) -> usize {
        self.dims + usize::from(self.order == Order::Xyc)
    }

    /// The shapes in `values`, which has `width` numbers for each.
    pub fn apply(self, mut values: Vec<f64>, width: usize) -> Result<Dataset> {
        let (dims, landmarks) = (self.dims, width / self.stride());
        limits::check_landmarks(landmarks)?;
        let mut confidences = None;
        match self.order {
            Order::Xyxy => {}
            Order::Xxyy => {
                for shape in values.chunks_exact_mut(width) {
                    shape.copy_from_slice(&transposed(shape, landmarks));
                }
            }
            Order::Xyc => {
                let last = values.iter().skip(dims).step_by(dims + 1);
                confidences = Some(last.map(|&it| it as f32).collect());
                let mut places = (0..=dims).cycle();
                values.retain(|_| places.next() != Some(dims));
            }
        }
        Ok(Dataset {
            confidences,
            ..Shapes::new(landmarks, dims, values)?.into()
        })
    }

    /// What was decided, and how to overrule it.
    pub fn note(self) -> String {
        let axes = ["x", "y", "z"][..self.dims].join(" ");
        let order = match (self.order, self.dims) {
            (Order::Xyxy, _) => format!("{axes} {axes} …"),
            (Order::Xyc, _) => format!("{axes} confidence …"),
            (Order::Xxyy, 2) => "all x, then all y".to_owned(),
            (Order::Xxyy, _) => "all x, then all y, then all z".to_owned(),
        };
        format!("the coordinates are not named; read them as {order} (--dims, --order)")
    }
}

/// The shapes in a matrix of unnamed numbers that is `width` wide.
pub fn arrange(mut values: Vec<f64>, mut width: usize, options: &Options) -> Result<Dataset> {
    match options.layout {
        Some(Layout::Columns) => {
            (width, values) = (values.len() / width, transposed(&values, width))
        }
        None if may_lie_in_columns(&values, width) => {
            let error =
                Error::new("the numbers are not named, and a shape may be a column, not a row");
            return Err(error.with_help("pass --layout columns if it is, or else --layout rows"));
        }
        _ => {}
    }
    if width < 4 {
        let found = counted(width, "number");
        return Err(Error::new(format!(
            "found {found} a shape, expected at least two points"
        )));
    }
    let arrangement = Numbers::new(&values, width).arrangement(options)?;
    let mut dataset = arrangement.apply(values, width)?;
    dataset.note(arrangement.note());
    Ok(dataset)
}

/// Whether axes do not alternate along the rows, and either do down the columns or fill whole rows.
fn may_lie_in_columns(values: &[f64], width: usize) -> bool {
    let rows = Numbers::new(values, width);
    let height = (values.len() / width).min(SAMPLE);
    let columns = transposed(&values[..height * width], width);
    let (along, down) = (
        rows.alternation(),
        Numbers::new(&columns, height).alternation(),
    );
    along < 1.0 / CLEAR && (rows.rows_are_uniform() || height >= 8 && down > 1.0 / CLEAR)
}

/// A matrix that is `width` wide, column after column.
fn transposed(values: &[f64], width: usize) -> Vec<f64> {
    let column = |first| values.iter().skip(first).step_by(width).copied();
    (0..width).flat_map(column).collect()
}

/// The mean of the values that are not NaN.
fn mean(values: impl Iterator<Item = f64>) -> f64 {
    crate::statistics::mean(values.filter(|value| !value.is_nan()))
}
