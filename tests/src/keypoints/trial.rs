//! Spoils clean shapes as a keypoint detector would, and scores their repair.
//!
//! Errors are r.m.s. landmark distances in percent of size, which is the mean over the true shapes
//! of the largest distance between two landmarks.

use pliant::fit::Verdict;
use pliant_tools::data::Dataset;
use pliant_tools::fit::{Fit, Fitter};
use pliant_tools::model::{Kind, Model, Runtime};
use pliant_tools::train::{Modes, Options, train};
use rand::RngExt;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::{Rms, Shape, distance, jitter, random, shapes};

/// A model, and shapes that it has not seen.
pub struct Trial<const D: usize> {
    /// The model.
    pub model: Model,
    /// Its fitter.
    pub fitter: Fitter<D>,
    /// The clean shapes.
    pub truth: Vec<Shape<D>>,
    /// Their size.
    pub size: f32,
    /// How many times each is spoilt.
    pub seeds: u64,
}

/// How wrong points were repaired, all in percent.
#[derive(Debug)]
pub struct Rejection {
    /// Over all points.
    pub error: f64,
    /// The rejected points that were wrong.
    pub precision: f64,
    /// The wrong points that were rejected.
    pub recall: f64,
    /// The shapes that were ok.
    pub ok: f64,
}

/// A random `share` of the landmarks, to the nearest whole number.
pub(super) fn some(landmarks: usize, share: f32, random: &mut impl RngExt) -> Vec<usize> {
    let mut all: Vec<usize> = (0..landmarks).collect();
    all.shuffle(random);
    all.truncate((share * landmarks as f32).round() as usize);
    all
}

pub(super) fn percent(part: usize, whole: usize) -> f64 {
    100.0 * part as f64 / whole as f64
}

impl<const D: usize> Trial<D> {
    /// A trial with one seed.
    pub fn new(model: Model, unseen: &Dataset) -> Self {
        let truth = shapes::<D>(unseen);
        let diameter = |shape: &Shape<D>| {
            let from = |&a| shape.iter().map(move |&b| distance(a, b));
            shape.iter().flat_map(from).fold(0.0, f32::max)
        };
        Self {
            fitter: Fitter::new(&model).unwrap(),
            size: truth.iter().map(diameter).sum::<f32>() / truth.len() as f32,
            model,
            truth,
            seeds: 1,
        }
    }

    /// Trains on the first 70% of the rows, and keeps the rest unseen.
    pub fn split(data: &Dataset, kind: Kind, modes: usize) -> Self {
        let (mut options, count) = (Options::default(), data.shapes.len());
        (options.kind, options.modes) = (Some(kind), Modes::Exactly(modes));
        let model = train(&data.select_rows(0..count * 7 / 10), &options)
            .unwrap()
            .model;
        Self::new(model, &data.select_rows(count * 7 / 10..count))
    }

    /// Trains at default settings on the rows that are not `unseen`.
    pub fn by_default(data: &Dataset, is_unseen: impl Fn(usize) -> bool) -> Self {
        let (unseen, known): (Vec<_>, Vec<_>) =
            (0..data.shapes.len()).partition(|&row| is_unseen(row));
        let model = train(&data.select_rows(known), &Options::default())
            .unwrap()
            .model;
        Self::new(model, &data.select_rows(unseen))
    }

    /// Calls `try_on` with each true shape, once for each seed.
    pub(super) fn each(&self, mut try_on: impl FnMut(&Shape<D>, &mut ChaCha8Rng)) {
        for mut random in (0..self.seeds).map(random) {
            self.truth
                .iter()
                .for_each(|truth| try_on(truth, &mut random));
        }
    }

    pub(super) fn fit(&self, seen: &[[f32; D]]) -> Fit<D> {
        self.fitter.fit(seen, &[]).unwrap()
    }

    fn score(&self, mut repair: impl FnMut(&Shape<D>) -> Shape<D>) -> f64 {
        let mut error = Rms::default();
        self.truth
            .iter()
            .for_each(|truth| error.add(&repair(truth), truth));
        error.percent_of(self.size)
    }

    /// The error on clean shapes, with rejection and without. Shapes that either finds outside the
    /// model count as the model's nearest, not as they came.
    pub fn clean(&self) -> [f64; 2] {
        let runtime = Runtime::<f32, D>::new(&self.model).unwrap();
        [true, false].map(|rejects| {
            let mut fitter = self.fitter.clone();
            fitter.rejects = rejects;
            self.score(|truth| {
                let fit = fitter.fit(truth, &[]).unwrap();
                let mut shape = runtime.generate(&fit.weights);
                fit.outcome.pose.apply(&mut shape);
                shape
            })
        })
    }

    /// The error on the hidden points, with 30% hidden.
    pub fn hidden(&self) -> f64 {
        self.error_on_hidden(|truth, random| some(truth.len(), 0.3, random))
    }

    /// The error on the hidden points, with the 40% hidden that lie furthest in a random direction.
    pub fn hidden_on_one_side(&self) -> f64 {
        self.error_on_hidden(|truth, random| {
            let mut direction = [[0.0; D]];
            jitter(&mut direction, 1.0, random);
            let along = |&at: &usize| {
                (0..D)
                    .map(|axis| truth[at][axis] * direction[0][axis])
                    .sum::<f32>()
            };
            let mut hidden: Vec<usize> = (0..truth.len()).collect();
            hidden.sort_by(|a, b| along(a).total_cmp(&along(b)));
            hidden.truncate((0.4 * truth.len() as f32).round() as usize);
            hidden
        })
    }

