//! Finds the lists of points in any JSON.

use super::tree::Tree;
use crate::data::source::Position;
use crate::read::files;
use crate::read::input::Input;
use crate::read::instances::Instance;
use crate::{Error, Result};

const NAMES: [&str; 7] = [
    "name",
    "landmark",
    "landmark_name",
    "id",
    "index",
    "landmark_id",
    "landmark_index",
];
const CONFIDENCES: [&str; 5] = ["visibility", "score", "confidence", "presence", "v"];
/// Keys that tell shapes apart, where each point is a record of its own.
const OCCASIONS: [&str; 8] = [
    "frame",
    "frame_id",
    "frame_index",
    "timestamp",
    "time",
    "image",
    "file",
    "hand",
];
/// What `--part` calls a list that is under no key.
const OUTERMOST: &str = "top";
/// The most labels of a shape, and the most bytes in one. Longer text is an image or the like.
const MOST_LABELS: usize = 32;
const LONGEST_LABEL: usize = 512;

/// A list of points, or an empty place where one may belong.
pub struct Sighting {
    /// The keys that lead to it.
    pub part: String,
    /// Its place, its labels and its points' names.
    pub instance: Instance,
    /// x, y, z and a confidence, with NaN for what is not given.
    pub points: Vec<[f64; 4]>,
    /// Whether the points are lists of numbers, whose third may be z or a confidence.
    pub is_bare: bool,
    /// Whether the confidences are called scores.
    pub is_scored: bool,
}

/// The sightings in the values that a file holds.
pub fn sightings(trees: Vec<Tree>, input: &Input) -> Result<Vec<Sighting>> {
    let mut search = Search {
        input,
        keys: Vec::new(),
        labels: Vec::new(),
        found: Vec::new(),
        shapes: 0,
    };
    trees.iter().try_for_each(|tree| search.visit(tree))?;
    Ok(search.found)
}

struct Search<'a> {
    input: &'a Input,
    /// The keys and the labels of the objects around the value that is visited.
    keys: Vec<&'a str>,
    labels: Vec<(String, String)>,
    found: Vec<Sighting>,
    shapes: u64,
}

impl<'a> Search<'a> {
    fn visit(&mut self, tree: &'a Tree) -> Result<()> {
        let mut children: Vec<(Option<&str>, &Tree)> = match tree {
            Tree::Null => Vec::new(),
            Tree::List(items) => items.iter().map(|it| (None, it)).collect(),
            Tree::Object(fields) => fields
                .iter()
                .map(|it| (Some(it.0.as_str()), &it.1))
                .collect(),
            _ => return Ok(()),
        };
        let points = children
            .iter()
            .filter(|it| self.point(it.1).is_some())
            .count();
        if !children.is_empty() && (points < 2 || 2 * points < children.len()) {
            return self.descend(children);
        }
        self.add(&children)?;
        // A box and a centre look like named points, so the lists beside them are looked at too.
        let known = self.found.len();
        children.retain(|&(key, child)| key.is_some() && self.point(child).is_none());
        self.descend(children)?;
        let beside = self.found.split_off(known).into_iter();
        self.found.extend(beside.filter(|it| !it.points.is_empty()));
        Ok(())
    }

    fn descend(&mut self, children: Vec<(Option<&'a str>, &'a Tree)>) -> Result<()> {
        let outer = self.labels.len();
        self.add_labels(&children);
        let several = children.len() > 1;
        let are_records = several && children.iter().all(|(_, child)| holds_records(child));
        for (key, child) in children {
            let (keys, labels) = (self.keys.len(), self.labels.len());
            match key {
                // Such keys number frames or name files and classes, and so label shapes.
                Some(key) if is_numbered(key) || are_records => {
                    self.labels.push(("key".to_owned(), key.to_owned()))
                }
                // The protocol buffers wrap each list in an object with this one key.
                Some("landmark") if !several => {}
                key => self.keys.extend(key),
            }
            self.visit(child)?;
            self.keys.truncate(keys);
            self.labels.truncate(labels);
        }
        self.labels.truncate(outer);
        Ok(())
    }

