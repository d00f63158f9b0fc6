//! Keeps text from being taken for a formula when a spreadsheet opens our CSV.

use std::borrow::Cow;

/// `text`, with an apostrophe in front if a spreadsheet would evaluate it.
pub fn protect(text: &str) -> Cow<'_, str> {
    let is_number = || text.parse::<f64>().is_ok_and(f64::is_finite);
    if opens_formula(text) && !is_number() {
        Cow::Owned(format!("'{text}"))
    } else {
        Cow::Borrowed(text)
    }
}

/// The inverse of [`protect`].
pub fn unprotect(text: &str) -> &str {
    let protected = text.strip_prefix('\'').filter(|rest| opens_formula(rest));
    protected.unwrap_or(text)
}

// Looking past apostrophes makes text that already has one read back as it was.
fn opens_formula(text: &str) -> bool {
    let start = text.trim_start_matches(['\'', ' ']);
    start.starts_with(['=', '+', '-', '@', '\t', '\r', '\n'])
}
