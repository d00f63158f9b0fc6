//! Reads YOLO pose labels: a file an image, a line an object, in fractions of the image's size.

mod config;
mod folders;

use std::collections::BTreeSet;
use std::collections::hash_map::{Entry, HashMap};
use std::path::Path;

use crate::data::Dataset;
use crate::data::source::{Conversion, Position, Source, Space};
use crate::read::collect::{Collector, Points, add_links};
use crate::read::context::Context;
use crate::read::guess::fractions::LARGEST_FRACTION;
use crate::read::input::{self, Input};
use crate::read::options::keep_chosen;
use crate::read::text::{self, unexpected};
use crate::read::{files, number};
use crate::words::listed;
use crate::{Error, Result};
use config::Config;
use folders::in_sibling;
pub use folders::labels_of;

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
        || std::path::absolute(path).is_ok_and(|it| in_sibling(&it, "labels", "images").is_some());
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

/// A line of a label file.
struct Object<'a> {
    source: Source,
    config: &'a Config,
    image: String,
    /// The number of its class.
    class: String,
    numbers: Vec<f64>,
}

/// Reads label files as `yaml` describes them, or else as the YAML file above each does.
pub fn read(inputs: &[Input], yaml: Option<&Path>, context: &mut Context) -> Result<Dataset> {
    context.apply("--image-size");
    let folder = |input: &Input| input.path.parent().map(Path::to_owned);
    let mut configs = HashMap::new();
    for input in inputs {
        if let Entry::Vacant(new) = configs.entry(folder(input)) {
            new.insert(yaml.map_or_else(|| Config::for_label(&input.path), Config::load)?);
        }
    }
    let mut objects = input::all(inputs, |input| {
        objects(input, &configs[&folder(input)], context)
    })?;
    let class = |it: &Object| it.config.class(&it.class).to_owned();
    keep_chosen(&mut objects, &context.options.rows, "class", class);

    let mut collector = Collector::new(&["image", "class"]);
    for object in &objects {
        let points =
            keypoints(&object.numbers, object.config).map_err(|it| object.source.locate(it))?;
        collector.push(
            object.source.clone(),
            points,
            &[&object.image, &class(object)],
        )?;
    }
    let mut dataset = collector.finish()?;
    let classes: BTreeSet<String> = objects.iter().map(class).collect();
    let choice = format!("choose with --where class=NAME among {}", listed(&classes));
    let names = objects[0].keypoint_names();
    if let Some(odd) = objects.iter().find(|it| it.keypoint_names() != names) {
        let error = Error::new("the classes have different keypoints").with_help(choice);
        return Err(odd.source.locate(error));
    }
    if names.len() == dataset.shapes.landmarks() {
        dataset.names = names.to_vec();
    }
    add_links(&mut dataset, &objects[0].config.skeleton);
    dataset.note("multiplied YOLO's fractions by the width and height of the image");
    if classes.len() > 1 {
        dataset.note(format!("read several classes together; {choice}"));
    }
    Ok(dataset)
}

impl Object<'_> {
    fn keypoint_names(&self) -> &[String] {
        self.config.keypoint_names(&self.class)
    }
}

fn objects<'a>(
    input: &Input,
    config: &'a Config,
    context: &mut Context,
) -> Result<Vec<Object<'a>>> {
    let text = text::load_even_if_empty(input)?;
    if text.trim().is_empty() {
        return Ok(Vec::new());
    }
    let absolute = std::path::absolute(&input.path)?;
    let image = in_sibling(&absolute, "labels", "images").and_then(|it| files::image_beside(&it));
    let image = image.or_else(|| files::image_beside(&input.path));
    let size = image_size(image.as_deref(), context)?;
    let image = image.unwrap_or_default();
    let object = |(line, content)| {
        let numbers = number::coordinates(content).map_err(|error| error.at_line(line))?;
        // Ultralytics makes fractions of COCO's pixels by dividing alone, so the origin stays.
        let source = Source {
            conversion: Conversion::to_pixels(size),
            space: Space::Fractions(Some(size)),
            ..input.source(Position::Line(line))
        };
        let (image, class) = (
            files::file_name(&image).into_owned(),
            numbers[0].to_string(),
        );
        Ok(Object {
            source,
            config,
            image,
            class,
            numbers,
        })
    };
    text::lines(&text).map(object).collect()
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
    if let Some(pixel) = numbers[PREFIX..expected]
        .iter()
        .find(|it| it.abs() > LARGEST_FRACTION)
    {
        return Err(unexpected(
            &pixel.to_string(),
            "a fraction of the image's size",
        ));
    }
    Ok(Points {
        numbers: &numbers[PREFIX..expected],
        dims: 2,
        rated: each == 3,
    })
}

fn image_size(image: Option<&Path>, context: &mut Context) -> Result<[u32; 2]> {
    let stored = context.stored.image_size.filter(|_| image.is_none());
    match (context.options.image_size.or(stored), image) {
        (Some(size @ [width, height]), _) => {
            if context.decided.image_size.replace(size).is_none()
                && context.options.image_size.is_none()
            {
                context.notes.push(format!(
                    "took the images for {width}x{height} pixels, as in training (--image-size)"
                ));
            }
            Ok(size)
        }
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
