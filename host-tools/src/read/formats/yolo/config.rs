//! Reads the YAML file that describes a YOLO data set.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use yaml_rust2::Event;
use yaml_rust2::parser::Parser;

use crate::read::input::Input;
use crate::read::{files, number, text};
use crate::{Error, Result};

/// How many folders up from a label its YAML file can be: `labels/train/` or `train/labels/`.
const LEVELS: usize = 3;

#[derive(Default)]
pub struct Config {
    /// The number of keypoints, and of numbers for each.
    pub shape: Option<[usize; 2]>,
    /// The name of each class by its number.
    pub classes: HashMap<String, String>,
    /// The names of the keypoints by class, or under no key for all classes.
    keypoint_names: HashMap<String, Vec<String>>,
    /// The folder of the data set, if the file names one.
    pub root: Option<String>,
    /// The folders or lists of images to train, validate and test on.
    pub splits: Vec<String>,
    pub skeleton: Vec<[usize; 2]>,
}

/// The nearest YAML file with a `kpt_shape` above a label file.
pub fn find(label: &Path) -> Option<PathBuf> {
    let label = std::path::absolute(label).ok()?;
    // Labels lie in their thousands, so the folders above them are tried before their own.
    let mut folders: Vec<_> = label.ancestors().skip(1).take(LEVELS).collect();
    folders.rotate_left(1);
    let is_config = |path: &PathBuf| {
        files::is_yaml(path)
            && text::load(&Input::file(path)).is_ok_and(|it| it.contains("kpt_shape"))
    };
    folders
        .into_iter()
        .find_map(|folder| files::entries(folder).ok()?.into_iter().find(is_config))
}

impl Config {
    pub fn for_label(label: &Path) -> Result<Self> {
        match find(label) {
            Some(yaml) => Self::load(&yaml).map_err(|error| error.in_file(yaml)),
            None => Ok(Self::default()),
        }
    }

    pub fn load(yaml: &Path) -> Result<Self> {
        let settings = settings(&text::load(&Input::file(yaml))?)?;
        let values = |key| {
            settings
                .get(key)
                .into_iter()
                .flatten()
                .map(|setting| setting.value.as_str())
        };
        let shape = match values("kpt_shape").collect::<Vec<_>>()[..] {
            [count, "2"] => [number::landmark_count(count)?, 2],
            [count, "3"] => [number::landmark_count(count)?, 3],
            _ => {
                return Err(Error::new(
                    "expected `kpt_shape: [KEYPOINTS, 2 or 3]`, as a YOLO pose data set has",
                ));
            }
        };
        let ends: Vec<usize> = values("skeleton")
            .map(|it| it.parse().unwrap_or(usize::MAX))
            .collect();
        let mut keypoint_names: HashMap<String, Vec<String>> = HashMap::new();
        for Setting { group, value, .. } in settings.get("kpt_names").into_iter().flatten() {
            keypoint_names
                .entry(group.clone())
                .or_default()
                .push(value.clone());
        }
        Ok(Self {
            shape: Some(shape),
            classes: settings
                .get("names")
                .into_iter()
                .flatten()
                .map(|it| (it.key.clone(), it.value.clone()))
                .collect(),
            keypoint_names,
            root: values("path").next().map(str::to_owned),
            splits: ["train", "val", "test"]
                .into_iter()
                .flat_map(values)
                .map(str::to_owned)
                .collect(),
            skeleton: ends.as_chunks().0.to_vec(),
        })
    }

    /// The name of the class with this number.
    pub fn class<'a>(&'a self, number: &'a str) -> &'a str {
        self.classes.get(number).map_or(number, String::as_str)
    }

    /// The names of the keypoints of the class with this number.
    pub fn keypoint_names(&self, number: &str) -> &[String] {
        let names = [number, self.class(number)]
            .into_iter()
            .find_map(|it| self.keypoint_names.get(it));
        // Names that are given for one class only are those of all.
        let only = self
            .keypoint_names
            .values()
            .next()
            .filter(|_| self.keypoint_names.len() == 1);
        names.or(only).map_or(&[], Vec::as_slice)
    }
}

/// A value somewhere under a top-level key.
struct Setting {
    /// The key or the index of the inner list that it is in, if it is in one.
    group: String,
    /// Its own key, or its index in a list.
    key: String,
    value: String,
}

/// A list or a mapping that is being read.
struct Open {
    is_mapping: bool,
    items: usize,
    key: String,
}

impl Open {
    /// The key or the index of the item that is being read.
    fn place(&self) -> String {
        if self.is_mapping {
            self.key.clone()
        } else {
            self.items.to_string()
        }
    }
}

/// All the values under each top-level key.
///
/// This works on events, because a tree would expand aliases, which can take any amount of memory.
fn settings(text: &str) -> Result<HashMap<String, Vec<Setting>>> {
    let mut settings: HashMap<_, Vec<_>> = HashMap::new();
    let mut parser = Parser::new_from_str(text);
    let mut open: Vec<Open> = Vec::new();
    loop {
        let (event, _) = parser.next_token().map_err(|error| {
            Error::new(format!("not YAML: {}", error.info())).at_line(error.marker().line() as u64)
        })?;
        match (event, open.last_mut()) {
            (Event::StreamEnd, _) => return Ok(settings),
            (event @ (Event::MappingStart(..) | Event::SequenceStart(..)), _) => {
                let is_mapping = matches!(event, Event::MappingStart(..));
                open.push(Open {
                    is_mapping,
                    items: 0,
                    key: String::new(),
                });
                continue;
            }
            (Event::MappingEnd | Event::SequenceEnd, _) => drop(open.pop()),
            (Event::Scalar(text, ..), Some(inner)) if inner.is_mapping && inner.items % 2 == 0 => {
                inner.key = text
            }
            (Event::Scalar(value, ..), Some(inner)) => {
                let key = inner.place();
                let group = if open.len() > 2 {
                    open[1].place()
                } else {
                    String::new()
                };
                let setting = Setting { group, key, value };
                settings
                    .entry(open[0].key.clone())
                    .or_default()
                    .push(setting);
            }
            _ => {}
        }
        if let Some(inner) = open.last_mut() {
            inner.items += 1;
        }
    }
}
