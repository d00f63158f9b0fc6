//! Reads the XML of dlib's `imglab`: images, boxes in them, and named parts in the boxes.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use crate::data::Dataset;
use crate::data::source::{Position, Source};
use crate::read::collect::{Collector, Points, unless_counting};
use crate::read::{files, limits, number, text};
use crate::words::counted;
use crate::words::quoted;
use crate::{Error, Result};

#[derive(Default)]
struct Object {
    line: u64,
    image: String,
    label: String,
    ignored: bool,
    parts: HashMap<String, [f64; 2]>,
}

pub fn read(path: &Path) -> Result<Dataset> {
    let mut objects = parse(&text::load(path)?)?;
    let boxes = objects.len();
    objects.retain(|object| !object.ignored && !object.parts.is_empty());
    if objects.is_empty() {
        return Err(Error::new(
            "found no <box> with a <part>, expected landmarks as dlib's imglab writes them",
        ));
    }
    let names: HashSet<&String> = objects.iter().flat_map(|it| it.parts.keys()).collect();
    let mut names: Vec<String> = names.into_iter().cloned().collect();
    names.sort_by(|a, b| files::natural_order(a, b));
    let given = objects.iter().map(|it| it.parts.len()).sum();
    limits::check_sparse(objects.len(), names.len(), given)?;

    let file: Arc<Path> = path.into();
    let mut collector = Collector::new(&["image", "label"]);
    for object in &objects {
        let part = |name| object.parts.get(name).copied().unwrap_or([f64::NAN; 2]);
        let numbers: Vec<f64> = names.iter().flat_map(part).collect();
        let source = Source::new(file.clone(), Position::Line(object.line));
        collector.push(
            source,
            Points::plain(&numbers, 2),
            &[&object.image, &object.label],
        )?;
    }
    let mut dataset = collector.finish()?;
    dataset.names = unless_counting(names);
    if boxes > objects.len() {
        let left_out = counted(boxes - objects.len(), "object");
        dataset.note(format!(
            "left out {left_out} with no parts, or marked to be ignored"
        ));
    }
    Ok(dataset)
}

fn parse(text: &str) -> Result<Vec<Object>> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut parser = Parser::default();
    let (mut line, mut counted_to) = (1, 0);
    loop {
        let event = reader.read_event();
        let position = (reader.buffer_position() as usize).clamp(counted_to, text.len());
        line += memchr::memchr_iter(b'\n', &text.as_bytes()[counted_to..position]).count() as u64;
        counted_to = position;
        let step = match event.map_err(malformed) {
            Ok(Event::Eof) if parser.open.is_empty() => return Ok(parser.objects),
            Ok(Event::Eof) => Err(Error::new("the file ends inside an element")),
            Ok(event) => parser.take(event, line),
            Err(error) => Err(error),
        };
        step.map_err(|error| error.at_line(line))?;
    }
}

#[derive(Default)]
struct Parser {
    objects: Vec<Object>,
    image: String,
    /// The names of the elements that have begun and not ended.
    open: Vec<String>,
}

impl Parser {
    fn take(&mut self, event: Event, line: u64) -> Result<()> {
        match (event, self.open.as_slice(), self.objects.last_mut()) {
            (Event::Start(element), ..) => self.begin(&element, line)?,
            (Event::End(_), ..) => drop(self.open.pop()),
            (Event::Text(text), [.., outer, inner], Some(object))
                if outer == "box" && inner == "label" =>
            {
                object.label.push_str(&text);
            }
            _ => {}
        }
        Ok(())
    }

    fn begin(&mut self, element: &BytesStart, line: u64) -> Result<()> {
        let tag = element.name().into_inner();
        let in_box = self.open.last().is_some_and(|it| it == "box");
        match (tag, self.objects.last_mut()) {
            ("image", _) => self.image = attribute(element, "file")?.unwrap_or_default(),
            ("box", _) => self.objects.push(Object {
                line,
                image: self.image.clone(),
                ignored: attribute(element, "ignore")?.is_some_and(|it| it == "1"),
                ..Object::default()
            }),
            ("part", Some(object)) if in_box => {
                let required = |key| {
                    let absent = || Error::new(format!("found a <part> without `{key}`"));
                    attribute(element, key)?.ok_or_else(absent)
                };
                let point = [
                    number::coordinate(&required("x")?)?,
                    number::coordinate(&required("y")?)?,
                ];
                let name = required("name")?;
                // `7` and `07` are one part.
                let name = name
                    .parse::<usize>()
                    .map_or(name, |number| number.to_string());
                if object.parts.insert(name.clone(), point).is_some() {
                    return Err(Error::new(format!(
                        "found part {} twice in one box",
                        quoted(&name)
                    )));
                }
            }
            _ => {}
        }
        self.open.push(tag.to_owned());
        Ok(())
    }
}

fn attribute(element: &BytesStart, key: &str) -> Result<Option<String>> {
    let Some(attribute) = element.try_get_attribute(key).map_err(malformed)? else {
        return Ok(None);
    };
    // dlib does not escape an ampersand in a file's name.
    let value = quick_xml::escape::unescape(&attribute.value).unwrap_or(attribute.value.clone());
    Ok(Some(value.trim().to_owned()))
}

fn malformed(error: impl std::fmt::Display) -> Error {
    Error::new(format!("not XML: {error}"))
}
