//! Finds the files to read, and the format of each.

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::files::{IMAGES, extension, file_name, is_yaml, walk};
use super::formats::yolo;
use super::limits::MAX_STREAMED_BYTES;
use super::text;
use crate::words::counted;
use crate::{Error, Result};

/// The extensions of files that hold landmarks or masks in a form that is not read.
const FOREIGN: [&str; 17] = [
    "xlsx", "xls", "ods", "h5", "hdf5", "slp", "npz", "mat", "c3d", "nts", "pkl", "parquet", "zip",
    "gz", "tif", "tiff", "bmp",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Format {
    Table,
    Tps,
    Pts,
    Coco,
    Yolo,
    Dlib,
    Npy,
    Mask,
}

impl Format {
    fn name(self) -> &'static str {
        match self {
            Self::Table => "table",
            Self::Tps => "TPS file",
            Self::Pts => ".pts file",
            Self::Coco => "JSON file",
            Self::Yolo => "YOLO file",
            Self::Dlib => "XML file",
            Self::Npy => ".npy file",
            Self::Mask => "image",
        }
    }

    fn from_extension(extension: &str) -> Option<Self> {
        Some(match extension {
            "csv" | "tsv" | "fcsv" | "trc" => Self::Table,
            "tps" => Self::Tps,
            "pts" => Self::Pts,
            "json" => Self::Coco,
            "xml" => Self::Dlib,
            "npy" => Self::Npy,
            _ if IMAGES.contains(&extension) => Self::Mask,
            _ => return None,
        })
    }

    /// The format of a text file whose name does not tell.
    fn from_contents(path: &Path) -> Result<Self> {
        let mut start = Vec::new();
        // Looking into a pipe would use it up.
        if path.is_file() {
            text::open(path, MAX_STREAMED_BYTES)?
                .take(1 << 14)
                .read_to_end(&mut start)?;
        }
        let start = String::from_utf8_lossy(&start).to_lowercase();
        let line = start.trim_start().split(['\r', '\n']).next().unwrap_or("");
        Ok(match line.replace(' ', "") {
            packed if packed.starts_with("lm=") || packed.starts_with("lm3=") => Self::Tps,
            packed if packed.starts_with("version:") && start.contains("n_points") => Self::Pts,
            _ if yolo::is_label(path, line) => Self::Yolo,
            _ => Self::Table,
        })
    }
}

/// The files of `inputs` in order, in runs of one format.
pub fn find(
    inputs: &[impl AsRef<Path>],
    notes: &mut Vec<String>,
) -> Result<Vec<(Format, Vec<PathBuf>)>> {
    let mut runs: Vec<(Format, Vec<PathBuf>)> = Vec::new();
    for input in inputs {
        let input = input.as_ref();
        let (format, paths) = expand(input, notes).map_err(|error| error.in_file(input))?;
        match runs.last_mut() {
            Some((last, run)) if *last == format => run.extend(paths),
            _ => runs.push((format, paths)),
        }
    }
    Ok(runs)
}

fn expand(input: &Path, notes: &mut Vec<String>) -> Result<(Format, Vec<PathBuf>)> {
    if fs::metadata(input)?.is_dir() {
        return in_folder(input, notes);
    }
    let extension = extension(input);
    let format = match Format::from_extension(&extension) {
        Some(format) => format,
        None if is_yaml(input) => return Ok((Format::Yolo, yolo::labels_of(input)?)),
        None if FOREIGN.contains(&extension.as_str()) => {
            let error = Error::new(format!(".{extension} files are not read"));
            return Err(error.with_help("save landmarks as CSV or .npy, and masks as PNG"));
        }
        None => Format::from_contents(input)?,
    };
    Ok((format, vec![input.to_owned()]))
}

fn in_folder(folder: &Path, notes: &mut Vec<String>) -> Result<(Format, Vec<PathBuf>)> {
    let (mut found, mut loose) = (BTreeMap::new(), Vec::new());
    for path in walk(folder)? {
        let format = match extension(&path).as_str() {
            "txt" | "dat" => Some(Format::from_contents(&path).map_err(|it| it.in_file(&path))?),
            other => Format::from_extension(other),
        };
        match format {
            Some(Format::Table) if Format::from_extension(&extension(&path)).is_none() => {
                loose.push(path)
            }
            Some(format) => found.entry(format).or_insert_with(Vec::new).push(path),
            None => {}
        }
    }
    // Beside landmark files, images are what was labelled and plain text is a description.
    let masks = found.remove(&Format::Mask).unwrap_or_default();
    loose.retain(|path| !is_prose(path));
    if found.is_empty() && !loose.is_empty() {
        found.insert(Format::Table, std::mem::take(&mut loose));
    } else if found.is_empty() && !masks.is_empty() {
        found.insert(Format::Mask, masks);
    }
    let kinds = found
        .iter()
        .map(|(format, paths)| counted(paths.len(), format.name()));
    let kinds = kinds.collect::<Vec<_>>().join(", ");
    match (found.pop_first(), found.is_empty()) {
        (None, _) => Err(Error::new("the folder holds no landmark files or masks")),
        (Some(_), false) => {
            let error = Error::new(format!("the folder holds more than one format: {kinds}"));
            Err(error.with_help("name the files to read"))
        }
        (Some(only), true) => {
            notes.push(format!("found {kinds} in {}", folder.display()));
            if let Some(first) = loose.first() {
                let files = counted(loose.len(), "other text file");
                notes.push(format!(
                    "passed over {files}, the first {}",
                    first.display()
                ));
            }
            Ok(only)
        }
    }
}

fn is_prose(path: &Path) -> bool {
    let name = file_name(path).to_lowercase();
    ["readme", "license", "licence"]
        .iter()
        .any(|it| name.starts_with(it))
}
