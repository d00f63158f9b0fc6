//! A built program: its symbols, sections and code.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use object::{Object, ObjectSection, ObjectSymbol, SectionKind, SymbolKind};

use crate::Target;

/// Far more than any program needs, even while it is traced on a busy machine.
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(120);

/// A program built for one target.
#[derive(Debug)]
pub struct Elf {
    path: PathBuf,
    target: Target,
    pub(crate) time_limit: Duration,
    /// In order of address.
    symbols: Vec<Symbol>,
    sections: Vec<Section>,
}

/// A function or a static.
#[derive(Clone, Debug)]
pub struct Symbol {
    /// Its path in the source, without the hash.
    pub name: String,
    /// Where it lies.
    pub addresses: Range<u32>,
    /// Whether it is code.
    pub is_function: bool,
    pub(crate) linker_name: String,
}

#[derive(Debug)]
struct Section {
    name: String,
    addresses: Range<u32>,
    /// Empty unless it is code.
    code: Vec<u8>,
}

impl Elf {
    /// Reads the program at `path`, which was built for `target`.
    pub fn open(path: &Path, target: Target) -> Result<Self> {
        let context = || format!("cannot read {}", path.display());
        let bytes = fs::read(path).with_context(context)?;
        let file = object::File::parse(&*bytes).with_context(context)?;
        let span = |start: u64, size: u64| start as u32..(start + size) as u32;

        let mut symbols = Vec::new();
        for symbol in file.symbols() {
            let is_function = symbol.kind() == SymbolKind::Text;
            if is_function || symbol.kind() == SymbolKind::Data {
                // The lowest bit of a function's address marks Thumb code.
                let start = symbol.address() & !u64::from(is_function);
                symbols.push(Symbol {
                    name: demangle(symbol.name()?),
                    addresses: span(start, symbol.size()),
                    is_function,
                    linker_name: symbol.name()?.to_owned(),
                });
            }
        }
        symbols.sort_by_key(|symbol| (symbol.addresses.start, symbol.addresses.end));

        let mut sections = Vec::new();
        for section in file.sections() {
            let is_code = section.kind() == SectionKind::Text;
            sections.push(Section {
                name: section.name()?.to_owned(),
                addresses: span(section.address(), section.size()),
                code: if is_code { section.data()? } else { &[] }.to_vec(),
            });
        }
        Ok(Self {
            path: std::path::absolute(path)?,
            target,
            time_limit: DEFAULT_TIME_LIMIT,
            symbols,
            sections,
        })
    }

    /// Sets how long a run may take before it fails.
    #[must_use]
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.time_limit = limit;
        self
    }

    /// Where the file is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What it was built for.
    pub fn target(&self) -> Target {
        self.target
    }

    /// The functions and statics that were linked, in order of address.
    pub fn symbols(&self) -> &[Symbol] {
        &self.symbols
    }

    /// The size of `.text`, `.rodata`, `.data` or `.bss`: zero if the linker left it out.
    pub fn section_bytes(&self, name: &str) -> usize {
        let section = self.sections.iter().find(|section| section.name == name);
        section.map_or(0, |section| section.addresses.len())
    }

    /// The index among the symbols of the nearest function at or below `address`.
    pub(crate) fn function_at(&self, address: u32) -> Result<usize> {
        let end = (self.symbols).partition_point(|symbol| symbol.addresses.start <= address);
        let function = self.symbols[..end].iter().rposition(|s| s.is_function);
        function.with_context(|| format!("{address:#x} lies in no function"))
    }

    /// The machine code from `address` to the end of its section.
    pub(crate) fn code_at(&self, address: u32) -> Result<&[u8]> {
        let holds = |s: &&Section| !s.code.is_empty() && s.addresses.contains(&address);
        let section = (self.sections.iter().find(holds))
            .with_context(|| format!("{address:#x} lies outside the program's code"))?;
        Ok(&section.code[(address - section.addresses.start) as usize..])
    }
}

pub(crate) fn demangle(name: &str) -> String {
    format!("{:#}", rustc_demangle::demangle(name))
}
