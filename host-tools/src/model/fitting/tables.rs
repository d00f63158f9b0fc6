//! The limits of a fit, and how packets are coded.

use pliant::Freedom;
use pliant::export::{self, Format, Limits, Magnitude, Pairs, Swaps, View};
use pliant::fit::Calibration;

use super::limits::{WRONG_DISTANCE, least_noise, limits, own_residual};
use super::starts::Starts;
use super::triangles::triangles;
use super::unseen;
use crate::Result;
use crate::geometry::in_dims;
use crate::model::{HeldOutFits, Kind, Model, ViewTables};

/// How far past its 99th percentile on held-out shapes a measure is still plausible.
const MARGIN: f64 = 1.5;
/// Keypoints jitter more than the labels that a model is trained on, so this much residual, as a
/// share of size, is allowed besides the model's own.
const JITTER: f64 = 0.03;
/// Shuffled landmarks leave little more than this, whatever the training data were like.
const LARGEST_RESIDUAL: f64 = 0.12;
/// The r.m.s. distance from the mean, as a share of size, within which shapes are much like it.
const STIFF: f64 = 0.06;
/// The first mode's rank. One with 2⁻²⁴ of its deviation is lost in the rounding of `f32`.
const TOP_RANK: u8 = 24;

impl HeldOutFits {
    fn wrong_distance(&self) -> f64 {
        self.high_distance
            .clamp(WRONG_DISTANCE, 2.0 * WRONG_DISTANCE)
    }

    /// For a model that could not be cross-validated: generous multiples of what its modes leave.
    fn guessed(model: &Model) -> Self {
        let training = &model.training;
        let unexplained = training.total_variance - training.variances.iter().sum::<f64>();
        let residual = (unexplained.max(0.0) / model.landmarks as f64).sqrt() / model.size;
        Self {
            median_residual: residual,
            high_residual: 3.0 * residual,
            high_distance: 6.0 * residual,
            high_weight: 0.0,
        }
    }
}

/// What the device needs to fit, track and pack.
#[derive(Clone, Debug, PartialEq)]
pub struct Fitting {
    freedom: Freedom,
    size: f32,
    fits: HeldOutFits,
    steps: u8,
    pub(crate) tables: ViewTables,
    starts: Starts,
    own_residual: Magnitude,
    least_noise: Magnitude,
    limits: Vec<Limits>,
    pub(crate) pairs: Pairs<Vec<[u16; 2]>>,
    triangles: Vec<[u16; 4]>,
    ranks: Vec<u8>,
    fingerprint: u16,
}

impl Fitting {
    /// Derives the tables. The same model gives the same ones.
    pub fn new(model: &Model) -> Result<Self> {
        let tables = ViewTables::new(model)?;
        let fits = (model.training.held_out_fits).unwrap_or_else(|| HeldOutFits::guessed(model));
        // Shapes that are all much like their mean need few starts, and any will do for a pose.
        let is_stiff =
            model.training.total_variance < model.landmarks as f64 * (STIFF * model.size).powi(2);
        let (starts, steps) = match model.kind {
            Kind::Linear if is_stiff => (4, 3),
            Kind::Linear => (8, 4),
            _ => (export::MOST_STARTS, 5),
        };
        let mut fitting = Self {
            freedom: model.alignment.method.freedom(),
            size: model.size as f32,
            fits,
            steps,
            starts: Starts::new(model, &tables, starts),
            own_residual: Magnitude::from_f32(own_residual(model, &fits) as f32),
            least_noise: Magnitude::from_f32(least_noise(model, &fits) as f32),
            limits: limits(model, &fits, fits.wrong_distance())?,
            pairs: Pairs(
                model
                    .pairs()
                    .iter()
                    .map(|pair| pair.map(|landmark| landmark as u16))
                    .collect(),
            ),
            triangles: in_dims!(model.dims, triangles(model))?,
            tables,
            ranks: ranks(&model.training.variances),
            fingerprint: fingerprint(model),
        };
        let mean = model.generate(&[])?;
        let grades = in_dims!(model.dims, unseen_grades(&fitting, &mean));
        for (limits, unseen) in fitting.limits.iter_mut().zip(grades) {
            limits.unseen = unseen;
        }
        Ok(fitting)
    }

    /// The limits of a fit.
    pub fn calibration(&self) -> Calibration {
        let fits = self.fits;
        // The 99th percentile for normal weights, as few shapes may not show theirs.
        let normal_weight = 1.0 + 1.65 / (self.ranks.len() as f64).sqrt();
        let residual_limit =
            crate::geometry::distance(&[MARGIN * fits.high_residual, 0.0], &[0.0, JITTER]);
        Calibration {
            freedom: self.freedom,
            size: self.size,
            typical_residual: fits.median_residual.clamp(1e-4, JITTER) as f32,
            residual_limit: residual_limit.min(LARGEST_RESIDUAL) as f32,
            weight_limit: (MARGIN * fits.high_weight.clamp(normal_weight, 4.0)) as f32,
            wrong_distance: fits.wrong_distance() as f32,
            steps: self.steps,
        }
    }

    /// What a fit reads, given the view of this model.
    pub(crate) fn over<'a, const D: usize>(
        &'a self,
        view: &'a View<'a, D>,
    ) -> export::Fitting<'a, D> {
        export::Fitting {
            view,
            starts: self.starts.borrow(),
            own_residual: self.own_residual,
            least_noise: self.least_noise,
            limits: &self.limits,
            pairs: (!self.pairs.0.is_empty()).then_some(&self.pairs as &dyn Swaps<D>),
            triangles: &self.triangles,
        }
    }

    /// How packets are coded, given the view of this model.
    pub(crate) fn format<'a, const D: usize>(&'a self, view: &'a View<'a, D>) -> Format<'a, D> {
        Format {
            view,
            fingerprint: self.fingerprint,
            freedom: self.freedom,
            size: self.size,
            ranks: &self.ranks,
        }
    }
}

fn unseen_grades<const D: usize>(fitting: &Fitting, mean: &[f64]) -> Vec<[u8; 2]> {
    let (view, calibration) = (
        fitting.tables.view::<D>(),
        fitting.calibration().without_rejection(),
    );
    unseen::grades(
        &fitting.over(&view),
        &calibration,
        &mean.as_chunks().0[..view.landmarks],
    )
}

/// A mode deserves one more bit for each doubling of its standard deviation.
fn ranks(variances: &[f64]) -> Vec<u8> {
    let largest = variances.iter().copied().fold(0.0, f64::max);
    // Halving is exact, where a logarithm may round differently from one machine to another.
    let steps = || {
        std::iter::successors(Some(largest / 2.0), |step| Some(step / 4.0)).take(TOP_RANK.into())
    };
    let rank = |&variance: &f64| steps().filter(|&step| variance >= step).count() as u8;
    variances.iter().map(rank).collect()
}

/// FNV-1a of all that decides what a packet means, folded to 16 bits.
fn fingerprint(model: &Model) -> u16 {
    const FORMAT_VERSION: f64 = 1.0;
    let freedom = model.alignment.method.freedom().count(model.dims);
    let sizes = [FORMAT_VERSION, model.size, freedom as f64];
    let tables = [&model.mean, &model.training.variances]
        .into_iter()
        .chain(&model.columns);
    let mirroring = model.both_hands.then_some(&-1.0);
    let numbers = sizes.iter().chain(tables.flatten()).chain(mirroring);
    let hash = numbers
        .flat_map(|&number| (number as f32).to_le_bytes())
        .fold(0x811c_9dc5u32, |hash, byte| {
            (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
        });
    (hash >> 16 ^ hash) as u16
}
