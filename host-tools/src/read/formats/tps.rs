//! Reads the TPS files of Rohlf's morphometrics programs.

use crate::data::Dataset;
use crate::data::source::{Conversion, Position, Source, Space};
use crate::model::Align;
use crate::polyline::Polyline;
use crate::read::collect::{Collector, Points};
use crate::read::context::Context;
use crate::read::input::{self, Input};
use crate::read::text::{self, unexpected};
use crate::read::{limits, number};
use crate::words::{counted, quoted};
use crate::{Error, Result};

struct Specimen {
    source: Source,
    dims: usize,
    landmarks: Vec<f64>,
    curves: Vec<Vec<f64>>,
    scale: Option<f64>,
    id: String,
    image: String,
}

pub fn read(inputs: &[Input], context: &mut Context) -> Result<Dataset> {
    let (options, model) = (context.options, context.model);
    let specimens = input::all(inputs, parse)?;
    let has_curves = specimens.iter().any(|it| !it.curves.is_empty());
    context.apply("--decimal");
    context.apply("--image-size");
    if has_curves {
        context.apply("--curves");
        context.apply("--resample");
    }
    let scaled = specimens.iter().filter(|it| it.scale.is_some()).count();
    // Scaling only some would mix millimetres with pixels.
    let is_all_scaled = scaled == specimens.len() && options.image_size.is_none();
    // Where size is part of the shape, specimens must be in the units that the model was trained in.
    let sized = model.filter(|model| model.alignment.method != Align::Similarity);
    let use_scale = sized
        .and_then(|model| model.training.used_scale)
        .unwrap_or(is_all_scaled);
    let bare = specimens.iter().find(|it| it.scale.is_none());
    if let Some(bare) = bare.filter(|_| use_scale) {
        return Err(bare.source.locate(Error::new(format!(
            "found no SCALE for {}, expected one: the model is in SCALE's units",
            bare.name()
        ))));
    }
    let with_curves = options.curves || options.resample.is_some();

    let mut collector = Collector::new(&["id", "image"]);
    for specimen in &specimens {
        let locate = |error| specimen.source.locate(error);
        let mut numbers = specimen.landmarks.clone();
        if with_curves {
            numbers.extend(
                specimen
                    .curve_points(&specimens[0], options.resample)
                    .map_err(locate)?,
            );
        }
        if numbers.is_empty() {
            let error = Error::new("found LM=0, expected landmarks");
            let help = "pass --curves to use the points of its curves";
            return Err(locate(if specimen.curves.is_empty() {
                error
            } else {
                error.with_help(help)
            }));
        }
        let scale = specimen.scale.filter(|_| use_scale);
        let conversion = conversion(specimen.dims, scale, options.image_size);
        let source = Source {
            conversion,
            space: Space::Lengths,
            ..specimen.source.clone()
        };
        collector.push(
            source,
            Points::plain(&numbers, specimen.dims),
            &[&specimen.id, &specimen.image],
        )?;
    }

    let mut dataset = collector.finish()?;
    if dataset.shapes.dims() == 2 {
        dataset.note("y points up in TPS files; turned it to point down");
    }
    if use_scale {
        dataset.note("multiplied each specimen by its SCALE");
    } else if is_all_scaled {
        dataset.note("left SCALE out, since the model was trained in pixels");
    } else if let Some(bare) = bare.filter(|_| scaled > 0 && options.image_size.is_none()) {
        let (all, name, place) = (specimens.len(), bare.name(), bare.source.describe());
        dataset.note(format!(
            "only {scaled} of {all} specimens have a SCALE; left all in pixels. The first without is {name}, in {place}"
        ));
    }
    if !with_curves && has_curves {
        dataset.note("left out the curves (--curves keeps them)");
    }
    Ok(dataset)
}

fn conversion(dims: usize, scale: Option<f64>, image_size: Option<[u32; 2]>) -> Conversion {
    let (unit, height) = (
        scale.unwrap_or(1.0),
        image_size.map_or(0.0, |[_, height]| f64::from(height)),
    );
    let (y_direction, y_origin) = if dims == 2 {
        (-1.0, height)
    } else {
        (1.0, 0.0)
    };
    Conversion {
        scale: [unit, y_direction * unit, unit],
        offset: [0.0, y_origin, 0.0],
        used_scale: Some(scale.is_some()),
    }
}

impl Specimen {
    fn name(&self) -> String {
        let name = [&self.id, &self.image]
            .into_iter()
            .find(|it| !it.is_empty());
        name.map_or("a specimen with no ID".to_owned(), |it| quoted(it))
    }

