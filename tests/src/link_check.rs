//! Has the linker show that device code cannot panic, and uses no float that it should not.
//!
//! Each file in `tests/firmware/probes` lists functions in two constants, `INTEGER` and `FLOAT`.
//! One program holds them all. It has no allocator, so code that needs one fails to build.

use std::fmt::{self, Write};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::link_graph::LinkGraph;
use crate::{Elf, Firmware, OptLevel, Target, files, firmware, root};

/// What a probe must not link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Offence {
    /// The panic handler.
    Panic,
    /// A routine for `f64`.
    Double,
    /// A routine for `f32`, from a probe listed in `INTEGER`. Only cores with no FPU show it.
    Float,
}

/// One way in which a program comes to link what it must not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// What it links.
    pub offence: Offence,
    /// The functions from a probe to the offender.
    pub path: Vec<String>,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let what = match self.offence {
            Offence::Panic => "can panic",
            Offence::Double => "uses f64",
            Offence::Float => "uses f32 in integer code",
        };
        write!(f, "{what}: {}", self.path.join("\n    → "))
    }
}

/// The probes of one folder.
pub struct Probes {
    /// A module for each file, and two tables of all their probes.
    source: String,
}

impl Probes {
    /// Takes every Rust file in `folder`.
    pub fn in_folder(folder: &Path) -> Result<Self> {
        let files = files::within(folder, "rs")?;
        ensure!(!files.is_empty(), "{} has no probes", folder.display());

        let (mut source, mut modules) = (String::new(), Vec::new());
        for file in &files {
            let module = file.file_stem().unwrap_or_default().display();
            writeln!(source, "#[path = {file:?}]\nmod {module};")?;
            modules.push(module);
        }
        for list in ["INTEGER", "FLOAT"] {
            let lists: String = modules.iter().map(|m| format!("{m}::{list}, ")).collect();
            let table = format!("{list}_PROBES: [firmware::Probes; {}]", modules.len());
            writeln!(
                source,
                "#[unsafe(no_mangle)]\npub static {table} = [{lists}];"
            )?;
        }
        Ok(Self { source })
    }

    /// Links the probes, and finds each path to something that must not be there.
    pub fn faults(&self, target: Target, level: OptLevel) -> Result<Vec<Fault>> {
        let firmware = Firmware::new("link_check").source("probes", &self.source);
        let elf = firmware.opt_level(level).build(target)?;
        let graph = LinkGraph::of(&elf)?;
        let mut faults = Vec::new();
        for offence in [Offence::Panic, Offence::Double, Offence::Float] {
            let paths = offence.paths(&elf, &graph)?;
            faults.extend(paths.into_iter().map(|path| Fault { offence, path }));
        }
        Ok(faults)
    }

    /// The functions of `pliant` that no probe reaches, each with its place.
    ///
    /// The compiler finds them as dead code, in a copy of the crate that has the probes inside and
    /// exports nothing. A `const fn` is left out if it has no `self` or belongs to the kernels:
    /// those build tables while compiling, when a panic is how they refuse a bad one.
    pub fn unreached(&self) -> Result<Vec<String>> {
        let sources = root().join("core/src");
        let top = fs::read_to_string(sources.join("lib.rs"))?;
        let (_, items) = top
            .split_once("#![no_std]")
            .context("`pliant` needs `std`")?;
        let items = items.replace("\npub ", "\n");
        let folder = tempfile::tempdir()?;
        let copy = folder.path().join("lib.rs");
        let probes = &self.source;
        fs::write(
            &copy,
            format!("#![no_std]{items}extern crate self as pliant; mod probes {{ {probes} }}"),
        )?;

        // The modules of a crate that comes on standard input are found in the current folder.
        let mut rustc = firmware::compiler("rustc", Target::M3)?;
        rustc
            .current_dir(sources)
            .args([
                "-",
                "--crate-type=lib",
                "--emit=metadata",
                "--error-format=json",
            ])
            .args(["--cfg", r#"feature="embedded-graphics""#, "--out-dir"])
            .arg(folder.path());
        let output = rustc.stdin(fs::File::open(copy)?).output()?;
        let messages = String::from_utf8(output.stderr)?;
        let mut unreached = Vec::new();
        for message in messages.lines() {
            let message: Value = serde_json::from_str(message)?;
            let text = message["rendered"].as_str().unwrap_or_default();
            ensure!(message["level"] != "error", "{text}");
            if message["code"]["code"] == "dead_code" {
                let spans = message["spans"].as_array().into_iter().flatten();
                unreached.extend(spans.filter_map(run_time_function));
            }
        }
        ensure!(output.status.success(), "the compiler failed");
        Ok(unreached)
    }
}

fn run_time_function(span: &Value) -> Option<String> {
    let (file, line) = (span["file_name"].as_str()?, &span["line_start"]);
    let text = span["text"][0]["text"].as_str()?.trim();
    let builds_a_table =
        text.contains("const fn ") && (!text.contains("self") || file.starts_with("kernel"));
    (text.contains("fn ") && !builds_a_table).then(|| format!("core/src/{file}:{line}: {text}"))
}

impl Offence {
    fn paths(self, elf: &Elf, graph: &LinkGraph) -> Result<Vec<Vec<String>>> {
        let tables: &[_] = match self {
            Self::Float => &["INTEGER_PROBES"],
            _ => &["INTEGER_PROBES", "FLOAT_PROBES"],
        };
        let mut paths: Vec<Vec<String>> = Vec::new();
        for table in tables {
            let root = elf.symbols().iter().find(|symbol| symbol.name == *table);
            let root = root.with_context(|| format!("the linker dropped {table}"))?;
            for path in graph.paths(root, |name| self.is_committed_by(name)) {
                paths.push(path.into_iter().map(str::to_owned).collect());
            }
        }
        // The linker has the last word: the graph cannot see into the compiler's own routines.
        if paths.is_empty() && self != Self::Float {
            let names = elf.symbols().iter().map(|symbol| &symbol.name);
            let offenders = names.filter(|name| self.is_committed_by(name));
            paths.extend(offenders.map(|name| vec![name.clone()]));
        }
        Ok(paths)
    }

    fn is_committed_by(self, routine: &str) -> bool {
        match self {
            Self::Panic => routine == "report_panic",
            Self::Double => is_soft_float(routine, 'd'),
            Self::Float => is_soft_float(routine, 'f'),
        }
    }
}

/// Whether `routine` computes in `f32` (`f`) or `f64` (`d`), by the names that Arm's run-time ABI
/// and GCC give such routines: `__aeabi_dmul`, `__aeabi_cdcmple`, `__aeabi_i2d`, `__muldf3`.
fn is_soft_float(routine: &str, letter: char) -> bool {
    if let Some(name) = routine.strip_prefix("__aeabi_") {
        let name = name.strip_prefix('c').unwrap_or(name);
        return name.starts_with(letter) || name.ends_with(&format!("2{letter}"));
    }
    let mode = if letter == 'd' { "df" } else { "sf" };
    let is_built_in = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric());
    (routine.strip_prefix("__")).is_some_and(|name| is_built_in(name) && name.contains(mode))
}
