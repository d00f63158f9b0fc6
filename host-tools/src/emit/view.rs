//! The part of an emitted file that holds the model as the engine sees it.

use pliant::export::{Bones, Kind, Step, padded};

use super::source::{Source, block, kernel_table, link, slice};
use crate::geometry::in_dims;
use crate::model::{Model, ViewTables};

pub(super) fn write(model: &Model, tables: &ViewTables, source: &mut Source) {
    in_dims!(model.dims, write_in(model, tables, source));
}

fn write_in<const D: usize>(model: &Model, tables: &ViewTables, source: &mut Source) {
    let view = tables.view::<D>();
    let (kind, kind_bytes) = kind(view.kind);
    let fields = [
        "landmarks: LANDMARKS".to_owned(),
        format!("unit: ::pliant::export::{:?}", view.unit),
        format!("integer_unit: ::pliant::export::{:?}", view.integer_unit),
        format!("origin: {:?}", view.origin),
        format!("deviation_bits: {}", view.deviation_bits),
        format!("shifts: {}", slice(view.shifts, 24)),
        format!("means: {}", slice(view.means, 6 / D)),
        format!(
            "rows: {}",
            kernel_table(view.rows, padded(model.columns.len()))
        ),
        format!("length_bits: {}", view.length_bits),
        format!("columns: {}", kernel_table(view.columns, view.column_len())),
        format!("jacobian_unit: ::pliant::export::{:?}", view.jacobian_unit),
        format!("arc: ::pliant::export::{:?}", view.arc),
        format!("both_hands: {}", view.both_hands),
        format!("kind: ::pliant::export::Kind::{kind}"),
    ];
    let value = block("::pliant::export::View {", fields, "}");
    source.data(
        "The model in the integers that fitting, tracking, packing and search compute in.",
        format!("static VIEW: ::pliant::export::View<'static, DIMS> = {value};"),
    );
    let bytes = size_of_val(view.shifts)
        + size_of_val(view.means)
        + size_of_val(view.rows)
        + size_of_val(view.columns);
    source.table_bytes.push(("VIEW", bytes + kind_bytes));
}

/// The text of a kind, and the bytes of its tables.
fn kind<const D: usize>(kind: Kind<'_, D>) -> (String, usize) {
    let step = |step: &Step| {
        format!(
            "::pliant::export::Step {{ point: {}, link: {} }}",
            step.point,
            link(step.link)
        )
    };
    let steps = |steps: &[Step]| block("&[", steps.iter().map(step), "]");
    match kind {
        Kind::Linear { norms } => (
            block("Linear {", [format!("norms: {}", slice(norms, 8))], "}"),
            size_of_val(norms),
        ),
        Kind::Polynomial { degree, .. } => (format!("polynomial({degree})"), 0),
        Kind::Hybrid {
            steps: all,
            turn_bits,
            ..
        } => (
            block("hybrid(", [steps(all), turn_bits.to_string()], ")"),
            size_of_val(all),
        ),
        Kind::Skeleton(
            Bones {
                steps: all,
                rests,
                swing_bits,
            },
            _,
        ) => {
            let fields = [
                format!("steps: {}", steps(all)),
                format!("rests: {}", slice(rests, 2)),
                format!("swing_bits: {swing_bits}"),
            ];
            (
                block("skeleton(::pliant::export::Bones {", fields, "})"),
                size_of_val(all) + size_of_val(rests),
            )
        }
    }
}
