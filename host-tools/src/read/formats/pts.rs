//! Reads the `.pts` files of the 300-W faces and of Cootes's tools: one shape, in pixels from 1.

use crate::data::Dataset;
use crate::data::source::{Conversion, Position, Source, Space};
use crate::read::collect::{Collector, Points};
use crate::read::context::Context;
use crate::read::input::Input;
use crate::read::text::{self, unexpected};
use crate::read::{files, number};
use crate::words::counted;
use crate::{Error, Result};

const FROM_ONE: Conversion = Conversion {
    scale: [1.0; 3],
    offset: [-1.0, -1.0, 0.0],
    used_scale: None,
};

pub fn read(input: &Input, context: &mut Context) -> Result<Dataset> {
    context.apply("--decimal");
    let text = text::load(input)?;
    let mut lines = text::lines(&text);
    let mut claimed = None;
    for (line, content) in lines.by_ref().take_while(|(_, content)| *content != "{") {
        let expected = || unexpected(content, "`version:`, `n_points:` or `{`").at_line(line);
        let (key, value) = content.split_once(':').ok_or_else(expected)?;
        if key.trim().eq_ignore_ascii_case("n_points") {
            claimed = Some(number::landmark_count(value.trim()).map_err(|it| it.at_line(line))?);
        }
    }
    let claimed = claimed.ok_or_else(|| Error::new("found no `n_points:` line"))?;

    let (mut numbers, mut dims) = (Vec::new(), None);
    loop {
        let cut_short = || Error::new("the file ends before its closing `}`");
        let (line, content) = lines.next().ok_or_else(cut_short)?;
        if content == "}" {
            let found = numbers.len() / dims.unwrap_or(2);
            if found != claimed {
                let found = counted(found, "point");
                let message = format!("found {found}, expected {claimed} as `n_points:` says");
                return Err(Error::new(message).at_line(line));
            }
            break;
        }
        let point = number::coordinates(content).map_err(|error| error.at_line(line))?;
        let dims = *dims.get_or_insert(point.len().clamp(2, 3));
        if point.len() != dims {
            return Err(unexpected(content, &format!("{dims} coordinates")).at_line(line));
        }
        numbers.extend(point);
    }
    if let Some((line, content)) = lines.next() {
        return Err(unexpected(content, "nothing after `}`").at_line(line));
    }

    let source = Source {
        conversion: FROM_ONE,
        space: Space::Lengths,
        ..input.source(Position::Whole)
    };
    let image = files::image_beside(&input.path).unwrap_or_default();
    let mut collector = Collector::new(&["image"]);
    collector.push(
        source,
        Points::plain(&numbers, dims.unwrap_or(2)),
        &[&files::file_name(&image)],
    )?;
    let mut dataset = collector.finish()?;
    dataset.note(".pts files count pixels from 1; subtracted 1");
    Ok(dataset)
}
