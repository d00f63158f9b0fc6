//! Cuts a record into cells.

use std::borrow::Cow;

use crate::read::number::LARGEST;

/// The separators other than spaces.
pub const MARKS: [u8; 3] = [b',', b';', b'\t'];
/// The separator that stands for any run of spaces and tabs.
pub const SPACES: u8 = b' ';

/// The cells of a record: trimmed, or else as they stand between quotes.
pub struct Cells<'a> {
    /// `None` after the last cell.
    rest: Option<&'a [u8]>,
    separator: u8,
}

impl<'a> Cells<'a> {
    pub fn new(record: &'a [u8], separator: u8) -> Self {
        Self {
            rest: Some(record),
            separator,
        }
    }

    /// Takes the next cell if it is nothing but a number with a decimal point, as nearly all are.
    #[inline]
    pub fn plain_number(&mut self) -> Option<f64> {
        let rest = self.rest?;
        let (value, length): (f64, _) = fast_float2::parse_partial(rest).ok()?;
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
