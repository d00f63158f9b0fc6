//! A column of values that are not coordinates.

use crate::words::{first_few, same_name};

/// One value for each shape, kept as text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Column {
    /// The column's heading.
    pub name: String,
    // All cells in one string, so that a million rows are not a million allocations.
    text: String,
    ends: Vec<usize>,
}

impl Column {
    /// A column of the given cells.
    pub fn new(name: impl Into<String>, cells: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut column = Self::empty(name);
        for cell in cells {
            column.push(cell.as_ref());
        }
        column
    }

    /// A column with no cells yet.
    pub fn empty(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            ..Self::default()
        }
    }

    /// A column of numbers, spelled so that they read back exactly. NaN is an empty cell.
    pub fn from_numbers(name: impl Into<String>, numbers: impl IntoIterator<Item = f64>) -> Self {
        let cells = numbers.into_iter().map(super::number::Number);
        Self::new(name, cells.map(|number| number.to_string()))
    }

    /// Adds a cell at the end.
    pub fn push(&mut self, cell: &str) {
        self.text.push_str(cell);
        self.ends.push(self.text.len());
    }

    /// The number of cells.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether there are no cells.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// The text of one cell.
    ///
    /// # Panics
    /// If `row` is out of range.
    pub fn cell(&self, row: usize) -> &str {
        let start = row.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.text[start..self.ends[row]]
    }

    /// The text of each cell in turn.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.len()).map(|row| self.cell(row))
    }

    /// The cells as numbers, if every one is a finite number.
    pub fn numbers(&self) -> Option<Vec<f64>> {
        let finite = |cell: &str| cell.parse().ok().filter(|value: &f64| value.is_finite());
        self.iter().map(finite).collect()
    }

    pub(crate) fn append(&mut self, other: &Self) {
        let before = self.text.len();
        self.text.push_str(&other.text);
        self.ends.extend(other.ends.iter().map(|end| before + end));
    }

    pub(crate) fn select(&self, rows: &[usize]) -> Self {
        Self::new(&self.name, rows.iter().map(|&row| self.cell(row)))
    }
}

/// Renames those of an input's columns that have the heading of an `added` one, in any letter case,
/// so that both can be written. Returns a note that says so, if there were any.
pub fn make_way(own: &mut [Column], added: &[Column]) -> Option<String> {
    let has = |columns: &[Column], name: &str| {
        (columns.iter()).any(|column| same_name(&column.name, name))
    };
    let mut renamed = Vec::new();
    for index in 0..own.len() {
        let mut name = own[index].name.clone();
        if has(added, &name) {
            while has(added, &name) || has(own, &name) {
                name.insert_str(0, "input_");
            }
            renamed.push(format!("`{}` as `{name}`", own[index].name));
            own[index].name = name;
        }
    }
    let any = (!renamed.is_empty()).then(|| first_few(renamed, 4, ", "))?;
    Some(format!("Kept the input's own {any}."))
}
