//! Works out which numbers are x, y and z where a file does not say.
//!
//! Neighbouring landmarks lie close together and move together. So the numbers of a shape are most
//! alike two places apart in `x y x y`, three apart in `x y z x y z`, and one apart in `x x y y`.

use super::{Layout, Options, Order, limits};
use crate::data::{Dataset, Shapes};
use crate::{Error, Result};

/// The most rows that are looked at.
const SAMPLE: usize = 500;
/// How much more alike numbers must be at one spacing than at another for it to be beyond doubt.
const CLEAR: f64 = 0.6;
/// The fewest numbers in a row whose likeness to their neighbours is not just luck.
const ENOUGH: usize = 24;

#[derive(Clone, Copy)]
pub struct Arrangement {
    pub dims: usize,
    pub order: Order,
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
    pub fn arrangement(&self, options: &Options) -> Result<Arrangement> {
        let order = match options.order {
            Some(order) => order,
            None => self.order(options.dims)?,
        };
        let dims = match (options.dims, order) {
            (Some(dims), _) => dims,
            (None, Order::Xyxy) => self.interleaved_dims()?,
            (None, Order::Xxyy) => self.planar_dims(),
            (None, Order::Xyc) => 2,
        };
        let arrangement = Arrangement { dims, order };
        if !self.width.is_multiple_of(arrangement.stride()) {
            return Err(self.indivisible(arrangement.stride()));
        }
        Ok(arrangement)
    }

    /// Whether rows differ from each other far more than the numbers within a row do, as they would
    /// if each row were one coordinate of many shapes.
    fn lie_in_columns(&self) -> bool {
        let centre = mean(self.means.iter().copied());
        let row_mean = |row: &[f64]| mean(row.iter().copied());
        let between = mean(self.rows.iter().map(|row| (row_mean(row) - centre).powi(2)));
        let within = mean(self.rows.iter().map(|row| {
            let own = row_mean(row);
            mean(row.iter().map(|value| (value - own).powi(2)))
        }));
        self.rows.len() >= 6 && within < 0.5 * between
    }

    fn order(&self, dims: Option<usize>) -> Result<Order> {
        if dims != Some(3) && self.has_confidences(3) {
            return Ok(Order::Xyc);
        }
        let [one, two, three, four] = [1, 2, 3, 4].map(|spacing| self.unlikeness(spacing));
        let interleaved = two.min(three);
        if self.width >= ENOUGH
            && self.width.is_multiple_of(4)
            && four < 0.25 * interleaved.min(one)
            && self.could_rate(4)
        {
            let help = "pass --dims 3 --order xyc if each point is x, y, z and a confidence, or else --order xyxy";
            return Err(Error::new("the numbers seem to come in fours").with_help(help));
        }
        match one / interleaved {
            ratio if ratio < CLEAR && self.width >= ENOUGH => Ok(Order::Xxyy),
            ratio if ratio < CLEAR && self.width >= 8 || ratio < 0.85 && self.width >= ENOUGH => {
                let error = Error::new("the numbers are not named, and may be all x before all y");
                Err(error.with_help("pass --order xxyy if they are, or else --order xyxy"))
            }
            _ => Ok(Order::Xyxy),
        }
    }

    fn interleaved_dims(&self) -> Result<usize> {
        let ratio = self.unlikeness(3) / self.unlikeness(2);
        let fits = |dims| self.width.is_multiple_of(dims);
        if ratio < CLEAR && (fits(3) || self.width >= ENOUGH) || ratio < 1.0 && !fits(2) {
            Ok(3)
        } else if ratio < 0.9 && fits(6) {
            let error = Error::new(format!(
                "{} numbers a shape may be 2-D or 3-D points",
                self.width
            ));
            Err(error.with_help("pass --dims 2 or --dims 3"))
        } else {
            Ok(2)
        }
    }

    /// The numbers jump where one axis ends and the next begins.
    fn planar_dims(&self) -> usize {
        let jump = |at: usize| mean(self.rows.iter().map(|row| (row[at] - row[at - 1]).abs()));
        let third = self.width / 3;
        let in_thirds = self.width.is_multiple_of(3)
            && (!self.width.is_multiple_of(2)
                || jump(third).min(jump(2 * third)) > jump(self.width / 2));
        if in_thirds { 3 } else { 2 }
    }

    /// Whether every `stride`-th number is a confidence beyond doubt: a flag, or tiny beside pixels.
    pub fn has_confidences(&self, stride: usize) -> bool {
        let is_large = |offset| mean(self.every(stride, offset).map(f64::abs)) > 10.0;
        let are_flags = || self.every(stride, stride - 1).all(|it| it.fract() == 0.0);
        let are_fractions = || self.every(stride, 0).any(|it| it.fract() != 0.0);
        self.width.is_multiple_of(stride)
            && self.could_rate(stride)
            && (is_large(0) && is_large(1) || are_flags() && are_fractions())
    }

    /// Whether every `stride`-th number is in the range of a confidence or a visibility flag.
    pub fn could_rate(&self, stride: usize) -> bool {
        let last = || self.every(stride, stride - 1);
        // Some networks' scores pass 1 by a little.
        last().all(|it| (0.0..=1.25).contains(&it) || it == 2.0) && mean(last()) > 0.25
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
        None if Numbers::new(&values, width).lie_in_columns() => {
            let error = Error::new(
                "the numbers in each row are so alike that a shape may be a column, not a row",
            );
            return Err(error.with_help("pass --layout columns if it is, or else --layout rows"));
        }
        _ => {}
    }
    let arrangement = Numbers::new(&values, width).arrangement(options)?;
    let mut dataset = arrangement.apply(values, width)?;
    dataset.note(arrangement.note());
    Ok(dataset)
}

/// A matrix that is `width` wide, column after column.
fn transposed(values: &[f64], width: usize) -> Vec<f64> {
    let column = |first| values.iter().skip(first).step_by(width).copied();
    (0..width).flat_map(column).collect()
}

/// The mean of the values that are not NaN.
fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let known = values.filter(|value| !value.is_nan());
    let (sum, count) = known.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}
