//! The arguments that say which landmark files to read, and how.

use std::path::{Path, PathBuf};

use pliant_tools::Result;
use pliant_tools::data::Dataset;
use pliant_tools::read::{self, Options};

/// Landmark files with the options for reading them.
#[derive(clap::Args)]
pub struct Input {
    /// Landmark files, or folders of them
    #[arg(value_name = "INPUT", required = true)]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub reading: ReadArgs,
}

impl Input {
    pub fn read(&self) -> Result<Dataset> {
        self.reading.read(&self.paths)
    }
}

/// The options for reading files and choosing among their data.
#[derive(clap::Args)]
pub struct ReadArgs {
    /// Coordinates a point, where the file does not say
    #[arg(long, value_name = "2|3", value_parser = clap::value_parser!(u8).range(2..=3))]
    dims: Option<u8>,
    /// Keep these landmarks: names, numbers from 0 and ranges, such as 0-16,nose
    #[arg(long, value_name = "LIST")]
    landmarks: Option<String>,
    /// Drop shapes that lack a point
    #[arg(long)]
    complete_only: bool,
}

impl ReadArgs {
    pub fn read(&self, paths: &[impl AsRef<Path>]) -> Result<Dataset> {
        let mut options = Options::default();
        options.dims = self.dims.map(usize::from);
        options.landmarks = self.landmarks.clone();
        options.complete_only = self.complete_only;
        read::read(paths, &options)
    }
}
