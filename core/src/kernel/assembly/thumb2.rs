//! The integer kernels for Armv7-M and Armv8-M Mainline, with the DSP extension or without.

use super::unrolling::{even_share, longest_loop, tallest_tile, written_rows};
use crate::Step;
use crate::kernel::layout::MOST_COLUMNS;
use crate::kernel::matrix::Size;

const DSP: bool = cfg!(kernel = "dsp");

/// The most features that leave registers enough to stream the matrix through.
#[cfg(kernel = "dsp")]
pub const RESIDENT_COLUMNS: usize = 9;

#[cfg(kernel = "dsp")]
#[unsafe(naked)]
pub unsafe extern "C" fn resident<S: Size, const WIDE: bool>(
    matrix: *const u8,
    features: *const u8,
    out: *mut u8,
) {
    template!(
        "dsp_resident.s",
        rows = S::ROWS,
        columns = S::COLUMNS,
        wide = WIDE,
        unrolled = even_share(S::ROWS / 2, 16),
    )
}

/// How [`multiply`] cuts up a matrix.
struct Plan {
    /// Rows whose sums are in registers together.
    height: usize,
    /// Tiles in one pass of the outer loop.
    tiles: usize,
    /// Whether the features are copied to the stack, which frees the register that points to them.
    stacked: bool,
    /// Steps in one pass of the inner loop, or all of them if there is no such loop.
    unrolled: usize,
}

impl Plan {
    /// The loads and multiplies that fit in 1.5 KB of code.
    const BUDGET: usize = 146;

    const fn new(rows: usize, columns: usize) -> Self {
        // The compiler evaluates this even for sizes that go to another kernel.
        if rows == 0 || columns == 0 || columns > MOST_COLUMNS {
            return Self::new(1, 1);
        }
        // A step is a load and a multiply for each row, after the step that takes the mean.
        let steps = if DSP { columns / 2 } else { columns - 1 };
        let first = if DSP { 1 } else { 2 };
        let mut plan = Self {
            height: 6,
            tiles: 2,
            stacked: true,
            unrolled: steps,
        };
        while columns <= 21 && rows > 8 && plan.tiles > 0 {
            if (steps + first) * written_rows(rows, plan.tiles * 6) <= Self::BUDGET {
                return plan;
            }
            plan.tiles -= 1;
        }
        (plan.tiles, plan.stacked) = (1, false);
        plan.height = tallest_tile(rows, columns, 8, 4095);
        let room = Self::BUDGET / written_rows(rows, plan.height) - first;
        plan.unrolled = longest_loop(steps, room);
        plan
    }
}

#[unsafe(naked)]
pub unsafe extern "C" fn multiply<S: Size, const WIDE: bool>(
    matrix: *const u8,
    features: *const u8,
    out: *mut u8,
) {
    template!(
        "thumb2_streaming.s",
        dsp = DSP,
        rows = S::ROWS,
        columns = S::COLUMNS,
        wide = WIDE,
        full_height = Plan::new(S::ROWS, S::COLUMNS).height,
        tiles = Plan::new(S::ROWS, S::COLUMNS).tiles,
        stacked = Plan::new(S::ROWS, S::COLUMNS).stacked,
        unrolled = Plan::new(S::ROWS, S::COLUMNS).unrolled,
    )
}

#[unsafe(naked)]
pub unsafe extern "C" fn place_tree<const P: usize>(
    sums: *const u8,
    steps: &[Step; P],
    out: *mut u8,
    turn_shift: u32,
) {
    template!(
        "thumb2_tree.s",
        dsp = DSP,
        links = P.saturating_sub(1),
        unrolled = even_share(P.saturating_sub(1), 10);
        sines = crate::fixed::SINES
    )
}
