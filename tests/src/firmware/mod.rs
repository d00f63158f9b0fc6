//! Builds a program of `tests/firmware/src/bin` with the inputs that a test gives it.
//!
//! Programs go straight to `rustc`, so tests build side by side without waiting for Cargo's lock.
//! Results are kept under a hash of the inputs and appear by renaming, so tests may share them.

mod libraries;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use bytemuck::NoUninit;

use crate::{Elf, Target, firmware_target_folder, process, root};
use libraries::{Configuration, Libraries};

/// The lints that all firmware must pass.
const LINTS: [&str; 3] = [
    "-Dwarnings",
    "-Dmissing_docs",
    "-Dclippy::undocumented_unsafe_blocks",
];

/// The `opt-level` of a program and of `pliant` under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum OptLevel {
    /// For speed.
    Three,
    /// For size.
    S,
    /// For size at any cost.
    Z,
    /// Not at all, and with overflow checks and debug assertions.
    Debug,
}

impl OptLevel {
    /// Every level of a release.
    pub const ALL: [Self; 3] = [Self::Three, Self::S, Self::Z];
}

impl fmt::Display for OptLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Three => "3",
            Self::S => "s",
            Self::Z => "z",
            Self::Debug => "0",
        })
    }
}

/// A program and its inputs, ready to be built for any target.
#[derive(Clone, Debug)]
pub struct Firmware {
    program: String,
    /// Contents by file name.
    inputs: BTreeMap<String, Vec<u8>>,
    opt_level: OptLevel,
    features: Vec<String>,
}

impl Firmware {
    /// The program `tests/firmware/src/bin/PROGRAM.rs`, at `opt-level` 3 with link-time optimisation.
    pub fn new(program: &str) -> Self {
        Self {
            program: program.to_owned(),
            inputs: BTreeMap::new(),
            opt_level: OptLevel::Three,
            features: Vec::new(),
        }
    }

    /// Gives it Rust text, such as an emitted model, for `firmware::source!(NAME)`.
    #[must_use]
    pub fn source(mut self, name: &str, text: impl Into<String>) -> Self {
        let contents = text.into().into_bytes();
        self.inputs.insert(format!("{name}.rs"), contents);
        self
    }

    /// Gives it bytes, numbers or arrays of numbers, for `firmware::values!("NAME", TYPE)`.
    #[must_use]
    pub fn values<T: NoUninit>(mut self, name: &str, values: &[T]) -> Self {
        let contents = bytemuck::cast_slice(values).to_vec();
        self.inputs.insert(format!("{name}.bin"), contents);
        self
    }

    /// Sets the optimisation level.
    #[must_use]
    pub fn opt_level(mut self, level: OptLevel) -> Self {
        self.opt_level = level;
        self
    }

    /// Turns on features of `pliant`.
    #[must_use]
    pub fn features(mut self, features: &[&str]) -> Self {
        self.features = features.iter().map(|&name| name.to_owned()).collect();
        self
    }

    /// Lints the program with these inputs and builds it, unless nothing has changed.
    pub fn build(&self, target: Target) -> Result<Elf> {
        let configuration = Configuration {
            target,
            opt_level: self.opt_level,
            features: self.features.clone(),
        };
        let libraries = Libraries::get(&configuration)?;
        let inputs = self.write_inputs()?;
        let build = hash(&libraries.archives);
        let elf = inputs.join(format!("{target:?}-{}-{build:016x}.elf", self.opt_level));
        if !is_fresh(&elf, &libraries) {
            (self.compile(&configuration, &libraries, &inputs, &elf))
                .with_context(|| format!("cannot build `{}` for the {target}", self.program))?;
        }
        Elf::open(&elf, target)
    }

