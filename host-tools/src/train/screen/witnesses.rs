//! Tells mistakes from what is rare but real. Mistakes differ from each other; a real pose, or
//! another species, recurs.

use std::collections::BTreeMap;

use pliant::{Freedom, Pose};
use rayon::prelude::*;

use super::fault::Fault;
use super::norms::Norms;
use super::points::Suspect;
use super::tuning::{ABSURD, GROSS_STRAIN, POPULATION, SAME_PLACE, SAME_SHAPE, SPIKE, WITNESSES};
use crate::geometry::{distance, points, squared_distance};
use crate::numbers::{evenly_spaced, mean};
use crate::train::amended::Amended;

/// The most shapes that are asked about one.
const MOST_ASKED: usize = 200;

type Shape<'a, const D: usize> = &'a [[f64; D]];

/// The faults of `rows`, each of which has a breach, but for those that others vouch for.
pub fn faults<const D: usize>(
    norms: &Norms,
    shapes: &Amended<'_>,
    rows: &[usize],
) -> Vec<(usize, Fault)> {
    let shape = |row: usize| points::<f64, D>(shapes.shape(row));
    let examine = |&row: &usize| {
        let suspect = Suspect::new(norms, shape(row).to_vec());
        (row, suspect.landmarks(), suspect.fault(), suspect)
    };
    let found: Vec<_> = rows.par_iter().map(examine).collect();
    // Shapes in the same pose have breaches at the same landmark.
    let mut strained: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for (row, landmarks, ..) in &found {
        for &landmark in landmarks {
            let rows = strained.entry(landmark).or_default();
            rows.extend((rows.len() < MOST_ASKED).then_some(row));
        }
    }
    let sound = evenly_spaced(shapes.len(), MOST_ASKED / 4).into_iter();
    let sound: Vec<_> = sound
        .filter(|row| rows.binary_search(row).is_err())
        .map(shape)
        .collect();
    let may_be_real =
        |suspect: &Suspect<'_, D>| suspect.strain() < ABSURD && !suspect.is_shuffled();
    let unlike = found
        .iter()
        .filter(|(.., fault, suspect)| *fault == Some(Fault::Shape) && may_be_real(suspect));
    let is_population = unlike.count() > WITNESSES.max(shapes.len() / POPULATION);
    // In a large set, a few typos agree by chance.
    let many = (shapes.len() / 100).clamp(WITNESSES, MOST_ASKED / 4);

    let is_real = |row: usize, chief: usize, fault: &Fault, suspect: &Suspect<'_, D>| {
        let others = |landmark: usize| -> Vec<_> {
            let others = strained.get(&landmark).into_iter().flatten();
            others
                .filter(|&&other| other != row)
                .map(|&other| shape(other))
                .collect()
        };
        let has_fellows = |needed| fellows(&suspect.points, &others(chief), &sound) >= needed;
        match fault {
            Fault::Points(wrong) => match wrong[..] {
                [one] if suspect.has_moved_soundly(one) => true,
                _ if suspect.strain() >= ABSURD => false,
                [one] if is_shared_place(suspect, one, &others(one), many) => true,
                _ => has_fellows(many),
            },
            Fault::Shape => {
                is_population && may_be_real(suspect)
                    || suspect.strain() < ABSURD && has_fellows(WITNESSES)
            }
            _ => false,
        }
    };
    let mistake = |(row, landmarks, fault, suspect): (_, Vec<usize>, Option<Fault>, _)| {
        let fault = fault.filter(|fault| !is_real(row, landmarks[0], fault, &suspect))?;
        Some((row, fault))
    };
    found.into_par_iter().filter_map(mistake).collect()
}

/// Whether `others` have a landmark where the suspect has it: a few roughly, if it is not far out,
/// or else `many` closely.
fn is_shared_place<const D: usize>(
    suspect: &Suspect<'_, D>,
    landmark: usize,
    others: &[Shape<'_, D>],
    many: usize,
) -> bool {
    let (links, shape) = (&suspect.norms.links, &suspect.points);
    let is_spike = links.bones_of(landmark).count() > 1 && suspect.broken_bones() > 1;
    let near = if is_spike { SPIKE } else { GROSS_STRAIN };
    let (strain, needed) = match suspect.strain() {
        strain if strain < near => (strain, WITNESSES),
        _ => (SPIKE, many),
    };
    let reach = SAME_PLACE * strain * links.size * links.scale(shape);
    let is_witness = |other: &&Shape<'_, D>| {
        let neighbours = links.neighbours[landmark].iter().copied();
        laid_over(other, shape, neighbours).is_some_and(|pose| {
            distance(&pose.transform(other[landmark]), &shape[landmark]) < reach
        })
    };
    others.iter().filter(is_witness).nth(needed - 1).is_some()
}

/// How many of `others` are far more like a shape than any `sound` one is.
fn fellows<const D: usize>(
    shape: Shape<'_, D>,
    others: &[Shape<'_, D>],
    sound: &[Shape<'_, D>],
) -> usize {
    if others.len() < WITNESSES {
        return 0;
    }
    let gap = |other: &Shape<'_, D>| {
        let pose = laid_over(other, shape, 0..shape.len())?;
        let squares = other
            .iter()
            .zip(shape)
            .map(|(&from, to)| squared_distance(&pose.transform(from), to));
        Some(mean(squares.filter(|square| !square.is_nan())).sqrt())
    };
    let reach = SAME_SHAPE * sound.iter().filter_map(gap).fold(f64::MAX, f64::min);
    others
        .iter()
        .filter_map(gap)
        .filter(|&gap| gap < reach)
        .count()
}

/// The pose that brings some landmarks of one shape closest to another's, where both have them.
fn laid_over<const D: usize>(
    from: Shape<'_, D>,
    to: Shape<'_, D>,
    landmarks: impl Iterator<Item = usize>,
) -> Option<Pose<f64, D>> {
    let pairs = landmarks.map(|landmark| (from[landmark], to[landmark]));
    let (from, to): (Vec<_>, Vec<_>) = pairs.filter(|(a, b)| !(a[0] + b[0]).is_nan()).unzip();
    Pose::between(&from, &to, &[], Freedom::Similarity).ok()
}
