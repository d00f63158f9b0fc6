//! Filled outlines.
//!
//! Each edge flips one bit in every row that it crosses, and the pixels between a row's bits are
//! inside. Working a tile at a time bounds the memory, and needs no sorted list of crossings, so an
//! outline may have any number of them.

use embedded_graphics_core::prelude::DrawTarget;

use super::contour::Contour;
use super::line::stroke;
use super::window::{Place, Window, ends, place};

const TILE_ROWS: usize = 32;
const TILE_WORDS: usize = 4;
const TILE_SIZE: Place = [32 * TILE_WORDS as i32, TILE_ROWS as i32];

/// For each row of a tile, a bit at each column where inside and outside change over.
type Crossings = [[u32; TILE_WORDS]; TILE_ROWS];

/// Fills the closed contours through `pixels`, and draws the open ones as thin lines.
///
/// Outlines may be concave and may cross. A pixel is inside if an odd number of them surround it,
/// so a contour within another is a hole; to merge them instead, fill each in a call of its own.
/// The outline itself is always drawn, so an eye that shuts stays a line. If a closed contour names
/// a point that `pixels` lacks, only outlines are drawn.
///
/// ```
/// use embedded_graphics::{mock_display::MockDisplay, pixelcolor::BinaryColor};
/// use pliant::draw::{Contour, fill};
///
/// let arrow = Contour { closed: true, landmarks: &[0, 1, 2, 3] };
/// let mut display = MockDisplay::new();
/// display.set_allow_overdraw(true);
/// fill(&mut display, &[[4, 0], [8, 4], [4, 2], [0, 4]], &[arrow], BinaryColor::On)?;
/// display.assert_pattern(&[
///     "    #    ",
///     "   ###   ",
///     "  #####  ",
///     " ### ### ",
///     "##     ##",
/// ]);
/// # Ok::<(), core::convert::Infallible>(())
/// ```
///
/// # Errors
/// The target's own.
pub fn fill<D: DrawTarget>(
    target: &mut D,
    pixels: &[[i16; 2]],
    contours: &[Contour<'_>],
    color: D::Color,
) -> Result<(), D::Error> {
    let covered = covered(pixels, contours).unwrap_or(Window::EMPTY);
    let area = covered.within(Window::of(target.bounding_box()));

    let mut first = area.first;
    while area.contains(first) {
        let last = [first[0] + TILE_SIZE[0] - 1, first[1] + TILE_SIZE[1] - 1];
        let tile = Window { first, last }.within(area);
        let mut crossings = Crossings::default();
        for contour in contours.iter().filter(|contour| contour.closed) {
            for link in contour.links() {
                if let Some(edge) = ends(pixels, link) {
                    mark(edge, &tile, &mut crossings);
                }
            }
        }
        paint(target, &tile, &crossings, color)?;
        first = match last[0] < area.last[0] {
            true => [last[0] + 1, first[1]],
            false => [area.first[0], last[1] + 1],
        };
    }
    stroke(target, pixels, contours, color, 1)
}

/// The box round the closed contours, unless one names a point that is not there.
fn covered(pixels: &[[i16; 2]], contours: &[Contour<'_>]) -> Option<Window> {
    let mut covered = Window::EMPTY;
    for contour in contours.iter().filter(|contour| contour.closed) {
        for &landmark in contour.landmarks {
            covered = covered.holding(place(pixels, landmark)?);
        }
    }
    Some(covered)
}

/// In each row that a downward edge crosses, flips the first pixel on it or to its right.
///
/// An edge owns its top row but not its bottom one, so a vertex is counted once on a slope.
#[inline]
fn mark([[x, top], [to_x, bottom]]: [Place; 2], tile: &Window, crossings: &mut Crossings) {
    let (across, down) = (to_x.abs_diff(x), bottom.abs_diff(top));
    for y in top.max(tile.first[1])..bottom.min(tile.last[1] + 1) {
        // Both factors are below 2¹⁶, so this fits, even when rounded up.
        let travel = y.abs_diff(top) * across;
        let columns = |travel: u32| travel.checked_div(down).unwrap_or(0) as i32;
        let crossing = match to_x < x {
            true => x - columns(travel),
            false => x + columns(travel + (down - 1)),
        };
        let column = (crossing - tile.first[0]).max(0) as usize;
        let row = crossings.get_mut((y - tile.first[1]) as usize);
        if let Some(word) = row.and_then(|row| row.get_mut(column / 32)) {
            *word ^= 1 << (column % 32);
        }
    }
}

/// Fills the runs between each row's crossings.
fn paint<D: DrawTarget>(
    target: &mut D,
    tile: &Window,
    crossings: &Crossings,
    color: D::Color,
) -> Result<(), D::Error> {
    for (down, row) in crossings.iter().enumerate() {
        let y = tile.first[1] + down as i32;
        let mut run = |left: i32, right: i32| {
            let (first, last) = ([left, y], [right.min(tile.last[0]), y]);
            let pixels = Window { first, last }.rectangle();
            pixels.map_or(Ok(()), |pixels| target.fill_solid(&pixels, color))
        };
        let (mut entered, mut word_start) = (None, tile.first[0]);
        for &(mut word) in row {
            while word != 0 {
                let x = word_start + word.trailing_zeros() as i32;
                word &= word - 1;
                match entered.take() {
                    None => entered = Some(x),
                    Some(left) => run(left, x - 1)?,
                }
            }
            word_start += 32;
        }
        if let Some(left) = entered {
            run(left, tile.last[0])?;
        }
    }
    Ok(())
}
