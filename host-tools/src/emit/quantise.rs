//! A model's table in 16-bit integers, scaled so that no weights can overflow it.

use std::f64::consts::TAU;

use pliant::export::{View, padded};

use super::mirrored::Half;
use crate::geometry::in_dims;
use crate::model::integer_scale::{
    DEVIATION, LENGTH_UNIT, MEAN_WEIGHT, largest_scale, largest_unit, reach,
};
use crate::model::{Folded, Model, ViewTables, nearest_i16};
use crate::{Error, Result};

/// The bits of fraction at which a swing coordinate's sum lies within ±8.
pub(super) const LEAST_SWING_BITS: u32 = 28;

/// The integer model, which gives on the desktop the bits that every device gives.
#[derive(Clone, Debug, PartialEq)]
pub struct Quantised {
    /// Integer coordinates for each unit of the training data.
    pub scale: f64,
    /// The bits of a turn in an angle's sum, or of fraction in a swing's.
    pub(super) turn_bits: u32,
    /// Each parameter's mean and coefficients.
    pub(super) rows: Vec<(i16, Vec<i16>)>,
    tables: ViewTables,
    half: Option<Half>,
    dims: usize,
}

impl Quantised {
    /// Rounds a model.
    pub fn new(model: &Model) -> Result<Self> {
        let (folded, dims) = (Folded::new(model)?, model.dims);
        let scale = largest_scale(&folded);
        let turn_bits = turn_bits(&folded, dims)?;
        let angle_unit = match dims {
            2 => f64::from(1u32 << turn_bits) / TAU,
            _ => f64::from(1u32 << turn_bits),
        };
        let round = |(row, (mean, coefficients)): (usize, (f64, &[f64]))| {
            let (unit, mean) = match folded.is_angular(row) {
                true if dims == 2 => (angle_unit, (mean + TAU / 2.0).rem_euclid(TAU) - TAU / 2.0),
                true => (angle_unit, mean),
                // Half a unit more turns the device's truncation into rounding.
                false => (scale * LENGTH_UNIT, mean + 0.5 / scale),
            };
            let coefficients = coefficients
                .iter()
                .map(|value| nearest_i16(value * unit / DEVIATION));
            (
                nearest_i16(mean * unit / MEAN_WEIGHT),
                coefficients.collect(),
            )
        };
        let rows: Vec<_> = folded.rows().enumerate().map(round).collect();
        Ok(Self {
            scale,
            turn_bits,
            tables: ViewTables::of_emitted(model, &folded.steps, &rows, turn_bits),
            rows,
            half: Half::of(model),
            dims,
        })
    }

    /// The coordinates `x0, y0, x1, …` for `weights`, of which 8192 is one standard deviation.
    pub fn generate(&self, weights: &[i16]) -> Vec<i16> {
        if let Some(half) = &self.half {
            return half.generate(&self.rows, weights);
        }
        fn generate<const D: usize>(tables: &ViewTables, weights: &[i16]) -> Vec<i16> {
            let (view, mut weights) = (tables.view::<D>(), weights.to_vec());
            weights.resize(padded(view.modes()), 0);
            let (mut shape, words) = (vec![[0; D]; view.points()], View::scratch_len(&view));
            view.generate(&weights, &mut shape, &mut vec![0; words]);
            shape[..view.landmarks].concat()
        }
        in_dims!(self.dims, generate(&self.tables, weights))
    }
}

/// The finest unit of angle at which every row fits. An angle's sum may wrap, as a turn does.
fn turn_bits(folded: &Folded, dims: usize) -> Result<u32> {
    let angular = folded
        .rows()
        .enumerate()
        .filter(|(row, _)| folded.is_angular(*row));
    let fits = |bits: &u32| {
        angular.clone().all(|(_, row)| match dims {
            2 => largest_unit((0.0, row.1)) >= f64::from(1u32 << bits) / TAU,
            _ => {
                let unit = f64::from(1u32 << bits);
                largest_unit(row) >= unit && reach(row) * unit < 0.98 * f64::from(i32::MAX)
            }
        })
    };
    let choices = if dims == 2 {
        24..=30
    } else {
        LEAST_SWING_BITS..=31
    };
    choices.rev().find(fits).ok_or_else(|| {
        Error::new("the model's joints swing too far for 16-bit integers")
            .with_help("emit f32, or train fewer modes")
    })
}
