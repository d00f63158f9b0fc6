//! Reads numbers as people and programs spell them.

use serde::{Deserialize, Serialize};

use super::limits;
use super::text::unexpected;
use crate::Result;
use crate::words::quoted;

/// The largest size of a coordinate. Larger ones are filler, and would overflow when squared in `f32`.
pub const LARGEST: f64 = 1e18;
const IN_RANGE: &str = "a number within ±1e18";

/// How spreadsheets, R, pandas and C spell a value that is not there.
const MISSING: [&str; 12] = [
    "", "na", "n/a", "#n/a", "<na>", "nan", "-nan", "null", "none", "?", "-", ".",
];

/// The mark between the whole and the fractional part of a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Decimal {
    /// As in 12.5.
    Point,
    /// As in 12,5.
    Comma,
}

pub fn is_missing(text: &str) -> bool {
    MISSING.iter().any(|word| text.eq_ignore_ascii_case(word))
}

/// The finite number that `text` spells with either decimal mark.
pub fn finite(text: &str) -> Option<f64> {
    let value: f64 = match text.parse() {
        Ok(value) => value,
        Err(_) if text.ends_with(',') || text.starts_with(',') => return None,
        Err(_) => text
            .replace(',', ".")
            .replace('\u{2212}', "-")
            .parse()
            .ok()?,
    };
    value.is_finite().then_some(value)
}

/// A coordinate with either decimal mark; NaN if it is missing.
pub fn coordinate(text: &str) -> Result<f64> {
    parse(text, None).map_err(|expected| unexpected(text, expected))
}

/// A number under `heading`. Where the `decimal` mark is known, the other would group digits.
pub fn in_column(text: &str, heading: &str, decimal: Option<Decimal>) -> Result<f64> {
    parse(text, decimal)
        .map_err(|expected| unexpected(text, &format!("{expected} in column {}", quoted(heading))))
}

/// The value, or else what was expected.
fn parse(text: &str, decimal: Option<Decimal>) -> Result<f64, &'static str> {
    match (finite(text), decimal) {
        (None, _) if is_missing(text) => Ok(f64::NAN),
        (None, _) => Err("a finite number"),
        (Some(value), _) if value.abs() > LARGEST => Err(IN_RANGE),
        (_, Some(Decimal::Point)) if text.contains(',') => {
            Err("a decimal point (--decimal) and no thousands separator")
        }
        (_, Some(Decimal::Comma)) if text.contains('.') && !text.contains(['e', 'E']) => {
            Err("a decimal comma (--decimal) and no thousands separator")
        }
        (Some(value), _) => Ok(value),
    }
}

/// Checks a number that did not come as text.
pub fn in_range(value: f64) -> Result<f64> {
    if value.abs() > LARGEST {
        return Err(unexpected(&format!("{value:e}"), IN_RANGE));
    }
    Ok(value)
}

/// The coordinates on a line, between spaces.
pub fn coordinates(line: &str) -> Result<Vec<f64>> {
    line.split_whitespace().map(coordinate).collect()
}

/// A number of landmarks that a header claims.
pub fn landmark_count(text: &str) -> Result<usize> {
    let count = text.parse();
    let count = count.map_err(|_| unexpected(text, "a number of points"))?;
    limits::check_landmarks(count)?;
    Ok(count)
}
