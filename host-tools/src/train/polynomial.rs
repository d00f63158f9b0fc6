//! The polynomial regression model (Heap and Hogg, section 3, equation 2).

use nalgebra::DMatrix;

use super::Modes;
use super::pca::{self, Components, RowMaker, Spread};
use crate::model::next_power;
use crate::numbers::evenly_spaced;

const MOST_SHAPES: usize = 10_000;

/// For each mode, regresses what is left of the shapes on powers of its own first principal score,
/// and subtracts the curve.
pub(super) fn curves(
    spread: &Spread,
    count: usize,
    row: &RowMaker<'_>,
    degree: usize,
    modes: Modes,
) -> Components {
    let rows = pca::block(evenly_spaced(count, MOST_SHAPES), &spread.mean, row);
    let count = rows.ncols() as f64;
    let mut residual = spread.axes.transpose() * &rows;
    let centre = residual.column_mean();
    residual
        .column_iter_mut()
        .for_each(|mut column| column -= &centre);
    let mut mean = &spread.mean + &spread.axes * centre;
    let beyond_axes = spread.total - spread.variances.iter().sum::<f64>();
    let mut found = Components {
        mean: Vec::new(),
        columns: Vec::new(),
        analysis: Vec::new(),
        variances: Vec::new(),
        total: residual.norm_squared() / count + beyond_axes.max(0.0),
    };
    while !modes.is_met_by(&found.variances, found.total) {
        let (variances, axes) = pca::eigen(&residual * residual.transpose() / count);
        let Some(variance) = variances
            .first()
            .filter(|&&variance| variance > 1e-11 * found.total)
        else {
            break;
        };
        let axis = &spread.axes * axes.column(0);
        let gain = pca::sign(axis.as_slice()) / variance.sqrt();
        let scores = residual.tr_mul(&axes.column(0)) * gain;
        let features = DMatrix::from_fn(degree + 1, scores.len(), |power, shape| match power {
            0 => 1.0,
            _ => (1..power).fold(scores[shape], |feature, _| {
                next_power(feature, scores[shape])
            }),
        });
        let curve = pca::regress(&features, &residual);
        let before = residual.norm_squared();
        residual -= &curve * features;

        let curve = &spread.axes * curve;
        mean += curve.column(0);
        found
            .columns
            .extend(pca::columns(&curve).into_iter().skip(1));
        found.analysis.push((axis * gain).as_slice().to_vec());
        found
            .variances
            .push((before - residual.norm_squared()) / count);
    }
    found.mean = mean.as_slice().to_vec();
    found
}
