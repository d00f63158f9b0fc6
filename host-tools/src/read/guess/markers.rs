//! Decides whether points such as `0,0` are real, or stand for points that were not seen.
//!
//! Three things tell. A marker lies far from the rest of its shape, or from its landmark's other
//! positions. A real point that lands on `0,0` by chance is rarer than points with only one
//! coordinate 0. And a landmark that is at `0,0` in every shape, next to the others, is the origin.

use crate::data::Shapes;
use crate::geometry::squared_distance;
use crate::numbers::percentile;

/// The numbers that labelling tools and detectors write for a point that they did not see.
/// The least plausible come first, so that they do not blur the judgement of the others.
pub const MARKERS: [f64; 6] = [-9999.0, 9999.0, -999.0, 999.0, -1.0, 0.0];
/// How many points are looked at to judge all of them.
const SAMPLE: usize = 100;
/// The [`gap`] past which a landmark with no known position is too far out to be an origin.
const WIDEST_GAP: f64 = 2.0;
/// How many times the usual step from one landmark to the next an origin may be from its own.
const LONGEST_STEP: f64 = 4.0;
/// An origin may be elsewhere in one row for every so many, since rows have typos and swapped points.
const ROWS_PER_SLIP: usize = 20;
/// The fewest rows that must agree on an origin for another row to count as a slip.
const FEWEST_AGREEING: usize = 5;

/// The row and the landmark of a point.
pub type Hit = (usize, usize);

/// What the points that are not at a marker say about it.
pub struct Survey<'a> {
    shapes: &'a Shapes,
    pub value: f64,
    landmarks: Vec<Elsewhere>,
    /// For each landmark, in how many rows it is at the marker.
    counts: Vec<usize>,
    /// Whether the data are pixels or the like.
    pub is_positive: bool,
    all_whole: bool,
}

/// Where one landmark is when it is not at the marker.
#[derive(Clone)]
struct Elsewhere {
    /// In how many rows it is, and some of those.
    rows: usize,
    examples: Vec<usize>,
    /// For each axis, the least and the greatest coordinate.
    bounds: Vec<[f64; 2]>,
    /// For each axis, how often that coordinate has the marker's value.
    near_hits: Vec<usize>,
}

impl Elsewhere {
    fn add(&mut self, row: usize, point: &[f64], value: f64) {
        self.rows += 1;
        if self.examples.len() < SAMPLE {
            self.examples.push(row);
        }
        for (axis, &coordinate) in point.iter().enumerate() {
            let [least, greatest] = self.bounds[axis];
            self.bounds[axis] = [least.min(coordinate), greatest.max(coordinate)];
            self.near_hits[axis] += usize::from(coordinate == value);
        }
    }

    fn never_nears(&self, value: f64) -> bool {
        let is_beyond = |&[least, greatest]: &[f64; 2]| {
            (least - value).max(value - greatest) > (greatest - least) / 4.0
        };
        self.examples.len() >= 10 && self.bounds.iter().any(is_beyond)
    }
}

impl<'a> Survey<'a> {
    pub fn of(shapes: &'a Shapes, value: f64, hits: &[Hit]) -> Self {
        let nowhere = Elsewhere {
            rows: 0,
            examples: Vec::new(),
            bounds: vec![[f64::INFINITY, f64::NEG_INFINITY]; shapes.dims()],
            near_hits: vec![0; shapes.dims()],
        };
        let mut landmarks = vec![nowhere; shapes.landmarks()];
        let (mut points, mut negative, mut all_whole) = (0usize, 0usize, true);
        // Rows are often sorted by class, so the first ones visited are spread over the whole file.
        let step = shapes.len().div_ceil(SAMPLE);
        for row in (0..step).flat_map(|first| (first..shapes.len()).step_by(step)) {
            for (landmark, point) in real_points(shapes, row, value) {
                landmarks[landmark].add(row, point, value);
                points += 1;
                // A network's depth takes both signs, even among pixels.
                negative += usize::from(point[0] < 0.0 || point[1] < 0.0);
                all_whole = all_whole && point.iter().all(|it| it.fract() == 0.0);
            }
        }
        Self {
            shapes,
            value,
            counts: by_landmark(hits, shapes.landmarks()),
            landmarks,
            // Labels may stray a little outside their image.
            is_positive: negative * 50 <= points,
            all_whole,
        }
    }

    /// Whether a landmark is never anywhere else, but for a few slips of an origin.
    pub fn is_fixed(&self, landmark: usize) -> bool {
        let (here, elsewhere) = (self.counts[landmark], self.landmarks[landmark].rows);
        let may_slip = self.value == 0.0 && here >= FEWEST_AGREEING;
        here > 0 && elsewhere <= usize::from(may_slip) * here.div_ceil(ROWS_PER_SLIP)
    }

    /// Whether a landmark is seen in a row, and not at the marker.
    pub fn is_elsewhere(&self, (row, landmark): Hit) -> bool {
        let mut points = self.shapes.shape(row).chunks_exact(self.shapes.dims());
        points
            .nth(landmark)
            .is_some_and(|it| !it[0].is_nan() && !is_at(it, self.value))
    }

    fn is_in_corner(&self) -> bool {
        self.is_positive && self.value <= 0.0
    }