    fn add_labels(&mut self, fields: &[(Option<&str>, &Tree)]) {
        let labels = fields
            .iter()
            .filter_map(|&(key, value)| Some((key?.to_owned(), value.label()?)));
        let room = MOST_LABELS.saturating_sub(self.labels.len());
        self.labels.extend(
            labels
                .filter(|it| it.0.len() + it.1.len() <= LONGEST_LABEL)
                .take(room),
        );
    }

    fn point(&self, tree: &Tree) -> Option<[f64; 4]> {
        let number = |tree: Option<&Tree>| tree.map_or(Some(f64::NAN), Tree::number);
        if let Tree::List(items) = tree {
            let names_points = |key: &&str| {
                ["landmark", "point"]
                    .iter()
                    .any(|it| key.to_lowercase().contains(it))
            };
            let is_point =
                (2..=4).contains(&items.len()) && self.keys.last().is_none_or(names_points);
            let [x, y, z, confidence] = [0, 1, 2, 3].map(|at| number(items.get(at)));
            return is_point.then_some([x?, y?, z?, confidence?]);
        }
        let [x, y] = [["x"], ["y"]].map(|key| tree.get(&key).and_then(Tree::number));
        Some([
            x?,
            y?,
            number(tree.get(&["z"]))?,
            number(tree.get(&CONFIDENCES))?,
        ])
    }

    fn add(&mut self, children: &[(Option<&str>, &Tree)]) -> Result<()> {
        self.shapes += u64::from(!children.is_empty());
        let source = self
            .input
            .source(Position::Record("list", self.shapes.max(1)));
        let outer = self.labels.len();
        self.add_labels(children);
        let mut instance = Instance {
            labels: self.labels.clone(),
            ..Instance::new(source, &[])
        };
        self.labels.truncate(outer);
        let mut points = Vec::new();
        for (index, &(key, child)) in children.iter().enumerate() {
            let point = match (self.point(child), child) {
                (Some(point), _) => point,
                (None, Tree::Null) => [f64::NAN; 4],
                (None, _) if key.is_some() && child.get(&["x", "y"]).is_none() => continue,
                _ => {
                    let message = format!("expected numbers for the x and y of point {index}");
                    return Err(instance.source.locate(Error::new(message)));
                }
            };
            points.push(point);
            instance.names.extend(
                key.map(str::to_owned)
                    .or_else(|| child.get(&NAMES)?.label()),
            );
        }
        if instance.names.len() != points.len() {
            instance.names.clear();
        }
        if let Some(key) = OCCASIONS.into_iter().find(|key| varies(key, children)) {
            let error = Error::new(format!(
                "the points of this list differ in their {key:?}, so they are not one shape"
            ));
            let help =
                "save them as CSV, where a row may be a point, or give each shape its own list";
            return Err(instance.source.locate(error).with_help(help));
        }
        let is_scored =
            |it: &Tree| it.get(&["score"]).is_some() && it.get(&["visibility"]).is_none();
        let is_bare = children.iter().any(|it| matches!(it.1, Tree::List(_)));
        self.found.push(Sighting {
            part: match self.keys[..] {
                [] => OUTERMOST.to_owned(),
                _ => self.keys.join("."),
            },
            instance,
            points,
            is_bare,
            is_scored: children.iter().any(|it| is_scored(it.1)),
        });
        Ok(())
    }
}

/// Whether the `children` have more than one value under `key`.
fn varies(key: &str, children: &[(Option<&str>, &Tree)]) -> bool {
    let mut values = children.iter().filter_map(|it| it.1.get(&[key])?.label());
    values
        .next()
        .is_some_and(|first| values.any(|it| it != first))
}

/// Whether a key is a number, or ends in one as `frame_12` does, or is the name of an image.
fn is_numbered(key: &str) -> bool {
    key.ends_with(|it: char| it.is_ascii_digit()) || files::is_image(key.as_ref())
}

/// Whether a value is a list of objects that each say which image they are of.
fn holds_records(tree: &Tree) -> bool {
    let names_image = |it: &Tree| it.get(&["image", "file", "filename"]).is_some();
    matches!(tree, Tree::List(items) if items.iter().all(names_image))
}
