//! The table that the device makes its Jacobian from, in units at which every product fits.

use pliant::export::{Magnitude, padded};

use super::bounds;
use super::rounding::{exact, nearest_i16, padded_rows};
use crate::Result;
use crate::model::{Folded, Model};

/// The longest column of the Jacobian. It leaves room for rounding below 2¹⁴.
const LONGEST_COLUMN: f64 = 16_000.0;
const LARGEST_ENTRY: f64 = 32_000.0;

/// The fields of a [`View`](pliant::export::View) that only its Jacobian reads.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Columns {
    pub(super) entries: Vec<i16>,
    pub(super) unit: Magnitude,
    pub(super) arc: Magnitude,
    pub(super) norms: Vec<u32>,
}

impl Columns {
    pub(super) const NONE: Self = Self {
        entries: Vec::new(),
        unit: Magnitude::ONE,
        arc: Magnitude::ONE,
        norms: Vec::new(),
    };

    /// `rate` gives a row's change for one unit of a feature, and `length` is the view's unit.
    pub(super) fn new(
        model: &Model,
        folded: &Folded,
        (own_reaches, length): (&[f64], f64),
        rate: impl Fn(usize, usize) -> f64,
    ) -> Result<Self> {
        let (degree, rows, mean_shape) =
            (model.kind.degree(), folded.mean.len(), model.generate(&[])?);
        let angular: Vec<bool> = (0..rows).map(|row| folded.is_angular(row)).collect();
        // Where there are links, a length's entry is in quarters, and a swing's in sixteenths of a spin's.
        let (per_length, per_angle) = (
            if folded.steps.is_empty() { 1.0 } else { 4.0 },
            if model.dims == 3 { 16.0 } else { 1.0 },
        );

        let (mut least_unit, mut least_angle) = (1e-12 * length, 0.0f64);
        for mode in 0..model.modes() {
            let most = |row: usize| {
                (0..degree)
                    .map(|power| (power + 1) as f64 * rate(row, mode * degree + power).abs())
                    .sum()
            };
            let [speed, spin] = bounds::speeds(folded, (own_reaches, &mean_shape), most);
            let largest = |kind: bool| {
                (0..rows)
                    .filter(|&row| angular[row] == kind)
                    .map(most)
                    .fold(0.0, f64::max)
            };
            least_unit = least_unit
                .max(speed / LONGEST_COLUMN)
                .max(per_length * largest(false) / LARGEST_ENTRY);
            least_angle = least_angle.max(spin.max(per_angle * largest(true)) / LARGEST_ENTRY);
        }
        // A link times `arc` is an `i16` in Q16.
        let links = folded
            .steps
            .iter()
            .filter(|step| step.link.centre().is_some());
        let longest = links.fold(length, |most, step| {
            most.max(own_reaches[usize::from(step.point)])
        });
        let arc = Magnitude::from_f32((LARGEST_ENTRY * length / longest) as f32);
        let angle_per_unit = exact(arc) / 65_536.0 / length;
        let unit =
            Magnitude::from_f32((least_unit.max(least_angle / angle_per_unit) / length) as f32);

        let distance = exact(unit) * length;
        let per_rate = |row: usize| {
            if angular[row] {
                per_angle / (angle_per_unit * distance)
            } else {
                per_length / distance
            }
        };
        let entries = padded_rows([folded.columns, rows], |column, row| {
            nearest_i16(rate(row, column) * per_rate(row))
        });
        let norm = |column: &[i16]| {
            column
                .iter()
                .map(|&entry| f64::from(entry).powi(2))
                .sum::<f64>() as u32
        };
        let norms = entries
            .chunks(padded(rows))
            .take(model.modes())
            .map(norm)
            .collect();
        Ok(Self {
            entries,
            unit,
            arc,
            norms,
        })
    }
}
