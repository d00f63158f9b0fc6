//! Cuts a record into cells.

use std::borrow::Cow;

use crate::read::number::LARGEST;

/// The separators other than spaces.
pub const MARKS: [u8; 3] = *b",;\t";
/// The separator that stands for any run of spaces and tabs.
pub const SPACES: u8 = b' ';

/// The cells of a record: trimmed, or else as they stand between quotes.
pub struct Cells<'a> {
    /// `None` after the last cell.
    rest: Option<&'a [u8]>,
    separator: u8,
    /// Whether every number so far was a [`short_decimal`].
    are_short: bool,
}

impl<'a> Cells<'a> {
    pub fn new(record: &'a [u8], separator: u8) -> Self {
        Self {
            rest: Some(record),
            separator,
            are_short: true,
        }
    }

    /// Takes the next cell if it is nothing but a number with a decimal point, as nearly all are.
    #[inline]
    pub fn plain_number(&mut self) -> Option<f64> {
        let rest = self.rest?;
        let short = self.are_short.then(|| short_decimal(rest)).flatten();
        self.are_short = short.is_some();
        let (value, length) = short.or_else(|| fast_float2::parse_partial(rest).ok())?;
        let rest = match rest.get(length) {
            None => None,
            Some(&byte) if byte == self.separator => Some(&rest[length + 1..]),
            Some(_) => return None,
        };
        (value.abs() <= LARGEST).then(|| {
            self.rest = rest;
            value
        })
    }

    fn is_separator(&self, byte: u8) -> bool {
        byte == self.separator || (self.separator == SPACES && byte == b'\t')
    }
}

impl<'a> Iterator for Cells<'a> {
    type Item = Cow<'a, str>;

    fn next(&mut self) -> Option<Self::Item> {
        let rest = self.rest?;
        let is_padding = |byte: u8| byte == b' ' || (byte == b'\t' && self.separator != b'\t');
        let rest = &rest[rest.iter().take_while(|&&byte| is_padding(byte)).count()..];
        if rest.is_empty() && self.separator == SPACES {
            return None;
        }
        let quoted = quoted_length(rest);
        let end = (quoted..rest.len()).find(|&at| self.is_separator(rest[at]));
        self.rest = end.map(|end| &rest[end + 1..]);
        let cell = rest[..end.unwrap_or(rest.len())].trim_ascii_end();
        Some(match String::from_utf8_lossy(cell) {
            text if quoted > 0 && quoted == cell.len() => {
                Cow::Owned(text[1..text.len() - 1].replace("\"\"", "\""))
            }
            Cow::Borrowed(text) => Cow::Borrowed(text.trim()),
            owned => owned,
        })
    }
}

/// The number such as `-12.345` with which `bytes` start, and its length, if it has at most 15 digits
/// and no exponent. Its digits and their power of ten are then exact, so one division rounds rightly.
#[inline]
fn short_decimal(bytes: &[u8]) -> Option<(f64, usize)> {
    const POWERS: [f64; 16] = [
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
    ];
    let is_negative = bytes.first() == Some(&b'-');
    let (mut at, mut whole) = (usize::from(is_negative), 0i64);
    let mut take_digits = |at: &mut usize| {
        let first = *at;
        while let Some(digit @ b'0'..=b'9') = bytes.get(*at) {
            whole = whole.wrapping_mul(10).wrapping_add(i64::from(digit - b'0'));
            *at += 1;
        }
        *at - first
    };
    let before = take_digits(&mut at);
    at += usize::from(bytes.get(at) == Some(&b'.'));
    let after = take_digits(&mut at);
    if !(1..POWERS.len()).contains(&(before + after)) || matches!(bytes.get(at), Some(b'e' | b'E'))
    {
        return None;
    }
    let size = whole as f64 / POWERS[after];
    Some((if is_negative { -size } else { size }, at))
}

/// The length of the quoted text with which `bytes` start, quotes included; 0 if there is none.
fn quoted_length(bytes: &[u8]) -> usize {
    let mut length = 0;
    while let Some(inside) = bytes[length..].strip_prefix(b"\"") {
        match memchr::memchr(b'"', inside) {
            Some(close) => length += close + 2,
            None => return 0,
        }
    }
    length
}