    fn error_on_hidden(&self, choose: impl Fn(&Shape<D>, &mut ChaCha8Rng) -> Vec<usize>) -> f64 {
        let mut error = Rms::default();
        self.each(|truth, random| {
            let (mut seen, hidden) = (truth.clone(), choose(truth, random));
            hidden
                .iter()
                .for_each(|&landmark| seen[landmark] = [f32::NAN; D]);
            let fit = self.fit(&seen);
            hidden
                .iter()
                .for_each(|&at| error.add(&[fit.shape[at]], &[truth[at]]));
        });
        error.percent_of(self.size)
    }

    /// Moves 15% of the points by 15 to 40% of size, and returns which.
    pub fn misplace(&self, shape: &mut [[f32; D]], random: &mut impl RngExt) -> Vec<usize> {
        let wrong = some(shape.len(), 0.15, random);
        for &landmark in &wrong {
            let mut direction = [[0.0; D]];
            jitter(&mut direction, 1.0, random);
            let step =
                self.size * random.random_range(0.15..0.4) / distance(direction[0], [0.0; D]);
            shape[landmark] =
                std::array::from_fn(|axis| shape[landmark][axis] + step * direction[0][axis]);
        }
        wrong
    }

    /// What becomes of shapes that are [misplaced](Self::misplace).
    pub fn wrong(&self) -> Rejection {
        let (mut error, mut moved, mut flagged, mut caught, mut ok) = (Rms::default(), 0, 0, 0, 0);
        self.each(|truth, random| {
            let mut seen = truth.clone();
            let wrong = self.misplace(&mut seen, random);
            let fit = self.fit(&seen);
            error.add(&fit.shape, truth);
            moved += wrong.len();
            flagged += fit.rejected.iter().filter(|&&flag| flag).count();
            caught += wrong.iter().filter(|&&at| fit.rejected[at]).count();
            ok += usize::from(fit.is_ok());
        });
        Rejection {
            error: error.percent_of(self.size),
            precision: percent(caught, flagged),
            recall: percent(caught, moved),
            ok: percent(ok, self.truth.len() * self.seeds as usize),
        }
    }

    /// The percentage of the true shapes that get a verdict.
    pub fn judged(&self, verdict: Verdict) -> f64 {
        let gets_it = |shape: &&Shape<D>| self.fit(shape).outcome.verdict == verdict;
        percent(self.truth.iter().filter(gets_it).count(), self.truth.len())
    }

    /// The percentage of shapes that are ok with their landmarks shuffled.
    pub fn shuffled_ok(&self) -> f64 {
        let mut ok = 0;
        self.each(|truth, random| {
            let mut seen = truth.clone();
            seen.shuffle(random);
            ok += usize::from(self.fitter.fit(&seen, &[]).is_ok_and(|fit| fit.is_ok()));
        });
        percent(ok, self.truth.len() * self.seeds as usize)
    }

    /// The true shapes with jitter of 1.5% of size on each coordinate, and each point hidden for
    /// 20% of the time in bursts of ten frames.
    pub fn stream(&self, seed: u64) -> Vec<Shape<D>> {
        let (mut random, mut frames) = (random(seed), self.truth.clone());
        frames
            .iter_mut()
            .for_each(|frame| jitter(frame, 0.015 * self.size, &mut random));
        for landmark in 0..self.model.landmarks {
            let mut left = 0;
            for frame in &mut frames {
                if left == 0 && random.random_bool(1.0 / 41.0) {
                    left = 10;
                }
                if left > 0 {
                    (frame[landmark], left) = ([f32::NAN; D], left - 1);
                }
            }
        }
        frames
    }

    /// The error on [`Self::stream`] when it is tracked, and when each frame is fitted alone; and
    /// the percentage of tracked frames that are ok.
    pub fn tracked(&self) -> [f64; 3] {
        let (mut tracked, mut alone, mut ok) = (Rms::default(), Rms::default(), 0);
        for seed in 0..self.seeds {
            let mut tracker = self.fitter.tracker();
            for (frame, truth) in self.stream(seed).iter().zip(&self.truth) {
                let fit = tracker.update(frame, &[], 1.0 / 15.0).unwrap();
                ok += usize::from(fit.is_ok());
                tracked.add(&fit.shape, truth);
                alone.add(&self.fit(frame).shape, truth);
            }
        }
        let ok = percent(ok, self.truth.len() * self.seeds as usize);
        [
            tracked.percent_of(self.size),
            alone.percent_of(self.size),
            ok,
        ]
    }

    /// The error of clean shapes that are fitted, packed into `bytes` and unpacked.
    pub fn packed(&self, bytes: usize) -> f64 {
        self.score(|truth| {
            let mut packet = vec![0; bytes];
            self.fitter.pack(&self.fit(truth), &mut packet).unwrap();
            self.fitter.unpack(&packet).unwrap().shape
        })
    }
}
