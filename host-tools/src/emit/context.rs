//! What every part of an emitted file is written from.

use super::quantise::Quantised;
use super::scalar::Scalar;
use super::source;
use crate::model::{Folded, Model, nearest_i16};

/// A model, ready to be written in one number type.
pub(super) struct Context<'a> {
    pub(super) model: &'a Model,
    pub(super) folded: Folded,
    pub(super) scalar: Scalar,
    /// The integer tables, if the scalar is `i16`.
    pub(super) quantised: Option<Quantised>,
}

impl Context<'_> {
    /// Literals in the scalar type. As integers, a value of one is `unit`.
    pub(super) fn literals(&self, values: &[f64], unit: f64) -> Vec<String> {
        let literal = |&value: &f64| match self.scalar {
            Scalar::F32 => source::float(value),
            Scalar::I16 => nearest_i16(value * unit).to_string(),
        };
        values.iter().map(literal).collect()
    }

    /// Generated coordinates for each unit of the training data.
    pub(super) fn scale(&self) -> f64 {
        self.quantised.as_ref().map_or(1.0, |tables| tables.scale)
    }
}
