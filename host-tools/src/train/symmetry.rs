//! Mirror symmetry: finds left-right pairs, and makes a linear model exactly symmetric about x = 0.

use nalgebra::{DMatrix, SVector};
use pliant::{Freedom, Pose};

use super::pca::{self, Components};
use super::{Pairs, align};
use crate::data::Shapes;
use crate::geometry::{distance, dot, in_dims, points, points_mut, squared_distance};
use crate::model::{Align, Alignment, Symmetry};
use crate::numbers::mean;
use crate::statistics::cheapest;
use crate::{Error, Result};

/// How far a mean shape may be from its mirror image, as a share of its r.m.s. radius.
const LOPSIDED: f64 = 0.25;
const MOST_DETECTED: usize = 1000;

/// Each landmark's mirror image.
pub(super) fn partners(
    shapes: &Shapes,
    pairs: &Pairs,
    align: Align,
    notes: &mut Vec<String>,
) -> Result<Vec<usize>> {
    let Pairs::Given(pairs) = pairs else {
        let partners = in_dims!(shapes.dims(), detect(shapes, align))?;
        let pairs = partners
            .iter()
            .enumerate()
            .filter(|(landmark, partner)| landmark < partner);
        let pairs: Vec<String> = pairs
            .map(|(landmark, partner)| format!("{landmark}:{partner}"))
            .collect();
        notes.push(format!(
            "Found {} left-right pairs: {}.",
            pairs.len(),
            pairs.join(",")
        ));
        return Ok(partners);
    };
    let mut partners: Vec<usize> = (0..shapes.landmarks()).collect();
    for &[a, b] in pairs {
        if let Some(bad) = [a, b]
            .into_iter()
            .find(|&landmark| partners.get(landmark) != Some(&landmark))
        {
            return Err(Error::new(format!(
                "landmark {bad} is in two left-right pairs, or does not exist"
            )));
        }
        partners.swap(a, b);
    }
    Ok(partners)
}

/// The mirror image of flat coordinates about x = 0, with left and right landmarks exchanged.
pub(super) fn mirrored(shape: &[f64], partners: &[usize]) -> Vec<f64> {
    let dims = shape.len() / partners.len();
    let mut image: Vec<f64> = partners
        .iter()
        .flat_map(|partner| &shape[partner * dims..][..dims])
        .copied()
        .collect();
    image.iter_mut().step_by(dims).for_each(|x| *x = -*x);
    image
}

/// The part of `values` that mirroring multiplies by `parity`.
fn part(values: &[f64], partners: &[usize], parity: f64) -> Vec<f64> {
    values
        .iter()
        .zip(mirrored(values, partners))
        .map(|(value, image)| (value + parity * image) / 2.0)
        .collect()
}

/// The normal of the plane that best mirrors a centred shape on to itself.
fn mirror_normal<const D: usize>(shape: &[f64], partners: &[usize]) -> [f64; D] {
    let image = mirrored(shape, partners);
    let pose = Pose::<f64, D>::between(points(&image), points(shape), &[], Freedom::Rigid)
        .unwrap_or_default();
    // Flipping x and then turning by the pose is the reflection I − 2 n nᵀ.
    let reflection = DMatrix::from_fn(D, D, |row, column| {
        pose.rotation[column][row] * if column == 0 { -1.0 } else { 1.0 }
    });
    let (_, axes) =
        pca::eigen(DMatrix::identity(D, D) * 2.0 - &reflection - reflection.transpose());
    let sign = axes[(0, 0)].signum();
    std::array::from_fn(|axis| sign * axes[(axis, 0)])
}

/// How far a centred shape is from its own reflection, as a share of its r.m.s. radius.
fn lopsidedness<const D: usize>(shape: &[[f64; D]], partners: &[usize], normal: [f64; D]) -> f64 {
    let gaps = shape
        .iter()
        .zip(partners)
        .map(|(point, &partner)| squared_distance(&reflect(point, normal), &shape[partner]));
    (mean(gaps) / mean(shape.iter().map(|point| dot(point, point)))).sqrt()
}

fn reflect<const D: usize>(point: &[f64; D], normal: [f64; D]) -> [f64; D] {
    (SVector::from(*point) - SVector::from(normal) * (2.0 * dot(point, &normal))).into()
}

/// Turns the reference by the least rotation that puts its mirror plane at x = 0, and evens it out.
pub(super) fn stand_upright<const D: usize>(
    alignment: &mut Alignment,
    partners: &[usize],
) -> Result<()> {
    let x_axis: [f64; D] = std::array::from_fn(|axis| f64::from(axis == 0));
    if alignment.method != Align::None {
        let normal = SVector::from(mirror_normal::<D>(&alignment.reference, partners));
        let halfway = (normal + SVector::from(x_axis)).normalize().into();
        for point in points_mut(&mut alignment.reference) {
            *point = reflect(&reflect(point, halfway), x_axis);
        }
    }
    if lopsidedness(points(&alignment.reference), partners, x_axis) > LOPSIDED {
        return Err(Error::new(
            "with these left-right pairs, the mean shape is far from its own mirror image",
        )
        .with_help(match alignment.method {
            Align::None => {
                "check the pairs; without alignment, the shapes must be symmetric about x = 0"
            }
            _ => "check the pairs; a landmark in no pair must lie on the midline",
        }));
    }
    alignment.reference = part(&alignment.reference, partners, 1.0);
    let weights = alignment.weights.iter().zip(partners);
    alignment.weights = weights
        .map(|(weight, &partner)| (weight + alignment.weights[partner]) / 2.0)
        .collect();
    Ok(())
}

