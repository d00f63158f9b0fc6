//! Checks that no files use each other in a circle, and that a module uses only those before it.
//!
//! A file uses another if it names an item that the other defines. To re-export an item is not to
//! use it. Method calls are not followed, as that would take types.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{Item, UseTree, Visibility};

const CORE: &str = "error num kernel pose model solve fit track search pack draw animate \
    self_test export";
const HOST: &str = "error geometry numbers polyline words output \
    data statistics model read train synth fit locate emit build eval report cli";

#[test]
fn the_core_is_in_layers() {
    assert_in_layers("core/src", "pliant", CORE);
}

#[test]
fn the_host_tools_are_in_layers() {
    assert_in_layers("host-tools/src", "pliant_tools", HOST);
}

#[test]
fn faults_in_a_made_up_tree_are_found() {
    let faults_with = |leaf: &str| {
        let files = [
            ("lib.rs", "mod low; mod high; pub use high::Top;"),
            ("low/mod.rs", "mod a; mod b; pub use a::A; pub use b::*;"),
            ("low/a.rs", "use super::B; pub struct A(B);"),
            ("low/b.rs", &format!("pub struct B; {leaf}")),
            ("high.rs", "pub struct Top;"),
        ];
        faults(&files, "made_up", "low high")
    };
    assert_eq!(faults_with(""), [""; 0]);
    for leaf in [
        "use super::A as Other;",
        "fn f(_: crate::low::a::A) {}",
        "use super::{a::{self}}; fn f() { dbg!([a::A::new()]); }",
        "mod inner { use super::super::*; fn f(_: A) {} }",
    ] {
        let circle = "circle: low/a.rs uses B of low/b.rs uses A of low/a.rs";
        assert_eq!(faults_with(leaf), [circle], "{leaf}");
    }
    let chosen = r#"#[cfg_attr(x, path = "c.rs")] mod any; fn f(_: any::C) {}"#;
    let files = [
        ("low/mod.rs", chosen),
        ("low/c.rs", "use super::f; struct C;"),
    ];
    let circle = "circle: low/c.rs uses f of low/mod.rs uses C of low/c.rs";
    assert_eq!(faults(&files, "made_up", "low"), [circle]);
    let upwards = "order: low/b.rs uses Top of high.rs";
    assert_eq!(faults_with("use crate::Top;"), [upwards]);
}

