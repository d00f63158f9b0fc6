//! Learns what a model's edges look like from labelled images.

mod calibrate;
mod example;

use pliant::export::{WINDOW, window_at};
use pliant::{Freedom, Pose};
use rayon::prelude::*;

use example::{Example, mean_windows};

use crate::data::Shapes;
use crate::geometry::points;
use crate::locate::{Image, single};
use crate::model::{Appearance, Model, Projector, SearchTables};
use crate::numbers::{evenly_spaced, mean};
use crate::statistics::{median, visibility};
use crate::{Error, Result};

const FEWEST_IMAGES: usize = 3;
/// Mean profiles have long settled by this many images.
const MOST_IMAGES: usize = 2000;

const SMALLEST_PIXELS: f64 = 4.0;

/// Gives `model` the profiles of its edges, and thresholds for saying that it was found. `shapes`
/// are in pixels, and `image` opens the image of a row. Returns what there is to say about it.
///
/// # Errors
/// If the model is not 2-D, an image cannot be opened, or the shapes do not lie in their images.
pub fn learn_appearance(
    model: &mut Model,
    shapes: &Shapes,
    image: impl Fn(usize) -> Result<Image> + Sync,
) -> Result<Vec<String>> {
    let mut tables = SearchTables::with_appearance(model, true)?;
    if (shapes.landmarks(), shapes.dims()) != (model.landmarks, 2) {
        return Err(Error::new("the shapes do not have the model's landmarks"));
    }
    let mut examples = posed(model, shapes)?;
    if examples.len() < FEWEST_IMAGES {
        return Err(Error::new(format!(
            "profiles need at least {FEWEST_IMAGES} shapes with images, not {}",
            examples.len()
        )));
    }
    let scale = median(examples.iter().map(|example| example.pose.scale));
    if scale * model.size < SMALLEST_PIXELS {
        let message = format!(
            "the shapes are only {:.2} pixels across",
            scale * model.size
        );
        return Err(Error::new(message)
            .with_help("landmarks must be in pixels, not fractions of the image"));
    }
    let strides: Vec<f32> = pixel_strides(scale * model.size)
        .map(|stride| (stride / scale) as f32)
        .collect();
    let sample = |example: &mut Example| {
        example.windows = windows(example, &image(example.row)?, &tables, &strides);
        Ok(())
    };
    // Gathered first, so that the error is that of the first bad file on every run.
    let outcomes: Vec<Result<()>> = examples.par_iter_mut().map(sample).collect();
    outcomes.into_iter().collect::<Result<()>>()?;
    let seen = examples
        .iter()
        .flat_map(|example| &example.windows)
        .map(|window| f64::from(window.is_some()));
    if mean(seen) < 0.5 {
        return Err(
            Error::new("most landmarks are missing or lie outside their images")
                .with_help("landmarks must be in pixels, from the top left, with y down; a TPS file needs --image-size"),
        );
    }

    let (angle, angle_deviation) = usual_angle(&examples);
    let appearance = Appearance {
        windows: mean_windows(examples.iter()),
        strides,
        scale: scale as f32,
        angle: angle as f32,
        angle_deviation: angle_deviation as f32,
        threshold: 0.0,
        threshold_anywhere: 0.0,
    };
    let mut notes = vec![format!(
        "Learnt {} profiles at {} scales from {} images.",
        tables.probes.len(),
        appearance.strides.len(),
        examples.len()
    )];
    tables.appearance = Some(appearance.clone());
    let [threshold, threshold_anywhere] =
        calibrate::thresholds(model, &tables, &examples, &image, &mut notes)?;
    model.appearance = Some(Appearance {
        threshold,
        threshold_anywhere,
        ..appearance
    });
    Ok(notes)
}

/// The shapes that have a pose.
fn posed(model: &Model, shapes: &Shapes) -> Result<Vec<Example>> {
    let projector = Projector::new(model)?;
    let example = |row: usize| {
        let shape = points::<f64, 2>(shapes.shape(row));
        // A shape with gaps has no weights in closed form, and the mean gives its pose well enough.
        let weights = projector.project(shapes.shape(row)).unwrap_or_default();
        let seen = visibility(shape);
        let modelled = model.generate(&weights).ok()?;
        let pose = Pose::between(points(&modelled), shape, &seen, Freedom::Similarity).ok()?;
        Some(Example {
            row,
            shape: single(shapes.shape(row)),
            pose,
            windows: Vec::new(),
        })
    };
    Ok(evenly_spaced(shapes.len(), MOST_IMAGES)
        .into_iter()
        .filter_map(example)
        .collect())
}

/// Strides that halve, from about a 24th of the object's size to no less than a pixel.
fn pixel_strides(size: f64) -> impl Iterator<Item = f64> {
    let coarsest = size / 24.0;
    let halvings = coarsest.log2().round().clamp(1.0, 3.0) as i32;
    let finest = (coarsest / 2f64.powi(halvings)).max(1.0);
    (0..=halvings)
        .rev()
        .map(move |level| finest * 2f64.powi(level))
}

fn windows(
    example: &Example,
    image: &Image,
    tables: &SearchTables,
    strides: &[f32],
) -> Vec<Option<[f32; WINDOW]>> {
    let pose = Pose::planar(
        example.pose.scale as f32,
        example.pose.angle() as f32,
        [0.0; 2],
    );
    let mut upright = example.shape.clone();
    pose.inverse().apply(&mut upright);
    let (frame, upright) = (image.frame(), &upright);
    let level = |&stride: &f32| {
        tables.probes.iter().map(move |probe| {
            let (point, direction) = probe.line(upright)?;
            window_at(
                &frame,
                pose.turn(point),
                pose.turn(direction.map(|value| stride * value)),
            )
        })
    };
    strides.iter().flat_map(level).collect()
}

/// The circular mean and standard deviation of the poses' angles.
fn usual_angle(examples: &[Example]) -> (f64, f64) {
    const STEADIEST: f64 = 0.03;
    let [x, y] = [0, 1].map(|axis| {
        mean(
            examples
                .iter()
                .map(|example| example.pose.rotation[0][axis]),
        )
    });
    let deviation = (-2.0 * x.hypot(y).clamp(1e-6, 1.0).ln()).sqrt();
    (y.atan2(x), deviation.max(STEADIEST))
}
