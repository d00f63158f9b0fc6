//! Follows the outline of the largest region of a mask.

use crate::polyline::Polyline;
use crate::{Error, Result};

/// Passes of a 1-2-1 filter. The staircase of pixels would otherwise make slanting edges up to 8%
/// longer than straight ones, so that landmarks would slide as the shape turns.
const SMOOTHING: usize = 3;
/// How many pixels wide a soft edge may be.
const SOFTEST_EDGE: usize = 3;

/// A column and a row. Those outside the image are background.
type Pixel = [isize; 2];

pub struct Mask {
    width: usize,
    height: usize,
    levels: Vec<u16>,
    background: f64,
    foreground: f64,
}

pub struct Outline {
    /// Closed, and clockwise where y points down.
    pub line: Polyline,
    pub regions: usize,
    pub touches_edge: bool,
}

impl Mask {
    /// The background is the darkest or the lightest level, whichever most of the border is nearer.
    pub fn new(width: usize, levels: Vec<u16>) -> Result<Self> {
        let (Some(&darkest), Some(&lightest)) = (levels.iter().min(), levels.iter().max()) else {
            return Err(Error::new("the image has no pixels"));
        };
        if darkest == lightest {
            return Err(Error::new("the mask is blank"));
        }
        let height = levels.len() / width;
        let [background, foreground] = [darkest, lightest].map(f64::from);
        let mut mask = Self {
            width,
            height,
            levels,
            background,
            foreground,
        };
        let border = || mask.pixels().filter(|&pixel| mask.is_on_border(pixel));
        if 2 * border().filter(|&pixel| mask.is_inside(pixel)).count() > border().count() {
            (mask.background, mask.foreground) = (foreground, background);
        }
        Ok(mask)
    }

    pub fn outline(self) -> Result<Outline> {
        let (start, regions) = self.largest_region();
        let (mut points, touches_edge) = self.follow(start);
        let grey = self
            .pixels()
            .filter(|&it| (0.2..0.8).contains(&self.coverage(it)));
        if grey.count() > SOFTEST_EDGE * points.len() {
            let error = Error::new("found areas of grey, expected a mask of two levels");
            return Err(error.with_help(
                "for photographs, give their landmarks as the input and the folder with --images",
            ));
        }
        for _ in 0..SMOOTHING {
            let at = |index: usize| points[index % points.len()];
            let smooth = |index| {
                [0, 1].map(|axis| {
                    (at(index)[axis] + 2.0 * at(index + 1)[axis] + at(index + 2)[axis]) / 4.0
                })
            };
            points = (0..points.len()).map(smooth).collect();
        }
        points.push(points[0]);
        Ok(Outline {
            line: Polyline::new(points.into_flattened(), 2),
            regions,
            touches_edge,
        })
    }

    /// The first pixel of the largest 8-connected region, and the number of regions.
    fn largest_region(&self) -> (Pixel, usize) {
        let mut unvisited: Vec<bool> = self.pixels().map(|it| self.is_inside(it)).collect();
        let mut visit = |pixel| {
            self.index(pixel)
                .is_some_and(|at| std::mem::take(&mut unvisited[at]))
        };
        let (mut largest, mut regions) = ((0, [0, 0]), 0);
        for first in self.pixels() {
            if !visit(first) {
                continue;
            }
            let (mut size, mut queue) = (0, std::collections::VecDeque::from([first]));
            while let Some([x, y]) = queue.pop_front() {
                size += 1;
                let around = (0..9).map(|step| [x + step % 3 - 1, y + step / 3 - 1]);
                queue.extend(around.filter(|&pixel| visit(pixel)));
            }
            regions += 1;
            if size > largest.0 {
                largest = (size, first);
            }
        }
        (largest.1, regions)
    }

    /// Walks round a region from its first pixel, with the outside on the left, and yields the
    /// point of half coverage between each pair of pixels that it passes.
    fn follow(&self, start: Pixel) -> (Vec<[f64; 2]>, bool) {
        let add = |a: Pixel, b: Pixel| [a[0] + b[0], a[1] + b[1]];
        let first = (start, [0, -1]);
        let (mut inside, mut outwards) = first;
        let (mut points, mut touches_edge) = (Vec::new(), false);
        loop {
            let (near, far) = (self.coverage(inside), self.coverage(add(inside, outwards)));
            let reach = (near - 0.5) / (near - far);
            points.push([0, 1].map(|axis| inside[axis] as f64 + reach * outwards[axis] as f64));
            touches_edge |= self.is_on_border(inside);

            let ahead = [-outwards[1], outwards[0]];
            let (straight, diagonal) = (add(inside, ahead), add(add(inside, ahead), outwards));
            if self.is_inside(diagonal) {
                (inside, outwards) = (diagonal, ahead.map(|it| -it));
            } else if self.is_inside(straight) {
                inside = straight;
            } else {
                outwards = ahead;
            }
            if (inside, outwards) == first {
                return (points, touches_edge);
            }
        }
    }

    fn pixels(&self) -> impl Iterator<Item = Pixel> + use<> {
        let width = self.width as isize;
        (0..self.height as isize).flat_map(move |y| (0..width).map(move |x| [x, y]))
    }

    fn index(&self, pixel: Pixel) -> Option<usize> {
        let (x, y) = (
            usize::try_from(pixel[0]).ok()?,
            usize::try_from(pixel[1]).ok()?,
        );
        (x < self.width && y < self.height).then(|| y * self.width + x)
    }

    /// 0 for background, 1 for foreground.
    fn coverage(&self, pixel: Pixel) -> f64 {
        let level = self
            .index(pixel)
            .map_or(self.background, |at| f64::from(self.levels[at]));
        (level - self.background) / (self.foreground - self.background)
    }

    fn is_inside(&self, pixel: Pixel) -> bool {
        self.coverage(pixel) > 0.5
    }

    fn is_on_border(&self, [x, y]: Pixel) -> bool {
        x == 0 || y == 0 || x + 1 == self.width as isize || y + 1 == self.height as isize
    }
}
