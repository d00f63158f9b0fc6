//! Turns files into text.

pub mod cells;
mod decode;
pub mod records;
pub mod rows;

use super::input::Input;
use super::limits::{MAX_LOADED_BYTES, MAX_STREAMED_BYTES};
use crate::words::quoted;
use crate::{Error, Result};
use decode::Text;

/// Enough of a file's first text to tell its format.
pub fn start(input: &Input) -> Result<String> {
    let mut text = String::new();
    // The format's reader will meet any fault again, and can say where it is.
    let _ = Text::new(input.open(MAX_STREAMED_BYTES)?).append(&mut text);
    Ok(text)
}

/// The whole text of a file that must not be empty, with every line ended by `\n`.
pub fn load(input: &Input) -> Result<String> {
    let text = load_even_if_empty(input)?;
    if text.trim().is_empty() {
        return Err(Error::new("the file is empty"));
    }
    Ok(text)
}

pub fn load_even_if_empty(input: &Input) -> Result<String> {
    let (mut stream, mut text) = (Text::new(input.open(MAX_LOADED_BYTES)?), String::new());
    loop {
        match stream.append(&mut text) {
            Ok(false) => {}
            Ok(true) => return Ok(text.replace("\r\n", "\n").replace('\r', "\n")),
            Err(error) => return Err(error.at_line(text.split('\n').count() as u64)),
        }
    }
}

/// The lines that are not blank, trimmed, each with its number.
pub fn lines(text: &str) -> impl Iterator<Item = (u64, &str)> {
    let numbered = (1..).zip(text.lines().map(str::trim));
    numbered.filter(|(_, line)| !line.is_empty())
}

/// The error for text that is not what belongs in its place.
pub fn unexpected(found: &str, expected: &str) -> Error {
    Error::new(format!("found {}, expected {expected}", quoted(found)))
}
