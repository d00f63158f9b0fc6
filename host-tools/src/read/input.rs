//! A file, or what a pipe gave, which can be opened again and again.

use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Read, Seek};
use std::path::Path;
use std::sync::Arc;

use super::limits::{self, MAX_LOADED_BYTES};
use crate::Result;
use crate::data::source::{Position, Source};

pub trait Stream: BufRead + Seek {}

impl<T: BufRead + Seek> Stream for T {}

pub struct Input {
    /// What messages call it.
    pub path: Arc<Path>,
    held: Option<Vec<u8>>,
}

impl Input {
    /// What a user means by `path`, where `-` is standard input.
    pub fn named(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            Self::drain(Path::new("standard input"), std::io::stdin())
        } else if path.metadata()?.is_file() {
            Ok(Self::file(path))
        } else {
            Self::drain(path, File::open(path)?)
        }
    }

    pub fn file(path: &Path) -> Self {
        Self {
            path: path.into(),
            held: None,
        }
    }

    pub fn holding(path: &Path, bytes: Vec<u8>) -> Self {
        Self {
            path: path.into(),
            held: Some(bytes),
        }
    }

    /// Looking into a pipe to tell its format would use it up, so it is held in memory.
    fn drain(path: &Path, pipe: impl Read) -> Result<Self> {
        let mut bytes = Vec::new();
        pipe.take(MAX_LOADED_BYTES + 1).read_to_end(&mut bytes)?;
        limits::check(bytes.len() as u64, MAX_LOADED_BYTES, "bytes")?;
        Ok(Self::holding(path, bytes))
    }

    /// Opens it, unless it has more than `max_bytes`.
    pub fn open(&self, max_bytes: u64) -> Result<Box<dyn Stream + '_>> {
        if let Some(bytes) = &self.held {
            return Ok(Box::new(Cursor::new(bytes)));
        }
        let file = File::open(&self.path)?;
        limits::check(file.metadata()?.len(), max_bytes, "bytes")?;
        Ok(Box::new(BufReader::new(file)))
    }

    pub fn source(&self, position: Position) -> Source {
        Source::new(self.path.clone(), position)
    }
}

/// What `read` gives for each of `inputs`, with the file named in any error.
pub fn each<'a, T>(
    inputs: &'a [Input],
    mut read: impl FnMut(&'a Input) -> Result<T>,
) -> impl Iterator<Item = Result<T>> {
    let read_one = move |input: &'a Input| read(input).map_err(|it| it.in_file(&input.path));
    inputs.iter().map(read_one)
}

/// The items that `read` gives for all of `inputs` together.
pub fn all<'a, T>(
    inputs: &'a [Input],
    read: impl FnMut(&'a Input) -> Result<Vec<T>>,
) -> Result<Vec<T>> {
    let mut items = Vec::new();
    for of_file in each(inputs, read) {
        items.extend(of_file?);
    }
    Ok(items)
}
