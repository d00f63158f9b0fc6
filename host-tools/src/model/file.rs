//! Reads and writes `model.json`.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::Serialize;
use serde_json::Value;

use super::Model;
use super::validate::damaged;
use crate::{Error, Result};

/// The version of the model format that this release writes.
pub const FORMAT_VERSION: u64 = 2;

const MOST_BYTES: u64 = 1 << 30;

impl Model {
    /// Opens a model file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let open = |path: &Path| match path.metadata()?.len() {
            ..=MOST_BYTES => Self::read(File::open(path)?),
            _ => Err(too_large()),
        };
        open(path.as_ref()).map_err(|error| error.in_file(path))
    }

    /// Reads a model file's bytes from a stream.
    pub fn read(stream: impl Read) -> Result<Self> {
        let text = std::io::read_to_string(stream.take(MOST_BYTES + 1))?;
        match text.len() as u64 {
            ..=MOST_BYTES => Self::from_json(&text),
            _ => Err(too_large()),
        }
    }

    /// Whether the file at `path` begins as a model of any release does, sound or not: with its
    /// version or, once its keys are sorted, its alignment.
    pub fn is_in(path: &Path) -> bool {
        let mut start = Vec::new();
        let is_read = path.is_file()
            && File::open(path).is_ok_and(|file| file.take(256).read_to_end(&mut start).is_ok());
        let start =
            String::from_utf8_lossy(&start).replace(['\u{feff}', ' ', '\t', '\r', '\n'], "");
        let version = start.strip_prefix(r#"{"format_version":"#);
        is_read
            && (version.is_some_and(|rest| rest.contains(r#","kind":"#))
                || start.starts_with(r#"{"alignment":{"extent":"#))
    }

    /// Reads the text of a model file.
    pub fn from_json(text: &str) -> Result<Self> {
        let mut value: Value = serde_json::from_str(text.trim_start_matches('\u{feff}'))
            .map_err(|error| damaged(format!("it is not JSON ({error})")))?;
        let version = value
            .as_object_mut()
            .and_then(|fields| fields.remove("format_version"));
        match version.as_ref().and_then(Value::as_u64) {
            // Each format has only added keys, which have defaults.
            Some(1..=FORMAT_VERSION) => {}
            Some(newer) if newer > FORMAT_VERSION => {
                return Err(Error::new(format!(
                    "the model has format version {newer}, which is newer than this pliant's {FORMAT_VERSION}"
                ))
                .with_help("update pliant"));
            }
            _ => return Err(damaged("it has no valid format_version")),
        }
        let model: Self = serde_json::from_value(value).map_err(damaged)?;
        model.validate()?;
        Ok(model)
    }

    /// The text of a model file. The same model gives the same bytes.
    pub fn to_json(&self) -> Result<String> {
        #[derive(Serialize)]
        struct Versioned<'a> {
            format_version: u64,
            #[serde(flatten)]
            model: &'a Model,
        }
        self.validate()?;
        let versioned = Versioned {
            format_version: FORMAT_VERSION,
            model: self,
        };
        Ok(with_numbers_in_rows(
            &serde_json::to_string_pretty(&versioned).map_err(damaged)?,
        ))
    }

    /// Replaces the file at `path` with this model, whole or not at all.
    #[cfg(feature = "train")]
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        crate::output::replace_with(path.as_ref(), self.to_json()?)
    }
}

fn too_large() -> Error {
    Error::new("this is too large for a model file, which is at most 1 GiB")
}

/// Puts each list of numbers on one line, so that a committed model is read and compared by rows.
fn with_numbers_in_rows(pretty: &str) -> String {
    let (mut text, mut follows_number) = (String::new(), false);
    for line in pretty.lines() {
        let item = line.trim_start();
        let is_number = item.starts_with(|first: char| first == '-' || first.is_ascii_digit());
        match (follows_number, is_number) {
            (true, true) => text.extend([" ", item]),
            (true, false) | (false, true) => text += item,
            (false, false) if text.is_empty() => text += line,
            (false, false) => text.extend(["\n", line]),
        }
        follows_number = is_number;
    }
    text + "\n"
}
