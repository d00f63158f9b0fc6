//! A planar pose's angle as a cell of the circle, and back.
//!
//! A packet has one angle, so this is slow and small: a linear model then links neither the table of
//! sines nor a division.

use super::bits::middle;
use crate::num::vector::rolled;

pub(super) const BITS: u32 = 11;

/// The cell, counted from −π, of a direction whose parts are within ±2¹⁴.
#[inline(never)]
pub(super) fn cell_of([cosine, sine]: [i16; 2]) -> u32 {
    let half = u32::from(sine >= 0) << (BITS - 1);
    rolled((0..core::hint::black_box(BITS - 1)).rev()).fold(half, |cell, bit| {
        let trial = cell | 1u32.wrapping_shl(bit);
        let [x, y] = direction(middle(trial, BITS) - 1);
        if x * i32::from(sine) >= y * i32::from(cosine) {
            trial
        } else {
            cell
        }
    })
}

/// The cosine and the sine in Q15, within 1e-4, so many half cells from zero.
#[inline(always)]
pub(super) fn direction(halves: i32) -> [i32; 2] {
    [sine(halves + (1 << (BITS - 1))), sine(halves)]
}

#[inline(never)]
fn sine(halves: i32) -> i32 {
    // In quarter turns, as Q14, and folded to within one.
    let turned = halves << (31 - BITS);
    let x = if (turned ^ turned << 1) < 0 {
        i32::MIN.wrapping_sub(turned)
    } else {
        turned
    } >> 16;
    let square = (x * x + (1 << 13)) >> 14;
    // A fit of the odd powers up to the seventh, in Q16.
    let next = |sum: i32, term: i32| term + ((sum * square + (1 << 13)) >> 14);
    (next(next(next(-284, 5206), -42_329), 102_943) * x + (1 << 14)) >> 15
}

#[cfg(test)]
mod tests {
    use super::{BITS, cell_of, direction, middle};

    #[test]
    fn every_cell_has_its_direction_and_is_found_from_it() {
        for cell in 0..1 << BITS {
            let angle =
                core::f64::consts::PI * f64::from(middle(cell, BITS)) / f64::from(1 << BITS);
            let found = direction(middle(cell, BITS));
            for (found, exact) in found.into_iter().zip([libm::cos(angle), libm::sin(angle)]) {
                assert!((f64::from(found) / 32_768.0 - exact).abs() < 1e-4, "{cell}");
            }
            assert_eq!(cell_of(found.map(|part| (part / 2) as i16)), cell);
        }
    }
}
