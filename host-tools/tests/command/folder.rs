//! A scratch folder in which to run the command.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;

pub struct Folder(tempfile::TempDir);

impl Folder {
    /// A folder with `lamp.csv` and its `model.json`.
    pub fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.succeed("synth lamp -n 30 -o lamp.csv");
        folder.succeed("train lamp.csv -o model.json");
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::write(self.path(name), text).unwrap();
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pliant"));
        command.args(line.split(' ')).current_dir(&self.0);
        command
    }

    pub fn succeed(&self, line: &str) -> String {
        let Output {
            status,
            stdout,
            stderr,
        } = self.command(line).output().unwrap();
        assert!(
            status.success(),
            "{line}: {}",
            String::from_utf8_lossy(&stderr)
        );
        String::from_utf8(stdout).unwrap()
    }

    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.succeed(line)).unwrap()
    }

    /// Asserts that a command fails cleanly, says `expected`, and leaves the model as it was.
    pub fn fail(&self, line: &str, expected: &str) {
        let before = self.read("model.json");
        let output = self.command(line).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(1) && message.contains(expected),
            "{line}: {message}"
        );
        assert_eq!(self.read("model.json"), before);
    }
}