    /// The points of all curves, which must match those of the `first` specimen one for one.
    fn curve_points(&self, first: &Self, resample: Option<usize>) -> Result<Vec<f64>> {
        let lengths = |of: &Self| -> Vec<usize> {
            let length = |curve: &Vec<f64>| resample.unwrap_or(curve.len() / of.dims);
            of.curves.iter().map(length).collect()
        };
        let (found, expected) = (lengths(self), lengths(first));
        if found != expected {
            let first = first.source.describe();
            let error = Error::new(format!(
                "found curves of {found:?} points, expected {expected:?} as in {first}"
            ));
            return Err(error.with_help(if found.len() == expected.len() {
                "pass --resample N to give every curve N points"
            } else {
                "every specimen needs the same curves; without --curves, the landmarks alone are read"
            }));
        }
        limits::check_landmarks(found.iter().sum())?;
        let Some(count) = resample else {
            return Ok(self.curves.concat());
        };
        let resampled = |curve: &Vec<f64>| {
            let mut points = curve.chunks_exact(self.dims);
            let is_gap = |point: &[f64]| {
                point.iter().all(|&it| it == -1.0) || point.iter().any(|it| it.is_nan())
            };
            if points.len() < 2 || points.any(is_gap) {
                return vec![f64::NAN; count * self.dims];
            }
            let fractions = (0..count).map(|index| index as f64 / (count - 1) as f64);
            Polyline::new(curve.clone(), self.dims).sample(fractions)
        };
        Ok(self.curves.iter().flat_map(resampled).collect())
    }
}

fn parse(input: &Input) -> Result<Vec<Specimen>> {
    let text = text::load(input)?;
    let mut lines = text::lines(&text).peekable();
    let mut specimens: Vec<Specimen> = Vec::new();
    while let Some((line, content)) = lines.next() {
        let misplaced = |expected| unexpected(content, expected).at_line(line);
        let Some((key, value)) = content.split_once('=') else {
            return Err(match specimens.last() {
                Some(last) if number::coordinates(content).is_ok() => {
                    let claimed = last.curves.last().unwrap_or(&last.landmarks).len() / last.dims;
                    let message =
                        format!("found more points than the {claimed} that LM= or POINTS= counts");
                    Error::new(message).at_line(line)
                }
                _ => misplaced("a keyword such as LM="),
            });
        };
        let (key, value) = (key.trim().to_uppercase(), value.trim());
        if let "LM" | "LM3" = key.as_str() {
            // Some programs write the specimen's name here, and three coordinates under a plain LM=.
            let (count, id) = value.split_once(char::is_whitespace).unwrap_or((value, ""));
            let is_solid =
                |(_, next): &(u64, &str)| number::coordinates(next).is_ok_and(|it| it.len() == 3);
            let dims = if key == "LM3" || lines.peek().is_some_and(is_solid) {
                3
            } else {
                2
            };
            let landmarks = points(&mut lines, line, count, dims)?;
            let is_numbered = (1..)
                .zip(landmarks.iter().step_by(3))
                .all(|(n, &x)| x == f64::from(n));
            if key == "LM" && dims == 3 && is_numbered {
                return Err(
                    Error::new("found numbered points, expected only coordinates")
                        .at_line(line + 1),
                );
            }
            specimens.push(Specimen {
                source: input.source(Position::Line(line)),
                dims,
                landmarks,
                curves: Vec::new(),
                scale: None,
                id: id.trim().to_owned(),
                image: String::new(),
            });
            continue;
        }
        let specimen = specimens
            .last_mut()
            .ok_or_else(|| misplaced("LM= or LM3="))?;
        match key.as_str() {
            "POINTS" => specimen
                .curves
                .push(points(&mut lines, line, value, specimen.dims)?),
            "ID" => specimen.id = value.to_owned(),
            "IMAGE" => specimen.image = value.to_owned(),
            "SCALE" => match number::coordinate(value).map_err(|error| error.at_line(line))? {
                scale if scale < 0.0 => return Err(misplaced("a positive scale")),
                scale => specimen.scale = (scale > 0.0).then_some(scale),
            },
            _ => {}
        }
    }
    Ok(specimens)
}

/// The `count` points that the keyword on line `start` announces.
fn points<'a>(
    lines: &mut impl Iterator<Item = (u64, &'a str)>,
    start: u64,
    count: &str,
    dims: usize,
) -> Result<Vec<f64>> {
    let count = number::landmark_count(count).map_err(|error| error.at_line(start))?;
    let mut numbers = Vec::new();
    for found in 0..count {
        let Some((line, content)) = lines.next().filter(|(_, content)| !content.contains('='))
        else {
            let message = format!(
                "found {} below this line, expected {count}",
                counted(found, "point")
            );
            return Err(Error::new(message).at_line(start));
        };
        let point = number::coordinates(content).map_err(|error| error.at_line(line))?;
        if point.len() != dims {
            return Err(unexpected(content, &format!("{dims} coordinates")).at_line(line));
        }
        numbers.extend(point);
    }
    Ok(numbers)
}
