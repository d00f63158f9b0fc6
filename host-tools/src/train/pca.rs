//! Principal component analysis (Pilu et al., section 3) of rows that are made on demand.

use std::ops::Range;

use nalgebra::{DMatrix, DVector};
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

/// Writes one row of the data.
pub(super) type RowMaker<'a> = dyn Fn(usize, &mut [f64]) + Sync + 'a;

/// Past this many rows and columns, only the leading components are worth their time.
const LARGEST_EXACT: usize = 640;
/// Variances under this share of the largest are rounding.
const NEGLIGIBLE: f64 = 1e-11;

/// The mean and the principal axes of some rows, with divisor N.
pub(super) struct Spread {
    pub(super) mean: DVector<f64>,
    /// Orthonormal columns, by falling variance.
    pub(super) axes: DMatrix<f64>,
    pub(super) variances: Vec<f64>,
    pub(super) total: f64,
}

/// The tables of a model; see [`Model`](crate::model::Model).
pub(super) struct Components {
    pub(super) mean: Vec<f64>,
    pub(super) columns: Vec<Vec<f64>>,
    pub(super) analysis: Vec<Vec<f64>>,
    pub(super) variances: Vec<f64>,
    pub(super) total: f64,
}

impl Spread {
    /// Analyses `count` rows of `width` numbers. At least `wanted` axes are found, if they exist.
    pub(super) fn of(count: usize, width: usize, wanted: usize, row: &RowMaker<'_>) -> Self {
        if count <= width.min(LARGEST_EXACT) {
            return Self::of_few(count, width, row);
        }
        if width <= LARGEST_EXACT {
            return Self::within(None, count, width, row);
        }
        // Subspace iteration (Halko, Martinsson and Tropp, 2011).
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(0);
        let mut basis = DMatrix::from_fn(width, wanted + 48, |_, _| random.random_range(-1.0..1.0));
        for _ in 0..3 {
            basis = Moments::gather(Some(&basis), count, width, row)
                .product
                .qr()
                .q();
        }
        Self::within(Some(&basis), count, width, row)
    }

    /// With fewer rows than columns, the rows' products with each other make the smaller matrix.
    fn of_few(count: usize, width: usize, row: &RowMaker<'_>) -> Self {
        let mut rows = block(0..count, &DVector::zeros(width), row);
        let mean = rows.column_mean();
        rows.column_iter_mut()
            .for_each(|mut column| column -= &mean);
        let products = rows.transpose() * &rows / count as f64;
        let total = products.trace();
        let (variances, mixtures) = eigen(products);
        let mut axes = rows * mixtures;
        axes.column_iter_mut()
            .for_each(|mut axis| axis /= axis.norm());
        Self {
            mean,
            axes,
            variances,
            total,
        }
    }

    /// The axes that lie in the span of an orthonormal basis, or all of them.
    fn within(
        basis: Option<&DMatrix<f64>>,
        count: usize,
        width: usize,
        row: &RowMaker<'_>,
    ) -> Self {
        let Moments {
            mean,
            product,
            total,
        } = Moments::gather(basis, count, width, row);
        let (variances, axes) = match basis {
            None => eigen(product),
            Some(basis) => {
                let (variances, mixtures) = eigen(basis.transpose() * product);
                (variances, basis * mixtures)
            }
        };
        Self {
            mean,
            axes,
            variances,
            total,
        }
    }

    /// Each axis times its standard deviation, so that `F Fᵀ` is the covariance.
    pub(super) fn factor(&self) -> DMatrix<f64> {
        scale_columns(
            self.axes.clone(),
            self.variances.iter().map(|variance| variance.sqrt()),
        )
    }

    /// The linear model.
    pub(super) fn components(self) -> Components {
        let analysis = scale_columns(
            self.axes.clone(),
            self.variances
                .iter()
                .map(|variance| variance.sqrt().recip()),
        );
        Components::new(
            &self.mean,
            self.factor(),
            analysis,
            self.variances.clone(),
            self.total,
        )
    }
}

impl Components {
    /// Takes a column of `synthesis` and of `analysis` for each mode.
    pub(super) fn new(
        mean: &DVector<f64>,
        synthesis: DMatrix<f64>,
        analysis: DMatrix<f64>,
        variances: Vec<f64>,
        total: f64,
    ) -> Self {
        let signs: Vec<f64> = synthesis
            .column_iter()
            .map(|column| sign(column.as_slice()))
            .collect();
        let lists = |matrix| columns(&scale_columns(matrix, signs.iter().copied()));
        Self {
            mean: mean.as_slice().to_vec(),
            columns: lists(synthesis),
            analysis: lists(analysis),
            variances,
            total,
        }
    }

    /// Drops all but the first modes.
    pub(super) fn keep(&mut self, modes: usize, degree: usize) {
        self.columns.truncate(modes * degree);
        self.analysis.truncate(modes);
        self.variances.truncate(modes);
    }
}

