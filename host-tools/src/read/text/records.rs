//! Cuts a stream into records: lines, but for line breaks inside quotes.

use std::io::Read;

use super::decode::Text;
use crate::read::limits::MAX_ROW_BYTES;
use crate::{Error, Result};

pub struct Record<'a> {
    /// The line on which it starts, counted from 1.
    pub line: u64,
    pub bytes: &'a [u8],
}

impl Record<'_> {
    pub fn is_comment(&self) -> bool {
        self.bytes.starts_with(b"# ")
    }
}

/// Yields the records that are not blank, a few megabytes of them at a time.
pub struct Blocks<R> {
    text: Text<R>,
    buffer: String,
    /// How much of the buffer has been yielded.
    used: usize,
    line: u64,
    at_end: bool,
}

impl<R: Read> Blocks<R> {
    pub fn new(reader: R) -> Self {
        Self {
            text: Text::new(reader),
            buffer: String::new(),
            used: 0,
            line: 1,
            at_end: false,
        }
    }

    pub fn next(&mut self) -> Result<Option<Vec<Record<'_>>>> {
        if self.at_end {
            return Ok(None);
        }
        self.buffer.drain(..self.used);
        while !self.at_end && self.buffer.len() < MAX_ROW_BYTES {
            let appended = self.text.append(&mut self.buffer);
            let line = || self.line + self.buffer.matches('\n').count() as u64;
            self.at_end = appended.map_err(|error| error.at_line(line()))?;
        }
        if self.at_end {
            // This ends the last line, and is one more blank line if that was ended already.
            self.buffer.push('\n');
        }

        let (mut records, mut rest) = (Vec::new(), self.buffer.as_bytes());
        while let Some(end) = record_end(rest) {
            let bytes = &rest[..end.length];
            if bytes.iter().any(|&byte| byte != b' ') {
                records.push(Record {
                    line: self.line,
                    bytes,
                });
            }
            self.line += end.lines;
            rest = &rest[end.next..];
        }
        self.used = self.buffer.len() - rest.len();
        if self.at_end && !rest.is_empty() {
            return Err(Error::new("found a quote that is never closed").at_line(self.line));
        }
        if rest.len() >= MAX_ROW_BYTES {
            let message =
                format!("found a row of more than {MAX_ROW_BYTES} bytes, which is the limit");
            return Err(Error::new(message).at_line(self.line));
        }
        Ok(Some(records))
    }
}

struct End {
    length: usize,
    /// Where the next record starts.
    next: usize,
    lines: u64,
}

/// The end of the first record, if it is certain to be within `bytes`.
fn record_end(bytes: &[u8]) -> Option<End> {
    let (mut at, mut lines, mut in_quotes) = (0, 0, false);
    loop {
        at += memchr::memchr3(b'\n', b'\r', b'"', &bytes[at..])?;
        let length = at;
        at += 1;
        if bytes[length] == b'"' {
            // A quote inside a word, as in 5", opens nothing. A doubled one closes and reopens.
            let starts_cell = length == 0 || b",;\t \"".contains(&bytes[length - 1]);
            in_quotes = !in_quotes && starts_cell;
            continue;
        }
        if bytes[length] == b'\r' && *bytes.get(at)? == b'\n' {
            at += 1;
        }
        lines += 1;
        if !in_quotes {
            return Some(End {
                length,
                next: at,
                lines,
            });
        }
    }
}
