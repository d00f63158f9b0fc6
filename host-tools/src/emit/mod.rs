//! Writes a model as Rust constants.

mod alignment;
mod appearance;
mod context;
mod cost;
mod fitting;
mod generation;
mod joints;
mod mirrored;
mod names;
mod outlines;
mod parameters;
mod poses;
mod projection;
mod quantise;
mod scalar;
mod source;
mod vectors;
mod view;

pub use cost::{Core, Cost};
pub use generation::is_emitted;
pub use quantise::Quantised;
pub use scalar::Scalar;

use context::Context;
use source::Source;

use crate::model::{Fitting, Folded, Model};
use crate::{Error, Result};

/// Past this share of the shape's size, rounding has made another model.
const TOLERABLE_ERROR: f64 = 0.01;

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
    poses::write(&context, &mut source);
    vectors::write(&context, &mut source)?;
    projection::write(&context, &mut source)?;
    alignment::write(model, &mut source)?;
    parameters::write(&context, &mut source);
    let fitting = Fitting::new(model)?;
    view::write(model, &fitting.tables, &mut source);
    fitting::write(model, &fitting, &mut source);
    joints::write(model, &mut source)?;
    appearance::write(model, &fitting.tables, &mut source)?;
    Ok(Emitted {
        source: source.text,
        table_bytes: source.table_bytes,
        costs: cost::costs(&context),
        worst_error,
    })
}
