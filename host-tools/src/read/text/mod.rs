//! Turns files into text.

pub mod cells;
pub mod records;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::limits::{self, MAX_LOADED_BYTES};
use crate::words::quoted;
use crate::{Error, Result};

/// Opens a file of at most `max_bytes`.
pub fn open_binary(path: &Path, max_bytes: u64) -> Result<File> {
    let file = File::open(path)?;
    limits::check(file.metadata()?.len(), max_bytes, "bytes")?;
    Ok(file)
}

/// Opens a file as UTF-8, which a byte-order mark may say is stored as UTF-16.
pub fn open(path: &Path, max_bytes: u64) -> Result<impl Read + use<>> {
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.utf8_passthru(true).strip_bom(true);
    Ok(decoder.build(open_binary(path, max_bytes)?))
}

/// The whole text of a file that must not be empty, with every line ended by `\n`.
pub fn load(path: &Path) -> Result<String> {
    let text = load_even_if_empty(path)?;
    if text.trim().is_empty() {
        return Err(Error::new("the file is empty"));
    }
    Ok(text)
}

pub fn load_even_if_empty(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    // A pipe has no length to check beforehand.
    let mut reader = open(path, MAX_LOADED_BYTES)?.take(MAX_LOADED_BYTES + 1);
    reader.read_to_end(&mut bytes)?;
    limits::check(bytes.len() as u64, MAX_LOADED_BYTES, "bytes")?;
    let text = String::from_utf8_lossy(&bytes);
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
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
