//! Users' names as constants. Whatever a name holds, it stays text.

use std::collections::HashSet;

use super::context::Context;
use super::source::{Source, rows};

pub(super) fn write(context: &Context<'_>, source: &mut Source) {
    let names = &context.model.names;
    if names.is_empty() {
        return;
    }
    source.data(
        "The index of each landmark.",
        index_module("landmark", names),
    );
    source.data(
        "The landmarks' names, as the training data has them.",
        format!(
            "pub static LANDMARK_NAMES: [&str; LANDMARKS] = {};",
            rows(names.iter().map(|name| string(name)))
        ),
    );
}

/// A module with a constant for the index of each name.
pub(super) fn index_module(module: &str, names: &[String]) -> String {
    let constant = |(index, identifier)| {
        format!("    /// Number {index}.\n    pub const {identifier}: usize = {index};\n")
    };
    let body: String = identifiers(names)
        .into_iter()
        .enumerate()
        .map(constant)
        .collect();
    format!("pub mod {module} {{\n{body}}}")
}

/// A string literal in ASCII.
pub(super) fn string(text: &str) -> String {
    format!("\"{}\"", text.escape_default())
}

/// A different upper-case identifier for each name. No keyword is all upper case.
pub(super) fn identifiers(names: &[String]) -> Vec<String> {
    let plain: Vec<String> = names.iter().map(|name| identifier(name)).collect();
    let mut taken: HashSet<String> = plain.iter().cloned().collect();
    let mut used = HashSet::new();
    let distinct = |(index, mut identifier): (usize, String)| {
        if !used.insert(identifier.clone()) {
            while !taken.insert(identifier.clone()) {
                identifier = format!("{identifier}_{index}");
            }
        }
        identifier
    };
    plain.into_iter().enumerate().map(distinct).collect()
}

fn identifier(name: &str) -> String {
    let mut spaced = String::new();
    let mut follows_lower_case = false;
    for letter in name.chars() {
        match letter {
            'A'..='Z' if follows_lower_case => spaced.extend([' ', letter]),
            _ if letter.is_ascii_alphanumeric() => spaced.push(letter.to_ascii_uppercase()),
            _ if letter.is_alphanumeric() => spaced += &format!(" U{:04X} ", u32::from(letter)),
            _ => spaced.push(' '),
        }
        follows_lower_case = letter.is_ascii_lowercase();
    }
    let joined = spaced.split_whitespace().collect::<Vec<_>>().join("_");
    match joined.chars().next() {
        None => "UNNAMED".to_owned(),
        Some('0'..='9') => format!("N{joined}"),
        Some(_) => joined,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_name_gets_its_own_identifier() {
        let names = [
            "leftEye",
            "left eye",
            "LEFT_EYE_1",
            "fn",
            "3",
            "",
            "鼻",
            "a\"*/\nb",
        ];
        let expected = [
            "LEFT_EYE",
            "LEFT_EYE_1_1",
            "LEFT_EYE_1",
            "FN",
            "N3",
            "UNNAMED",
            "U9F3B",
            "A_B",
        ];
        assert_eq!(super::identifiers(&names.map(String::from)), expected);
    }
}
