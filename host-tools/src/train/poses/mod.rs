//! Named poses, from labelled rows.

mod labels;

use pliant::Pose;

use super::amended::Amended;
use super::{Examples, HiddenPivots, Modes, Options, Search, steadiest_links};
use crate::Result;
use crate::data::{Dataset, Shapes};
use crate::geometry::{distance, in_dims, points, span};
use crate::model::{Align, Kind, Model, NamedPose, Projector};
use crate::numbers::mean;
use crate::statistics::span_moments;
use labels::Labels;

/// The largest weight that every number type holds, in standard deviations.
const LARGEST_WEIGHT: f64 = 4.0;
/// A pose that comes back further off than this share of its size deserves a note.
const NOTICEABLE: f64 = 0.01;

/// Finds the labels, and returns them with the options that suit them.
pub(crate) fn prepare(
    data: &Dataset,
    options: &Options,
    notes: &mut Vec<String>,
) -> Result<(Options, Option<Labels>)> {
    let (mut options, labels) = (options.clone(), Labels::find(data, &options.poses, notes)?);
    if let Some(labels) = &labels {
        notes.push(format!(
            "Column {:?} names the poses, {} in all; --poses none ignores it.",
            labels.heading,
            labels.groups.len()
        ));
        if labels.are_drawings {
            suit_drawings(&data.shapes, &mut options, notes);
        }
    }
    Ok((options, labels))
}

/// Settles what the options leave open so that each drawing comes back as it is.
fn suit_drawings(shapes: &Shapes, options: &mut Options, notes: &mut Vec<String>) {
    options.are_drawings = true;
    let mut settled = Vec::new();
    if options.align == Align::default() && !options.always_align {
        options.align = Align::None;
        settled.push("no alignment");
    }
    if options.modes == Modes::Default {
        options.modes = Modes::AtMost((shapes.len() - 1).max(1));
        settled.push("every mode");
    }
    if !settled.is_empty() {
        notes.push(format!(
            "So that each pose comes back as drawn, the model has {}.",
            settled.join(" and ")
        ));
    }
    let implies_kind = options.symmetry.is_some()
        || options.search != Search::Tree
        || options.hidden_pivots == HiddenPivots::Always;
    if options.kind.is_none() && !implies_kind {
        // Either kind gives the poses back, and so few say little under cross-validation.
        options.kind = Some(Kind::Linear);
        if has_swinging_limbs(shapes, options.align) {
            options.kind = Some(Kind::Hybrid);
            notes.push("The poses have rigid limbs, so blends follow arcs.".to_owned());
        }
    }
}

/// Whether the shapes are made of rigid links, one of which a straight blend would shorten.
fn has_swinging_limbs(shapes: &Shapes, align: Align) -> bool {
    /// The share of its length by which a rigid link may vary, or shrink in a blend.
    const SLACK: f64 = 0.1;
    if shapes.len() < 2 || shapes.landmarks() < 2 || shapes.missing_points() > 0 {
        return false;
    }
    let (links, shapes) = steadiest_links(shapes, align);
    let is_rigid = |&link: &[usize; 2]| {
        let (length, variance) = span_moments(&shapes, link);
        variance.sqrt() < SLACK * length
    };
    let shortens = |from: &[f64], to: &[f64]| {
        let halfway: Vec<f64> = from.iter().zip(to).map(|(a, b)| (a + b) / 2.0).collect();
        links.iter().any(|&link| {
            let length = |shape| span(shape, shapes.dims(), link);
            length(&halfway) < (1.0 - SLACK) * length(from).min(length(to))
        })
    };
    let shortens_some = |from| shapes.iter().any(|to| shortens(from, to));
    links.iter().all(is_rigid) && shapes.iter().any(shortens_some)
}

/// Lengthens each mode in which a drawing lies beyond the largest weight, as one of more than
/// seventeen can.
pub(super) fn make_room(examples: &Examples, model: &mut Model) -> Result<()> {
    let projector = Projector::new(model)?;
    let each = examples
        .complete
        .iter()
        .map(|shape| projector.project(shape));
    let each: Vec<Vec<f64>> = each.collect::<Result<_>>()?;
    for mode in (0..model.modes()).filter(|_| model.kind.degree() == 1) {
        let factor = each.iter().fold(1.0, |most, weights| {
            (weights[mode].abs() / LARGEST_WEIGHT).max(most)
        });
        model.columns[mode]
            .iter_mut()
            .for_each(|value| *value *= factor);
        model.analysis[mode]
            .iter_mut()
            .for_each(|value| *value /= factor);
        let added = model.training.variances[mode] * (factor * factor - 1.0);
        model.training.variances[mode] += added;
        model.training.total_variance += added;
    }
    Ok(())
}

/// The mean weights of each label's examples.
pub(super) fn learn(
    labels: &Labels,
    usable: &Amended<'_>,
    model: &Model,
    notes: &mut Vec<String>,
) -> Result<Vec<NamedPose>> {
    let projector = Projector::new(model)?;
    let (mut poses, mut worst) = (Vec::new(), (0.0, ""));
    for (name, rows) in &labels.groups {
        let kept = rows
            .iter()
            .filter_map(|row| usable.rows.binary_search(row).ok());
        let shapes: Vec<&[f64]> = kept.map(|index| usable.shape(index)).collect();
        if shapes.is_empty() {
            notes.push(format!(
                "Left out the pose {name:?}, which has no usable shape."
            ));
            continue;
        }
        let each = shapes.iter().map(|shape| projector.project(shape));
        let each: Vec<Vec<f64>> = each.collect::<Result<_>>()?;
        let weight = |mode: usize| {
            mean(each.iter().map(|weights| weights[mode])).clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT)
        };
        let weights: Vec<f64> = (0..model.modes()).map(weight).collect();
        if let [drawn] = shapes[..] {
            let miss = in_dims!(model.dims, miss(model, &model.generate(&weights)?, drawn));
            if miss > worst.0 {
                worst = (miss, name);
            }
        }
        poses.push(NamedPose {
            name: name.clone(),
            weights,
        });
    }
    if let (miss @ NOTICEABLE.., name) = worst {
        notes.push(format!(
            "The pose {name:?} comes back with a landmark {:.1}% of the size out of place; more --modes may bring it nearer.",
            100.0 * miss
        ));
    }
    Ok(poses)
}

/// The furthest that a generated landmark is from the drawn one, as a share of the model's size.
fn miss<const D: usize>(model: &Model, generated: &[f64], drawn: &[f64]) -> f64 {
    let (generated, drawn) = (points::<f64, D>(generated), points::<f64, D>(drawn));
    let freedom = model.alignment.method.freedom();
    let pose = Pose::between(drawn, generated, &[], freedom).unwrap_or_default();
    let gap = |(&drawn, generated): (_, &[f64; D])| distance(&pose.transform(drawn), generated);
    drawn.iter().zip(generated).map(gap).fold(0.0, f64::max) / model.size
}
