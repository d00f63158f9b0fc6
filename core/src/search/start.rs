//! Turns a start into one or more attempts, and keeps the best.

use core::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use super::blob::Blob;
use super::finding::{Edge, Finding, Polarity};
use super::searcher::Searcher;
use super::tables::Profiles;
use super::tuning::{
    FILL, GUIDE, MOST_GROWTH, NOTABLE_LOSS, ROUNDISH, SCAN_PROBES, SCAN_SIDE, SLIGHT_TURN,
    THRESHOLD,
};
use crate::error::Error;
use crate::num::vector::{add_scaled, copy, difference, each};
use crate::pose::float::Pose;
use crate::pose::freedom::Freedom;
use crate::solve::nearest::{Descent, nearest};

/// What an attempt began from.
#[derive(Clone, Copy)]
enum Origin {
    Close,
    Given,
    Scan,
    Blob { area: f32 },
}

/// A finished attempt. Its pose leads to coordinates about `origin`.
#[derive(Clone, Copy)]
pub(super) struct Attempt {
    verdict: Finding,
    origin: [i16; 2],
}

/// A search in progress.
pub(super) struct Attempts<'a> {
    pub(super) searcher: Searcher<'a>,
    /// The points that the next attempt begins at, in the region's coordinates.
    pub(super) guide: &'a mut [[f32; 2]],
    pub(super) best: Option<Attempt>,
    pub(super) best_weights: &'a mut [f32],
}

