//! The tables for fitting, tracking and packing, which follow from what training measured.

mod arms;
mod starts;

use pliant::Freedom;
use pliant::fit::Calibration;
use pliant::pack::Format;
use serde::{Deserialize, Serialize};

use super::{Kind, Model};
use crate::Result;

/// How far past its 99th percentile on held-out shapes a measure is still plausible.
const MARGIN: f64 = 1.5;
/// Keypoints jitter more than the labels that a model is trained on, so this much residual, as a
/// share of size, is allowed besides the model's own.
const JITTER: f64 = 0.03;
/// Shuffled landmarks leave little more than this, whatever the training data were like.
const LARGEST_RESIDUAL: f64 = 0.12;
/// The least distance of a wrong point, as a share of size.
const WRONG_DISTANCE: f64 = 0.1;
/// The first mode's rank. One with 2⁻²⁴ of its deviation is lost in the rounding of `f32`.
const TOP_RANK: u8 = 24;

/// How shapes were fitted by models that had not seen them. Distances are shares of size, and
/// "high" is the 99th percentile over shapes, but at most twice the 90th.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct HeldOutFits {
    /// The median r.m.s. landmark distance.
    pub median_residual: f64,
    /// A high r.m.s. landmark distance.
    pub high_residual: f64,
    /// A high distance for a shape's worst landmark.
    pub high_distance: f64,
    /// A high r.m.s. weight, in standard deviations.
    pub high_weight: f64,
}

impl HeldOutFits {
    pub(super) fn is_sound(self) -> bool {
        let values = [
            self.median_residual,
            self.high_residual,
            self.high_distance,
            self.high_weight,
        ];
        super::file::is_row(&values, 4) && values.iter().all(|&value| value >= 0.0)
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

/// What the device needs, besides the model, to fit, track and pack.
#[derive(Clone, Debug, PartialEq)]
pub struct Fitting {
    freedom: Freedom,
    size: f32,
    fits: HeldOutFits,
    steps: u8,
    starts: starts::Starts,
    ranks: Vec<u8>,
    fingerprint: u16,
}

impl Fitting {
    /// Derives the tables. The same model gives the same ones.
    pub fn new(model: &Model) -> Result<Self> {
        model.validate()?;
        let fits = model.training.held_out_fits;
        // One step solves a linear model's weighted problem wherever it starts.
        let (starts, steps) = if model.kind == Kind::Linear {
            (8, 3)
        } else {
            (16, 5)
        };
        Ok(Self {
            freedom: model.alignment.method.freedom(),
            size: model.size as f32,
            fits: fits.unwrap_or_else(|| HeldOutFits::guessed(model)),
            steps,
            starts: starts::Starts::new(model, starts)?,
            ranks: ranks(&model.training.variances),
            fingerprint: fingerprint(model),
        })
    }

    /// The limits and the starts of a fit.
    pub fn calibration(&self) -> Calibration<'_> {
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
            wrong_distance: fits
                .high_distance
                .clamp(WRONG_DISTANCE, 2.0 * WRONG_DISTANCE) as f32,
            steps: self.steps,
            start_unit: self.starts.unit,
            starts: &self.starts.table,
        }
    }

    /// How packets are coded.
    pub fn format(&self) -> Format<'_> {
        Format {
            fingerprint: self.fingerprint,
            freedom: self.freedom,
            size: self.size,
            ranks: &self.ranks,
        }
    }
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
    let numbers = sizes.iter().chain(tables.flatten());
    let hash = numbers
        .flat_map(|&number| (number as f32).to_le_bytes())
        .fold(0x811c_9dc5u32, |hash, byte| {
            (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
        });
    (hash >> 16 ^ hash) as u16
}
