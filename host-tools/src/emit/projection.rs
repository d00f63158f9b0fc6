//! The part of an emitted file that projects shapes on to the model.

use std::f64::consts::TAU;

use pliant::export::{MEASURED_SWING_BITS, PIVOT_BITS};

use super::context::Context;
use super::scalar::Scalar;
use super::source::{Source, block, call, float, floats, integers, link, list, point_rows, rows};
use crate::geometry::dot;
use crate::model::integer_scale::DEVIATION;
use crate::model::{Kind, Model, nearest_i16};
use crate::{Error, Result};

/// Integer angles have this many steps to a turn.
const TURN: f64 = 65536.0;

/// One mode's row as literals.
struct Row {
    coefficients: Vec<String>,
    coupling: Vec<String>,
    bias: String,
    shift: u32,
}

pub(super) fn write(context: &Context<'_>, source: &mut Source) -> Result<()> {
    let (model, scalar) = (context.model, context.scalar);
    let row = |mode| match &context.quantised {
        Some(tables) => integer_row(context, mode, tables.scale),
        None => float_row(model, mode),
    };
    let modes: Vec<Row> = (0..model.modes()).map(row).collect();
    let mut parts = vec![
        rows(
            modes
                .iter()
                .map(|row| point_rows(&row.coefficients, model.dims)),
        ),
        list(modes.iter().map(|row| &row.bias)),
    ];
    if context.quantised.is_some() {
        parts.push(list(modes.iter().map(|row| row.shift)));
    }
    let analysis = call(&format!("::pliant::export::Analysis::from_{scalar}"), parts);
    let (name, sizes, arguments) = match (model.kind, model.dims) {
        (Kind::Linear, _) => (
            "Linear",
            "Scalar, LANDMARKS, DIMS, MODES".to_owned(),
            vec![analysis],
        ),
        (Kind::Quadratic | Kind::Cubic, _) => (
            "Polynomial",
            format!("Scalar, LANDMARKS, DIMS, MODES, {}", model.columns.len()),
            vec![analysis, rows(modes.iter().map(|row| list(&row.coupling)))],
        ),
        (Kind::Hybrid, 2) => (
            "Hybrid",
            format!("'static, Scalar, LANDMARKS, MODES, {}", model.points()),
            vec![analysis, links(context), pivot_terms(model, scalar)?],
        ),
        (Kind::Hybrid, _) => (
            "Skeleton",
            "'static, Scalar, LANDMARKS, MODES".to_owned(),
            vec!["&MODEL".to_owned(), analysis],
        ),
    };
    let numbers: usize = modes
        .iter()
        .map(|row| row.coefficients.len() + row.coupling.len())
        .sum();
    source.table(
        "Finds the weights of a generated or aligned shape: `PROJECTOR.project(&shape, &mut weights)`.",
        "PROJECTOR",
        &format!("::pliant::export::{name}Projector<{sizes}>"),
        &call(&format!("::pliant::export::{name}Projector::new"), arguments),
        numbers * scalar.bytes() + 5 * modes.len(),
    );
    Ok(())
}

/// The middle of each 2-D angle's range, at its place among the parameters; elsewhere zero.
fn middles(model: &Model) -> Vec<f64> {
    let mut middles = vec![0.0; model.mean.len()];
    for (point, joint) in model.structure.joints.iter().enumerate() {
        if let (Some(joint), 2) = (joint, model.dims) {
            middles[2 * point + 1] = joint.middle;
        }
    }
    middles
}

/// What each feature of the earlier modes adds to a polynomial mode's weight.
fn coupling(model: &Model, mode: usize) -> Vec<f64> {
    let degree = model.kind.degree();
    let share = |(column, values): (usize, &Vec<f64>)| match column < mode * degree {
        true => -dot(&model.analysis[mode], values),
        false => 0.0,
    };
    model
        .columns
        .iter()
        .enumerate()
        .filter(|_| degree > 1)
        .map(share)
        .collect()
}

fn float_row(model: &Model, mode: usize) -> Row {
    let row = &model.analysis[mode];
    Row {
        coefficients: floats(row),
        coupling: floats(&coupling(model, mode)),
        bias: float(dot(row, &middles(model)) - dot(row, &model.mean)),
        shift: 0,
    }
}

fn integer_row(context: &Context<'_>, mode: usize, scale: f64) -> Row {
    let (model, middles) = (context.model, middles(context.model));
    // Each parameter's integer unit, and its mean as the device measures it.
    let measured = |row: usize| match (context.folded.is_angular(row), model.dims) {
        (false, _) => (scale, model.mean[row] * scale),
        (true, 2) => (
            TURN / TAU,
            model.mean[row] * TURN / TAU - (middles[row] * TURN / TAU).round(),
        ),
        (true, _) => {
            let unit = f64::from(1u32 << MEASURED_SWING_BITS);
            (unit, model.mean[row] * unit)
        }
    };
    let (units, mean): (Vec<f64>, Vec<f64>) = (0..model.mean.len()).map(measured).unzip();
    let by_parameter = model.analysis[mode]
        .iter()
        .zip(&units)
        .map(|(value, unit)| value * DEVIATION / unit);
    let exact: Vec<f64> = by_parameter.chain(coupling(model, mode)).collect();

    // With magnitudes under 2¹⁵ in total, the products and the bias each stay under 2³⁰.
    let shifted = |shift: u32| {
        exact
            .iter()
            .map(move |value| (value * f64::from(1u32 << shift)).round())
    };
    let shift = (0..=24)
        .rev()
        .find(|&shift| shifted(shift).map(f64::abs).sum::<f64>() < 32_000.0);
    // A mode that fits at no shift moves the shape by less than integers can show: it reads zero.
    let rounded: Vec<f64> = shift.map_or(vec![0.0; exact.len()], |shift| shifted(shift).collect());
    let shift = shift.unwrap_or(0);
    let whole: Vec<i16> = rounded.iter().copied().map(nearest_i16).collect();
    let (coefficients, coupling) = whole.split_at(mean.len());
    Row {
        coefficients: integers(coefficients),
        coupling: integers(coupling),
        bias: ((f64::from((1u32 << shift) / 2) - dot(&rounded, &mean)).round() as i32).to_string(),
        shift,
    }
}

fn links(context: &Context<'_>) -> String {
    let literal = |middle: f64| match context.quantised {
        Some(_) => ((middle * TURN / TAU).round() as i64 as i16).to_string(),
        None => float(middle),
    };
    let middles = middles(context.model);
    let pairs = context
        .model
        .structure
        .links()
        .into_iter()
        .zip(middles.chunks(2));
    rows(pairs.map(|(joint, middle)| format!("({}, {})", link(joint), literal(middle[1]))))
}

pub(super) fn pivot_terms(model: &Model, scalar: Scalar) -> Result<String> {
    let mut terms = Vec::new();
    for (pivot, found) in (model.landmarks..).zip(&model.structure.pivots) {
        for (landmark, factor) in &found.terms {
            let whole = factor.map(|part| part * f64::from(1u32 << PIVOT_BITS));
            let factor = match scalar {
                Scalar::F32 => floats(factor),
                Scalar::I16 if whole.iter().all(|part| part.abs() < 32767.0) => {
                    integers(&whole.map(nearest_i16))
                }
                Scalar::I16 => {
                    return Err(Error::new(
                        "a hidden pivot lies too far from its part for 16-bit integers",
                    ));
                }
            };
            terms.push(format!(
                "::pliant::export::PivotTerm {{ pivot: {pivot}, landmark: {landmark}, factor: {} }}",
                list(factor)
            ));
        }
    }
    Ok(block("&[", terms, "]"))
}