fn assert_in_layers(folder: &str, library: &str, order: &str) {
    let folder = xtask::root().join(folder);
    let mut files = Vec::new();
    for path in xtask::files::under(&folder, "rs").unwrap() {
        let name = path.strip_prefix(&folder).unwrap().to_string_lossy();
        files.push((name.replace('\\', "/"), fs::read_to_string(&path).unwrap()));
    }
    let files: Vec<_> = files
        .iter()
        .map(|(name, text)| (&**name, &**text))
        .collect();
    let faults = faults(&files, library, order);
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

/// What is wrong with `files`, each a name and a text, if `order` lists the top-level modules.
fn faults(files: &[(&str, &str)], library: &str, order: &str) -> Vec<String> {
    let uses = Tree::parse(files, library).uses();
    let top = |file: &str| file.split(['/', '.']).next().unwrap().to_owned();
    let rank = |file: &str| order.split_whitespace().position(|it| it == top(file));
    let mut faults = BTreeSet::new();
    for (file, used) in &uses {
        faults.extend(circle_from(file, &uses));
        if rank(file).is_none() && file != "lib.rs" {
            faults.insert(format!("not listed: {}", top(file)));
        }
        for (other, item) in used {
            let is_later = rank(file).is_some_and(|own| rank(other).is_some_and(|it| it > own));
            if is_later || other == "lib.rs" {
                faults.insert(format!("order: {file} uses {item} of {other}"));
            }
        }
    }
    faults.into_iter().collect()
}

/// For each file, the files that it uses, with an item of each.
type Uses = BTreeMap<String, BTreeMap<String, String>>;

/// The shortest circle through `start`, told from its first file by name.
fn circle_from(start: &str, uses: &Uses) -> Option<String> {
    let mut seen = BTreeSet::new();
    let mut trails = VecDeque::from([vec![start]]);
    while let Some(mut trail) = trails.pop_front() {
        let used = &uses[*trail.last()?];
        if used.contains_key(start) {
            let first = (0..trail.len()).min_by_key(|&at| trail[at])?;
            trail.rotate_left(first);
            trail.push(trail[0]);
            let step = |it: &[&str]| format!(" uses {} of {}", uses[it[0]][it[1]], it[1]);
            let steps: String = trail.windows(2).map(step).collect();
            return Some(format!("circle: {}{steps}", trail[0]));
        }
        for next in used.keys().filter(|it| seen.insert(*it)) {
            trails.push_back([&trail[..], &[next]].concat());
        }
    }
    None
}

type Path = Vec<String>;

fn module_of(file: &str) -> Path {
    let parts = file.trim_end_matches(".rs").split_terminator('/');
    let parts = parts.filter(|it| !["lib", "main", "mod"].contains(it));
    parts.map(String::from).collect()
}

#[derive(Default)]
struct Module {
    file: String,
    /// What `crate` means here, which in a binary is the folder of its `main.rs`.
    root: Path,
    defined: BTreeSet<String>,
    /// Each name that `use` brings in, or `*`, and the path that it stands for.
    imports: Vec<(String, Path)>,
    named: BTreeSet<Path>,
}

#[derive(Default)]
struct Tree {
    library: String,
    modules: BTreeMap<Path, Module>,
    /// The module being parsed.
    at: Path,
}

impl Tree {
    fn parse(files: &[(&str, &str)], library: &str) -> Self {
        let mut tree = Self {
            library: library.to_owned(),
            ..Self::default()
        };
        for (file, text) in files {
            tree.at = module_of(file);
            let mut binaries = files.iter().filter_map(|it| it.0.strip_suffix("main.rs"));
            let root = binaries.find(|it| file.starts_with(it)).unwrap_or("");
            tree.module().root = module_of(root);
            tree.module().file = file.to_string();
            tree.visit_file(&syn::parse_file(text).expect(file));
        }
        tree
    }

    fn uses(&self) -> Uses {
        let mut uses = Uses::new();
        for (at, module) in &self.modules {
            let used = uses.entry(module.file.clone()).or_default();
            for path in &module.named {
                used.extend(self.resolve(at, path, &[]));
            }
            used.remove(&module.file);
        }
        uses
    }

    /// The file and the name of each item that `path` can mean in the module `at`.
    ///
    /// `followed` holds the imports that led here, since imports can lead to each other.
    fn resolve(&self, at: &[String], path: &[String], followed: &[&Path]) -> Vec<(String, String)> {
        let (Some(module), [name, rest @ ..]) = (self.modules.get(at), path) else {
            return Vec::new();
        };
        let inner = match name.as_str() {
            "crate" => module.root.clone(),
            "self" => at.to_vec(),
            "super" => at[..at.len() - 1].to_vec(),
            _ if *name == self.library => Vec::new(),
            _ => [at, &path[..1]].concat(),
        };
        if !rest.is_empty() && self.modules.contains_key(&inner) {
            return self.resolve(&inner, rest, followed);
        }
        let is_module_name = !rest.is_empty() && name.starts_with(char::is_lowercase);
        if module.defined.contains(name) && !is_module_name {
            return vec![(module.file.clone(), name.clone())];
        }
        let is_imported = module.imports.iter().any(|it| it.0 == *name);
        let (wanted, rest) = if is_imported {
            (name.as_str(), rest)
        } else {
            ("*", path)
        };
        let mut found = Vec::new();
        for (name, import) in &module.imports {
            if name == wanted && !followed.iter().any(|it| std::ptr::eq(*it, import)) {
                let followed = [followed, &[import]].concat();
                found.extend(self.resolve(at, &[import, rest].concat(), &followed));
            }
        }
        found
    }

    fn module(&mut self) -> &mut Module {
        self.modules.entry(self.at.clone()).or_default()
    }

    fn import(&mut self, tree: &UseTree, mut path: Path, is_private: bool) {
        let (last, alias) = match tree {
            UseTree::Path(it) => {
                path.push(it.ident.to_string());
                return self.import(&it.tree, path, is_private);
            }
            UseTree::Group(it) => {
                let import = |tree| self.import(tree, path.clone(), is_private);
                return it.items.iter().for_each(import);
            }
            UseTree::Name(it) => (Some(&it.ident), None),
            UseTree::Rename(it) => (Some(&it.ident), Some(it.rename.to_string())),
            UseTree::Glob(_) => (None, Some("*".to_owned())),
        };
        path.extend(last.filter(|it| *it != "self").map(|it| it.to_string()));
        if is_private {
            self.module().named.insert(path.clone());
        }
        let name = alias.unwrap_or_else(|| path[path.len() - 1].clone());
        self.module().imports.push((name, path));
    }
}

impl Visit<'_> for Tree {
    fn visit_item(&mut self, item: &Item) {
        let name = match item {
            Item::Const(it) => Some(&it.ident),
            Item::Enum(it) => Some(&it.ident),
            Item::Fn(it) => Some(&it.sig.ident),
            Item::Macro(it) => it.ident.as_ref(),
            Item::Static(it) => Some(&it.ident),
            Item::Struct(it) => Some(&it.ident),
            Item::Trait(it) => Some(&it.ident),
            Item::Type(it) => Some(&it.ident),
            Item::Union(it) => Some(&it.ident),
            _ => None,
        };
        self.module().defined.extend(name.map(|it| it.to_string()));
        visit::visit_item(self, item);
    }

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        // A module whose file depends on the target stands for each of those files.
        for attribute in &item.attrs {
            if let Ok(list) = attribute.meta.require_list()
                && let Some((_, file)) = list.tokens.to_string().split_once("path = ")
            {
                let path = module_of(&format!("self/{}", file.trim_matches(['"', ',', ' '])));
                self.module().imports.push((item.ident.to_string(), path));
            }
        }
        if item.content.is_some() {
            let (file, root) = (self.module().file.clone(), self.module().root.clone());
            self.at.push(item.ident.to_string());
            self.module().file = file;
            self.module().root = root;
            visit::visit_item_mod(self, item);
            self.at.pop();
        }
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        let is_private = matches!(item.vis, Visibility::Inherited);
        self.import(&item.tree, Vec::new(), is_private);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let names = path.segments.iter().map(|it| it.ident.to_string());
        self.module().named.insert(names.collect());
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.visit_path(&call.path);
        self.module().named.extend(paths_in(call.tokens.clone()));
    }
}

/// What looks like a path among a macro's tokens, which `syn` leaves unparsed.
fn paths_in(tokens: TokenStream) -> Vec<Path> {
    let mut paths: Vec<Path> = Vec::new();
    let mut marks = String::new();
    for token in tokens {
        match (token, paths.last_mut()) {
            (TokenTree::Punct(mark), _) => {
                marks.push(mark.as_char());
                continue;
            }
            (TokenTree::Ident(name), Some(path)) if marks == "::" => path.push(name.to_string()),
            (TokenTree::Ident(name), _) if marks != "." => paths.push(vec![name.to_string()]),
            (TokenTree::Group(group), _) => paths.extend(paths_in(group.stream())),
            _ => {}
        }
        marks.clear();
    }
    paths
}
