//! Lines, fills and viewports, against pictures and against geometry done pixel by pixel.

use std::collections::BTreeSet;
use std::convert::Infallible;

use embedded_graphics::mock_display::MockDisplay;
use embedded_graphics::pixelcolor::BinaryColor::{self, On};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use pliant::draw::{Contour, Viewport, fill, skeleton, stroke};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Larger than a tile both ways, and not at the origin.
const AREA: Rectangle = Rectangle::new(Point::new(-7, -5), Size::new(150, 36));

type Lit = BTreeSet<[i32; 2]>;

/// A display that fails the test if it is drawn on outside its area.
struct Canvas(Rectangle, Lit);

impl Dimensions for Canvas {
    fn bounding_box(&self) -> Rectangle {
        self.0
    }
}

impl DrawTarget for Canvas {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<BinaryColor>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(point, _) in pixels {
            assert!(self.0.contains(point), "{point:?} is off the display");
            self.1.insert(point.into());
        }
        Ok(())
    }
}

fn lit(area: Rectangle, draw: impl FnOnce(&mut Canvas) -> Result<(), Infallible>) -> Lit {
    let mut canvas = Canvas(area, Lit::new());
    let Ok(()) = draw(&mut canvas);
    canvas.1
}

fn line(area: Rectangle, ends: [[i16; 2]; 2], width: u8) -> Lit {
    lit(area, |canvas| skeleton(canvas, &ends, &[[0, 1]], On, width))
}

fn closed(landmarks: &[u16]) -> Contour<'_> {
    Contour {
        closed: true,
        landmarks,
    }
}

/// The even-odd rule along a ray that runs downwards, where `fill` looks sideways.
fn is_inside(polygon: &[[i16; 2]], [x, y]: [i32; 2]) -> bool {
    let (x, y) = (f64::from(x), f64::from(y));
    let crosses = |&index: &usize| {
        let [ax, ay] = polygon[index].map(f64::from);
        let [bx, by] = polygon[(index + 1) % polygon.len()].map(f64::from);
        (ax <= x) != (bx <= x) && y < ay + (x - ax) * (by - ay) / (bx - ax)
    };
    (0..polygon.len()).filter(crosses).count() % 2 == 1
}

fn near() -> impl Strategy<Value = [i16; 2]> {
    [-30i16..170, -20i16..50]
}

fn anywhere() -> impl Strategy<Value = [i16; 2]> {
    let extreme = prop::array::uniform2(prop::sample::select(&[i16::MIN, i16::MAX][..]));
    prop_oneof![6 => near(), 1 => any::<[i16; 2]>(), 1 => extreme]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_fill_is_the_inside_and_the_outline(polygon in vec(anywhere(), 1..24)) {
        let landmarks: Vec<u16> = (0..polygon.len() as u16).collect();
        let contours = [closed(&landmarks)];
        let mut expected = lit(AREA, |canvas| stroke(canvas, &polygon, &contours, On, 1));
        expected.extend(AREA.points().map(<[i32; 2]>::from).filter(|&at| is_inside(&polygon, at)));
        prop_assert!(lit(AREA, |canvas| fill(canvas, &polygon, &contours, On)) == expected);
    }

    #[test]
    fn a_line_has_one_nearest_pixel_for_each_step(from in near(), to in near()) {
        let found = line(AREA.offset(100), [from, to], 1);
        let ([x, y], [to_x, to_y]) = (from.map(i32::from), to.map(i32::from));
        let long = (to_x - x).abs().max((to_y - y).abs());
        prop_assert_eq!(found.len() as i32, long + 1);
        prop_assert!(found.contains(&[x, y]) && found.contains(&[to_x, to_y]));
        for [px, py] in &found {
            prop_assert!(2 * ((px - x) * (to_y - y) - (py - y) * (to_x - x)).abs() <= long);
        }
        prop_assert_eq!(&line(AREA.offset(100), [to, from], 1), &found);
    }

    #[test]
    fn clipping_moves_no_pixel(from in anywhere(), to in near(), width in 0u8..6) {
        let mut expected = line(AREA.offset(300), [from, to], width);
        expected.retain(|&at| AREA.contains(at.into()));
        prop_assert_eq!(line(AREA, [from, to], width), expected);
    }

    #[test]
    fn viewports_give_the_nearest_pixel(corners: [[i16; 2]; 2], point: [i16; 2]) {
        let [[a, b], [c, d]] = corners;
        let bounds = [[a.min(c), b.min(d)], [a.max(c), b.max(d)]];
        let [least, greatest] = bounds.map(|corner| corner.map(f64::from));
        let gain = (149.0 / (greatest[0] - least[0])).min(35.0 / (greatest[1] - least[1]));
        let [integer] = Viewport::fit(&bounds, AREA).pixels(&[point]);
        let in_floats = bounds.map(|corner| corner.map(f32::from));
        let [float] = Viewport::fit(&in_floats, AREA).pixels(&[point.map(f32::from)]);
        for (axis, middle) in [67.5, 12.5].into_iter().enumerate() {
            let offset = f64::from(point[axis]) - (least[axis] + greatest[axis]) / 2.0;
            let exact = (middle + gain * offset).clamp(-32768.0, 32767.0);
            prop_assert!((f64::from(integer[axis]) - exact).abs() < 0.51);
            prop_assert!((f64::from(float[axis]) - exact).abs() < 0.51);
        }
    }
}

