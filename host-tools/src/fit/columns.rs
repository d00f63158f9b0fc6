//! The columns that say how each row was fitted.

use pliant::export::angle;
use pliant::fit::Verdict;

use super::{Fit, Fitter};
use crate::Result;
use crate::data::{Column, Dataset};
use crate::geometry::distance;
use crate::model::Model;

/// Each row's fit, or none where its points fix no shape.
type Fits<const D: usize> = [Option<Fit<D>>];

/// A column with an empty cell for each row that has no value.
fn column<T>(name: impl Into<String>, rows: &[Option<T>], cell: impl Fn(&T) -> String) -> Column {
    Column::new(
        name,
        rows.iter()
            .map(|row| row.as_ref().map(&cell).unwrap_or_default()),
    )
}

pub(super) fn ok<const D: usize>(fits: &Fits<D>) -> Column {
    let cell = |fit: &Option<Fit<D>>| {
        if fit.as_ref().is_some_and(Fit::is_ok) {
            "1"
        } else {
            "0"
        }
    };
    Column::new("ok", fits.iter().map(cell))
}

/// The verdict, the residual in percent of size, the rejected landmarks, the hand and the weights.
pub(super) fn details<const D: usize>(model: &Model, fits: &Fits<D>) -> Vec<Column> {
    let verdict = |fit: &Option<Fit<D>>| match fit.as_ref().map(|fit| fit.outcome.verdict) {
        Some(Verdict::Plausible) => "plausible",
        Some(Verdict::TooFewPoints) => "too few points",
        Some(Verdict::Outside) => "outside",
        Some(_) => "doubtful",
        None => "no fit",
    };
    let rejected = |fit: &Fit<D>| {
        let landmarks = (0..model.landmarks).filter(|&landmark| fit.rejected[landmark]);
        landmarks
            .map(|landmark| model.point_name(landmark))
            .collect::<Vec<_>>()
            .join("|")
    };
    let mut columns = vec![
        Column::new("verdict", fits.iter().map(verdict)),
        column("residual", fits, |fit| {
            format!("{:.3}", 100.0 * fit.outcome.residual)
        }),
        column("rejected", fits, rejected),
    ];
    if model.both_hands {
        columns.push(column("mirrored", fits, |fit| {
            u8::from(fit.is_mirrored()).to_string()
        }));
    }
    let weight = |mode: usize| {
        column(format!("weight_{}", mode + 1), fits, |fit| {
            format!("{:.4}", fit.weights[mode])
        })
    };
    columns.extend((0..model.modes()).map(weight));
    columns
}

/// A hybrid's joint angles in degrees and its link lengths, measured as the files of `data` have them.
pub(super) fn joints<const D: usize>(
    model: &Model,
    fitter: &Fitter<D>,
    fits: &Fits<D>,
    data: &Dataset,
) -> Result<Vec<Column>> {
    let linkage = |(row, fit): (usize, &Option<Fit<D>>)| {
        let fit = fit.as_ref()?;
        let mut points: Vec<[f64; D]> = fitter
            .linkage(fit)?
            .iter()
            .map(|point| point.map(f64::from))
            .collect();
        let converted = data.to_true_proportions(row, points.as_flattened_mut());
        // As on the device, a bend reads the same in either hand.
        if fit.is_mirrored() {
            points.iter_mut().for_each(|point| point[0] = -point[0]);
        }
        Some(converted.map(|()| points))
    };
    let linkages = fits.iter().enumerate().map(linkage).map(Option::transpose);
    let linkages: Vec<Option<Vec<[f64; D]>>> = linkages.collect::<Result<_>>()?;
    let mut columns = Vec::new();
    for (joint, arms) in model.joint_arms().into_iter().enumerate() {
        let Some([from, to]) = arms else { continue };
        columns.push(column(
            format!("angle at {}", model.point_name(joint)),
            &linkages,
            |points| {
                let arm = |end: usize| {
                    let per_length = 1e6 / distance(&points[end], &points[joint]);
                    std::array::from_fn(|axis| {
                        (per_length * (points[end][axis] - points[joint][axis])) as i32
                    })
                };
                format!(
                    "{:.2}",
                    f64::from(angle::<D>(arm(from), arm(to))) * 360.0 / 2f64.powi(32)
                )
            },
        ));
    }
    for [a, b] in model.structure.bones() {
        let (from, to) = (a.min(b), a.max(b));
        let name = format!(
            "length from {} to {}",
            model.point_name(from),
            model.point_name(to)
        );
        columns.push(column(name, &linkages, |points| {
            (distance(&points[from], &points[to]) as f32).to_string()
        }));
    }
    Ok(columns)
}
