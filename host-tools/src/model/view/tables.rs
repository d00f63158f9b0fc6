//! Chooses the view's units so that none of its sums can overflow, and rounds the model to them.

use std::f64::consts::TAU;

use pliant::export::{Bones, Kind, Magnitude, QUATERNION_ONE, Step, View};

use super::bounds;
use super::columns::Columns;
use super::rounding::{bits_within, exact, nearest_i16, padded_rows};
use crate::Result;
use crate::model::integer_scale::largest_scale;
use crate::model::{Folded, Model};

/// The most lengths to a shape's size. At twice that in a pose's units, 50,000 sizes fit 30 bits.
const LARGEST_SIZE: f64 = 10_000.0;
/// Plausible points are this near the origin, which leaves as much again before they saturate.
const LARGEST_REACH: f64 = 8_192.0;
const LARGEST_ENTRY: f64 = 16_384.0;
const LARGEST_SUM: f64 = 0.99 * i32::MAX as f64;
/// A mode's coefficient keeps at least 32 steps to a standard deviation.
const LARGEST_SHIFT: u32 = 6;
/// The noise, as a share of size, up to which no prior is stiffer than the longest column.
const LOUDEST_NOISE: f64 = 0.04;

/// The device's [`View`] of a model, owned. The same model gives the same tables.
#[derive(Clone, Debug, PartialEq)]
pub struct ViewTables {
    landmarks: usize,
    degree: usize,
    both_hands: bool,
    unit: Magnitude,
    /// What a length is in an `i16` model's coordinates.
    integer_unit: Magnitude,
    origin: Vec<i32>,
    shifts: Vec<u8>,
    means: Vec<i32>,
    rows: Vec<i16>,
    length_bits: u32,
    angle_bits: u32,
    columns: Columns,
    steps: Vec<Step>,
    rests: Vec<[i16; 4]>,
}

/// A polynomial's weights stop at ±8, since its powers need the range. Others stop at ±16.
fn deviation_bits(degree: usize) -> u32 {
    if degree > 1 { 12 } else { 11 }
}

fn power(bits: u32) -> f64 {
    (1u64 << bits) as f64
}

impl ViewTables {
    /// Rounds a model.
    pub fn new(model: &Model) -> Result<Self> {
        let (folded, degree, dims) = (Folded::new(model)?, model.kind.degree(), model.dims);
        let middle = bounds::middle(&folded);
        let own_reaches = bounds::own_reaches(&folded, degree, &middle);
        let mut reach = bounds::reach(&folded, &own_reaches);
        if degree > 1 {
            reach = reach.min(bounds::trained_reach(model, &middle)?);
        }
        let furthest = middle
            .iter()
            .fold(0.0f64, |most, value| most.max(value.abs()));
        let least = [
            model.size / LARGEST_SIZE,
            reach / LARGEST_REACH,
            furthest / power(29),
        ];
        let unit = Magnitude::from_f32(1.0001 * least.into_iter().fold(0.0, f64::max) as f32);
        let length = exact(unit);
        let origin: Vec<i32> = middle
            .iter()
            .map(|value| (value / length).round() as i32)
            .collect();
        let from: Vec<f64> = origin
            .iter()
            .map(|&lengths| f64::from(lengths) * length)
            .collect();
        let shifts = shifts(model, &folded);

        // Each parameter's change for one unit of a feature, in lengths or as an angle. The view's
        // powers are of weights over their whole range, where the model's are of weights over four.
        let per_feature: Vec<f64> = (0..folded.columns)
            .map(|column| {
                power(u32::from(shifts[column / degree]) + (column % degree) as u32)
                    / power(deviation_bits(degree))
            })
            .collect();
        let angular: Vec<bool> = (0..folded.mean.len())
            .map(|row| folded.is_angular(row))
            .collect();
        let per_row = |row: usize| match (angular[row], dims) {
            (false, _) => 1.0 / length,
            (true, 2) => 1.0 / TAU,
            (true, _) => 1.0,
        };
        let entry = |row: usize, column: usize| {
            folded.coefficients[row * folded.columns + column] * per_feature[column] * per_row(row)
        };
        let mean = |row: usize| match (angular[row], dims) {
            // Half a length more turns the device's truncation into rounding.
            (false, _) => (folded.mean[row] - bounds::offset(&folded, &from, row)) / length + 0.5,
            (true, 2) => (folded.mean[row] / TAU).rem_euclid(1.0),
            (true, _) => folded.mean[row],
        };
        // The most bits of fraction at which a row's entries fit, and its sum unless it may wrap.
        let bits = |row: usize| {
            let (mut largest, mut sum) = (0.0f64, mean(row).abs());
            for column in 0..folded.columns {
                let size = entry(row, column).abs();
                (largest, sum) = (
                    largest.max(size),
                    sum + size * power(15 - u32::from(shifts[column / degree])),
                );
            }
            let may_wrap = angular[row] && dims == 2;
            bits_within(largest, LARGEST_ENTRY, 32).min(bits_within(
                if may_wrap { 0.0 } else { sum },
                LARGEST_SUM,
                32,
            ))
        };
        let least_bits = |kind: bool| {
            (0..angular.len())
                .filter(|&row| angular[row] == kind)
                .map(bits)
                .min()
        };

        let length_bits = least_bits(false).unwrap_or(0).min(24);
        let angle_bits = least_bits(true)
            .unwrap_or(32)
            .min(if dims == 3 { 31 } else { 32 });
        let rate = |row: usize, column: usize| entry(row, column) / per_row(row);
        let columns = Columns::new(model, &folded, (&own_reaches, length), rate)?;

        let unit_of = |row: usize| {
            power(if angular[row] {
                angle_bits
            } else {
                length_bits
            })
        };
        let size = [angular.len(), folded.columns];
        Ok(Self {
            landmarks: model.landmarks,
            both_hands: model.both_hands,
            degree,
            unit,
            integer_unit: Magnitude::from_f32((length * largest_scale(&folded)) as f32),
            origin,
            means: (0..size[0])
                .map(|row| (mean(row) * unit_of(row)).round() as i64 as i32)
                .collect(),
            rows: padded_rows(size, |row, column| {
                nearest_i16(entry(row, column) * unit_of(row))
            }),
            length_bits,
            angle_bits,
            columns,
            steps: folded.steps.clone(),
            rests: model.structure.rests().iter().map(integer_rest).collect(),
            shifts: shifts.clone(),
        })
    }

