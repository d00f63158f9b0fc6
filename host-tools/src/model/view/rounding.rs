//! Rounds numbers, and lays them out for the device's kernels.

use pliant::export::{Magnitude, padded};

/// The nearest `i16` that can be negated.
pub(crate) fn nearest_i16(value: f64) -> i16 {
    value.round().clamp(-32_767.0, 32_767.0) as i16
}

/// A table of `entry(row, column)`, with zeros as padding both ways.
pub(crate) fn padded_rows(
    [rows, columns]: [usize; 2],
    entry: impl Fn(usize, usize) -> i16,
) -> Vec<i16> {
    let mut table = vec![0; padded(rows) * padded(columns)];
    for (row, out) in table.chunks_mut(padded(columns)).take(rows).enumerate() {
        for (column, out) in out[..columns].iter_mut().enumerate() {
            *out = entry(row, column);
        }
    }
    table
}

/// The most bits, up to `most`, that `value` can be shifted left by and stay within `limit`.
pub(super) fn bits_within(value: f64, limit: f64, most: u32) -> u32 {
    // Doubling is exact, where a logarithm may round differently from one machine to another.
    let fits = |bits: &u32| value * (1u64 << bits) as f64 <= limit;
    (0..=most).rev().find(fits).unwrap_or(0)
}

/// The number that the device takes a magnitude for.
pub(super) fn exact(magnitude: Magnitude) -> f64 {
    magnitude.to_f32().into()
}
