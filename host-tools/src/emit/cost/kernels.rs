//! The costs of the assembly templates, counted from their instructions.

use pliant::export::tiling::{self, Tiling};

use super::work::{Core, Work, work};
use crate::emit::Scalar;
use crate::emit::mirrored::Half;

const SINE_TABLE: usize = 1280;

/// The cycles of all tiles, from those of a tile of each height.
fn tiles(tiling: &Tiling, rows: usize, tile: impl Fn(usize) -> usize) -> usize {
    let last = rows % tiling.height;
    rows / tiling.height * tile(tiling.height) + if last > 0 { tile(last) } else { 0 }
}

/// Passes of the inner loop, and the steps that have code of their own.
fn inner_loop(tiling: &Tiling) -> (usize, usize) {
    match tiling.unrolled == tiling.steps {
        true => (0, tiling.steps),
        false => (
            tiling.steps / tiling.unrolled,
            tiling.unrolled + tiling.steps % tiling.unrolled,
        ),
    }
}

/// A dense table. In `f32` the core must have an FPU.
pub(super) fn multiply(core: Core, scalar: Scalar, rows: usize, columns: usize) -> Work {
    match (scalar, core) {
        (Scalar::F32, _) => fpu(rows, columns),
        (_, Core::M0) => thumb1(rows, columns),
        (_, Core::M4F) if columns <= tiling::DSP_RESIDENT_COLUMNS => dsp_resident(rows, columns),
        (_, Core::M3 | Core::M4F) => thumb2(rows, columns, core == Core::M4F),
        (_, Core::Rv32) => riscv(rows, columns),
    }
}

fn thumb1(rows: usize, columns: usize) -> Work {
    let tiling = Tiling::thumb1(columns);
    let (passes, written) = inner_loop(&tiling);
    let held = if tiling.holds_features { columns } else { 0 };
    let fetch = if tiling.holds_features { 3 } else { 5 };
    let tile = |height| columns * (fetch + 3 * height) + 7 * height + 8 + 8 * passes;
    let (paired, odd) = (rows & !1, rows % 2);
    let written_rows = Tiling::written_rows(&tiling, paired);
    let row = 5 * written_rows + (2 * fetch - 2) * written_rows.div_ceil(6);
    work(
        45 + 6 * held + tiles(&tiling, paired, tile) + odd * (18 + 15 * columns / 2),
        70 + 8 * held + (written + 1) * row + 12 * written_rows + 80 * odd,
        52 + 4 * held,
    )
}

fn thumb2(rows: usize, columns: usize, dsp: bool) -> Work {
    let tiling = Tiling::thumb2(rows, columns, dsp);
    let (passes, written) = inner_loop(&tiling);
    let held = if tiling.holds_features { columns } else { 0 };
    let tile = |height: usize| {
        let runs = height.div_ceil(11 + usize::from(tiling.holds_features) - height);
        let (product, ends) = if dsp {
            (2, 3 * height)
        } else {
            (3, 11 * height / 2)
        };
        tiling.steps * (1 + runs + product * height) + ends + 8 * passes + 3 + 8 / tiling.tiles
    };
    let written_rows = Tiling::written_rows(&tiling, rows);
    let row = 8 * written_rows + 3 * written_rows.div_ceil(tiling.height);
    work(
        30 + held + tiles(&tiling, rows, tile),
        60 + 3 * held + (written + 2 - usize::from(dsp)) * row + 4 * written_rows,
        52 + 2 * held,
    )
}

fn dsp_resident(rows: usize, columns: usize) -> Work {
    let tiling = Tiling::dsp_resident(rows, columns);
    let (products, loads) = (2 * (tiling.steps + 1), if columns < 8 { 1 } else { 2 });
    let pair = columns + 1 + loads + products + 2;
    work(
        28 + columns / 2 + rows * pair / 2 + 6 * (rows / 2 / tiling.tiles),
        45 + (2 * tiling.tiles + rows % 2) * (2 * (loads + products) + 4),
        40,
    )
}

