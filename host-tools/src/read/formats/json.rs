//! What the formats that are written in JSON share.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;

use crate::{Error, Result};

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