    /// The tables of an emitted `i16` model, with a mean and coefficients for each parameter. Only
    /// generation can use them.
    pub(crate) fn of_emitted(
        model: &Model,
        steps: &[Step],
        rows: &[(i16, Vec<i16>)],
        angle_bits: u32,
    ) -> Self {
        Self {
            landmarks: model.landmarks,
            both_hands: false,
            degree: model.kind.degree(),
            unit: Magnitude::ONE,
            integer_unit: Magnitude::ONE,
            origin: vec![0; model.dims],
            shifts: vec![0; model.modes()],
            means: rows
                .iter()
                .map(|&(mean, _)| i32::from(mean) << 15)
                .collect(),
            rows: padded_rows([rows.len(), model.columns.len()], |row, column| {
                rows[row].1[column]
            }),
            length_bits: 16,
            angle_bits,
            columns: Columns::NONE,
            steps: steps.to_vec(),
            rests: model.structure.rests().iter().map(integer_rest).collect(),
        }
    }

    /// The view of a model of `D` dimensions.
    pub fn view<const D: usize>(&self) -> View<'_, D> {
        let steps = &self.steps;
        View {
            landmarks: self.landmarks,
            unit: self.unit,
            integer_unit: self.integer_unit,
            origin: std::array::from_fn(|axis| self.origin[axis]),
            deviation_bits: deviation_bits(self.degree),
            shifts: &self.shifts,
            means: self.means.as_chunks().0,
            rows: &self.rows,
            length_bits: self.length_bits,
            columns: &self.columns.entries,
            jacobian_unit: self.columns.unit,
            arc: self.columns.arc,
            both_hands: self.both_hands,
            kind: match (self.degree, steps.is_empty(), D) {
                (1, true, _) => Kind::Linear {
                    norms: &self.columns.norms,
                },
                (1, false, 2) => Kind::hybrid(steps, self.angle_bits),
                (1, false, _) => Kind::skeleton(Bones {
                    steps,
                    rests: &self.rests,
                    swing_bits: self.angle_bits,
                }),
                (degree, ..) => Kind::polynomial(degree),
            },
        }
    }
}

/// A rest rotation as the device holds it.
pub(crate) fn integer_rest(rest: &[f64; 4]) -> [i16; 4] {
    rest.map(|part| nearest_i16(part * f64::from(QUATERNION_ONE)))
}

/// For each mode, how often its unit is doubled so that it moves the shape about as far as the
/// first mode's does.
fn shifts(model: &Model, folded: &Folded) -> Vec<u8> {
    let deviation = |variance: &f64| (variance.max(0.0) / model.landmarks as f64).sqrt();
    // A stiff model's units would be far finer than a length.
    let largest = model
        .training
        .variances
        .iter()
        .map(deviation)
        .fold(model.size / 32.0, f64::max);
    // Each doubling quadruples a mode's prior, and one past the longest column costs the device time.
    let motion = largest * (model.landmarks as f64).sqrt();
    let most = bits_within(LOUDEST_NOISE * model.size, motion, LARGEST_SHIFT);
    let shift = |(mode, variance): (usize, &f64)| {
        // A short link may swing far in a slight mode, and its entries must fit too.
        let angles = folded
            .rows()
            .enumerate()
            .filter(|&(row, _)| folded.is_angular(row));
        let swing = angles.fold(0.0f64, |most, (_, (_, row))| most.max(row[mode].abs()));
        bits_within(deviation(variance), largest, most).min(bits_within(swing, 2.0, most)) as u8
    };
    model
        .training
        .variances
        .iter()
        .enumerate()
        .map(shift)
        .collect()
}
