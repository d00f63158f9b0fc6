//! What each function of a program makes the linker keep.
//!
//! After link-time optimisation a program is one object file with a section for each function and
//! static. The linker keeps the sections that relocations lead to, and this follows the same
//! ones. Only the compiler's built-in routines, such as `memcpy` and soft floats, lie outside.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;

use anyhow::Result;
use object::{Object, ObjectSection, ObjectSymbol, RelocationTarget, SectionKind, SymbolKind};

use crate::elf::demangle;
use crate::{Elf, Symbol};

pub struct LinkGraph {
    nodes: Vec<Node>,
    /// The node of each symbol, by the linker's name for it.
    by_symbol: BTreeMap<String, usize>,
}

/// A section of the object file, or a routine outside it.
#[derive(Default)]
struct Node {
    name: String,
    flash_bytes: usize,
    is_code: bool,
    is_built_in: bool,
    needs: BTreeSet<usize>,
}

impl LinkGraph {
    /// Reads the object file that `Firmware::build` leaves beside `elf`.
    pub fn of(elf: &Elf) -> Result<Self> {
        let bytes = fs::read(elf.path().with_extension("o"))?;
        let file = object::File::parse(&*bytes)?;

        let mut nodes = Vec::new();
        for section in file.sections() {
            nodes.resize_with(section.index().0, Node::default);
            let in_flash = section.kind() != SectionKind::UninitializedData;
            nodes.push(Node {
                name: section.name()?.to_owned(),
                flash_bytes: if in_flash { section.size() as usize } else { 0 },
                is_code: section.kind() == SectionKind::Text,
                ..Node::default()
            });
        }
        let mut by_symbol = BTreeMap::new();
        let mut by_index = BTreeMap::new();
        for symbol in file.symbols() {
            let node = symbol.section_index().map_or(nodes.len(), |index| index.0);
            if node == nodes.len() {
                nodes.push(Node::default());
                nodes[node].is_built_in = true;
            }
            if nodes[node].is_built_in || symbol.size() > 0 || symbol.kind() == SymbolKind::Text {
                nodes[node].name = demangle(symbol.name()?);
                by_symbol.insert(symbol.name()?.to_owned(), node);
            }
            by_index.insert(symbol.index().0, node);
        }
        for section in file.sections() {
            for (_, relocation) in section.relocations() {
                if let RelocationTarget::Symbol(symbol) = relocation.target() {
                    nodes[section.index().0].needs.insert(by_index[&symbol.0]);
                }
            }
        }
        Ok(Self { nodes, by_symbol })
    }

    /// The flash that `functions` take, with all that they refer to.
    pub fn flash_bytes(&self, elf: &Elf, functions: &[&Symbol]) -> usize {
        let reached = self.reach(self.nodes_of(functions));
        let nodes = || reached.keys().map(|&node| &self.nodes[node]);
        let is_named = |symbol: &&Symbol| nodes().any(|n| n.is_built_in && n.name == symbol.name);
        // What a built-in routine calls in turn is known only from its having run.
        let is_outside = |symbol: &&Symbol| !self.by_symbol.contains_key(&symbol.linker_name);
        let built_in = (elf.symbols().iter().filter(is_named))
            .chain(functions.iter().copied().filter(is_outside));
        let by_address: BTreeMap<_, _> = built_in
            .map(|symbol| (symbol.addresses.start, symbol.addresses.len()))
            .collect();
        nodes().map(|node| node.flash_bytes).sum::<usize>() + by_address.values().sum::<usize>()
    }

    /// A shortest path from each function that the table `root` lists to each routine that it
    /// reaches and `is_wanted` names.
    pub fn paths(&self, root: &Symbol, is_wanted: impl Fn(&str) -> bool) -> BTreeSet<Vec<&str>> {
        let mut paths = BTreeSet::new();
        for listed in self.listed_functions(self.nodes_of(&[root])) {
            let reached = self.reach(vec![listed]);
            for &end in reached.keys() {
                if is_wanted(&self.nodes[end].name) {
                    let back = std::iter::successors(Some(end), |node| reached[node]);
                    let mut path: Vec<_> = back.map(|node| &*self.nodes[node].name).collect();
                    path.reverse();
                    paths.insert(path);
                }
            }
        }
        paths
    }

    /// The functions whose addresses these tables hold, directly or in further tables.
    fn listed_functions(&self, mut tables: Vec<usize>) -> BTreeSet<usize> {
        let mut functions = BTreeSet::new();
        while let Some(node) = tables.pop() {
            if self.nodes[node].is_code {
                functions.insert(node);
            } else {
                tables.extend(&self.nodes[node].needs);
            }
        }
        functions
    }

    fn nodes_of(&self, symbols: &[&Symbol]) -> Vec<usize> {
        let node = |symbol: &&Symbol| self.by_symbol.get(&symbol.linker_name).copied();
        symbols.iter().filter_map(node).collect()
    }

    /// Every node that `roots` lead to, with the one before it on a shortest path.
    fn reach(&self, roots: Vec<usize>) -> BTreeMap<usize, Option<usize>> {
        let mut queue: VecDeque<_> = roots.into_iter().map(|root| (root, None)).collect();
        let mut reached = BTreeMap::new();
        while let Some((node, from)) = queue.pop_front() {
            if let Entry::Vacant(entry) = reached.entry(node) {
                entry.insert(from);
                queue.extend(
                    self.nodes[node]
                        .needs
                        .iter()
                        .map(|&next| (next, Some(node))),
                );
            }
        }
        reached
    }
}
