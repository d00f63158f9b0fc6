//! Makes landmarks from the outlines of binary masks.

mod correspond;
mod trace;

use image::ImageReader;
use rayon::prelude::*;

use crate::data::Dataset;
use crate::data::source::{Position, Source, Space};
use crate::read::collect::{Collector, Points};
use crate::read::context::Context;
use crate::read::files;
use crate::read::files::decode_upright;
use crate::read::input::Input;
use crate::read::limits::{self, MAX_LOADED_BYTES, MAX_MASK_PIXELS};
use crate::read::options::MASK_POINTS;
use crate::words::counted;
use crate::{Error, Result};
use trace::{Mask, Outline};

pub fn read(inputs: &[Input], context: &mut Context) -> Result<Dataset> {
    context.apply("--resample");
    let (options, model) = (context.options, context.model.filter(|it| it.dims == 2));
    let points = options
        .resample
        .or(model.map(|it| it.landmarks))
        .unwrap_or(MASK_POINTS);
    limits::check_shapes(inputs.len(), points * 2)?;
    let outline = |input: &Input| {
        load(input)
            .and_then(Mask::outline)
            .map_err(|it| it.in_file(&input.path))
    };
    // Gathered first, so that the error is that of the first bad file on every run.
    let outlines: Vec<Result<Outline>> = inputs.par_iter().map(outline).collect();
    let outlines = outlines.into_iter().collect::<Result<Vec<_>>>()?;
    let lines: Vec<_> = outlines.iter().map(|outline| &outline.line).collect();

    let shapes = match model {
        Some(model) => correspond::resample_like(&model.generate(&[])?, &lines, points),
        None => correspond::resample(&lines, points),
    };

    let mut collector = Collector::new(&["image"]);
    for (input, shape) in inputs.iter().zip(shapes) {
        let source = Source {
            space: Space::Lengths,
            ..input.source(Position::Whole)
        };
        collector.push(
            source,
            Points::plain(&shape, 2),
            &[&files::file_name(&input.path)],
        )?;
    }
    let mut dataset = collector.finish()?;
    dataset.note(format!(
        "placed {points} points on the outline of each mask (--resample)"
    ));
    let mut report = |is_odd: fn(&Outline) -> bool, what: &str| {
        let mut odd = inputs.iter().zip(&outlines).filter(|(_, it)| is_odd(it));
        if let Some((first, _)) = odd.next() {
            let masks = counted(odd.count() + 1, "mask");
            dataset.note(format!(
                "in {masks} {what}, the first {}",
                first.path.display()
            ));
        }
    };
    report(
        |it| it.regions > 1,
        "the largest of several regions was taken",
    );
    report(|it| it.touches_edge, "the image's edge cuts the outline");
    Ok(dataset)
}

fn load(input: &Input) -> Result<Mask> {
    let failed = |error: image::ImageError| Error::new(error.to_string());
    let open =
        || Ok::<_, Error>(ImageReader::new(input.open(MAX_LOADED_BYTES)?).with_guessed_format()?);
    let (width, height) = open()?.into_dimensions().map_err(failed)?;
    limits::check(
        u64::from(width) * u64::from(height),
        MAX_MASK_PIXELS,
        "pixels",
    )?;
    let pixels = decode_upright(open()?).map_err(failed)?.into_luma_alpha16();
    // A cut-out has its shape in the alpha channel, whatever its colours.
    let alpha = || pixels.pixels().map(|pixel| pixel[1]);
    let channel = usize::from(alpha().min() != alpha().max());
    Mask::new(
        pixels.width() as usize,
        pixels.pixels().map(|pixel| pixel[channel]).collect(),
    )
}
