//! Writes files so that a failure leaves the old contents in place.

use std::fs;
use std::io::{BufWriter, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

use crate::{Error, Result};

/// Replaces the file at `path` with what `write` produces, whole or not at all. A
/// [stream](is_stream) is added to instead, and a read-only file is an error.
pub fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    try_replace(path, write).map_err(|error| error.in_file(path))
}

/// Replaces the file at `path` with `contents`, as [`replace`] does.
pub fn replace_with(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    replace(path, |file| Ok(file.write_all(contents.as_ref())?))
}

/// Makes a folder, and those above it, unless it is there.
pub fn create_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).map_err(|error| Error::from(error).in_file(folder))
}

/// Whether `path` is a pipe, a device, or a name for a file that the shell has opened.
pub fn is_stream(path: &Path) -> bool {
    let descriptors = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"];
    descriptors.iter().any(|name| path.starts_with(name))
        || fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// Says why the file at `path` cannot be replaced, so that a command can fail before its work.
pub fn check(path: &Path) -> Result<()> {
    let check = || match fs::metadata(path) {
        _ if is_stream(path) => Ok(()),
        Ok(found) if found.is_dir() => Err(Error::new("this is a folder, not a file")),
        // A rename needs leave of the folder only, and the superuser needs none.
        Ok(found) if found.permissions().readonly() => {
            Err(Error::new("this file is read-only").with_help("choose another name"))
        }
        Ok(_) => Ok(fs::File::options().append(true).open(path).map(drop)?),
        Err(_)
            if std::path::absolute(path)?
                .parent()
                .is_some_and(Path::is_dir) =>
        {
            Ok(())
        }
        Err(_) => Err(Error::new("its folder does not exist")),
    };
    check().map_err(|error| error.in_file(path))
}

fn try_replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    if is_stream(path) {
        return write_buffered(&fs::File::options().append(true).open(path)?, write);
    }
    check(path)?;
    // Renaming over a symbolic link would cut it, so replace what it points to.
    let target = match (fs::canonicalize(path), fs::read_link(path)) {
        (Ok(target), _) => target,
        (_, Ok(absent)) => std::path::absolute(path.with_file_name("").join(absent))?,
        _ => std::path::absolute(path)?,
    };
    let draft = AtomicWriteFile::open(target)?;
    write_buffered(draft.as_file(), write)?;
    Ok(draft.commit()?)
}

fn write_buffered(file: &fs::File, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut buffered = BufWriter::new(file);
    write(&mut buffered)?;
    Ok(buffered.flush()?)
}
