//! The columns that say how each row was fitted.

use pliant::fit::Verdict;
use pliant::track::Status;

use super::Fit;
use crate::data::Column;
use crate::model::Model;

/// Each row's fit, or none where its points fix no shape.
pub(super) type Fits<const D: usize> = [Option<Fit<D>>];

/// A column with an empty cell for each row that has no value.
pub(super) fn column<T>(
    name: impl Into<String>,
    rows: &[Option<T>],
    cell: impl Fn(&T) -> String,
) -> Column {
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

/// What a tracker made of each row, if they were tracked.
pub(super) fn statuses(statuses: &[Status]) -> Option<Column> {
    let name = |status: &Status| match status {
        Status::Lost => "lost",
        Status::Found => "found",
        Status::Following => "following",
    };
    (!statuses.is_empty()).then(|| Column::new("status", statuses.iter().map(name)))
}

/// The verdict, the residual, the rejected and the swapped landmarks, the hand, the weights and the
/// uncertainties. Distances are in percent of size.
pub(super) fn details<const D: usize>(model: &Model, fits: &Fits<D>) -> Vec<Column> {
    let verdict = |fit: &Option<Fit<D>>| match fit.as_ref().map(|fit| fit.outcome.verdict) {
        Some(Verdict::Plausible) => "plausible",
        Some(Verdict::TooFewPoints) => "too few points",
        Some(Verdict::Outside) => "outside",
        Some(_) => "doubtful",
        None => "no fit",
    };
    let names = |landmarks: &mut dyn Iterator<Item = usize>| {
        landmarks
            .map(|landmark| model.point_name(landmark))
            .collect::<Vec<_>>()
            .join("|")
    };
    let rejected =
        |fit: &Fit<D>| names(&mut (0..model.landmarks).filter(|&landmark| fit.rejected[landmark]));
    let mut columns = vec![
        Column::new("verdict", fits.iter().map(verdict)),
        column("residual", fits, |fit| {
            format!("{:.3}", 100.0 * fit.outcome.residual)
        }),
        column("rejected", fits, rejected),
    ];
    if !model.pairs().is_empty() {
        columns.push(column("swapped", fits, |fit| names(&mut fit.swapped())));
    }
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
    let uncertainty = |landmark: usize| {
        column(
            format!("uncertainty of {}", model.point_name(landmark)),
            fits,
            |fit| {
                format!(
                    "{:.2}",
                    100.0 * fit.uncertainty(landmark).unwrap_or_default()
                )
            },
        )
    };
    columns.extend((0..model.landmarks).map(uncertainty));
    columns
}
