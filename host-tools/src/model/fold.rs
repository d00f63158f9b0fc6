//! The model's table as the device holds it: a row for each parameter, with angles folded.

use std::f64::consts::{PI, TAU};

use pliant::export::{Link, Step};

use super::Model;
use super::structure::decoding_order;
use crate::Result;

/// A model whose angles are measured from the x axis wherever that is linear in the weights.
#[derive(Clone, Debug)]
pub(crate) struct Folded {
    /// Empty unless the model is a hybrid.
    pub(crate) links: Vec<Link>,
    pub(crate) steps: Vec<Step>,
    pub(crate) mean: Vec<f64>,
    /// A row of `columns` for each entry of `mean`.
    pub(crate) coefficients: Vec<f64>,
    pub(crate) columns: usize,
    pub(crate) dims: usize,
}

impl Folded {
    pub(crate) fn new(model: &Model) -> Result<Self> {
        model.validate()?;
        let row = |row| {
            model
                .columns
                .iter()
                .map(move |column: &Vec<f64>| column[row])
        };
        let mut folded = Self {
            links: model.structure.links(),
            steps: Vec::new(),
            mean: model.mean.clone(),
            coefficients: (0..model.mean.len()).flat_map(row).collect(),
            columns: model.columns.len(),
            dims: model.dims,
        };
        for step in decoding_order(&folded.links, &model.names)? {
            folded.fold(step);
        }
        folded.steps = decoding_order(&folded.links, &model.names)?;
        Ok(folded)
    }

    /// Where an axis runs along a link whose direction is in the table, the paper's ψ is that
    /// direction, so the device needs no arctangent: add its row to this point's.
    fn fold(&mut self, step: Step) {
        let Link::Relative { centre, axis } = step.link else {
            return;
        };
        let hangs_from =
            |point: u16, centre| self.links[usize::from(point)] == Link::Polar { centre };
        let (along, offset) = if hangs_from(axis, centre) {
            (axis, 0.0)
        } else if hangs_from(centre, axis) {
            (centre, PI)
        } else {
            return;
        };
        let angle_row = |point: u16| 2 * usize::from(point) + 1;
        let (own, along) = (angle_row(step.point), angle_row(along));
        self.mean[own] = (self.mean[own] + self.mean[along] + offset + PI).rem_euclid(TAU) - PI;
        for column in 0..self.columns {
            self.coefficients[own * self.columns + column] +=
                self.coefficients[along * self.columns + column];
        }
        self.links[usize::from(step.point)] = Link::Polar { centre };
    }

    /// Whether a row of the table is an angle or a swing, and not a length.
    pub(crate) fn is_angular(&self, row: usize) -> bool {
        let link = self.links.get(row / self.dims);
        !row.is_multiple_of(self.dims) && link.is_some_and(|&link| link != Link::Cartesian)
    }

    /// Each parameter's mean and coefficients.
    pub(crate) fn rows(&self) -> impl Iterator<Item = (f64, &[f64])> + Clone {
        self.mean
            .iter()
            .copied()
            .zip(self.coefficients.chunks_exact(self.columns))
    }
}
