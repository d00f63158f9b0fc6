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
mod amended;
mod build;
mod choose;
mod contours;
mod distances;
mod examples;
mod folds;
mod gaps;
mod graph;
mod held_out;
mod metric;
mod modes;
mod nearest;
mod noise;
mod options;
mod parameters;
mod pca;
mod polynomial;
mod poses;
mod prepare;
mod recipe;
mod screen;
mod spin;
mod stage;
mod structure;
mod symmetry;
mod test_set;
mod velocities;

pub use choose::{Candidate, Choice};
pub use options::{HiddenPivots, Metric, Modes, Options, Pairs, Poses, Search};
pub use screen::{Fault, Outlier, Remedy};
pub use stage::Stage;
pub use structure::read_pivots;
pub use test_set::error_on;

pub(crate) use choose::Contender;
pub(crate) use examples::{Examples, Usable};
pub(crate) use held_out::HeldOut;
pub(crate) use nearest::Nearest;
pub(crate) use poses::prepare as settle_defaults;
pub(crate) use prepare::prepare_examples;
pub(crate) use recipe::Recipe;
pub(crate) use structure::steadiest_links;

use crate::Result;
use crate::data::Dataset;
use crate::model::{Align, Model, Projector, Reading};

/// A model, and what the trainer has to say about it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trained {
    /// The model.
    pub model: Model,
    /// The comparison that chose its kind, if there was one.
    pub choice: Option<Choice>,
    /// The shapes that had a fault, in the order of their rows.
    pub outliers: Vec<Outlier>,
    /// What was noticed about the data, or done to it, a sentence each.
    pub notes: Vec<String>,
}

/// Trains a model. The same data and options give the same model.
///
/// # Errors
/// If there are fewer than three usable shapes, a shape is collapsed, all shapes are alike, or the
/// options ask for what the data cannot give.
pub fn train(data: &Dataset, options: &Options) -> Result<Trained> {
    train_with_progress(data, options, |_| ())
}

/// As [`train`], but calls `progress` as each stage begins.
pub fn train_with_progress(
    data: &Dataset,
    options: &Options,
    progress: impl Fn(Stage),
) -> Result<Trained> {
    const SAMPLES: usize = 500;
    progress(Stage::Screening);
    let mut notes = Vec::new();
    let (options, labels) = &poses::prepare(data, options, &mut notes)?;
    let (usable, screened) = prepare_examples(data, options, &mut notes)?;
    let sample = usable.sample(folds::MOST_SHAPES);
    let recipe = Recipe::new(&sample, options, &mut notes)?;
    let (chosen, compared) = choose::choose(&sample, recipe, options, &progress)?;
    let (choice, held_out) = compared.unzip();

    progress(Stage::Building);
    let (model, held_out) = rayon::join(
        || chosen.recipe.build_all(&usable.shapes),
        || chosen.settle_held_out(held_out, chosen.modes),
    );
    let mut model = model.map_err(|error| screened.blame(error))?;
    notes.extend(chosen.limit.note(model.modes()));
    if options.are_drawings {
        poses::make_room(&sample, &mut model)?;
    }
    model.names = data.names.clone();
    model.training.used_scale = data
        .sources
        .first()
        .and_then(|source| source.conversion.used_scale);
    model.training.reading = Reading::of(data);
    model.both_hands = screened.is_flipped && options.align != Align::None;
    model.skeleton = data.links.clone();
    model.contours = match options.contours[..] {
        [] => contours::infer(&model, &mut notes)?,
        _ => options.contours.clone(),
    };
    progress(Stage::Measuring);
    // The whole set may have had fewer modes to give.
    let held_out = chosen.settle_held_out(held_out, model.modes());
    model.training.held_out_error = held_out.as_ref().map(|held_out| held_out.error);
    model.training.held_out_fits = held_out.as_ref().map(|held_out| held_out.fits);
    model.training.landmark_residuals = held_out
        .as_ref()
        .map(|held_out| held_out.landmark_residuals.clone())
        .unwrap_or_default();

    let sampled = crate::numbers::evenly_spaced(usable.shapes.len(), SAMPLES);
    let projector = Projector::new(&model)?;
    let weights = |&row: &usize| {
        let weights = projector.project(usable.shapes.shape(row))?;
        Ok(weights
            .into_iter()
            .map(|weight| ((weight * 1e3).round() / 1e3) as f32)
            .collect())
    };
    model.training.sample_weights = sampled.iter().map(weights).collect::<Result<_>>()?;
    if let Some(labels) = labels {
        model.poses = poses::learn(labels, &usable.shapes, &model, &mut notes)?;
    }
    model.parameters = parameters::learn(data, &usable, &model, options, &sampled)?;
    model.validate()?;
    Ok(Trained {
        model,
        choice,
        outliers: screened.outliers,
        notes,
    })
}
