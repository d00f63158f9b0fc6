//! Works out which numbers are x, y and z where a file does not say.
//!
//! Neighbouring landmarks lie close together and move together. So the numbers of a shape are most
//! alike two places apart in `x y x y`, three apart in `x y z x y z`, and one apart in `x x y y`.

use crate::read::Order;
use crate::read::arrangement::{Arrangement, transposed};
use crate::statistics::moments;
use crate::{Error, Result};

/// The most rows that are looked at.
const SAMPLE: usize = 500;
/// How much more alike numbers must be at one spacing than at another for it to be beyond doubt.
const CLEAR: f64 = 0.6;
/// The fewest numbers in a row whose likeness to their neighbours is not just luck.
const ENOUGH: usize = 18;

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

    /// The arrangement, with what is not given completed from the numbers.
    pub fn arrangement(&self, dims: Option<usize>, order: Option<Order>) -> Result<Arrangement> {
        let (dims, order) = match order {
            Some(Order::Xyc) => (dims.unwrap_or(2), Order::Xyc),
            None if dims != Some(3) && self.is_rated(2)? => (2, Order::Xyc),
            None if dims != Some(2) && self.is_rated(3)? => (3, Order::Xyc),
            _ if order == Some(Order::Xxyy) || order.is_none() && self.is_planar()? => {
                (dims.unwrap_or_else(|| self.planar_dims()), Order::Xxyy)
            }
            _ => (
                dims.map_or_else(|| self.interleaved_dims(), Ok)?,
                Order::Xyxy,
            ),
        };
        Ok(Arrangement { dims, order })
    }

    /// The order, if the numbers leave no doubt of it.
    pub fn evident_order(&self) -> Option<Order> {
        if [2, 3].iter().any(|&it| self.rating(it) == Verdict::Surely) {
            Some(Order::Xyc)
        } else if self.is_planar().is_ok_and(|it| it) {
            Some(Order::Xxyy)
        } else {
            (self.width >= ENOUGH && self.alternation() > 1.0 / CLEAR).then_some(Order::Xyxy)
        }
    }

    /// Whether axes do not alternate along the rows, and either do down the columns or fill whole rows.
    pub fn may_lie_in_columns(&self, values: &[f64]) -> bool {
        let height = (values.len() / self.width).min(SAMPLE);
        let columns = transposed(&values[..height * self.width], self.width);
        let down = Numbers::new(&columns, height).alternation();
        self.alternation() < 1.0 / CLEAR
            && (self.rows_are_uniform(1) || height >= 8 && down > 1.0 / CLEAR)
    }

    /// Whether a row may be one landmark of many shapes, whose points then come in no order.
    pub fn may_be_landmarks(&self, is_headed_by_r: bool) -> bool {
        let dims = self.likely_dims();
        let apart = |points: usize| {
            mean((points * dims..self.width).map(|at| self.jump(at, points * dims)))
        };
        let is_wide_and_uniform = || self.rows.len() < self.width && self.rows_are_uniform(dims);
        let disorder = apart(1) / mean((2..=12).map(apart));
        self.rows.len() >= 3
            && self.width >= 4 * dims
            && (is_headed_by_r && disorder > 0.7 || disorder > 0.85 && is_wide_and_uniform())
    }

    fn divides(&self, stride: usize) -> bool {
        self.width.is_multiple_of(stride)
    }

    /// How unlike neighbours are, relative to numbers a point apart. It is high where axes alternate.
    fn alternation(&self) -> f64 {
        self.unlikeness(1) / self.unlikeness(2).min(self.unlikeness(3))
    }

    /// Whether rows differ from each other far more than every `stride`-th number within a row does.
    fn rows_are_uniform(&self, stride: usize) -> bool {
        let of_row = |row: &&[f64]| {
            moments(
                row.iter()
                    .step_by(stride)
                    .copied()
                    .filter(|it| !it.is_nan()),
            )
        };
        let rows = self.rows.iter().map(of_row).filter(|it| !it.0.is_nan());
        let between = moments(rows.clone().map(|it| it.0)).1;
        self.rows.len() >= 6 && mean(rows.map(|it| it.1)) < 0.5 * between
    }

    fn is_planar(&self) -> Result<bool> {
        let alternation = self.alternation();
        let seam = self.seam(self.planar_dims()) / mean((1..self.width).map(|at| self.jump(at, 1)));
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
        mean((1..dims).map(|axis| self.jump(axis * self.width / dims, 1)))
    }

    fn jump(&self, at: usize, back: usize) -> f64 {
        mean(self.rows.iter().map(|row| (row[at] - row[at - back]).abs()))
    }

    pub fn likely_dims(&self) -> usize {
        let ratio = self.unlikeness(3) / self.unlikeness(2);
        let in_threes = ratio < CLEAR && self.width >= ENOUGH || ratio < 1.0 && !self.divides(2);
        if in_threes { 3 } else { 2 }
    }

    /// Six numbers are three points, since two in 3-D would have no shape.
    pub fn interleaved_dims(&self) -> Result<usize> {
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
}

/// The mean of the values that are not NaN.
fn mean(values: impl Iterator<Item = f64>) -> f64 {
    crate::numbers::mean(values.filter(|value| !value.is_nan()))
}