    /// Whether `hits`, of landmarks that are elsewhere in other shapes, are missing.
    pub fn judge_occasional(&self, hits: &[Hit]) -> Option<bool> {
        if hits.is_empty() {
            return Some(false);
        }
        let by_chance = self.could_be_chance(hits);
        // Shapes scaled to lie between -1 and 1 reach that corner with their outermost point.
        let is_extreme = self.value == -1.0 && by_chance;
        let strays = share(hits, |hit| {
            let is_far = || {
                self.gap(hit)
                    .is_some_and(|gap| gap > self.widest_usual_gap(hit.1))
            };
            self.landmarks[hit.1].never_nears(self.value) || !is_extreme && is_far()
        });
        if strays >= 0.5 || (self.is_in_corner() && (self.value < 0.0 || !by_chance)) {
            Some(true)
        } else if by_chance || (self.all_whole && hits.len() <= 2) {
            Some(false)
        } else {
            None
        }
    }

    /// Whether the value is common enough in single coordinates to meet itself this often.
    fn could_be_chance(&self, hits: &[Hit]) -> bool {
        let counts = by_landmark(hits, self.landmarks.len());
        let rows = self.shapes.len() as f64;
        let if_independent = |(landmark, hits): (&Elsewhere, usize)| {
            let rates = landmark
                .near_hits
                .iter()
                .map(|near| (near + hits) as f64 / rows);
            rows * rates.product::<f64>()
        };
        let expected: f64 = self.landmarks.iter().zip(counts).map(if_independent).sum();
        let near_hits: usize = self.landmarks.iter().flat_map(|it| &it.near_hits).sum();
        near_hits >= hits.len() && hits.len() as f64 <= 3.0 + 5.0 * expected
    }

    /// Whether `hits`, of landmarks that are never anywhere else, are missing.
    pub fn judge_fixed(&self, hits: &[Hit], others_missing: bool) -> Option<bool> {
        let several = hits.iter().any(|hit| hit.1 != hits[0].1);
        let is_far =
            |hit| self.gap(hit).is_some_and(|gap| gap > WIDEST_GAP) || self.is_detached(hit);
        let far = share(hits, is_far) >= 0.5;
        if self.is_in_corner() {
            Some(far || several || others_missing || self.value < 0.0)
        } else if far && self.value == 0.0 {
            None
        } else {
            Some(far)
        }
    }

    fn widest_usual_gap(&self, landmark: usize) -> f64 {
        let rows = self.landmarks[landmark].examples.iter();
        let mut gaps = rows.filter_map(|&row| self.gap((row, landmark))).peekable();
        match gaps.peek() {
            Some(_) => 1.5 * percentile(gaps, 95),
            None => WIDEST_GAP,
        }
    }

    /// Whether a point is much further from the landmarks listed next to it than others are.
    fn is_detached(&self, (row, landmark): Hit) -> bool {
        let others: Vec<_> = real_points(self.shapes, row, self.value).collect();
        let mut steps: Vec<f64> = others
            .windows(2)
            .map(|it| squared_distance(it[0].1, it[1].1))
            .collect();
        steps.sort_by(f64::total_cmp);
        let next = others.partition_point(|other| other.0 < landmark);
        let mut beside = others.iter().take(next + 1).skip(next.saturating_sub(1));
        let is_far = |other: &(usize, &[f64])| {
            squared_distance(other.1, &[self.value; 3])
                > LONGEST_STEP.powi(2) * steps[steps.len() / 2]
        };
        steps.len() >= 6 && beside.all(is_far)
    }

    /// The distance from a point to the nearest other one, in r.m.s. radii of those others.
    fn gap(&self, (row, landmark): Hit) -> Option<f64> {
        let dims = self.shapes.dims();
        let point = &self.shapes.shape(row)[landmark * dims..][..dims];
        let others = real_points(self.shapes, row, self.value).filter(|it| it.0 != landmark);
        let others: Vec<&[f64]> = others.map(|(_, other)| other).collect();
        let count = others.len() as f64;
        let mean = |axis| others.iter().map(|it| it[axis]).sum::<f64>() / count;
        let centre: Vec<f64> = (0..dims).map(mean).collect();
        let spread = others
            .iter()
            .map(|it| squared_distance(it, &centre))
            .sum::<f64>()
            / count;
        let nearest = others
            .iter()
            .map(|it| squared_distance(it, point))
            .reduce(f64::min)?;
        (others.len() >= 3 && spread > 0.0).then(|| (nearest / spread).sqrt())
    }
}

fn by_landmark(hits: &[Hit], landmarks: usize) -> Vec<usize> {
    let mut counts = vec![0; landmarks];
    hits.iter().for_each(|hit| counts[hit.1] += 1);
    counts
}

/// The share of `hits` that meet a condition.
fn share(hits: &[Hit], condition: impl Fn(Hit) -> bool) -> f64 {
    let sample = hits.iter().step_by(hits.len().div_ceil(SAMPLE).max(1));
    sample.clone().filter(|&&hit| condition(hit)).count() as f64 / sample.len().max(1) as f64
}

pub fn is_at(point: &[f64], value: f64) -> bool {
    point.iter().all(|&coordinate| coordinate == value)
}

fn real_points(shapes: &Shapes, row: usize, value: f64) -> impl Iterator<Item = (usize, &[f64])> {
    let points = shapes.shape(row).chunks_exact(shapes.dims()).enumerate();
    points.filter(move |(_, point)| !point[0].is_nan() && !is_at(point, value))
}
