//! Learns a model from a data set.
//!
//! ```
//! use pliant_tools::model::Kind;
//! use pliant_tools::{synth, train};
//!
//! let worms = synth::Worm::default().sample(60, 1)?;
//! let trained = train::train(&worms, &train::Options::default())?;
//! assert_eq!(trained.model.kind, Kind::Hybrid);
//! # Ok::<(), pliant_tools::Error>(())
//! ```

mod align;
mod build;
mod choose;
mod contours;
mod distances;
mod examples;
mod gaps;
mod held_out;
mod metric;
mod modes;
mod nearest;
mod options;
mod parameters;
mod pca;
mod polynomial;
mod poses;
mod prepare;
mod recipe;
mod screen;
mod structure;
mod symmetry;
mod test_set;
mod velocities;

pub use choose::{Candidate, Choice};
pub use options::{HiddenPivots, Metric, Modes, Options, Pairs, Poses, Search};
pub use structure::read_pivots;
pub use test_set::error_on;

pub(crate) use choose::best_hybrid;
pub(crate) use examples::Examples;
pub(crate) use held_out::HeldOut;
pub(crate) use nearest::Nearest;
pub(crate) use poses::prepare as settle_defaults;
pub(crate) use prepare::prepare_examples;
pub(crate) use recipe::Recipe;
pub(crate) use structure::steadiest_links;

use crate::Result;
use crate::data::Dataset;
use crate::model::{Model, Projector, Reading};

/// A model, and what the trainer has to say about it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trained {
    /// The model.
    pub model: Model,
    /// The comparison that chose its kind, if there was one.
    pub choice: Option<Choice>,
    /// What was noticed about the data, or done to it, a sentence each.
    pub notes: Vec<String>,
}

/// Trains a model. The same data and options give the same model.
///
/// # Errors
/// If there are fewer than three usable shapes, a shape is collapsed, all shapes are alike, or the
/// options ask for what the data cannot give.
pub fn train(data: &Dataset, options: &Options) -> Result<Trained> {
    const SAMPLES: usize = 500;
    let mut notes = Vec::new();
    let (options, labels) = &poses::prepare(data, options, &mut notes)?;
    let examples = prepare_examples(data, options, &mut notes)?;
    let recipe = Recipe::new(&examples, options, &mut notes)?;
    let (recipe, choice, held_out) = choose::choose(&examples, recipe, options)?;

    let mut model = recipe.build(&examples.complete)?;
    model.names = data.names.clone();
    model.training.used_scale = data
        .sources
        .first()
        .and_then(|source| source.conversion.used_scale);
    model.training.reading = Reading::of(data);
    model.skeleton = data.links.clone();
    model.contours = match options.contours[..] {
        [] => contours::infer(&model, &mut notes)?,
        _ => options.contours.clone(),
    };
    // With few shapes, a fold may be unable to give a model that the whole set can.
    let held_out = held_out
        .filter(|held_out| held_out.modes == model.modes())
        .or_else(|| HeldOut::measure(&examples, &recipe, model.modes()).ok());
    model.training.held_out_error = held_out.as_ref().map(|held_out| held_out.error);
    model.training.held_out_fits = held_out.as_ref().map(|held_out| held_out.fits);

    let sampled = crate::statistics::evenly_spaced(examples.len(), SAMPLES);
    let projector = Projector::new(&model)?;
    let weights = |&row: &usize| {
        let weights = projector.project(examples.complete.shape(row))?;
        Ok(weights
            .into_iter()
            .map(|weight| ((weight * 1e3).round() / 1e3) as f32)
            .collect())
    };
    model.training.sample_weights = sampled.iter().map(weights).collect::<Result<_>>()?;
    if let Some(labels) = labels {
        model.poses = poses::learn(labels, &examples, &model, &mut notes)?;
    }
    model.parameters = parameters::learn(data, &examples, &model, options, &sampled)?;
    model.validate()?;
    Ok(Trained {
        model,
        choice,
        notes,
    })
}
