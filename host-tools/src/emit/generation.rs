//! The part of an emitted file that generates shapes.

use super::context::Context;
use super::mirrored::Half;
use super::quantise::LEAST_SWING_BITS;
use super::scalar::Scalar;
use super::source::{Source, call, float, floats, integers, link, list, rows};
use crate::model::{Kind, integer_rest};

/// Every release has begun its modules with this.
const FIRST_LINE: &str = "// Written by `pliant emit`; do not edit.";

/// Whether a text begins as an emitted module does.
pub fn is_emitted(text: &str) -> bool {
    text.trim_start_matches('\u{feff}').starts_with(FIRST_LINE)
}

pub(super) fn write(context: &Context<'_>, worst_error: f64, source: &mut Source) {
    let (model, scalar) = (context.model, context.scalar);
    source.line(format_args!(
        "{FIRST_LINE}\n//\n\
         // A {} model of {} shapes. Its {} modes hold {:.1}% of their variance.\n\
         // Rounding to {scalar} moved no landmark by more than {worst_error:.1e} of the shape's size.",
        model.kind,
        model.training.shapes,
        model.modes(),
        model.variance_percent().iter().sum::<f64>(),
    ));
    source.line(format_args!(
        "\nconst _: () = ::pliant::export::require_version({});",
        pliant::export::VERSION
    ));
    let constant = |name: &str, value: usize| format!("pub const {name}: usize = {value};");
    source.item(
        "The number of points in a shape.",
        constant("LANDMARKS", model.landmarks),
    );
    source.item(
        "The number of coordinates in a point.",
        constant("DIMS", model.dims),
    );
    source.item("The number of weights.", constant("MODES", model.modes()));
    source.item(
        "The type of weights and coordinates.",
        format!("pub type Scalar = {scalar};"),
    );
    source.item(
        "What `MODEL.generate` reads.",
        "pub type Weights = [Scalar; MODES];",
    );
    source.item(
        "What `MODEL.generate` writes.",
        "pub type Shape = [[Scalar; DIMS]; LANDMARKS];",
    );
    let deviation = if context.quantised.is_some() {
        "8192"
    } else {
        "1.0"
    };
    source.item(
        "The weight of one standard deviation.",
        format!("pub const DEVIATION: Scalar = {deviation};"),
    );
    source.data(
        "Generated coordinates for each unit of the training data.",
        format!("pub const SCALE: f32 = {};", float(context.scale())),
    );

    let built = construction(context);
    source.data(
        "The type of `MODEL`.",
        format!("pub type Model = ::pliant::export::{};", built.kind),
    );
    source.table(
        built.doc,
        "MODEL",
        "Model",
        &call(&format!("Model::{}", built.constructor), built.arguments),
        super::cost::model_bytes(context),
    );
}

/// How `MODEL` is made.
struct Construction {
    /// Its type, within `pliant::export`.
    kind: String,
    doc: &'static str,
    constructor: String,
    arguments: Vec<String>,
}

fn construction(context: &Context<'_>) -> Construction {
    let (model, folded) = (context.model, &context.folded);
    let points = points(context);
    if let Some(half) = Half::of(model) {
        return mirrored(&half, &points, context.scalar);
    }
    let table = format!(
        "::pliant::export::Table::from_{}({})",
        context.scalar,
        rows(points)
    );
    let scale = "SCALE".to_owned();
    let links = rows(folded.links.iter().copied().map(link));
    let (kind, doc, arguments) = match (model.kind, model.dims) {
        (Kind::Linear, _) => (
            "Linear<Scalar, LANDMARKS, DIMS, MODES>".to_owned(),
            "The model. A row is one landmark: for each coordinate, its mean and its modes.",
            vec![table, scale],
        ),
        (Kind::Quadratic | Kind::Cubic, _) => (
            format!(
                "Polynomial<Scalar, LANDMARKS, DIMS, MODES, {}>",
                folded.columns
            ),
            "The model. A row is one landmark: for each coordinate, its mean and each mode's powers.",
            vec![table, scale],
        ),
        (Kind::Hybrid, 2) => {
            let turn_bits = context
                .quantised
                .as_ref()
                .map_or(0, |tables| tables.turn_bits);
            (
                format!("Hybrid<Scalar, LANDMARKS, MODES, {}>", model.points()),
                "The model. A row is one point: the mean and modes of x and y, or of radius and angle.",
                vec![table, links, scale, turn_bits.to_string()],
            )
        }
        (Kind::Hybrid, _) => {
            let rests = model.structure.rests();
            let (rests, swing_bits) = match &context.quantised {
                Some(tables) => (
                    rows(rests.iter().map(|rest| list(integer_rest(rest)))),
                    tables.turn_bits,
                ),
                None => (
                    rows(rests.iter().map(|rest| list(floats(rest)))),
                    LEAST_SWING_BITS,
                ),
            };
            (
                "Skeleton<Scalar, LANDMARKS, MODES>".to_owned(),
                "The model. A row is one point: the mean and modes of x, y and z, or of length and swing.",
                vec![table, links, rests, scale, swing_bits.to_string()],
            )
        }
    };
    Construction {
        kind,
        doc,
        constructor: "new".to_owned(),
        arguments,
    }
}

/// `MODEL`, from the text of every landmark's rows.
fn mirrored(half: &Half, points: &[String], scalar: Scalar) -> Construction {
    Construction {
        kind: format!(
            "Mirrored<Scalar, LANDMARKS, DIMS, MODES, {}, {}>",
            half.pairs.len(),
            half.antisymmetric_modes()
        ),
        doc: "The model: the mean and modes of one landmark of each pair, then the pairs, then\n\
                  which modes are antisymmetric.",
        constructor: format!("from_{scalar}"),
        arguments: vec![
            rows(half.pairs.iter().map(|&[own, _]| &points[own])),
            rows(half.pairs.chunks(8).map(|line| {
                let pairs: Vec<String> = line.iter().map(list).collect();
                pairs.join(", ")
            })),
            list(&half.antisymmetric),
            "SCALE".to_owned(),
        ],
    }
}

/// The text of each point's rows.
fn points(context: &Context<'_>) -> Vec<String> {
    let entry =
        |mean: String, coefficients: Vec<String>| format!("({mean}, {})", list(coefficients));
    let entries: Vec<String> = match &context.quantised {
        Some(tables) => tables
            .rows
            .iter()
            .map(|(mean, row)| entry(mean.to_string(), integers(row)))
            .collect(),
        None => context
            .folded
            .rows()
            .map(|(mean, row)| entry(float(mean), floats(row)))
            .collect(),
    };
    entries
        .chunks(context.model.dims)
        .map(|point| format!("[{}]", point.join(",\n ")))
        .collect()
}