/// An axis has no sign of its own. This one makes its first large entry positive.
pub(super) fn sign(axis: &[f64]) -> f64 {
    let largest = axis
        .iter()
        .fold(0.0f64, |most, value| most.max(value.abs()));
    axis.iter()
        .find(|value| value.abs() >= 0.9 * largest)
        .map_or(1.0, |value| value.signum())
}

pub(super) fn columns(matrix: &DMatrix<f64>) -> Vec<Vec<f64>> {
    matrix
        .column_iter()
        .map(|column| column.as_slice().to_vec())
        .collect()
}

pub(super) fn scale_columns(
    mut matrix: DMatrix<f64>,
    factors: impl Iterator<Item = f64>,
) -> DMatrix<f64> {
    matrix
        .column_iter_mut()
        .zip(factors)
        .for_each(|(mut column, factor)| column *= factor);
    matrix
}

/// The eigenvalues of a covariance that are more than rounding, largest first, and their vectors.
pub(super) fn eigen(matrix: DMatrix<f64>) -> (Vec<f64>, DMatrix<f64>) {
    let size = matrix.nrows();
    let is_usable = matrix.trace() > 0.0 && matrix.iter().all(|value| value.is_finite());
    let Some(found) = is_usable
        .then(|| matrix.try_symmetric_eigen(f64::EPSILON, 100 * size))
        .flatten()
    else {
        return (Vec::new(), DMatrix::zeros(size, 0));
    };
    let floor = NEGLIGIBLE * found.eigenvalues.max();
    let mut order: Vec<usize> = (0..size)
        .filter(|&index| found.eigenvalues[index] > floor)
        .collect();
    order.sort_by(|&a, &b| found.eigenvalues[b].total_cmp(&found.eigenvalues[a]));
    (
        order
            .iter()
            .map(|&index| found.eigenvalues[index])
            .collect(),
        found.eigenvectors.select_columns(&order),
    )
}

/// The least-squares map from the columns of `inputs` to those of `outputs`. What the inputs do
/// not fix is left at zero.
pub(super) fn regress(inputs: &DMatrix<f64>, outputs: &DMatrix<f64>) -> DMatrix<f64> {
    let (spreads, axes) = eigen(inputs * inputs.transpose());
    let inverse =
        scale_columns(axes.clone(), spreads.iter().map(|spread| spread.recip())) * axes.transpose();
    outputs * inputs.transpose() * inverse
}

/// Some rows, less `origin`, as the columns of a matrix.
pub(super) fn block(
    rows: impl IntoIterator<Item = usize, IntoIter: ExactSizeIterator>,
    origin: &DVector<f64>,
    row: &RowMaker<'_>,
) -> DMatrix<f64> {
    let rows = rows.into_iter();
    let mut block = DMatrix::zeros(origin.len(), rows.len());
    for (index, out) in rows.zip(block.as_mut_slice().chunks_mut(origin.len())) {
        row(index, out);
        out.iter_mut()
            .zip(origin.as_slice())
            .for_each(|(value, origin)| *value -= origin);
    }
    block
}

/// One pass over the rows.
struct Moments {
    mean: DVector<f64>,
    /// The covariance, times a basis if there is one.
    product: DMatrix<f64>,
    /// The trace of the covariance.
    total: f64,
}

impl Moments {
    fn gather(
        basis: Option<&DMatrix<f64>>,
        count: usize,
        width: usize,
        row: &RowMaker<'_>,
    ) -> Self {
        // The split does not depend on the number of threads, so neither does the rounding.
        const STRIPES: usize = 8;
        const BLOCK: usize = 256;
        // Sums about one of the rows lose no digits to a large mean.
        let mut origin = DVector::zeros(width);
        row(0, origin.as_mut_slice());
        let times_basis = |rows: DMatrix<f64>| match basis {
            Some(basis) => rows * basis,
            None => rows,
        };
        let stripe = |rows: Range<usize>| {
            let mut sums = Self {
                mean: DVector::zeros(width),
                product: DMatrix::zeros(width, basis.map_or(width, DMatrix::ncols)),
                total: 0.0,
            };
            for start in rows.clone().step_by(BLOCK) {
                let block = block(start..rows.end.min(start + BLOCK), &origin, row);
                sums.mean += block.column_sum();
                sums.total += block.norm_squared();
                sums.product
                    .gemm(1.0, &block, &times_basis(block.transpose()), 1.0);
            }
            sums
        };
        let bounds = |stripe: usize| count * stripe / STRIPES..count * (stripe + 1) / STRIPES;
        let stripes: Vec<Self> = (0..STRIPES)
            .into_par_iter()
            .map(|index| stripe(bounds(index)))
            .collect();
        let offset = stripes.iter().map(|sums| &sums.mean).sum::<DVector<f64>>() / count as f64;
        let product = stripes
            .iter()
            .map(|sums| &sums.product)
            .sum::<DMatrix<f64>>()
            / count as f64;
        Self {
            product: product
                - &offset * times_basis(DMatrix::from_row_slice(1, width, offset.as_slice())),
            total: stripes.iter().map(|sums| sums.total).sum::<f64>() / count as f64
                - offset.norm_squared(),
            mean: origin + offset,
        }
    }
}