fn picture(
    draw: impl FnOnce(&mut MockDisplay<BinaryColor>) -> Result<(), Infallible>,
    rows: &[&str],
) {
    let mut display = MockDisplay::new();
    display.set_allow_overdraw(true);
    let Ok(()) = draw(&mut display);
    display.assert_pattern(rows);
}

#[test]
fn an_inner_contour_is_a_hole_and_an_open_one_is_a_line() {
    let outer = [[0, 0], [7, 0], [7, 6], [0, 6]];
    let inner = [[1, 1], [5, 1], [5, 4], [1, 4]];
    let pixels = [outer, inner, [[9, 0], [12, 0], [12, 6], [9, 6]]].concat();
    let open = Contour {
        closed: false,
        landmarks: &[8, 9, 10, 11],
    };
    let contours = [closed(&[0, 1, 2, 3]), closed(&[4, 5, 6, 7]), open];
    #[rustfmt::skip]
    picture(|display| fill(display, &pixels, &contours, On), &[
        "######## ####",
        "########    #",
        "##   ###    #",
        "##   ###    #",
        "########    #",
        "########    #",
        "######## ####",
    ]);
}

#[test]
fn a_wide_pen_leaves_no_gap_at_a_joint() {
    let (pixels, links) = ([[1, 1], [6, 1], [9, 4]], [[0, 1], [1, 2]]);
    #[rustfmt::skip]
    picture(|display| skeleton(display, &pixels, &links, On, 3), &[
        "########   ",
        "#########  ",
        "########## ",
        "      #####",
        "       ####",
        "        ###",
    ]);
}

#[test]
fn a_missing_point_loses_only_its_own_links() {
    let (pixels, contours) = ([[0, 0], [3, 0], [3, 3]], [closed(&[0, 1, 2, 9])]);
    let rows = ["####", "   #", "   #", "   #"];
    picture(|display| fill(display, &pixels, &contours, On), &rows);
}

#[test]
fn empty_areas_and_bounds_do_no_harm() {
    let (pixels, contours) = (
        [[-9, -9], [9, 0], [0, 9]],
        [closed(&[0, 1, 2]), closed(&[])],
    );
    assert!(
        lit(Rectangle::zero(), |canvas| fill(
            canvas, &pixels, &contours, On
        ))
        .is_empty()
    );

    let area = Rectangle::new(Point::zero(), Size::new(11, 5));
    let dot = Viewport::fit(&[[3i16, 3]; 2], area);
    assert_eq!(dot.pixels(&[[900, 3]]), [[5, 2]]);
    let flat = Viewport::fit(&[[0.0, 1.0, -5.0], [1.0, 1.0, 5.0]], area);
    assert_eq!(flat.pixels(&[[1.0, 1.0, 4.0]]), [[10, 2]]);
}
