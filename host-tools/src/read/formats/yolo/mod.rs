//! Reads YOLO pose labels: a file an image, a line an object, in fractions of the image's size.

mod config;

use std::collections::hash_map::{Entry, HashMap};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use crate::data::Dataset;
use crate::data::source::{Conversion, Position, Source};
use crate::read::collect::{Collector, Points, add_links};
use crate::read::text::{self, unexpected};
use crate::read::{Options, files, number};
use crate::{Error, Result};
use config::Config;

/// The class and the four numbers of the box, which come before the keypoints.
const PREFIX: usize = 5;

/// Whether a text file that starts with `line` holds YOLO labels.
pub fn is_label(path: &Path, line: &str) -> bool {
    let Ok(numbers) = number::coordinates(line) else {
        return false;
    };
    let has_class = line
        .split_whitespace()
        .next()
        .is_some_and(|it| it.parse::<u32>().is_ok());
    let has_box = numbers
        .get(1..PREFIX)
        .is_some_and(|it| it.iter().all(|it| (0.0..=1.0).contains(it)));
    let in_labels =
        || std::path::absolute(path).is_ok_and(|it| in_sibling(&it, "images").is_some());
    if has_class && has_box {
        has_flags(&numbers) || in_labels() || config::find(path).is_some()
    } else {
        // An image with nothing in it has an empty file.
        line.is_empty() && in_labels()
    }
}

/// Whether every third number after the box is a visibility flag.
fn has_flags(numbers: &[f64]) -> bool {
    let keypoints = numbers.get(PREFIX..).unwrap_or_default();
    let is_flagged = |point: &[f64]| matches!(point, [_, _, 0.0 | 1.0 | 2.0]);
    !keypoints.is_empty() && keypoints.chunks(3).all(is_flagged)
}

/// The label files of the data set that a YAML file describes.
pub fn labels_of(yaml: &Path) -> Result<Vec<PathBuf>> {
    Config::load(yaml)?;
    let folder = yaml
        .parent()
        .filter(|it| *it != Path::new(""))
        .unwrap_or(Path::new("."));
    let mut labels = files::walk(folder)?;
    labels.retain(|path| {
        let inside = path.strip_prefix(folder).unwrap_or(path);
        files::extension(path) == "txt"
            && !path.ends_with("classes.txt")
            && in_sibling(inside, "images").is_some()
    });
    if labels.is_empty() {
        return Err(Error::new(
            "found no .txt files in a `labels` folder beside or below it",
        ));
    }
    Ok(labels)
}

pub fn read(paths: &[PathBuf], options: &Options) -> Result<Dataset> {
    let mut collector = Collector::new(&["image", "class"]);
    let mut configs: HashMap<Option<&Path>, Config> = HashMap::new();
    for path in paths {
        let config = match configs.entry(path.parent()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(Config::for_label(path)?),
        };
        read_labels(path, config, options, &mut collector).map_err(|error| error.in_file(path))?;
    }
    let mut dataset = collector
        .finish()
        .map_err(|error| error.in_file(&paths[0]))?;
    let config = &configs[&paths[0].parent()];
    if config.keypoint_names.len() == dataset.shapes.landmarks() {
        dataset.names.clone_from(&config.keypoint_names);
    }
    add_links(&mut dataset, &config.skeleton);
    dataset.note("multiplied YOLO's fractions by the width and height of the image");
    if dataset
        .column("class")
        .is_some_and(|it| it.iter().any(|class| class != it.cell(0)))
    {
        dataset.note("read several classes together; choose with --where class=NAME");
    }
    Ok(dataset)
}

fn read_labels(
    path: &Path,
    config: &Config,
    options: &Options,
    collector: &mut Collector,
) -> Result<()> {
    let text = text::load_even_if_empty(path)?;
    if text.trim().is_empty() {
        return Ok(());
    }
    let absolute = std::path::absolute(path)?;
    let image = in_sibling(&absolute, "images").and_then(|it| files::image_beside(&it));
    let image = image.or_else(|| files::image_beside(path));
    let [width, height] = image_size(image.as_deref(), options)?.map(f64::from);
    // Fractions start at the image's edge, and our pixels at the centre of the first.
    let conversion = Conversion {
        scale: [width, height, 1.0],
        offset: [-0.5, -0.5, 0.0],
        used_scale: None,
    };
    let image = image.unwrap_or_default();
    let file: Arc<Path> = path.into();
    for (line, content) in text::lines(&text) {
        let numbers = number::coordinates(content).map_err(|error| error.at_line(line))?;
        let points = keypoints(&numbers, config).map_err(|error| error.at_line(line))?;
        if let Some(pixel) = points.numbers.iter().find(|it| it.abs() > 4.0) {
            return Err(
                unexpected(&pixel.to_string(), "a fraction of the image's size").at_line(line),
            );
        }
        let class = numbers[0].to_string();
        let class = config.classes.get(&class).unwrap_or(&class);
        let source = Source {
            conversion,
            ..Source::new(file.clone(), Position::Line(line))
        };
        collector.push(source, points, &[&files::file_name(&image), class])?;
    }
    Ok(())
}

fn keypoints<'a>(numbers: &'a [f64], config: &Config) -> Result<Points<'a>> {
    let [landmarks, each] = match config.shape {
        Some(shape) => shape,
        None if has_flags(numbers) => [(numbers.len() - PREFIX) / 3, 3],
        None => {
            let error = Error::new("cannot tell the keypoints in this YOLO label");
            return Err(error.with_help(
                "put the data set's YAML file, with `kpt_shape`, above the `labels` folder",
            ));
        }
    };
    let expected = PREFIX + landmarks * each;
    // A prediction may end with the confidence of its box.
    if !(expected..=expected + 1).contains(&numbers.len()) {
        return Err(Error::new(format!(
            "found {} numbers, expected {expected}: a class, a box and {landmarks} keypoints of {each}",
            numbers.len()
        )));
    }
    Ok(Points {
        numbers: &numbers[PREFIX..expected],
        dims: 2,
        rated: each == 3,
    })
}

fn image_size(image: Option<&Path>, options: &Options) -> Result<[u32; 2]> {
    match (options.image_size, image) {
        (Some(size), _) => Ok(size),
        (None, Some(image)) => {
            upright_size(image).map_err(|it| Error::new(it.to_string()).in_file(image))
        }
        (None, None) => {
            let error = Error::new(
                "YOLO labels are fractions of the image's width and height, and its image was not found",
            );
            Err(error.with_help("pass the image size, such as --image-size 1920x1080"))
        }
    }
}

/// The size of an image as it is shown, which for a phone's photograph is not as it is stored.
fn upright_size(path: &Path) -> image::ImageResult<[u32; 2]> {
    use image::ImageDecoder;
    use image::metadata::Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
    let mut decoder = image::ImageReader::open(path)?
        .with_guessed_format()?
        .into_decoder()?;
    let (width, height) = decoder.dimensions();
    Ok(match decoder.orientation()? {
        Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH => [height, width],
        _ => [width, height],
    })
}

/// `path` with its last folder called `labels` replaced by `sibling`, if it has one.
fn in_sibling(path: &Path, sibling: &str) -> Option<PathBuf> {
    let mut parts: Vec<_> = path.components().map(Component::as_os_str).collect();
    *parts.iter_mut().rfind(|part| **part == "labels")? = sibling.as_ref();
    Some(parts.iter().collect())
}