    /// Returns the folder that holds the inputs, and the builds made from them.
    fn write_inputs(&self) -> Result<PathBuf> {
        let programs = firmware_target_folder().join("programs");
        let folder = programs.join(format!("{}-{:016x}", self.program, hash(&self.inputs)));
        if !folder.is_dir() {
            fs::create_dir_all(&programs)?;
            let draft = tempfile::tempdir_in(&programs)?;
            for (name, contents) in &self.inputs {
                fs::write(draft.path().join(name), contents)?;
            }
            match fs::rename(&draft, &folder) {
                // Another test was quicker.
                Err(_) if folder.is_dir() => {}
                result => result?,
            }
        }
        Ok(folder)
    }

    fn compile(
        &self,
        configuration: &Configuration,
        libraries: &Libraries,
        inputs: &Path,
        elf: &Path,
    ) -> Result<()> {
        let draft = tempfile::tempdir_in(inputs)?;
        let compiler = |name| {
            let mut command = libraries.compiler(name);
            command
                .arg(package_folder().join(format!("src/bin/{}.rs", self.program)))
                .args(["--crate-name=program", "--out-dir"])
                .arg(draft.path())
                .env("FIRMWARE_INPUTS", inputs);
            command
        };
        // The cheapest way to lint a program that needs generated files is while they are at hand.
        // It is a pass of its own because Clippy turns optimisations off.
        static LINTED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
        let linted = || LINTED.lock().unwrap_or_else(PoisonError::into_inner);
        if !linted().contains(inputs) {
            process::output(compiler("clippy-driver").arg("--emit=metadata").args(LINTS))?;
            linted().insert(inputs.to_owned());
        }
        let mut rustc = compiler("rustc");
        rustc
            .args(["--emit=link,obj,dep-info", "-Clto", "-Ccodegen-units=1"])
            .arg("-Dwarnings")
            .arg(format!("-Copt-level={}", configuration.opt_level));
        process::output(link_for(configuration.target, &mut rustc))?;

        let built = draft.path().join("program");
        for extension in ["o", "d"] {
            let (from, to) = (
                built.with_extension(extension),
                elf.with_extension(extension),
            );
            fs::rename(from, to)?;
        }
        Ok(fs::rename(built, elf)?)
    }
}

/// A call of `rustc` or `clippy-driver` that can use `pliant` and every library beside it.
pub(crate) fn compiler(program: &str, target: Target) -> Result<Command> {
    let configuration = Configuration {
        target,
        opt_level: OptLevel::Three,
        features: Vec::new(),
    };
    Ok(Libraries::get(&configuration)?.compiler(program))
}

fn link_for(target: Target, rustc: &mut Command) -> &mut Command {
    for (bank, addresses) in ["flash", "ram"].into_iter().zip(target.memory()) {
        let (start, bytes) = (addresses.start, addresses.len());
        rustc.arg(format!("-Clink-arg=--defsym={bank}_start={start}"));
        rustc.arg(format!("-Clink-arg=--defsym={bank}_bytes={bytes}"));
    }
    rustc.arg(format!("-Clink-arg=-T{}", linker_script().display()))
}

/// Whether `elf` is newer than everything that went into it.
fn is_fresh(elf: &Path, libraries: &Libraries) -> bool {
    let modified = |path: &Path| fs::metadata(path).and_then(|file| file.modified()).ok();
    let (Some(built), Ok(rules)) = (modified(elf), fs::read_to_string(elf.with_extension("d")))
    else {
        return false;
    };
    // The compiler lists each source file as a Make rule with nothing after the colon.
    let sources = rules.lines().filter_map(|rule| rule.strip_suffix(':'));
    sources
        .map(|source| PathBuf::from(source.replace("\\ ", " ")))
        .chain(libraries.archives.values().cloned())
        .chain([linker_script()])
        .all(|path| modified(&path).is_some_and(|changed| changed <= built))
}

fn hash(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

fn package_folder() -> PathBuf {
    root().join("tests/firmware")
}

fn linker_script() -> PathBuf {
    package_folder().join("link.x")
}
