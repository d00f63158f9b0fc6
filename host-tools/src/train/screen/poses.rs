//! Finds the shapes whose scale or place is far from the others'.

use super::tuning::{LEAST_UNIT, LINK_REACH, POPULATION, REAL_SIZES, UNIT_REACH, WITNESSES};
use super::usual::Usual;
use crate::numbers::mean;
use crate::statistics::median;
use crate::train::amended::Amended;

/// The rows whose scale is far from the others', each with its factor.
pub fn in_other_units(scales: &[f64]) -> Vec<(usize, f64)> {
    let Some(usual) = Usual::of(scales.iter().map(|scale| scale.ln())) else {
        return Vec::new();
    };
    let [least, most] = usual.limits(UNIT_REACH, LEAST_UNIT.ln()).map(f64::exp);
    let is_out = |&(_, &scale): &(usize, &f64)| scale < least || scale > most;
    let out = scales.iter().enumerate().filter(is_out);
    let mut out: Vec<_> = out
        .map(|(row, scale)| (row, scale / usual.median.exp()))
        .collect();
    // Several rows at a factor that is between no two units are adults among the young, or the like.
    for side in [-1.0, 1.0] {
        let is_near = |factor: f64| (0.0..REAL_SIZES.ln()).contains(&(side * factor.ln()));
        let near: Vec<f64> = out
            .iter()
            .map(|it| it.1)
            .filter(|&it| is_near(it))
            .collect();
        if near.len() > WITNESSES && (side * median(near).ln() - 2.54f64.ln()).abs() > 0.1 {
            out.retain(|it| !is_near(it.1));
        }
    }
    out
}

/// The few rows that lie many times `size` away from the others, of those that have a scale.
pub fn far_away(shapes: &Amended<'_>, scales: &[f64], size: f64) -> Vec<usize> {
    let mut far = Vec::new();
    for axis in 0..shapes.dims() {
        let middle = |row: usize| {
            let values = shapes.shape(row).iter().skip(axis).step_by(shapes.dims());
            mean(
                values
                    .copied()
                    .filter(|value| !(value + scales[row]).is_nan()),
            )
        };
        let middles: Vec<f64> = (0..shapes.len()).map(middle).collect();
        if let Some(usual) = Usual::of(middles.iter().copied()) {
            let [least, most] = usual.limits(LINK_REACH, 2.0 * size);
            far.extend(
                (0..middles.len()).filter(|&row| middles[row] < least || middles[row] > most),
            );
        }
    }
    far.sort_unstable();
    far.dedup();
    if far.len() > WITNESSES.max(shapes.len() / POPULATION) {
        far.clear();
    }
    far
}
