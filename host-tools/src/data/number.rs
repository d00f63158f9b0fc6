//! Spells a number for a cell.

use std::fmt;

/// Displays the fewest digits that read back exactly, and nothing for NaN.
pub(super) struct Number(pub f64);

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            value if value.is_nan() => Ok(()),
            value if value == 0.0 || (1e-5..1e16).contains(&value.abs()) => write!(f, "{value}"),
            value => write!(f, "{value:e}"),
        }
    }
}
