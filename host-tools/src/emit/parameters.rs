//! The part of an emitted file that turns known parameters into weights.

use super::context::Context;
use super::names::index_module;
use super::source::{Source, call, floats, list, rows};

pub(super) fn write(context: &Context<'_>, source: &mut Source) {
    let Some(map) = &context.model.parameters else {
        return;
    };
    let names: Vec<String> = map
        .parameters
        .iter()
        .map(|known| known.name.clone())
        .collect();
    source.data(
        "The index of each parameter of `PARAMETERS`.",
        index_module("parameter", &names),
    );
    let (count, terms) = (names.len(), map.coefficients[0].len());
    let arguments = [
        rows(
            map.parameters
                .iter()
                .map(|known| list(floats(&known.range))),
        ),
        rows(map.coefficients.iter().map(|row| list(floats(row)))),
    ];
    source.table(
        &format!(
            "Gives weights for known parameters: `PARAMETERS.weights(&values)`.\n\n\
             On held-out shapes, its r.m.s. landmark error was {:.2}% of the size.",
            map.error
        ),
        "PARAMETERS",
        &format!("::pliant::export::ParameterMap<{count}, MODES, {terms}>"),
        &call("::pliant::export::ParameterMap::new", arguments),
        4 * (2 * count + map.coefficients.len() * terms),
    );
}
