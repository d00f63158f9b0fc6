//! Reading landmark files: each format, each way of saving it, and what is refused.

mod arrays;
mod choosing;
mod formats;
mod fractions;
mod inputs;
mod labelling;
mod limits;
mod masks;
mod missing;
mod networks;
mod properties;
mod samples;
mod stored;
mod tables;
mod unnamed;
mod workbooks;

use std::fs;
use std::path::PathBuf;

use pliant_tools::Result;
use pliant_tools::data::Dataset;
use pliant_tools::model::{Kind, Model};
use pliant_tools::read::{self, Options};
use pliant_tools::train;

struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    fn read(&self, options: &Options) -> Result<Dataset> {
        read::read(&[self.0.path()], options)
    }
}

fn options(set: impl FnOnce(&mut Options)) -> Options {
    let mut options = Options::default();
    set(&mut options);
    options
}

fn read_with(name: &str, contents: impl AsRef<[u8]>, options: &Options) -> Result<Dataset> {
    read::read(&[Folder::new().write(name, contents)], options)
}

fn read_file(name: &str, contents: impl AsRef<[u8]>) -> Result<Dataset> {
    read_with(name, contents, &Options::default())
}

fn table(contents: impl AsRef<[u8]>) -> Result<Dataset> {
    read_file("shapes.csv", contents)
}

/// A model of `data`, as it comes back from its file.
fn model_of(data: &Dataset) -> Model {
    let mut linear = train::Options::default();
    linear.kind = Some(Kind::Linear);
    let model = train::train(data, &linear).unwrap().model;
    Model::from_json(&model.to_json().unwrap()).unwrap()
}

fn read_for(
    model: &Model,
    name: &str,
    contents: impl AsRef<[u8]>,
    options: &Options,
) -> Result<Dataset> {
    read::read_for(model, &[Folder::new().write(name, contents)], options)
}

fn part(name: &str) -> Options {
    options(|it| it.part = Some(name.to_owned()))
}

fn only(condition: &str) -> Options {
    options(|it| it.rows = vec![condition.parse().unwrap()])
}

/// The rows as text, each as `change` makes it of its index and its numbers.
fn changed(rows: &[Vec<f64>], change: impl Fn(usize, &[f64]) -> Vec<f64>) -> String {
    let rows = rows
        .iter()
        .enumerate()
        .map(|(index, row)| change(index, row));
    csv(&rows.collect::<Vec<_>>())
}

fn planar(row: &[f64], dims: usize) -> Vec<f64> {
    let axis = |axis| row.iter().skip(axis).step_by(dims).copied();
    (0..dims).flat_map(axis).collect()
}

fn cells<'a>(dataset: &'a Dataset, column: &str) -> Vec<&'a str> {
    dataset.column(column).expect(column).iter().collect()
}

/// Rows of text, with each number spelled so that it reads back exactly.
fn csv(rows: &[Vec<f64>]) -> String {
    let line = |row: &Vec<f64>| row.iter().map(f64::to_string).collect::<Vec<_>>().join(",") + "\n";
    rows.iter().map(line).collect()
}

/// Checks every coordinate, where NaN equals NaN.
#[track_caller]
fn assert_values(dataset: &Dataset, expected: &[f64]) {
    let found = dataset.shapes.values();
    let same = |(a, b): (&f64, &f64)| (a - b).abs() < 1e-9 || a.is_nan() && b.is_nan();
    assert!(
        found.len() == expected.len() && found.iter().zip(expected).all(same),
        "found {found:?}, expected {expected:?}"
    );
}

#[track_caller]
fn assert_refused(result: Result<Dataset>, words: &[&str]) {
    let message = result
        .map(|it| it.notes)
        .expect_err("it was read")
        .to_string();
    for word in words {
        assert!(message.contains(word), "no {word:?} in: {message}");
    }
}

#[track_caller]
fn assert_noted(dataset: &Dataset, words: &str) {
    let notes = &dataset.notes;
    assert!(
        notes.iter().any(|it| it.contains(words)),
        "no {words:?} in {notes:?}"
    );
}
