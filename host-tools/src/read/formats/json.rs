//! What the formats that are written in JSON share.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;

use crate::read::input::Input;
use crate::read::{number, text};
use crate::{Error, Result};

/// `text` with `null` for each `NaN`, which Python writes though JSON has none, and with its keys
/// in lower case unless they are the user's own names.
pub fn regular(text: &str, keys: Keys) -> String {
    let (mut regular, mut rest) = (String::with_capacity(text.len()), text);
    while let Some(at) = memchr::memchr2(b'"', b'N', rest.as_bytes()) {
        regular.push_str(&rest[..at]);
        rest = &rest[at..];
        if let Some(after) = rest.strip_prefix("NaN") {
            regular.push_str("null");
            rest = after;
            continue;
        }
        let mut strings = serde_json::Deserializer::from_str(rest).into_iter::<IgnoredAny>();
        // The parser will meet the fault again, and say where it is.
        let Some(Ok(_)) = strings.next() else { break };
        let (string, start) = (&rest[..strings.byte_offset()], regular.len());
        regular.push_str(string);
        rest = &rest[string.len()..];
        if keys == Keys::Fixed && rest.trim_start().starts_with(':') {
            regular[start..].make_ascii_lowercase();
        }
    }
    regular + rest
}

/// Who chose the keys of a file.
#[derive(Clone, Copy, PartialEq)]
pub enum Keys {
    /// Its format.
    Fixed,
    /// Its user.
    Free,
}

/// The [`regular`] text of a file whose format fixes its keys.
pub fn load(input: &Input) -> Result<String> {
    Ok(regular(&text::load(input)?, Keys::Fixed))
}

/// The numbers in a list, with NaN for `null`.
pub fn numbers(list: &Value) -> Option<Vec<f64>> {
    let number = |item: &Value| match item {
        Value::Null => Some(f64::NAN),
        Value::String(text) => number::coordinate(text).ok(),
        other => other.as_f64(),
    };
    list.as_array()?.iter().map(number).collect()
}

/// The keys of the object that `text` is, or of the first in the list that it is.
pub fn first_keys(text: &str) -> Vec<String> {
    let first = text.trim_start().trim_start_matches('[');
    let object =
        BTreeMap::<String, IgnoredAny>::deserialize(&mut serde_json::Deserializer::from_str(first));
    object.unwrap_or_default().into_keys().collect()
}

/// Parses `text`, which should be `what`.
pub fn parse<T: DeserializeOwned>(text: &str, what: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| malformed(&error, what))
}

pub fn malformed(error: &serde_json::Error, what: &str) -> Error {
    let message = error
        .to_string()
        .replace(&format!(" line {}", error.line()), "");
    Error::new(format!("not {what} in JSON: {message}")).at_line(error.line() as u64)
}

/// A value as text, the same for `7`, `7.0` and `"7"`.
pub fn label(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.trim().to_owned(),
        other => {
            let text = other.to_string();
            text.strip_suffix(".0").unwrap_or(&text).to_owned()
        }
    }
}