/// Shapes and their mirror images give modes that are symmetric or antisymmetric but for rounding.
/// This removes the rounding, so that the device can store half.
pub(super) fn make_exact(components: &mut Components, partners: &[usize]) -> Symmetry {
    components.mean = part(&components.mean, partners, 1.0);
    let mut antisymmetric = Vec::new();
    for (column, row) in components.columns.iter_mut().zip(&mut components.analysis) {
        let parity = dot(column, &mirrored(column, partners)).signum();
        *column = part(column, partners, parity);
        *row = column
            .iter()
            .map(|value| value / dot(column, column))
            .collect();
        antisymmetric.push(parity < 0.0);
    }
    Symmetry {
        partners: partners.to_vec(),
        antisymmetric,
    }
}

/// Tries planes through the mean shape, the upright one first, and pairs up reflected landmarks.
fn detect<const D: usize>(shapes: &Shapes, align: Align) -> Result<Vec<usize>> {
    let not_found = |why: &str| {
        Error::new(why.to_owned()).with_help("give the pairs, such as --symmetry 0:16,1:15")
    };
    if shapes.landmarks() > MOST_DETECTED {
        return Err(not_found(
            "left-right pairs can be found among at most 1000 landmarks",
        ));
    }
    let reference = align::rough_mean::<D>(shapes);
    let shape = points::<f64, D>(&reference);
    // A mirror's normal is a principal axis of the shape, unless two of those are equally long.
    let coordinates = DMatrix::from_column_slice(D, shape.len(), &reference);
    let principal = pca::columns(&pca::eigen(&coordinates * coordinates.transpose()).1);
    let around = (0..12)
        .map(|step| f64::from(step) * std::f64::consts::PI / 12.0)
        .map(|angle| vec![angle.cos(), angle.sin(), 0.0]);
    let attempt = |normal: Vec<f64>| {
        let mut normal = std::array::from_fn(|axis| normal[axis]);
        let mut partners = Vec::new();
        for _ in 0..3 {
            partners = pair_up(shape, normal);
            normal = mirror_normal(&reference, &partners);
        }
        (lopsidedness(shape, &partners, normal), normal[0], partners)
    };
    let attempts = around.chain(principal).map(attempt);
    let paired = attempts.filter(|(lopsided, _, partners)| {
        *lopsided < LOPSIDED / 2.0 && partners.iter().enumerate().any(|(a, &b)| a != b)
    });
    // Where a shape has several mirrors, left and right is the one that users mean.
    let preference = if align == Align::None { 1.0 } else { 0.1 };
    let best = cheapest(paired, |(lopsided, upright, _)| {
        lopsided - preference * upright
    });
    best.map(|(.., partners)| partners)
        .ok_or_else(|| not_found("the mean shape has no clear mirror symmetry"))
}

/// Pairs each landmark with the one nearest its reflection, surest first, and then exchanges
/// partners wherever that brings both pairs closer.
fn pair_up<const D: usize>(shape: &[[f64; D]], normal: [f64; D]) -> Vec<usize> {
    let gap = |a: usize, b: usize| distance(&reflect(&shape[a], normal), &shape[b]);
    let mut pairs: Vec<(f64, usize, usize)> = (0..shape.len())
        .flat_map(|a| (0..=a).map(move |b| (gap(a, b), a, b)))
        .collect();
    pairs.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let mut partners = vec![usize::MAX; shape.len()];
    for &(_, a, b) in &pairs {
        if partners[a] == usize::MAX && partners[b] == usize::MAX {
            (partners[a], partners[b]) = (b, a);
        }
    }
    let cost = |partners: &[usize], touched: [usize; 4]| -> f64 {
        let distinct = (0..4).filter(|&index| !touched[..index].contains(&touched[index]));
        distinct
            .map(|index| gap(touched[index], partners[touched[index]]).powi(2))
            .sum()
    };
    for &(_, a, b) in pairs
        .iter()
        .take(8 * shape.len())
        .cycle()
        .take(24 * shape.len())
    {
        let touched @ [_, _, c, d] = [a, b, partners[a], partners[b]];
        let mut trial = partners.clone();
        let (left, right) = (
            if c == a || c == b { d } else { c },
            if d == b || d == a { c } else { d },
        );
        (trial[left], trial[right]) = (right, left);
        (trial[a], trial[b]) = (b, a);
        let is_mutual = touched
            .iter()
            .all(|&landmark| trial[trial[landmark]] == landmark);
        if is_mutual && cost(&trial, touched) < cost(&partners, touched) {
            partners = trial;
        }
    }
    partners
}
