//! Gathers shapes that list only the points that they have, by name or in order.

use std::collections::{HashMap, HashSet};

use super::collect::{Collector, Points, unless_counting};
use super::{files, limits, number};
use crate::data::Dataset;
use crate::data::source::Source;
use crate::words::quoted;
use crate::{Error, Result};

/// One object in one image or frame. With no points, it was not seen.
pub struct Instance {
    pub source: Source,
    /// Headings and cells.
    pub labels: Vec<(String, String)>,
    /// A name for each point, or none at all.
    pub names: Vec<String>,
    /// The coordinates of each point in turn, each with its confidence if the format has those.
    pub numbers: Vec<f64>,
}

impl Instance {
    pub fn new(source: Source, labels: &[(&str, &str)]) -> Self {
        let own = |&(heading, cell): &(&str, &str)| (heading.to_owned(), cell.to_owned());
        Self {
            source,
            labels: labels.iter().map(own).collect(),
            names: Vec::new(),
            numbers: Vec::new(),
        }
    }

    pub fn label(&self, heading: &str) -> &str {
        let found = self.labels.iter().rfind(|it| it.0 == heading);
        found.map_or("", |it| &it.1)
    }

    /// Its numbers, `stride` for each of `landmarks`, with each name at the place that it has.
    fn in_order(
        &self,
        places: &HashMap<String, usize>,
        key: Key,
        landmarks: usize,
        stride: usize,
    ) -> Result<Vec<f64>> {
        self.numbers
            .iter()
            .try_for_each(|&it| number::in_range(it).map(drop))?;
        if self.names.is_empty() && !self.numbers.is_empty() {
            return match places.is_empty() {
                true => Ok(self.numbers.clone()),
                false => Err(Error::new(
                    "found points without names of their own, but other shapes name theirs",
                )),
            };
        }
        let (mut numbers, mut is_given) =
            (vec![f64::NAN; landmarks * stride], vec![false; landmarks]);
        for (name, point) in self.names.iter().zip(self.numbers.chunks_exact(stride)) {
            let place = places[&key(name)];
            if std::mem::replace(&mut is_given[place], true) {
                let error = Error::new(format!(
                    "found the point {} twice in one shape",
                    quoted(name)
                ));
                return Err(
                    error.with_help("give each point its own name, and each object its own group")
                );
            }
            numbers[place * stride..][..stride].copy_from_slice(point);
        }
        Ok(numbers)
    }
}

/// The most headings that are kept as labels.
const MOST_LABELS: usize = 64;

/// The landmarks' names, in the order of their first appearance or, if all are numbered, in that.
pub fn names(instances: &[Instance]) -> Vec<String> {
    let mut names = distinct(instances.iter().flat_map(|it| &it.names), key(instances));
    let stem = |name: &String| {
        name.trim_end_matches(|it: char| it.is_ascii_digit())
            .to_lowercase()
    };
    if names.iter().all(|name| stem(name) == stem(&names[0])) {
        names.sort_by(|a, b| files::natural_order(a, b));
    }
    names
}

/// The first spelling of each name, among those with one `key`.
fn distinct<'a>(names: impl Iterator<Item = &'a String>, key: Key) -> Vec<String> {
    let mut seen = HashSet::new();
    names.filter(|it| seen.insert(key(it))).cloned().collect()
}

/// What names are matched by.
type Key = fn(&str) -> String;

/// Letter case tells points apart only if it does so within one shape.
fn key(instances: &[Instance]) -> Key {
    let count = |of: &Instance, key| distinct(of.names.iter(), key).len();
    let has_twins = |it: &Instance| count(it, str::to_lowercase) < count(it, str::to_owned);
    if instances.iter().any(has_twins) {
        str::to_owned
    } else {
        str::to_lowercase
    }
}

/// A data set whose landmarks are `names`, or are told by their order if there are none.
pub fn gather(
    instances: &[Instance],
    names: Vec<String>,
    dims: usize,
    rated: bool,
) -> Result<Dataset> {
    let stride = dims + usize::from(rated);
    let seen = || instances.iter().filter(|it| !it.numbers.is_empty());
    let first = seen()
        .next()
        .ok_or_else(|| Error::new("found no shape with any point"))?;
    let landmarks = if names.is_empty() {
        first.numbers.len() / stride
    } else {
        names.len()
    };
    if !names.is_empty() {
        let given = seen().map(|it| it.numbers.len() / stride).sum();
        limits::check_sparse(seen().count(), landmarks, given)?;
    }
    limits::check_shapes(instances.len(), landmarks * dims)?;
    let key = key(instances);
    let places: HashMap<String, usize> = names.iter().map(|it| key(it)).zip(0..).collect();
    let headings = distinct(
        instances.iter().flat_map(|it| &it.labels).map(|it| &it.0),
        str::to_owned,
    );
    let headings: Vec<&str> = headings
        .iter()
        .take(MOST_LABELS)
        .map(String::as_str)
        .collect();

    let mut collector = Collector::new(&headings);
    for instance in instances {
        let numbers = instance.in_order(&places, key, landmarks, stride);
        let numbers = numbers.map_err(|error| instance.source.locate(error))?;
        let labels: Vec<&str> = headings.iter().map(|it| instance.label(it)).collect();
        let points = Points {
            numbers: &numbers,
            dims,
            rated,
        };
        collector.push(instance.source.clone(), points, &labels)?;
    }
    let mut dataset = collector.finish()?;
    dataset.names = unless_counting(names);
    Ok(dataset)
}
