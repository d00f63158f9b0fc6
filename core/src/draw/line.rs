//! Contours and skeletons as lines.
//!
//! These lines are clipped before they are walked, so a point far off the display costs nothing.

use embedded_graphics_core::prelude::{DrawTarget, Pixel, Point};

use super::contour::Contour;
use super::window::{Place, Window, ends};

/// Draws open and closed contours through `pixels`, with a square pen `width` pixels across.
///
/// A link to a point that `pixels` lacks is left out.
///
/// ```
/// use embedded_graphics::{mock_display::MockDisplay, pixelcolor::BinaryColor};
/// use pliant::draw::{Contour, stroke};
///
/// let smile = Contour { closed: false, landmarks: &[0, 1, 2, 3] };
/// let mut display = MockDisplay::new();
/// display.set_allow_overdraw(true);
/// stroke(&mut display, &[[0, 0], [2, 2], [5, 2], [7, 0]], &[smile], BinaryColor::On, 1)?;
/// display.assert_pattern(&[
///     "#      #",
///     " #    # ",
///     "  ####  ",
/// ]);
/// # Ok::<(), core::convert::Infallible>(())
/// ```
///
/// # Errors
/// The target's own.
pub fn stroke<D: DrawTarget>(
    target: &mut D,
    pixels: &[[i16; 2]],
    contours: &[Contour<'_>],
    color: D::Color,
    width: u8,
) -> Result<(), D::Error> {
    let window = Window::of(target.bounding_box());
    for contour in contours {
        for link in contour.links() {
            join(target, &window, ends(pixels, link), color, width.into())?;
        }
    }
    Ok(())
}

/// Draws a line between each pair of `pixels` in `links`, such as an emitted file's `SKELETON`,
/// with a square pen `width` pixels across.
///
/// A link to a point that `pixels` lacks is left out.
///
/// ```
/// use embedded_graphics::{mock_display::MockDisplay, pixelcolor::BinaryColor};
///
/// let mut display = MockDisplay::new();
/// display.set_allow_overdraw(true);
/// let (pixels, links) = ([[2, 0], [0, 2], [4, 2]], [[0, 1], [0, 2]]);
/// pliant::draw::skeleton(&mut display, &pixels, &links, BinaryColor::On, 1)?;
/// display.assert_pattern(&[
///     "  #  ",
///     " # # ",
///     "#   #",
/// ]);
/// # Ok::<(), core::convert::Infallible>(())
/// ```
///
/// # Errors
/// The target's own.
pub fn skeleton<D: DrawTarget>(
    target: &mut D,
    pixels: &[[i16; 2]],
    links: &[[u16; 2]],
    color: D::Color,
    width: u8,
) -> Result<(), D::Error> {
    let window = Window::of(target.bounding_box());
    for &link in links {
        join(target, &window, ends(pixels, link), color, width.into())?;
    }
    Ok(())
}

/// Draws the part of a line that lies in `window`.
#[inline(always)]
fn join<D: DrawTarget>(
    target: &mut D,
    window: &Window,
    ends: Option<[Place; 2]>,
    color: D::Color,
    width: i32,
) -> Result<(), D::Error> {
    match (ends, width) {
        (None, _) => Ok(()),
        (Some(ends), 1) => thin(target, window, ends, color),
        (Some(ends), _) => wide(target, window, ends, color, width),
    }
}

fn thin<D: DrawTarget>(
    target: &mut D,
    window: &Window,
    ends: [Place; 2],
    color: D::Color,
) -> Result<(), D::Error> {
    let seen = Line::new(ends, window, 0).filter(|&place| window.contains(place));
    target.draw_iter(seen.map(|[x, y]| Pixel(Point::new(x, y), color)))
}

fn wide<D: DrawTarget>(
    target: &mut D,
    window: &Window,
    ends: [Place; 2],
    color: D::Color,
    width: i32,
) -> Result<(), D::Error> {
    for [x, y] in Line::new(ends, window, width / 2) {
        let first = [x - width / 2, y - width / 2];
        let last = [first[0] + width - 1, first[1] + width - 1];
        if let Some(nib) = (Window { first, last }).within(*window).rectangle() {
            target.fill_solid(&nib, color)?;
        }
    }
    Ok(())
}

/// Bresenham's walk: one pixel for each step along the longer axis.
struct Line {
    place: Place,
    steps_left: i32,
    /// A step along the longer axis, and one along the shorter.
    along: Place,
    aside: Place,
    /// The line's extent on those axes.
    long: u32,
    short: u32,
    /// How near the next step aside is, out of `long`.
    drift: u32,
}

impl Line {
    /// The stretch of a downward line that, on its longer axis, is within `margin` of `window`.
    #[inline(always)]
    fn new([[x, y], [to_x, to_y]]: [Place; 2], window: &Window, margin: i32) -> Self {
        let (across, down) = (to_x.abs_diff(x), to_y.abs_diff(y));
        let (sideways, downwards) = ([if to_x < x { -1 } else { 1 }, 0], [0, 1]);
        let (along, aside, long, short) = match across >= down {
            true => (sideways, downwards, across, down),
            false => (downwards, sideways, down, across),
        };
        let steps_to = |corner: Place| (corner[0] - x) * along[0] + (corner[1] - y) * along[1];
        let (one_edge, other_edge) = (steps_to(window.first), steps_to(window.last));
        let first = (one_edge.min(other_edge) - margin).max(0);
        let last = (one_edge.max(other_edge) + margin).min(long as i32);

        // Both factors are below 2¹⁶, so this fits.
        let travel = first as u32 * short + long / 2;
        let steps_aside = match first {
            0 => 0,
            _ => travel.checked_div(long).unwrap_or(0),
        };
        let moved = |along: i32, aside: i32| first * along + steps_aside as i32 * aside;
        Self {
            place: [x + moved(along[0], aside[0]), y + moved(along[1], aside[1])],
            steps_left: last - first + 1,
            along,
            aside,
            long,
            short,
            drift: travel - steps_aside * long,
        }
    }

    #[inline(always)]
    fn advance(&mut self, [x, y]: Place) {
        self.place = [self.place[0] + x, self.place[1] + y];
    }
}

impl Iterator for Line {
    type Item = Place;

    #[inline(always)]
    fn next(&mut self) -> Option<Place> {
        if self.steps_left <= 0 {
            return None;
        }
        let place = self.place;
        self.steps_left -= 1;
        self.advance(self.along);
        self.drift += self.short;
        if self.drift >= self.long {
            self.drift -= self.long;
            self.advance(self.aside);
        }
        Some(place)
    }
}