fn riscv(rows: usize, columns: usize) -> Work {
    let tiling = Tiling::riscv(rows, columns);
    let (passes, written) = inner_loop(&tiling);
    let held = if tiling.holds_features { columns } else { 0 };
    let tile = |height| height * (3 * columns + 4) + columns - held + 3 * passes + 3;
    let written_rows = Tiling::written_rows(&tiling, rows);
    work(
        8 + 3 * held + tiles(&tiling, rows, tile),
        40 + 8 * columns.min(12) + written_rows * (10 * written + 14),
        (4 * (tiling.height + held).saturating_sub(4)).next_multiple_of(16),
    )
}

fn fpu(rows: usize, columns: usize) -> Work {
    let tiling = Tiling::fpu(rows, columns);
    let (passes, written) = inner_loop(&tiling);
    let held = if tiling.holds_features { columns } else { 8 };
    let tile = |height: usize| match tiling.holds_features {
        true => height * (3 * columns + 2 + (columns + 1).div_ceil(15 - height)) + 6,
        false => height * (3 * columns + 4) + columns + (passes + 1) * (2 * height + 7) + 12,
    };
    work(
        10 + 3 * held + tiles(&tiling, rows, tile),
        30 + Tiling::written_rows(&tiling, rows)
            * (8 * written + if tiling.holds_features { 6 } else { 28 }),
        4 * held + if tiling.holds_features { 0 } else { 16 },
    )
}

/// The remap of a tree.
pub(super) fn tree(core: Core, scalar: Scalar, links: usize) -> Work {
    let unrolled = tiling::unrolled_links(links);
    match (scalar, core) {
        (Scalar::F32, _) => work(49 + 46 * links, 250, 16),
        (_, Core::M0) => work(72 + 52 * links, 170 + SINE_TABLE, 16),
        (_, Core::M3) => work(49 + 32 * links, 60 + 94 * unrolled + SINE_TABLE, 16),
        (_, Core::M4F) => work(49 + 24 * links, 60 + 64 * unrolled + SINE_TABLE, 16),
        (_, Core::Rv32) => work(28 + 37 * links, 190 + SINE_TABLE, 16),
    }
}

/// A mirrored model.
pub(super) fn mirror(core: Core, scalar: Scalar, half: &Half) -> Work {
    let (pairs, dims, modes) = (half.pairs.len(), half.dims, half.antisymmetric.len());
    let (cells, words) = (dims * modes, modes / 2 + 1);
    let is_resident =
        dims == 2 && modes <= tiling::DSP_RESIDENT_SLOTS && half.antisymmetric_modes() > 0;
    let (pair, code, stack) = match (scalar, core) {
        (Scalar::F32, _) => {
            let stacked = modes.saturating_sub(16);
            let pair = 3 * cells + words + 2 * stacked + 5 * dims + 10;
            (pair, 8 * cells + 14 * modes + 90, 4 * modes + 4)
        }
        (_, Core::M0) => {
            let pair = 7 * cells / 2 + 2 * modes + words + 11 * dims + 9;
            (pair, 6 * cells + 13 * modes + 110, 4 * modes + 36)
        }
        (_, Core::M3) => {
            let pair = 3 * cells + 2 * modes + 5 * dims + 10;
            (pair, 8 * cells + 16 * modes + 90, 2 * modes + 40)
        }
        (_, Core::M4F) if is_resident => {
            let code = tiling::unrolled_pairs(pairs) * (8 * words + 32) + 8 * modes + 30;
            (modes + 2 * words + 12, code, 40)
        }
        (_, Core::M4F) => {
            let pair = words * (2 * dims + 2) + if dims == 2 { 15 } else { 25 };
            (pair, 4 * cells + 14 * modes + 90, 2 * modes + 40)
        }
        (_, Core::Rv32) => {
            let pair = 3 * cells + modes + 6 * dims + 6;
            (pair, 10 * cells + 20 * modes + 80, 2 * modes + 8)
        }
    };
    work(30 + 5 * modes + pairs * pair, code, stack)
}
