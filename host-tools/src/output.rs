//! Writes files so that a failure leaves the old contents in place.

use std::fs;
use std::io::{BufWriter, Write};
use std::path::Path;

use crate::{Error, Result};

/// Replaces the file at `path` with what `write` produces, whole or not at all.
pub fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    try_replace(path, write).map_err(|error| error.in_file(path))
}

/// Replaces the file at `path` with `contents`, whole or not at all.
pub fn replace_with(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    replace(path, |file| Ok(file.write_all(contents.as_ref())?))
}

/// Makes a folder, and those above it, unless it is there.
pub fn create_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).map_err(|error| Error::from(error).in_file(folder))
}

fn try_replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|found| !found.is_file()) {
        // A pipe or a device such as /dev/stdout must be written to, not renamed over.
        return write_buffered(&fs::File::create(path)?, write);
    }
    // Renaming over a symbolic link would cut it, so replace what it points to.
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = target.parent().unwrap_or(&target);
    if !folder.is_dir() {
        return Err(Error::new("its folder does not exist"));
    }
    let draft = atomic_write_file::AtomicWriteFile::open(&target)?;
    write_buffered(draft.as_file(), write)?;
    Ok(draft.commit()?)
}

fn write_buffered(file: &fs::File, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut buffered = BufWriter::new(file);
    write(&mut buffered)?;
    Ok(buffered.flush()?)
}