impl Attempts<'_> {
    /// From the last answer, whose weights the estimate still has. The coarsest level can pull a
    /// good fit astray, so it is used only if the others do worse than last time.
    pub(super) fn resume(&mut self, last: &Finding) {
        self.look_about(last.pose.transform(self.searcher.tables.ellipse.centre));
        let mut pose = last.pose;
        pose.translation = difference(pose.translation, self.searcher.region.offset());
        self.searcher.polarity = self.polarities(last.polarity).next().flatten();
        copy(self.searcher.weights, self.guide.as_flattened_mut());
        self.searcher.pose = pose;
        self.attempt(Origin::Close);
        let holds = |best: Attempt| {
            best.verdict.found && best.verdict.quality > last.quality - NOTABLE_LOSS
        };
        if !self.best.is_some_and(holds) {
            copy(self.guide.as_flattened(), self.searcher.weights);
            self.searcher.pose = pose;
            self.attempt(Origin::Given);
        }
    }

    pub(super) fn near_shape(&mut self, points: &[[f32; 2]]) {
        let known = points
            .iter()
            .find(|point| (point[0] + point[1]).is_finite());
        let Some(&known) = known.filter(|_| points.len() == self.guide.len()) else {
            return;
        };
        self.look_about(known);
        for (guide, &point) in self.guide.iter_mut().zip(points) {
            *guide = snapped(difference(point, self.searcher.region.offset()));
        }
        self.follow_guide(None, Origin::Given);
    }

    /// Profiles know which way up the object is. Plain edges try each quarter turn.
    pub(super) fn within_box(&mut self, top_left: [f32; 2], bottom_right: [f32; 2]) {
        self.look_about(top_left);
        let offset = self.searcher.region.offset();
        let corner = snapped(difference(top_left, offset));
        let sides = difference(snapped(difference(bottom_right, offset)), corner);
        if !(sides[0] > 0.0 && sides[1] > 0.0) {
            return;
        }
        let usual = self.searcher.tables.profiles.map(|profiles| profiles.angle);
        for quarter in 0..if usual.is_some() { 1 } else { 4u8 } {
            self.guide_by_mean();
            let angle = usual.unwrap_or(f32::from(quarter) * FRAC_PI_2);
            Pose::planar(1.0, angle, [0.0; 2]).apply(self.guide);
            let (mut least, mut greatest) = ([f32::MAX; 2], [f32::MIN; 2]);
            for &[x, y] in &*self.guide {
                least = [least[0].min(x), least[1].min(y)];
                greatest = [greatest[0].max(x), greatest[1].max(y)];
            }
            let span = difference(greatest, least);
            for point in &mut *self.guide {
                let [x, y] = difference(*point, least);
                *point = [
                    corner[0] + sides[0] * x / span[0],
                    corner[1] + sides[1] * y / span[1],
                ];
            }
            self.follow_guide(None, Origin::Given);
        }
    }

    pub(super) fn anywhere(&mut self) {
        let tables = self.searcher.tables;
        if let Some(blob) = Blob::find(&self.searcher.region.frame, tables.polarity) {
            let is_roundish = |[long, short]: [f32; 2]| long < ROUNDISH * short;
            let (turns, turn) =
                match is_roundish(blob.ellipse.radii) || is_roundish(tables.ellipse.radii) {
                    true => (8u8, FRAC_PI_4),
                    false => (4, FRAC_PI_2),
                };
            self.searcher.region.origin = blob.origin;
            for index in 0..turns {
                self.guide_by_mean();
                tables
                    .ellipse
                    .carry(self.guide, f32::from(index) * turn, &blob.ellipse);
                self.follow_guide(Some(blob.polarity), Origin::Blob { area: blob.area });
            }
        }
        if let Some(profiles) = &tables.profiles {
            self.by_likeness(profiles);
        }
    }

    /// From the likeliest places, at the angles that training saw; and then from either side of
    /// the best answer, in case it has taken one finger for the next.
    fn by_likeness(&mut self, profiles: &Profiles<'_>) {
        let spread = profiles.angle_deviation.min(0.3);
        let turns: &[f32] = if spread < SLIGHT_TURN {
            &[0.0]
        } else {
            &[0.0, -spread, spread]
        };
        for &(_, place) in self
            .scan(profiles)
            .iter()
            .filter(|(likeness, _)| *likeness > 0.0)
        {
            for turn in turns {
                self.stand(profiles.scale, profiles.angle + turn);
                self.searcher.region.origin = place;
                self.attempt(Origin::Scan);
            }
        }
        let (Some(Attempt { verdict, origin }), Some(stride)) =
            (self.best, profiles.strides.first())
        else {
            return;
        };
        self.searcher.region.origin = origin;
        for &direction in &[[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]] {
            let mut pose = verdict.pose;
            pose.translation = add_scaled(pose.translation, 2.0 * stride * pose.scale, direction);
            self.searcher.weights.fill(0.0);
            self.searcher.pose = pose;
            self.attempt(Origin::Scan);
        }
    }

    /// Leaves the best attempt in the estimate, with its shape in the frame's coordinates.
    pub(super) fn conclude(mut self, on_edge: &mut dyn FnMut(Edge)) -> Result<Finding, Error> {
        let Attempt {
            mut verdict,
            origin,
        } = self.best.ok_or(Error::Degenerate)?;
        let searcher = &mut self.searcher;
        copy(self.best_weights, searcher.weights);
        (searcher.pose, searcher.region.origin, searcher.polarity) =
            (verdict.pose, origin, verdict.polarity);
        searcher.generate();
        searcher.report_edges(on_edge);
        verdict.pose.translation =
            add_scaled(verdict.pose.translation, 1.0, searcher.region.offset());
        verdict.pose.apply(searcher.shape);
        Ok(verdict)
    }

    /// The three separate places where the mean shape, as it usually stands, looks most at home.
    fn scan(&mut self, profiles: &Profiles<'_>) -> [(f32, [i16; 2]); 3] {
        self.stand(profiles.scale, profiles.angle);
        let frame = self.searcher.region.frame;
        let stride = profiles
            .strides
            .first()
            .map_or(0.0, |stride| stride * profiles.scale);
        let fewest = (1 + (frame.width.max(frame.height) - 1) / SCAN_SIDE) as i16;
        let spacing = i32::from(fewest.max((stride + 0.5) as i16));
        let sparseness = self.searcher.tables.probes.len() / SCAN_PROBES;
        let mut places = [(0.0, [0i16; 2]); 3];
        for index in 0..(SCAN_SIDE * SCAN_SIDE) as i32 {
            let [x, y] = [
                index % SCAN_SIDE as i32 * spacing,
                index / SCAN_SIDE as i32 * spacing,
            ];
            if x >= frame.width as i32 || y >= frame.height as i32 {
                continue;
            }
            self.searcher.region.origin = [x as i16, y as i16];
            let likeness = self.searcher.likeness(profiles, 1, sparseness);
            // A place competes with its neighbour if that is listed, or else with the worst.
            let rank = |&(likeness, [kept_x, kept_y]): &(f32, [i16; 2])| {
                let distance = (i32::from(kept_x) - x)
                    .abs()
                    .max((i32::from(kept_y) - y).abs());
                if distance <= spacing {
                    likeness - 2.0
                } else {
                    likeness
                }
            };
            let rival = places.iter_mut().min_by(|a, b| rank(a).total_cmp(&rank(b)));
            if let Some(rival) = rival.filter(|rival| likeness > rival.0) {
                *rival = (likeness, self.searcher.region.origin);
            }
        }
        places
    }

    /// Makes the estimate the mean shape, centred on the region's origin.
    #[inline(never)]
    fn stand(&mut self, scale: f32, angle: f32) {
        self.guide_by_mean();
        let mut pose = Pose::planar(scale, angle, [0.0; 2]);
        pose.translation = difference([0.0; 2], pose.turn(self.searcher.tables.ellipse.centre));
        self.searcher.pose = pose;
    }

    #[inline(never)]
    fn look_about(&mut self, point: [f32; 2]) {
        self.searcher.region.origin = each(point, |value| libm::floorf(value) as i16);
    }

    /// Makes both the estimate and the guide the mean shape, in the model's frame.
    #[inline(never)]
    fn guide_by_mean(&mut self) {
        self.searcher.weights.fill(0.0);
        self.searcher.generate();
        copy(self.searcher.shape, self.guide);
    }

    /// The polarities worth trying: none with profiles, the one that is known, or both.
    fn polarities(&self, seen: Option<Polarity>) -> impl Iterator<Item = Option<Polarity>> + use<> {
        let (first, second) = match (
            self.searcher.tables.profiles,
            self.searcher.tables.polarity.or(seen),
        ) {
            (Some(_), _) => (None, None),
            (None, Some(known)) => (Some(known), None),
            (None, None) => (Some(Polarity::Bright), Some(Some(Polarity::Dark))),
        };
        core::iter::once(first).chain(second)
    }

    #[inline(never)]
    fn follow_guide(&mut self, seen: Option<Polarity>, origin: Origin) {
        for polarity in self.polarities(seen) {
            self.searcher.polarity = polarity;
            if self.fit_to_guide().is_ok() {
                self.attempt(origin);
            }
        }
    }

    #[inline(never)]
    fn fit_to_guide(&mut self) -> Result<(), Error> {
        self.searcher.weights.fill(0.0);
        self.searcher.generate();
        let searcher = &mut self.searcher;
        let pose = searcher.pose_to(self.guide)?;
        let descent = Descent {
            freedom: Freedom::Similarity,
            noise: GUIDE.0 * searcher.tables.ellipse.radius(),
            steps: GUIDE.1,
            stall: 0.8,
        };
        nearest(
            searcher.view,
            descent,
            (self.guide, pose),
            searcher.weights,
            searcher.scratch,
        )?;
        searcher.generate();
        searcher.pose = searcher.pose_to(self.guide)?;
        Ok(())
    }

    /// Searches from the estimate, and keeps the result if it is the best yet.
    #[inline(never)]
    fn attempt(&mut self, origin: Origin) {
        let searcher = &mut self.searcher;
        let size = |searcher: &Searcher<'_>| searcher.radius() * searcher.pose.scale;
        searcher.generate();
        let (size_before, quality) = (
            size(searcher),
            searcher.run(matches!(origin, Origin::Close).into()),
        );
        let growth = size(searcher) / size_before;
        let is_convincing = match (&searcher.tables.profiles, origin) {
            (Some(profiles), Origin::Close | Origin::Given) => quality >= profiles.threshold,
            (Some(profiles), _) => quality >= profiles.threshold_anywhere,
            (None, Origin::Blob { area }) => {
                quality >= THRESHOLD && FILL.contains(&(area / searcher.area()))
            }
            (None, _) => quality >= THRESHOLD,
        };
        let verdict = Finding {
            found: is_convincing && growth < MOST_GROWTH && growth * MOST_GROWTH > 1.0,
            quality,
            pose: searcher.pose,
            polarity: searcher.polarity,
        };
        let rank = |verdict: &Finding| (verdict.found, verdict.quality);
        if growth.is_finite()
            && self
                .best
                .is_none_or(|best| rank(&verdict) > rank(&best.verdict))
        {
            copy(searcher.weights, self.best_weights);
            self.best = Some(Attempt {
                verdict,
                origin: searcher.region.origin,
            });
        }
    }
}

/// The nearest sixteenths of a pixel. A start that was moved by whole pixels has lost different
/// low bits, and this loses them all.
#[inline(never)]
fn snapped(point: [f32; 2]) -> [f32; 2] {
    each(point, |value| libm::floorf(16.0 * value + 0.5) / 16.0)
}
