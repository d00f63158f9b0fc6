//! How each kernel cuts up a matrix, which keeps its code under 1.5 KB. The desktop tools estimate
//! costs from this; firmware has no use for it.

/// The most columns that immediate offsets span: in two rows on Thumb-2, and in one on RISC-V.
/// Wider integer matrices take a plain loop.
pub const MOST_COLUMNS: usize = 1022;

/// The most features that the DSP kernel can hold in registers and still stream a matrix.
pub const DSP_RESIDENT_COLUMNS: usize = 9;

/// The most slots that the DSP kernel of a planar mirrored model can hold in registers.
pub const DSP_RESIDENT_SLOTS: usize = 7;

/// The shape of a kernel's loops.
#[derive(Clone, Copy, Debug)]
pub struct Tiling {
    /// Rows whose sums are in registers together.
    pub height: usize,
    /// Tiles in one pass of the outer loop.
    pub tiles: usize,
    /// Whether the features are fetched once, to registers or the stack, and not for each tile.
    pub holds_features: bool,
    /// Steps along a row. Each takes a column, or two with the DSP extension.
    pub steps: usize,
    /// Steps in one pass of the inner loop, or all of them if there is no such loop.
    pub unrolled: usize,
}

impl Tiling {
    const fn unrolled(height: usize, tiles: usize, steps: usize) -> Self {
        Self {
            height,
            tiles,
            holds_features: true,
            steps,
            unrolled: steps,
        }
    }

    /// Loops over as many steps as leave at most `room` of them written out, with those after it.
    const fn within(mut tiling: Self, room: usize) -> Self {
        while tiling.unrolled > 1 && tiling.unrolled + tiling.steps % tiling.unrolled > room {
            tiling.unrolled -= 1;
        }
        tiling
    }

    /// The rows that have code of their own, in the outer loop and after it.
    pub const fn written_rows(tiling: &Self, rows: usize) -> usize {
        let group = tiling.height * tiling.tiles;
        match rows {
            0 => 1,
            _ if rows < group => rows,
            _ => group + rows % group,
        }
    }

    /// Armv6-M. The first column and the means are not steps.
    pub const fn thumb1(columns: usize) -> Self {
        let mut tiling = Self::unrolled(6, 1, columns.saturating_sub(1));
        if columns > 17 {
            (tiling.holds_features, tiling.unrolled) = (false, 8);
        }
        tiling
    }

    /// Armv7-M, with the DSP extension or without. What goes with the means is not a step.
    pub const fn thumb2(rows: usize, columns: usize, dsp: bool) -> Self {
        /// The loads and multiplies that fit.
        const BUDGET: usize = 146;
        let (first, steps) = match dsp {
            true => (1, columns / 2),
            false => (2, columns.saturating_sub(1)),
        };
        // Features on the stack free a register, which gives six rows their cells in one run.
        let mut tiling = Self::unrolled(6, 2, steps);
        while columns <= 21 && rows > 8 && tiling.tiles > 0 {
            if (first + steps) * Self::written_rows(&tiling, rows) <= BUDGET {
                return tiling;
            }
            tiling.tiles -= 1;
        }
        tiling = Self::unrolled(tallest(rows, columns, 8, 4095), 1, steps);
        tiling.holds_features = false;
        Self::within(tiling, BUDGET / Self::written_rows(&tiling, rows) - first)
    }

    /// The DSP extension, with at most [`DSP_RESIDENT_COLUMNS`].
    pub const fn dsp_resident(rows: usize, columns: usize) -> Self {
        Self::unrolled(2, even_share(rows / 2, 16), columns / 2)
    }

    /// RISC-V.
    pub const fn riscv(rows: usize, columns: usize) -> Self {
        /// The loads, multiplies and additions that fit.
        const BUDGET: usize = 112;
        let is_resident = columns <= 12;
        let most = if is_resident { 4 } else { 8 };
        let mut tiling = Self::unrolled(tallest(rows, columns, most, 2047), 1, columns);
        tiling.holds_features = is_resident;
        Self::within(tiling, BUDGET / Self::written_rows(&tiling, rows))
    }

    /// `f32` on a floating-point unit.
    pub const fn fpu(rows: usize, columns: usize) -> Self {
        let height = match (rows, columns) {
            (1..=7, _) => rows,
            (_, ..=12) => 6,
            _ => 4,
        };
        let mut tiling = Self::unrolled(height, 1, columns);
        if columns > 16 {
            (tiling.holds_features, tiling.unrolled) = (false, 8);
        }
        tiling
    }
}

/// The links in one pass of a tree's loop on Armv7-M.
pub const fn unrolled_links(links: usize) -> usize {
    even_share(links, 10)
}

/// The pairs in one pass of the DSP kernel that holds a mirrored model's weights in registers.
pub const fn unrolled_pairs(pairs: usize) -> usize {
    even_share(pairs, 16)
}

/// Whether a mirrored model's pair, which is unrolled whole, is within reach of an Armv6-M branch.
pub const fn has_mirror_kernel(dims: usize, modes: usize) -> bool {
    dims * modes <= 240
}

/// The length of a loop that takes `count` items in the fewest passes of at most `limit`.
const fn even_share(count: usize, limit: usize) -> usize {
    if count == 0 {
        return 1;
    }
    count.div_ceil(count.div_ceil(limit))
}

/// The tallest tile of at most `most` rows that immediate offsets up to `reach` can span.
const fn tallest(rows: usize, columns: usize, most: usize, reach: usize) -> usize {
    let mut height = if rows < most { rows } else { most };
    while height > 1 && height * 2 * (columns + 1) > reach {
        height = if height > 2 { (height - 1) & !1 } else { 1 };
    }
    if height == 0 { 1 } else { height }
}
