//! Sets the kinds of model side by side on one data set.

use pliant::Pose;
use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;
use serde::Serialize;

use crate::data::{Dataset, Shapes};
use crate::emit::{Scalar, emit};
use crate::geometry::{in_dims, points, span, squared_distance};
use crate::model::{Align, Kind, Model, Runtime};
use crate::numbers::mean;
use crate::statistics::{size, span_moments, thinned};
use crate::train::{self, Contender, Modes, Recipe, steadiest_links};
use crate::{Error, Result};

/// How many random shapes are drawn from each model.
const DRAWS: usize = 200;
const MOST_SHAPES: usize = 2000;

/// The figures for each kind at each number of modes.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// By kind, then by number of modes.
    pub rows: Vec<Row>,
    /// What was noticed about the data, and which models could not be built.
    pub notes: Vec<String>,
}

/// One model's figures, all but the counts in percent.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Row {
    /// The kind of model.
    pub kind: Kind,
    /// Its number of modes.
    pub modes: usize,
    /// The share of the training variance that the modes hold.
    pub compactness: f64,
    /// The r.m.s. landmark distance on held-out shapes with pose and weights fitted, over size.
    pub held_out_error: f64,
    /// The mean r.m.s. distance from a random shape of the model to the nearest real one, over size.
    pub specificity: f64,
    /// The r.m.s. deviation of random shapes' link lengths from the real means, over the r.m.s. link
    /// length. Links are the data's skeleton, or else its steadiest distances.
    pub link_violation: f64,
    /// The bytes of the table in 16-bit integers, or `None` if it cannot be emitted so.
    pub table_bytes: Option<usize>,
}

/// Trains and measures each of `kinds` at each of `mode_counts`, calling `progress` after each.
/// Counts that the data cannot give are left out. Large sets are thinned to 2,000 shapes.
pub fn compare(
    data: &Dataset,
    options: &train::Options,
    kinds: &[Kind],
    mode_counts: &[usize],
    progress: impl Fn(),
) -> Result<Comparison> {
    let mut notes = Vec::new();
    let (options, _) = &train::settle_defaults(data, options, &mut notes)?;
    let examples = train::prepare_examples(data, options, &mut notes)?
        .0
        .sample(MOST_SHAPES);
    let (steadiest, scaled) = steadiest_links(&examples.complete, options.align);
    let links = if data.links.is_empty() {
        &steadiest
    } else {
        &data.links
    };
    let (mut rows, mut first_failure) = (Vec::new(), None);
    for &kind in kinds {
        let recipe = Recipe::new(&examples, &options.for_kind(kind), &mut notes)?;
        let mut has_failed = false;
        for &modes in mode_counts {
            let measure = || {
                let recipe = recipe.with_modes(Modes::Exactly(modes))?;
                let contender = match kind {
                    Kind::Hybrid => Contender::hybrid(&examples, &recipe, options)?,
                    _ => Contender::new(&examples, recipe)?,
                };
                let model = contender.recipe.build(&examples.complete)?;
                let drawn = in_dims!(model.dims, draw(&model))?;
                Ok(Row {
                    kind,
                    modes,
                    compactness: model.variance_percent().iter().sum(),
                    held_out_error: contender.held_out(modes)?.error,
                    specificity: in_dims!(model.dims, specificity(&drawn, &scaled, options.align)),
                    link_violation: link_violation(&drawn, &scaled, links, options.align),
                    table_bytes: emit(&model, Scalar::I16)
                        .ok()
                        .map(|emitted| emitted.table_bytes[0].1),
                })
            };
            match measure() as Result<Row> {
                Ok(row) => rows.push(row),
                Err(error) => {
                    // Larger counts fail for the same reason.
                    if !std::mem::replace(&mut has_failed, true) {
                        notes.push(format!(
                            "No {kind} model with {modes} modes: {}.",
                            error.message()
                        ));
                    }
                    first_failure.get_or_insert(error);
                }
            }
            progress();
        }
    }
    if rows.is_empty() {
        return Err(first_failure.unwrap_or_else(|| Error::new("there is nothing to compare")));
    }
    Ok(Comparison { rows, notes })
}

/// Shapes whose weights are normal, within ±3 standard deviations.
fn draw<const D: usize>(model: &Model) -> Result<Shapes> {
    let runtime = Runtime::<f64, D>::new(model)?;
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(0);
    let mut weight = |_| random.sample::<f64, _>(StandardNormal).clamp(-3.0, 3.0);
    let shapes = (0..DRAWS)
        .flat_map(|_| runtime.generate(&(0..model.modes()).map(&mut weight).collect::<Vec<_>>()));
    Shapes::new(model.landmarks, D, shapes.flatten().collect())
}

fn specificity<const D: usize>(drawn: &Shapes, real: &Shapes, align: Align) -> f64 {
    let real = thinned(real, (40_000 / real.landmarks()).max(100));
    let gap = |drawn: &[[f64; D]], real: &[[f64; D]]| {
        let pose = Pose::between(drawn, real, &[], align.freedom()).unwrap_or_default();
        mean(
            drawn
                .iter()
                .zip(real)
                .map(|(&from, to)| squared_distance(&pose.transform(from), to)),
        )
    };
    let nearest = |drawn| {
        real.iter()
            .map(|real| gap(points(drawn), points(real)))
            .fold(f64::MAX, f64::min)
            .sqrt()
    };
    100.0 * mean(drawn.iter().map(nearest)) / size(&real)
}

fn link_violation(drawn: &Shapes, real: &Shapes, links: &[[usize; 2]], align: Align) -> f64 {
    let lengths = |shapes| {
        links
            .iter()
            .map(|&link| span_moments(shapes, link).0)
            .collect::<Vec<_>>()
    };
    let expected = lengths(real);
    // Where scale is pose, a model's overall size is no fault of it.
    let scale = match align {
        Align::Similarity => expected.iter().sum::<f64>() / lengths(drawn).iter().sum::<f64>(),
        _ => 1.0,
    };
    let deviations = drawn.iter().flat_map(|shape| {
        links
            .iter()
            .zip(&expected)
            .map(move |(&link, length)| (scale * span(shape, drawn.dims(), link) - length).powi(2))
    });
    100.0 * (mean(deviations) / mean(expected.iter().map(|length| length * length))).sqrt()
}
