//! Pairs the rows of a data set with image files, by name.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use crate::data::{Column, Dataset};
use crate::read::files::{is_image, walk};
use crate::words::{counted, listed, same_name};
use crate::{Error, Result};

/// The image files in and below `folder`, in natural order.
///
/// # Errors
/// If there are none.
pub fn images_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = walk(folder)?;
    paths.retain(|path| is_image(path));
    if paths.is_empty() {
        return Err(
            Error::new("the folder holds no PNG, JPEG, PGM, BMP or WebP files").in_file(folder),
        );
    }
    Ok(paths)
}

/// Which image each row of a data set was labelled on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pairing {
    /// The column that names the images.
    pub names: Column,
    /// For each row, its image if that is there.
    pub images: Vec<Option<PathBuf>>,
    /// Lists of the rows and of the images that were left over.
    pub notes: Vec<String>,
}

impl Pairing {
    /// Pairs by the column that names the most images. A name may have folders before it, with
    /// either separator; they choose among files of one name. Its extension may differ or be absent.
    ///
    /// # Errors
    /// If no row names any of the images, or one could mean either of two.
    pub fn new(data: &Dataset, images: &[PathBuf]) -> Result<Self> {
        let index = Index::new(images);
        let merit = |column: &&Column| {
            let ranks: Vec<_> = column
                .iter()
                .filter_map(|cell| index.matches(cell).map(|(rank, _)| rank).max())
                .collect();
            let exact = ranks.iter().filter(|&&(is_exact, ..)| is_exact).count();
            (exact, ranks.len(), same_name(&column.name, "image"))
        };
        let Some(names) = data
            .columns
            .iter()
            .max_by_key(merit)
            .filter(|column| merit(column).1 > 0)
        else {
            let files = listed(images.iter().map(|path| path.to_string_lossy()));
            return Err(Error::new(format!(
                "no row of the shapes names any of the images {files}"
            ))
            .with_help("give each row its image's file name in a column headed `image`"));
        };
        let pair = |(row, cell): (usize, &str)| {
            let best = index.matches(cell).map(|(rank, _)| rank).max();
            let tied = index.matches(cell).filter(|&(rank, _)| Some(rank) == best);
            match tied.map(|(_, path)| path).collect::<Vec<_>>()[..] {
                [first, second, ..] => Err(Error::new(format!(
                    "{}: {cell:?} could be {} or {}",
                    data.place(row),
                    first.display(),
                    second.display()
                ))),
                ref one => Ok(one.first().copied().cloned()),
            }
        };
        let paired: Vec<Option<PathBuf>> =
            names.iter().enumerate().map(pair).collect::<Result<_>>()?;

        let used: HashSet<&PathBuf> = paired.iter().flatten().collect();
        let lacking = names.iter().zip(&paired).filter(|(_, path)| path.is_none());
        let spare = images.iter().filter(|path| !used.contains(path));
        let note = |noun: &str, lack: &str, mut items: Vec<String>| {
            let count = counted(items.len(), noun);
            items.dedup();
            (!items.is_empty()).then(|| format!("{count} with no {lack}: {}", listed(items)))
        };
        let notes = [
            note(
                "row",
                "image",
                lacking.map(|(name, _)| name.to_owned()).collect(),
            ),
            note(
                "image",
                "row",
                spare.map(|path| path.display().to_string()).collect(),
            ),
        ];
        Ok(Self {
            names: names.clone(),
            notes: notes.into_iter().flatten().collect(),
            images: paired,
        })
    }
}

/// Image files by their lower-case names without extension, each with the parts of its path, last first.
struct Index<'a>(HashMap<String, Vec<(Vec<String>, &'a PathBuf)>>);

impl<'a> Index<'a> {
    fn new(images: &'a [PathBuf]) -> Self {
        let mut index: HashMap<_, Vec<_>> = HashMap::new();
        for path in images {
            let parts: Vec<String> = parts(&path.to_string_lossy()).map(str::to_owned).collect();
            let files = index.entry(stem(&parts[0]).to_lowercase()).or_default();
            if files.iter().all(|&(_, known)| known != path) {
                files.push((parts, path));
            }
        }
        Self(index)
    }

    /// The files that a cell could mean. A better one has its very name, or more of its folders,
    /// or its letter case.
    fn matches(&self, cell: &str) -> impl Iterator<Item = ((bool, usize, usize), &'a PathBuf)> {
        let name = parts(cell).next().unwrap_or_default();
        let files = [stem(name), name]
            .into_iter()
            .find_map(|key| self.0.get(&key.to_lowercase()));
        files.into_iter().flatten().map(move |(known, path)| {
            let folders = parts(cell)
                .zip(known)
                .skip(1)
                .take_while(|(given, known)| same_name(given, known));
            let spelling =
                usize::from(name == known[0]) + usize::from(stem(name) == stem(&known[0]));
            (
                (same_name(name, &known[0]), folders.count(), spelling),
                *path,
            )
        })
    }
}

fn parts(path: &str) -> impl Iterator<Item = &str> {
    path.rsplit(['/', '\\'])
}

/// A name without its extension. Digits after a point are no extension, or 12.5 would name 12.png.
fn stem(name: &str) -> &str {
    match name.rsplit_once('.') {
        Some((stem, extension)) if extension.starts_with(char::is_alphabetic) => stem,
        _ => name,
    }
}
