//! Writes a model as Rust constants.

mod appearance;
mod cost;
mod fitting;
mod generation;
mod mirrored;
mod names;
mod outlines;
mod parameters;
mod poses;
mod projection;
mod quantise;
mod source;
mod vectors;

pub use cost::{Core, Cost};
pub use quantise::Quantised;

use source::Source;

use crate::model::{Folded, Model};
use crate::{Error, Result};

/// Past this share of the shape's size, rounding has made another model.
const TOLERABLE_ERROR: f64 = 0.01;

/// The number type of an emitted model.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Scalar {
    /// Single-precision floats
    #[default]
    F32,
    /// 16-bit integers: faster on every core, and half the size
    I16,
}

impl Scalar {
    /// The size of one number.
    pub fn bytes(self) -> usize {
        match self {
            Self::F32 => 4,
            Self::I16 => 2,
        }
    }
}

impl std::fmt::Display for Scalar {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::F32 => "f32",
            Self::I16 => "i16",
        })
    }
}

/// A Rust module, and what it costs.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Emitted {
    /// The text of the module. The same model gives the same bytes.
    pub source: String,
    /// The size of `MODEL`, then the bytes of the numbers in each other static, by name. Unused
    /// statics are not linked.
    pub table_bytes: Vec<(&'static str, usize)>,
    /// What `MODEL.generate` is estimated to cost on each core.
    pub costs: Vec<Cost>,
    /// The furthest that rounding moved a landmark, over a sample of weights within ±3 standard
    /// deviations, as a share of the shape's size.
    pub worst_error: f64,
}

/// What every part of an emitted file is written from.
struct Context<'a> {
    model: &'a Model,
    folded: Folded,
    scalar: Scalar,
    /// The integer tables, if the scalar is `i16`.
    quantised: Option<Quantised>,
}

/// Writes `model` as a module that works as `mod model;` and through `include!`.
pub fn emit(model: &Model, scalar: Scalar) -> Result<Emitted> {
    let context = Context {
        model,
        folded: Folded::new(model)?,
        scalar,
        quantised: (scalar == Scalar::I16)
            .then(|| Quantised::new(model))
            .transpose()?,
    };
    let errors = vectors::errors(&context)?;
    let (typical_error, worst_error) = (errors[errors.len() / 2], errors[errors.len() - 1]);
    if typical_error > TOLERABLE_ERROR {
        return Err(Error::new(format!(
            "rounding to {scalar} would move landmarks by {:.1}% of the shape's size",
            100.0 * typical_error
        ))
        .with_help(format!(
 "the shape is small beside its range of positions: train with alignment or fewer modes{}",
 if scalar == Scalar::I16 { ", or emit f32" } else { "" }
)));
    }
    let mut source = Source::default();
    generation::write(&context, worst_error, &mut source);
    names::write(&context, &mut source);
    outlines::write(&context, &mut source)?;
    appearance::write(&context, &mut source)?;
    poses::write(&context, &mut source);
    vectors::write(&context, &mut source)?;
    projection::write(&context, &mut source)?;
    parameters::write(&context, &mut source);
    fitting::write(&context, &mut source)?;
    Ok(Emitted {
        source: source.text,
        table_bytes: source.table_bytes,
        costs: cost::costs(&context),
        worst_error,
    })
}

impl Context<'_> {
    /// Literals in the scalar type. As integers, a value of one is `unit`.
    fn literals(&self, values: &[f64], unit: f64) -> Vec<String> {
        let literal = |&value: &f64| match self.scalar {
            Scalar::F32 => source::float(value),
            Scalar::I16 => quantise::nearest(value * unit).to_string(),
        };
        values.iter().map(literal).collect()
    }

    /// Generated coordinates for each unit of the training data.
    fn scale(&self) -> f64 {
        self.quantised.as_ref().map_or(1.0, |tables| tables.scale)
    }
}
