//! Walks through XML, for the formats that are written in it.

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use crate::{Error, Result};

/// Its tag and the keys of its attributes are in lower case.
pub struct Element {
    pub tag: String,
    pub line: u64,
    pub text: String,
    attributes: Vec<(String, String)>,
}

impl Element {
    fn new(start: &BytesStart, line: u64) -> Result<Self> {
        let mut attributes = Vec::new();
        for attribute in start.attributes() {
            let attribute = attribute.map_err(malformed)?;
            // dlib does not escape an ampersand in a file's name.
            let value = unescape(&attribute.value).unwrap_or(attribute.value.clone());
            attributes.push((
                attribute.key.into_inner().to_ascii_lowercase(),
                value.trim().to_owned(),
            ));
        }
        let tag = start.name().into_inner().to_ascii_lowercase();
        Ok(Self {
            tag,
            line,
            text: String::new(),
            attributes,
        })
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        let found = self.attributes.iter().find(|it| it.0 == key);
        found.map(|it| it.1.as_str())
    }

    pub fn require(&self, key: &str) -> Result<&str> {
        let absent = || Error::new(format!("found a <{}> without `{key}`", self.tag));
        self.get(key).ok_or_else(absent)
    }
}

/// Calls `visit` at the end of each element, with the elements around it and then itself.
pub fn walk(text: &str, mut visit: impl FnMut(&[Element]) -> Result<()>) -> Result<()> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut open: Vec<Element> = Vec::new();
    let (mut line, mut counted_to) = (1, 0);
    loop {
        let event = reader.read_event();
        let position = (reader.buffer_position() as usize).clamp(counted_to, text.len());
        line += memchr::memchr_iter(b'\n', &text.as_bytes()[counted_to..position]).count() as u64;
        counted_to = position;
        let here = |error: Error| error.at_line(line);
        match (event.map_err(malformed).map_err(here)?, open.last_mut()) {
            (Event::Eof, None) => return Ok(()),
            (Event::Eof, _) => return Err(here(Error::new("the file ends inside an element"))),
            (Event::Start(start), _) => open.push(Element::new(&start, line).map_err(here)?),
            (Event::Text(text), Some(inner)) => inner.text.push_str(&text),
            (Event::End(_), Some(&mut Element { line, .. })) => {
                visit(&open).map_err(|error| error.at_line(line))?;
                open.pop();
            }
            _ => {}
        }
    }
}

fn malformed(error: impl std::fmt::Display) -> Error {
    Error::new(format!("not XML: {error}"))
}
