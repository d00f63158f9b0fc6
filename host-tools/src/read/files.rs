//! Lists folders, tells files by their names, and opens images.

use std::cmp::Ordering;
use std::fs;
use std::path::{Path, PathBuf};

use crate::Result;

/// The extensions of the images that can be opened.
pub const IMAGES: [&str; 9] = [
    "png", "jpg", "jpeg", "pgm", "pbm", "ppm", "pnm", "bmp", "webp",
];

/// The files in and below `folder` that are not hidden, in natural order.
pub fn walk(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in entries(folder)? {
        // A link to a folder is not followed, as it could lead in a circle.
        if fs::symlink_metadata(&path)?.is_dir() {
            files.extend(walk(&path)?);
        } else if !path.is_dir() {
            files.push(path);
        }
    }
    Ok(files)
}

/// What `folder` holds that is not hidden, in natural order.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let list = || {
        fs::read_dir(folder)?
            .map(|entry| Ok(entry?.path()))
            .collect()
    };
    let listed: Result<Vec<PathBuf>> = list();
    let mut paths = listed.map_err(|error| error.in_file(folder))?;
    paths.retain(|path| !file_name(path).starts_with('.'));
    paths.sort_by(|a, b| natural_order(&file_name(a), &file_name(b)));
    Ok(paths)
}

/// Orders text with its numbers by value, so that `frame2` comes before `frame10`.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    fn key(text: &str) -> impl Iterator<Item = (usize, &[u8])> {
        let runs = text
            .as_bytes()
            .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
        runs.map(|run| {
            if !run[0].is_ascii_digit() {
                return (usize::MAX, run);
            }
            let digits = &run[run.iter().take_while(|&&it| it == b'0').count()..];
            (digits.len(), digits)
        })
    }
    key(a).cmp(key(b)).then_with(|| a.cmp(b))
}

/// The image that has the same path as `path` but for its extension.
pub fn image_beside(path: &Path) -> Option<PathBuf> {
    let spellings = IMAGES
        .iter()
        .flat_map(|it| [it.to_string(), it.to_uppercase()]);
    spellings
        .map(|it| path.with_extension(it))
        .find(|it| it.is_file())
}

pub fn is_image(path: &Path) -> bool {
    IMAGES.contains(&extension(path).as_str())
}

pub fn is_yaml(path: &Path) -> bool {
    matches!(extension(path).as_str(), "yaml" | "yml")
}

pub fn extension(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

pub fn file_name(path: &Path) -> std::borrow::Cow<'_, str> {
    path.file_name().unwrap_or_default().to_string_lossy()
}

/// Decodes an image the way up that a viewer shows it.
pub fn decode_upright(
    reader: image::ImageReader<impl std::io::BufRead + std::io::Seek>,
) -> image::ImageResult<image::DynamicImage> {
    use image::ImageDecoder;
    let mut decoder = reader.into_decoder()?;
    image::Limits::default().reserve(decoder.total_bytes())?;
    let orientation = decoder.orientation()?;
    let mut image = image::DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    Ok(image)
}
