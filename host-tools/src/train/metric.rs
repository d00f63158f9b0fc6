//! Weighs a hybrid's lengths and angles against each other.
//!
//! Heap and Hogg multiply each angle by its link's mean length, which forgets that a joint moves
//! all that follows it. The pull-back metric measures a change of parameters by how far it moves
//! the landmarks: `G` is the mean of `JᵀJ` over examples, with pose projected out of `J`.

use nalgebra::DMatrix;

use super::pca::{self, Components, Spread};
use super::{Metric, Recipe, velocities};
use crate::data::Shapes;
use crate::geometry::points;
use crate::model::{Chart, Structure};
use crate::numbers::evenly_spaced;
use crate::statistics::span_moments;

const EXAMPLES: usize = 40;
/// Past this many parameters, `G` is formed only in the span of the data.
const LARGEST_FULL: usize = 320;

/// What turns each parameter into a distance along an arc (Heap and Hogg, section 4). Empty if
/// there are no joints.
pub(super) fn arc_lengths(structure: &Structure, aligned: &Shapes) -> Vec<f64> {
    let dims = aligned.dims();
    let mut arcs = vec![1.0; structure.joints.len() * dims];
    // A swing coordinate is the tangent of a quarter of the angle.
    let radians = if dims == 2 { 1.0 } else { 4.0 };
    let lengths: Vec<f64> = structure
        .bones()
        .map(|bone| span_moments(aligned, bone).0)
        .collect();
    let shortest = 1e-6 * lengths.iter().sum::<f64>() + f64::MIN_POSITIVE;
    for ([_, point], length) in structure.bones().zip(lengths) {
        arcs[point * dims + 1..][..dims - 1].fill(radians * length.max(shortest));
    }
    arcs
}

/// The modes of a hybrid, from the spread of its parameters as arcs.
pub(super) fn components<const D: usize>(
    spread: Spread,
    arcs: &[f64],
    chart: &Chart,
    aligned: &Shapes,
    landmarks: usize,
    recipe: &Recipe,
) -> Components {
    let mut found = match recipe.metric {
        Metric::Arc => spread.components(),
        Metric::PullBack => {
            let basis = match arcs.len() {
                width @ ..=LARGEST_FULL => DMatrix::identity(width, width),
                _ => spread.axes.clone(),
            };
            let directions = DMatrix::from_fn(basis.nrows(), basis.ncols(), |row, column| {
                basis[(row, column)] / arcs[row]
            });
            let pose_unknowns = recipe.align.freedom().count(D);
            let metric = pulled_back::<D>(&directions, chart, aligned, landmarks, pose_unknowns);
            // With covariance F Fᵀ, the eigenvectors Q of Fᵀ G F give modes F Q and analysis G F Q Λ⁻¹.
            let factor = basis.transpose() * spread.factor();
            let products = factor.transpose() * &metric * &factor;
            let total = products.trace();
            let (variances, mixtures) = pca::eigen(products);
            let synthesis = factor * mixtures;
            let analysis = pca::scale_columns(
                metric * &synthesis,
                variances.iter().map(|variance| variance.recip()),
            );
            Components::new(
                &spread.mean,
                &basis * synthesis,
                basis * analysis,
                variances,
                total,
            )
        }
    };
    for values in found.columns.iter_mut().chain([&mut found.mean]) {
        values
            .iter_mut()
            .zip(arcs)
            .for_each(|(value, arc)| *value /= arc);
    }
    for row in &mut found.analysis {
        row.iter_mut()
            .zip(arcs)
            .for_each(|(value, arc)| *value *= arc);
    }
    found
}

/// `G` between the columns of `directions`.
fn pulled_back<const D: usize>(
    directions: &DMatrix<f64>,
    chart: &Chart,
    aligned: &Shapes,
    landmarks: usize,
    pose_unknowns: usize,
) -> DMatrix<f64> {
    let width = directions.ncols();
    let by_point = |point: usize| {
        directions
            .column_iter()
            .map(move |column| std::array::from_fn(|axis| column[point * D + axis]))
    };
    let changes: Vec<[f64; D]> = (0..aligned.landmarks()).flat_map(by_point).collect();
    let as_matrix = |rates: &[[f64; D]], width: usize| {
        DMatrix::from_fn(width, landmarks * D, |lane, row| {
            rates[row / D * width + lane][row % D]
        })
    };
    let examples = evenly_spaced(aligned.len(), EXAMPLES);
    let mut metric = DMatrix::zeros(width, width);
    for &example in &examples {
        let (mut shape, mut rates) = (
            points::<f64, D>(aligned.shape(example)).to_vec(),
            changes.clone(),
        );
        chart.measure(&mut shape);
        velocities::place(chart, &mut shape, &mut rates, width);
        let mut jacobian = as_matrix(&rates, width);
        if pose_unknowns > 0 {
            let by_pose: Vec<[f64; D]> = (0..landmarks * pose_unknowns)
                .map(|index| {
                    velocities::by_pose(shape[index / pose_unknowns], index % pose_unknowns)
                })
                .collect();
            let poses = as_matrix(&by_pose, pose_unknowns).transpose().qr().q();
            jacobian -= &jacobian * &poses * poses.transpose();
        }
        metric.gemm(
            1.0 / examples.len() as f64,
            &jacobian,
            &jacobian.transpose(),
            1.0,
        );
    }
    metric
}
