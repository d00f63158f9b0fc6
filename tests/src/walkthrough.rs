//! Follows a page of the manual as a reader would.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::process::output;
use crate::root;

/// A reader's shell, which stays in the folder that their last command left it in.
pub struct Walkthrough {
    folder: PathBuf,
    variables: Vec<(&'static str, OsString)>,
}

impl Walkthrough {
    /// Starts in `folder`, with the `pliant` in `commands` first on the path.
    pub fn new(folder: &Path, commands: &Path) -> Result<Self> {
        let inherited = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths(
            [commands.to_owned()]
                .into_iter()
                .chain(env::split_paths(&inherited)),
        )?;
        Ok(Self {
            folder: folder.to_owned(),
            variables: vec![("PATH", path)],
        })
    }

    pub fn variable(&mut self, name: &'static str, value: impl Into<OsString>) {
        self.variables.push((name, value.into()));
    }

    /// Goes through the section of `page` under `heading`, up to the next of its level. Runs each `sh`
    /// block, and saves each block that follows a line such as `` `build.rs`: `` under that name.
    /// Returns what the commands printed.
    pub fn follow(&mut self, page: &str, heading: &str) -> Result<String> {
        let text = fs::read_to_string(root().join(page))?.replace("\r\n", "\n");
        let (_, section) = text
            .split_once(heading)
            .with_context(|| format!("{page} has no `{heading}`"))?;
        let next_heading = format!("\n{} ", heading.split(' ').next().unwrap_or_default());
        let parts: Vec<&str> = section.split("\n```").collect();
        let (mut printed, mut steps) = (String::new(), 0);
        for pair in parts
            .as_chunks::<2>()
            .0
            .iter()
            .take_while(|pair| !pair[0].contains(&next_heading))
        {
            let (language, block) = pair[1].split_once('\n').unwrap_or_default();
            let last_line = pair[0].trim_end().lines().last().unwrap_or_default();
            let file = last_line
                .strip_prefix('`')
                .and_then(|line| line.strip_suffix("`:"));
            if let Some(file) = file.filter(|file| !file.contains([' ', '`'])) {
                let path = self.folder.join(file);
                fs::create_dir_all(path.parent().unwrap_or(&self.folder))?;
                fs::write(path, block)?;
            } else if language == "sh" {
                printed += &self
                    .run(block)
                    .with_context(|| format!("in {page}:\n{block}"))?;
                steps += 1;
            }
        }
        ensure!(steps > 0, "{page} has no commands under `{heading}`");
        Ok(printed)
    }

    /// Runs shell commands, stopping at the first that fails, and returns what they printed.
    pub fn run(&mut self, commands: &str) -> Result<String> {
        let mut shell = Command::new("sh");
        shell
            .current_dir(&self.folder)
            .envs(self.variables.iter().cloned());
        let printed = output(
            shell
                .arg("-ec")
                .arg(format!("{commands}\nprintf '\\0%s' \"$PWD\"")),
        )?;
        let (printed, folder) = printed.rsplit_once('\0').context("the shell left early")?;
        self.folder = folder.into();
        Ok(printed.to_owned())
    }
}
