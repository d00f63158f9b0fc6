//! Finds the repository's files.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

/// Folders of what is built or fetched.
const NOT_OURS: [&str; 3] = ["target", "node_modules", ".git"];

/// The files in `folder` itself that have this extension, in order of name.
pub fn within(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let mut files = entries(folder)?;
    files.retain(|file| file.extension().is_some_and(|found| found == extension));
    Ok(files)
}

/// The files at any depth under `folder` that have this extension.
pub fn under(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let mut files = within(folder, extension)?;
    for entry in entries(folder)? {
        if entry.is_dir() && !NOT_OURS.iter().any(|name| entry.ends_with(name)) {
            files.extend(under(&entry, extension)?);
        }
    }
    Ok(files)
}

fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = paths.collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}
