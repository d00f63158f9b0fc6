//! The order in which a matrix's cells lie in flash. Every order takes the same number of bytes.

use super::tiling::MOST_COLUMNS;

/// Rows in a full tile of [`Layout::Tiled`].
const TILE: usize = 6;

/// An order of cells.
#[derive(Clone, Copy, Debug)]
pub(super) enum Layout {
    /// Row after row, each with its mean first.
    Plain,
    /// As `Plain`, but even rows have their means last. With an even number of columns, that
    /// puts every two coefficients of a row in one aligned word, and two rows' means in another.
    PairedMeans,
    /// Tiles of six rows, column after column and the means last; then a tile of two or four
    /// rows; then a plain odd row. A word holds a cell of two rows, the even row's made unsigned.
    Tiled,
}

/// Where one row's cells are.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub mean: usize,
    pub first: usize,
    /// From one coefficient to the next.
    pub stride: usize,
    /// Whether 2¹⁵ has been added to each cell.
    pub unsigned: bool,
}

impl Layout {
    /// What this core's kernel for `T` reads.
    pub const fn of<T>(columns: usize) -> Self {
        if size_of::<T>() != size_of::<i16>() || columns == 0 || columns > MOST_COLUMNS {
            Self::Plain
        } else if cfg!(kernel = "thumb1") {
            Self::Tiled
        } else if cfg!(kernel = "dsp") && columns.is_multiple_of(2) {
            Self::PairedMeans
        } else {
            Self::Plain
        }
    }

    #[inline(always)]
    pub const fn place(self, rows: usize, columns: usize, row: usize) -> Place {
        let start = row.wrapping_mul(columns + 1);
        let (mut mean, mut first) = (start, start.wrapping_add(1));
        let (mut stride, mut unsigned) = (1, false);
        match self {
            Self::PairedMeans if row.is_multiple_of(2) => {
                (first, mean) = (start, start.wrapping_add(columns));
            }
            Self::Tiled if row < rows & !1 => {
                let top = row - row % TILE;
                let left = (rows & !1) - top;
                stride = if left < TILE { left } else { TILE };
                first = top * (columns + 1) + row % TILE;
                mean = first + columns * stride;
                unsigned = row.is_multiple_of(2);
            }
            _ => {}
        }
        Place {
            mean,
            first,
            stride,
            unsigned,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Layout;

    #[test]
    fn every_layout_uses_each_cell_once() {
        for layout in [Layout::Plain, Layout::PairedMeans, Layout::Tiled] {
            for (rows, columns) in (1..20).flat_map(|rows| [(rows, 2), (rows, 7)]) {
                let mut uses = [0; 160];
                for row in 0..rows {
                    let place = layout.place(rows, columns, row);
                    uses[place.mean] += 1;
                    for column in 0..columns {
                        uses[place.first + column * place.stride] += 1;
                    }
                }
                let cells = &uses[..rows * (columns + 1)];
                assert!(cells.iter().all(|&count| count == 1), "{layout:?} {rows}");
            }
        }
    }
}
