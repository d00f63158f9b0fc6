//! The part of an emitted file that brings a shape into the model's frame.

use super::projection::pivot_terms;
use super::scalar::Scalar;
use super::source::{Source, block, call, float, floats, list, point_rows};
use crate::Result;
use crate::model::Model;

pub(super) fn write(model: &Model, source: &mut Source) -> Result<()> {
    let (alignment, structure) = (&model.alignment, &model.structure);
    let fields = [
        format!(
            "freedom: ::pliant::Freedom::{:?}",
            alignment.method.freedom()
        ),
        format!(
            "reference: &{}",
            point_rows(&floats(&alignment.reference), model.dims)
        ),
        format!("weights: &{}", list(floats(&alignment.weights))),
        format!("extent: {}", float(alignment.extent)),
    ];
    let arguments = [
        block("::pliant::export::Alignment {", fields, "}"),
        format!(
            "&{}",
            list(structure.centres().map(|centre| format!("{centre:?}")))
        ),
        pivot_terms(model, Scalar::F32)?,
        "SCALE".to_owned(),
    ];
    let terms: usize = structure.pivots.iter().map(|pivot| pivot.terms.len()).sum();
    source.table(
        "Makes a shape in any pose ready for `PROJECTOR`: `ALIGNER.align(&points, &mut shape)`.",
        "ALIGNER",
        &format!(
            "::pliant::export::Aligner<'static, Scalar, LANDMARKS, DIMS, {}>",
            model.points()
        ),
        &call("::pliant::export::Aligner::new", arguments),
        4 * (alignment.reference.len()
            + alignment.weights.len()
            + structure.joints.len()
            + 3 * terms),
    );
    Ok(())
}
