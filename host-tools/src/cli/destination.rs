//! Where a command's result goes, and what it may replace there.

use std::fmt::Display;
use std::fs;
use std::io::Read;
use std::path::Path;

use pliant_tools::data::{Dataset, write_csv};
use pliant_tools::model::Model;
use pliant_tools::{Error, Result, emit, output, report};

use crate::console;

/// What a command writes.
#[derive(Clone, Copy, PartialEq)]
pub enum Product {
    Model,
    Source,
    Report,
    /// Shapes with a column `ok`.
    Answers,
    /// Shapes that came from a formula or a model.
    Shapes,
}

impl Product {
    /// Why the file at `path` must stay, unless the user insists.
    fn objection(self, path: &Path) -> Result<Option<&'static str>> {
        let mut start = Vec::new();
        fs::File::open(path)?
            .take(1 << 20)
            .read_to_end(&mut start)?;
        let start = String::from_utf8_lossy(&start);
        let is_answers = || {
            let mut lines = start.lines().map(|line| line.split(','));
            let (header, row) = (
                lines.next().into_iter().flatten(),
                lines.next().into_iter().flatten(),
            );
            header.into_iter().any(|heading| heading == "ok")
                && row.into_iter().any(|cell| matches!(cell, "0" | "1"))
        };
        // Landmarks in any format have a few numbers, or are not text.
        let holds_data = || {
            let words = start.split(|letter: char| !letter.is_ascii_digit());
            start.contains('\0') || words.filter(|word| !word.is_empty()).nth(3).is_some()
        };
        Ok(match self {
            _ if start.trim().is_empty() => None,
            Self::Model => (!Model::is_in(path)).then_some("it is not a model"),
            Self::Source => (!emit::is_emitted(&start)).then_some("`pliant emit` did not write it"),
            Self::Report => (!report::is_report(&start)).then_some("it is not a report"),
            _ if Model::is_in(path) => Some("it is a model"),
            // `-o *.csv` names the first of the inputs.
            Self::Answers if !is_answers() && holds_data() => {
                Some("it holds data that are not this command's answers")
            }
            _ => None,
        })
    }
}

/// A file that may be written or, with none, standard output.
pub struct Destination<'a>(Option<&'a Path>);

impl<'a> Destination<'a> {
    /// Checks, before any work is done, that `product` may go to `path`, which is none of `inputs`.
    pub fn new(
        path: &'a Path,
        product: Product,
        force: bool,
        inputs: &[impl AsRef<Path>],
    ) -> Result<Self> {
        if path == Path::new("-") {
            return Ok(Self(None));
        }
        keep_inputs(inputs, path)?;
        if is_standard_output(path) {
            return Ok(Self(None));
        }
        output::check(path)?;
        if !force
            && !output::is_stream(path)
            && path.exists()
            && let Some(reason) = product.objection(path).map_err(|it| it.in_file(path))?
        {
            return Err(Error::new(format!("this file is left alone, as {reason}"))
                .in_file(path)
                .with_help("give -o another name, or pass --force to replace it"));
        }
        Ok(Self(Some(path)))
    }

    /// Refuses to write over inputs that were found later, such as the files of a folder.
    pub fn keep(&self, inputs: &[impl AsRef<Path>]) -> Result<()> {
        self.0.map_or(Ok(()), |path| keep_inputs(inputs, path))
    }

    pub fn write(&self, contents: impl AsRef<[u8]>) -> Result<()> {
        match self.0 {
            Some(path) => output::replace_with(path, contents),
            None => console::print_bytes(contents.as_ref()),
        }
    }

    pub fn write_table(&self, data: &Dataset) -> Result<()> {
        if let Some(path) = self.0 {
            return output::replace(path, |file| write_csv(file, data));
        }
        let mut text = Vec::new();
        write_csv(&mut text, data)?;
        self.write(text)
    }

    /// Prints a summary where it cannot mix with the result.
    pub fn tell(&self, text: impl Display) -> Result<()> {
        match self.0 {
            Some(_) => console::print(text)?,
            None => console::warn(text),
        }
        Ok(())
    }
}

impl Display for Destination<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.0 {
            Some(path) => path.display().fmt(f),
            None => f.write_str("standard output"),
        }
    }
}

/// Refuses to write over a file that the command reads.
pub fn keep_inputs(inputs: &[impl AsRef<Path>], output: &Path) -> Result<()> {
    let is_output = |input: &Path| {
        let input = if input == Path::new("-") {
            Path::new("/dev/stdin")
        } else {
            input
        };
        let found = [input, output].map(|path| path.canonicalize().ok());
        found[0] == found[1]
    };
    if output.is_file() && inputs.iter().any(|input| is_output(input.as_ref())) {
        return Err(Error::new("this is an input, so it cannot be the output too").in_file(output));
    }
    Ok(())
}

/// Whether `path` leads to the file that standard output is, as `/dev/stdout` does.
fn is_standard_output(path: &Path) -> bool {
    let standard = Path::new("/dev/stdout");
    let is_same_file =
        || path.is_file() && path.canonicalize().ok() == standard.canonicalize().ok();
    [standard, Path::new("/dev/fd/1")].contains(&path) || is_same_file()
}
