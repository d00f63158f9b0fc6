//! The inner loop of a hybrid's Jacobian: one point, in every column.

use super::point::{add_dot, sum, upper_halves};

/// In each column of `height` points, sets `out[point]` to `out[centre] + rows × rates[point] / 2¹⁶`.
#[inline(never)]
pub fn lever(
    [x, y]: [[i16; 2]; 2],
    [point, centre]: [usize; 2],
    (rates, height): (&[[i16; 2]], usize),
    out: &mut [[i16; 2]],
) {
    if point.max(centre) >= height || height > out.len() || rates.len() < out.len() {
        return;
    }
    let (left, out) = (out.len(), out.as_mut_ptr());
    let (rates, from, to) = (
        rates.as_ptr().wrapping_add(point),
        out.wrapping_add(centre),
        out.wrapping_add(point),
    );
    let mut column = left as isize - height as isize;
    while column >= 0 {
        // SAFETY: both tables hold `height` points from `column` on, and each index is less.
        unsafe {
            let rate = *rates.offset(column);
            let motion = upper_halves([add_dot(1 << 15, x, rate), add_dot(1 << 15, y, rate)]);
            *to.offset(column) = sum(*from.offset(column), motion);
        }
        column -= height as isize;
    }
}
