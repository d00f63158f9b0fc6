//! Finds the files to read, and the format of each.

use std::collections::BTreeMap;
use std::path::Path;

use super::files::{extension, file_name, is_yaml, walk};
use super::foreign;
use super::formats::yolo;
use super::input::Input;
use super::recognise::{Format, TEXTS};
use crate::words::counted;
use crate::{Error, Result};

/// Files of one format.
type Run = (Format, Vec<Input>);

/// The files of `inputs` in order, in runs of one format.
pub fn find(inputs: &[impl AsRef<Path>], notes: &mut Vec<String>) -> Result<Vec<Run>> {
    let paths = inputs.iter().map(AsRef::as_ref);
    if paths.clone().filter(|&it| it == Path::new("-")).count() > 1 {
        return Err(Error::new("standard input (-) can only be read once"));
    }
    let mut runs: Vec<Run> = Vec::new();
    for path in paths {
        let (format, files) = expand(path, notes).map_err(|error| error.in_file(path))?;
        match runs.last_mut() {
            Some((last, run)) if *last == format => run.extend(files),
            _ => runs.push((format, files)),
        }
    }
    Ok(runs)
}

fn expand(path: &Path, notes: &mut Vec<String>) -> Result<Run> {
    if path != Path::new("-") && path.is_dir() {
        return in_folder(path, notes);
    }
    let input = Input::named(path)?;
    match Format::of(&input)? {
        Format::Table if is_yaml(path) => {
            let labels = yolo::labels_of(path)?;
            let labels = labels.iter().map(|label| Input::file(label)).collect();
            Ok((Format::Yolo(Some(path.to_owned())), labels))
        }
        format => Ok((format, vec![input])),
    }
}

/// How likely a file is to be what its folder was given for. Only the likeliest are read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    Landmarks,
    /// Beside landmark files, plain text is a description.
    PlainText,
    /// Beside those, images are what was labelled.
    Image,
    /// A workbook or an archive often holds what else is known about the specimens.
    Bundle,
    Foreign,
}

fn claim(input: &Input) -> Result<Option<(Claim, Format)>> {
    let (name, extension) = (
        file_name(&input.path).to_lowercase(),
        extension(&input.path),
    );
    let is_plain = matches!(extension.as_str(), "txt" | "dat");
    let format = match Format::by_name(input) {
        Some(format) => format,
        None if is_plain || TEXTS.contains(&extension.as_str()) => Format::of(input)?,
        None => return Ok(None),
    };
    let is_prose = ["readme", "license", "licence"]
        .iter()
        .any(|it| name.starts_with(it));
    let claim = match format {
        Format::Table if is_plain && is_prose => return Ok(None),
        // Excel keeps a lock beside an open workbook.
        Format::Workbook if name.starts_with("~$") => return Ok(None),
        Format::Table if is_plain => Claim::PlainText,
        Format::Mask => Claim::Image,
        Format::Workbook | Format::Npz => Claim::Bundle,
        Format::Foreign(it) if *it == foreign::MODEL || !TEXTS.contains(&extension.as_str()) => {
            Claim::Foreign
        }
        _ => Claim::Landmarks,
    };
    Ok(Some((claim, format)))
}

fn in_folder(folder: &Path, notes: &mut Vec<String>) -> Result<Run> {
    let mut claims: BTreeMap<Claim, BTreeMap<Format, Vec<Input>>> = BTreeMap::new();
    for path in walk(folder)? {
        let input = Input::file(&path);
        if let Some((claim, format)) = claim(&input).map_err(|it| it.in_file(&path))? {
            let formats = claims.entry(claim).or_default();
            formats.entry(format).or_default().push(input);
        }
    }
    let (_, mut found) = claims
        .pop_first()
        .unwrap_or((Claim::Foreign, BTreeMap::new()));
    let kinds = found
        .iter()
        .map(|(format, inputs)| counted(inputs.len(), format.name()));
    let kinds = kinds.collect::<Vec<_>>().join(", ");
    match (found.pop_last(), found.is_empty()) {
        (None, _) => Err(Error::new("the folder holds no landmark files or masks")),
        (Some((Format::Foreign(it), inputs)), _) => Err(it.refusal().in_file(&inputs[0].path)),
        (Some(_), false) => {
            let error = Error::new(format!("the folder holds more than one format: {kinds}"));
            Err(error.with_help("name the files to read"))
        }
        (Some(only), true) => {
            notes.push(format!("found {kinds} in {}", folder.display()));
            claims.remove(&Claim::Image);
            let mut others = claims.values().flat_map(BTreeMap::values).flatten();
            if let Some(first) = others.next() {
                let (files, first) = (counted(others.count() + 1, "other file"), &first.path);
                notes.push(format!(
                    "passed over {files}, the first {}",
                    first.display()
                ));
            }
            Ok(only)
        }
    }
}
