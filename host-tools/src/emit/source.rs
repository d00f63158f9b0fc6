//! Rust text: items, lists and literals.

use std::fmt::{Debug, Display, Write};

/// A module being written.
#[derive(Default)]
pub(super) struct Source {
    pub(super) text: String,
    pub(super) table_bytes: Vec<(&'static str, usize)>,
}

impl Source {
    /// Appends an item. Its attributes go on the item, since `include!` allows no inner ones.
    /// `doc` must hold no text of the user's.
    pub(super) fn item(&mut self, doc: &str, code: impl Display) {
        self.documented(doc);
        self.line("#[allow(dead_code)]");
        self.line(code);
    }

    /// Appends an item that rustfmt must leave in rows, and whose numbers mean nothing to clippy.
    pub(super) fn data(&mut self, doc: &str, code: impl Display) {
        self.documented(doc);
        self.line("#[rustfmt::skip]");
        self.line("#[allow(dead_code, long_running_const_eval, clippy::all, clippy::pedantic)]");
        self.line(code);
    }

    /// Appends a public static, and records the `bytes` of its numbers.
    pub(super) fn table(
        &mut self,
        doc: &str,
        name: &'static str,
        kind: &str,
        value: &str,
        bytes: usize,
    ) {
        self.data(doc, format!("pub static {name}: {kind} = {value};"));
        self.table_bytes.push((name, bytes));
    }

    pub(super) fn line(&mut self, line: impl Display) {
        writeln!(self.text, "{line}").expect("a string takes any text");
    }

    fn documented(&mut self, doc: &str) {
        self.line("");
        for line in doc.lines() {
            self.line(format!("/// {line}").trim_end());
        }
    }
}

/// `[a, b, c]` on one line.
pub(super) fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    format!("[{}]", items.join(", "))
}

/// Items between `open` and `close`, one a line, indented.
pub(super) fn block(
    open: &str,
    items: impl IntoIterator<Item = impl Display>,
    close: &str,
) -> String {
    let indented = |item: String| format!("    {},\n", item.replace('\n', "\n    "));
    let body: String = items
        .into_iter()
        .map(|item| indented(item.to_string()))
        .collect();
    match body.is_empty() {
        true => format!("{open}{close}"),
        false => format!("{open}\n{body}{close}"),
    }
}

/// An array with one item a line.
pub(super) fn rows(items: impl IntoIterator<Item = impl Display>) -> String {
    block("[", items, "]")
}

/// A call with one argument a line.
pub(super) fn call(function: &str, arguments: impl IntoIterator<Item = String>) -> String {
    block(&format!("{function}("), arguments, ")")
}

/// Literals as an array of points, a few to a line.
pub(super) fn point_rows(literals: &[String], dims: usize) -> String {
    let points: Vec<String> = literals.chunks(dims).map(list).collect();
    rows(points.chunks(6 / dims).map(|line| line.join(", ")))
}

/// The shortest literal that gives the nearest `f32`.
pub(super) fn float(value: f64) -> String {
    // Adding zero turns −0 into 0.
    format!("{:?}", value as f32 + 0.0)
}

pub(super) fn floats(values: &[f64]) -> Vec<String> {
    values.iter().copied().map(float).collect()
}

pub(super) fn integers(values: &[impl Display]) -> Vec<String> {
    values.iter().map(ToString::to_string).collect()
}

/// A link as an expression.
pub(super) fn link(link: pliant::export::Link) -> String {
    format!("::pliant::export::Link::{link:?}")
}

/// A table for the engine's kernels, with `length` numbers to a row. Long rows take several lines.
pub(super) fn kernel_table(values: &[i16], length: usize) -> String {
    let lines = values.chunks(length).flat_map(|row| row.chunks(24));
    block(
        "&::pliant::export::Aligned([",
        lines.map(|line| integers(line).join(", ")),
        "]).0",
    )
}

/// Items as a slice, `per_line` to a line.
pub(super) fn slice<T: Debug>(items: &[T], per_line: usize) -> String {
    let line = |line: &[T]| {
        line.iter()
            .map(|item| format!("{item:?}"))
            .collect::<Vec<_>>()
            .join(", ")
    };
    block("&[", items.chunks(per_line).map(line), "]")
}
