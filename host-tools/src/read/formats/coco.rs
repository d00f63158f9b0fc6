//! Reads COCO keypoints: an annotation file, or a detector's list of results.

use std::collections::{BTreeSet, HashMap};

use serde::Deserialize;
use serde_json::{Number, Value};

use super::json::{self, label};
use crate::data::Dataset;
use crate::data::source::{Position, Source};
use crate::read::collect::{Collector, Points, add_links};
use crate::read::context::Context;
use crate::read::input::Input;
use crate::read::number;
use crate::read::options::keep_chosen;
use crate::words::{counted, listed};
use crate::{Error, Result};

#[derive(Default, Deserialize)]
#[serde(default)]
struct File {
    images: Vec<Image>,
    categories: Vec<Category>,
    annotations: Option<Vec<Annotation>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Image {
    id: Value,
    file_name: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Category {
    id: Value,
    name: Value,
    keypoints: Option<Vec<Value>>,
    skeleton: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Annotation {
    id: Value,
    image_id: Value,
    category_id: Value,
    score: Value,
    iscrowd: Value,
    keypoints: Option<Vec<Item>>,
}

impl Annotation {
    /// A crowd is a region with many objects, and no shape.
    fn is_crowd(&self) -> bool {
        matches!(label(&self.iscrowd).as_str(), "1" | "true")
    }
}

/// An item of `keypoints`, which some tools write as a list of points.
///
/// An untagged `f64` would fail in any build that turns on serde_json's `arbitrary_precision`.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a number in \"keypoints\"")]
enum Item {
    Number(Option<Number>),
    Point(Box<[Option<Number>; 3]>),
}

impl Item {
    fn numbers(&self) -> &[Option<Number>] {
        match self {
            Self::Number(number) => std::slice::from_ref(number),
            Self::Point(point) => point.as_slice(),
        }
    }
}

/// An annotation with keypoints.
struct Instance<'a> {
    source: Source,
    annotation: &'a Annotation,
    items: &'a [Item],
    category: Option<&'a Category>,
    category_name: String,
}

pub fn read(input: &Input, context: &mut Context) -> Result<Dataset> {
    let file = parse(&json::load(input)?)?;
    let mut instances = instances(&file, input)?;
    let annotations = || file.annotations.iter().flatten();
    let crowds = annotations().filter(|it| it.is_crowd()).count();
    let left_out = annotations().count() - crowds - instances.len();
    let categories =
        |of: &[Instance]| -> BTreeSet<_> { of.iter().map(|it| it.category_name.clone()).collect() };
    let choice = format!(
        "choose with --where category=NAME among {}",
        listed(categories(&instances))
    );
    // Categories may differ in their landmarks, so they are chosen before shapes are compared.
    keep_chosen(&mut instances, &context.options.rows, "category", |it| {
        it.category_name.clone()
    });
    let first = &instances[0];
    if instances.iter().any(|it| it.names() != first.names()) {
        return Err(Error::new("the categories have different keypoints").with_help(choice));
    }

    let images: HashMap<_, _> = file
        .images
        .iter()
        .map(|it| (label(&it.id), label(&it.file_name)))
        .collect();
    let mut collector = Collector::new(&["id", "image", "category", "score"]);
    for instance in &instances {
        let Annotation {
            id,
            image_id,
            score,
            ..
        } = instance.annotation;
        let image_id = label(image_id);
        let image = images.get(&image_id).unwrap_or(&image_id);
        let locate = |error| instance.source.locate(error);
        let numbers = instance.items.iter().flat_map(Item::numbers);
        let value = |it: &Number| it.as_f64().unwrap_or(f64::INFINITY);
        let numbers = numbers.map(|it| number::in_range(it.as_ref().map_or(f64::NAN, value)));
        let numbers = numbers.collect::<Result<Vec<_>>>().map_err(locate)?;
        let rated = instance.is_rated(numbers.len()).map_err(locate)?;
        let points = Points {
            numbers: &numbers,
            dims: 2,
            rated,
        };
        let labels = [&label(id), image, &instance.category_name, &label(score)];
        collector.push(instance.source.clone(), points, &labels.map(String::as_str))?;
    }

    let mut dataset = collector.finish()?;
    dataset.scored = true;
    dataset.names = first.names().iter().map(label).collect();
    if let Some(category) = first.category {
        add_links(&mut dataset, &skeleton(&category.skeleton));
    }
    if crowds > 0 {
        dataset.note(format!("left out {}", counted(crowds, "crowd")));
    }
    if left_out > 0 {
        dataset.note(format!(
            "left out {} without keypoints",
            counted(left_out, "annotation")
        ));
    }
    if categories(&instances).len() > 1 {
        dataset.note(format!(
            "read several categories with the same keypoints together; {choice}"
        ));
    }
    Ok(dataset)
}

fn parse(text: &str) -> Result<File> {
    const WHAT: &str = "COCO keypoints";
    if !text.trim_start().starts_with('[') {
        return json::parse(text, WHAT);
    }
    Ok(File {
        annotations: json::parse(text, WHAT)?,
        ..File::default()
    })
}

fn instances<'a>(file: &'a File, input: &Input) -> Result<Vec<Instance<'a>>> {
    let absent = || Error::new("found no \"annotations\", expected COCO keypoints");
    let annotations = file.annotations.as_ref().ok_or_else(absent)?;
    let categories: HashMap<_, _> = file
        .categories
        .iter()
        .map(|it| (label(&it.id), it))
        .collect();
    let instance = |(number, annotation): (u64, &'a Annotation)| {
        let id = label(&annotation.category_id);
        let category = categories.get(&id).copied();
        Some(Instance {
            items: annotation
                .keypoints
                .as_deref()
                .filter(|it| !it.is_empty() && !annotation.is_crowd())?,
            source: input.source(Position::Record("annotation", number)),
            annotation,
            category,
            category_name: category
                .map(|it| label(&it.name))
                .filter(|it| !it.is_empty())
                .unwrap_or(id),
        })
    };
    let instances: Vec<_> = (1..).zip(annotations).filter_map(instance).collect();
    if instances.is_empty() {
        let (images, annotations) = (
            counted(file.images.len(), "image"),
            counted(annotations.len(), "annotation"),
        );
        let error = Error::new(format!(
            "found no keypoints: the file has {images} and {annotations}"
        ));
        return Err(error.with_help("export the labels in the COCO keypoints format"));
    }
    Ok(instances)
}

impl Instance<'_> {
    fn names(&self) -> &[Value] {
        self.category
            .and_then(|it| it.keypoints.as_deref())
            .unwrap_or_default()
    }

    /// Whether `found` numbers give each keypoint its visibility, as they should; some tools write only x and y.
    fn is_rated(&self, found: usize) -> Result<bool> {
        let expected = match (found, self.names().len()) {
            (found, 0) if found.is_multiple_of(3) => return Ok(true),
            (found, names) if found == 3 * names => return Ok(true),
            (found, names) if found == 2 * names => return Ok(false),
            (_, 0) => "3 for each keypoint".to_owned(),
            (_, names) => format!("3 for each of the category's {names}"),
        };
        Err(Error::new(format!(
            "found {found} numbers in \"keypoints\", expected {expected}"
        )))
    }
}

/// The pairs of numbers in `links`. Any other end is out of range for every shape.
fn skeleton(links: &Value) -> Vec<[usize; 2]> {
    let end = |link: &Value, end: usize| label(&link[end]).parse().unwrap_or(usize::MAX);
    let links = links.as_array().into_iter().flatten();
    links.map(|link| [end(link, 0), end(link, 1)]).collect()
}
