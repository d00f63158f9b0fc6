//! The part of an emitted file that holds named poses.

use super::context::Context;
use super::names::{identifiers, string};
use super::source::{Source, list, rows};
use crate::model::NamedPose;
use crate::model::integer_scale::DEVIATION;

pub(super) fn write(context: &Context<'_>, source: &mut Source) {
    let (poses, scalar) = (&context.model.poses, context.scalar);
    if poses.is_empty() {
        return;
    }
    let (count, modes) = (poses.len(), context.model.modes());
    let names: Vec<String> = poses.iter().map(|pose| pose.name.clone()).collect();
    let identifiers = identifiers(&names);
    let constant = |(index, (pose, identifier)): (usize, (&NamedPose, &String))| {
        let weights = list(context.literals(&pose.weights, DEVIATION));
        format!(
            "    /// Number {index}.\n    pub const {identifier}: [{scalar}; {modes}] = {weights};\n"
        )
    };
    let named = poses.iter().zip(&identifiers);
    let constants: String = named.enumerate().map(constant).collect();
    source.data(
        "The weights of each named pose.",
        format!("pub mod pose {{\n{constants}}}"),
    );
    source.table(
        "Every pose, in the order of the training data.",
        "POSES",
        &format!("[Weights; {count}]"),
        &rows(identifiers.iter().map(|name| format!("pose::{name}"))),
        count * modes * scalar.bytes(),
    );
    source.data(
        "The poses' names, as the training data has them.",
        format!(
            "pub static POSE_NAMES: [&str; {count}] = {};",
            rows(names.iter().map(|name| string(name)))
        ),
    );
}
