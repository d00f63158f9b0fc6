//! Finds the labels of a YOLO data set.

use std::path::{Component, Path, PathBuf};

use super::config::Config;
use crate::read::input::Input;
use crate::read::{files, text};
use crate::{Error, Result};

/// The label files of the data set that a YAML file describes.
pub fn labels_of(yaml: &Path) -> Result<Vec<PathBuf>> {
    let config = Config::load(yaml)?;
    let home = yaml
        .parent()
        .filter(|it| *it != Path::new(""))
        .unwrap_or(Path::new("."));
    // Ultralytics looks in the working folder and in one called `datasets`. A data set that was
    // copied from another machine has a `path` that leads nowhere.
    let bases = [
        home.to_owned(),
        PathBuf::new(),
        home.join("datasets"),
        home.join("../datasets"),
    ];
    let root = config
        .root
        .iter()
        .flat_map(|root| bases.iter().map(move |it| it.join(root)));
    let root = root
        .into_iter()
        .find(|it| it.is_dir())
        .unwrap_or(home.to_owned());

    let is_elsewhere = root.canonicalize()? != home.canonicalize()?;
    let mut labels = if is_elsewhere {
        Vec::new()
    } else {
        below(&root)?
    };
    if labels.is_empty() {
        for split in &config.splits {
            labels.extend(of_split(&root, split)?);
        }
        labels.sort_by(|a, b| files::natural_order(&a.to_string_lossy(), &b.to_string_lossy()));
        labels.dedup();
    }
    if labels.is_empty() {
        labels = below(&root)?;
    }
    if labels.is_empty() {
        let root = root.display();
        let error = Error::new(format!(
            "found no .txt files in a `labels` folder in or below {root}"
        ));
        return Err(error.with_help("set `path:` to the folder of the data set"));
    }
    Ok(labels)
}

/// The labels in any `labels` folder below `root`.
fn below(root: &Path) -> Result<Vec<PathBuf>> {
    let mut labels = files::walk(root)?;
    labels.retain(|path| {
        let inside = path.strip_prefix(root).unwrap_or(path);
        is_label_file(path) && in_sibling(inside, "labels", "images").is_some()
    });
    Ok(labels)
}

/// The labels of a folder of images, or of a text file that lists images.
fn of_split(root: &Path, split: &str) -> Result<Vec<PathBuf>> {
    let split = root.join(split);
    let labels =
        |images: &Path| in_sibling(images, "images", "labels").unwrap_or(images.to_owned());
    let mut found = Vec::new();
    if split.is_file() {
        let list =
            text::load_even_if_empty(&Input::file(&split)).map_err(|it| it.in_file(&split))?;
        let label =
            |(_, image)| labels(&split.with_file_name("").join(image)).with_extension("txt");
        found.extend(text::lines(&list).map(label));
    } else if labels(&split).is_dir() {
        found = files::walk(&labels(&split))?;
    }
    found.retain(|path| is_label_file(path) && path.is_file());
    Ok(found)
}

fn is_label_file(path: &Path) -> bool {
    files::extension(path) == "txt" && !path.ends_with("classes.txt")
}

/// `path` with its last folder called `folder` replaced by `sibling`, if it has one.
pub fn in_sibling(path: &Path, folder: &str, sibling: &str) -> Option<PathBuf> {
    let mut parts: Vec<_> = path.components().map(Component::as_os_str).collect();
    *parts
        .iter_mut()
        .rfind(|part| part.eq_ignore_ascii_case(folder))? = sibling.as_ref();
    Some(parts.iter().collect())
}
