//! Picks the stored shape that a fit starts from, and its pose.

use super::levels::set_levels;
use super::scene::Scene;
use super::tuning::{CANDIDATES, FEWEST_RANKED};
use crate::error::Error;
use crate::kernel::point::{difference, scaled, widened};
use crate::kernel::rows::{products, row};
use crate::kernel::scratch::take;
use crate::num::fixed::bit_length;
use crate::num::magnitude::Magnitude;
use crate::num::vector::{clear, copy, rolled, rounds};
use crate::pose::freedom::Freedom;
use crate::solve::coordinate::{Coordinate, Sighting};
use crate::solve::estimate::Estimate;

/// The most starts that are tried.
pub const MOST_STARTS: usize = 16;

impl<const D: usize> Scene<'_, D> {
    /// Reads the points, and settles the estimate on the start that is typically nearest to them. It
    /// keeps the pose's hand, unless it `picks_hand` by the points.
    #[inline(never)]
    pub(super) fn start<T: Coordinate>(
        &mut self,
        sighting: &Sighting<'_, T, D>,
        picks_hand: bool,
    ) -> Result<(), Error> {
        self.seen = self.estimate.read(sighting)?;
        let is_fixed = self.estimate.freedom == Freedom::Fixed;
        if self.seen
            < if is_fixed {
                1
            } else {
                D.min(self.estimate.view.landmarks)
            }
        {
            return Err(Error::Degenerate);
        } else if !is_fixed {
            self.frame_cloud(sighting.points)?;
        }
        self.exchange();
        if picks_hand && self.lean() < 0 {
            self.estimate.pose.reflect();
        }
        self.choose_start();
        self.estimate.pose.normalise(T::EXPONENTS);
        self.estimate.read(sighting)?;
        self.exchange();
        self.estimate.measure();
        Ok(())
    }

    #[inline(never)]
    fn choose_start(&mut self) {
        let (starts, mut scores) = (self.fitting.starts, [Magnitude::ONE; MOST_STARTS]);
        let scores = core::hint::black_box(&mut scores[..])
            .get_mut(..starts.extents.len())
            .unwrap_or_default();
        let is_mirrored = self.estimate.pose.is_mirrored;
        self.estimate.reflect_if(is_mirrored);
        let candidates = self.rank(scores);
        self.estimate.reflect_if(is_mirrored);
        let (estimate, mut best, mut least) = (&mut self.estimate, 0, u32::MAX);
        let mut pose = estimate.pose;
        for _ in rounds(candidates) {
            let index = take_best(scores);
            Self::take_shape(estimate, starts.shapes, index);
            estimate.align();
            let mut cost = 0;
            if candidates > 1 {
                estimate.measure();
                cost = set_levels(estimate.landmarks, false).0;
            }
            if cost < least {
                (best, least, pose) = (index, cost, estimate.pose);
            }
        }
        estimate.pose = pose;
        Self::take_shape(estimate, starts.shapes, best);
        copy(
            row(starts.coefficients, best, estimate.coefficients.len()),
            estimate.coefficients,
        );
    }

    #[inline(never)]
    fn take_shape(estimate: &mut Estimate<'_, D>, shapes: &[i16], index: usize) {
        let shape = row(shapes, index, estimate.view.column_len()).as_chunks().0;
        for (landmark, &point) in rolled(estimate.landmarks.iter_mut().zip(shape)) {
            landmark.shape = point;
        }
    }

    /// Scores each start by how much of the points its best similarity explains, which in the plane
    /// is two table products. Returns how many of the best are worth trying.
    #[inline(never)]
    fn rank(&mut self, scores: &mut [Magnitude]) -> usize {
        let (hidden, estimate, starts) = (self.hidden(), &mut self.estimate, self.fitting.starts);
        let (count, length) = (estimate.landmarks.len(), estimate.view.column_len());
        if D > 2 || estimate.freedom != Freedom::Similarity || FEWEST_RANKED * hidden > count {
            return scores.len();
        }
        // Targets are within 2¹⁴ of their centroid and starts within 2¹³·⁵ of the origin, so each sum is
        // under 2²⁸ times the count, which the shift brings under 2³¹.
        let (centroid, bits) = (
            estimate.centroids().target,
            (11 + bit_length(count as u32)).max(14) as u32,
        );
        let work = &mut &mut *estimate.work;
        let (pulls, sums) = (
            take::<[i16; 2]>(work, length / 2),
            take::<[i32; MOST_STARTS]>(work, 2),
        );
        clear(pulls.as_flattened_mut());
        for (out, landmark) in rolled(pulls.iter_mut().zip(&*estimate.landmarks)) {
            let pull = scaled(difference(landmark.target, centroid), landmark.weight, bits);
            *out = [pull[0], pull[1]];
        }
        for sums in rolled(&mut *sums) {
            let sums = sums.get_mut(..scores.len()).unwrap_or_default();
            products(starts.shapes, pulls.as_flattened(), sums);
            turn_back(pulls);
        }
        if let [along, across] = &*sums {
            for (((score, &along), &across), &extent) in
                rolled(scores.iter_mut().zip(along).zip(across).zip(starts.extents))
            {
                let [along, across] = widened([(along >> 16) as i16, (across >> 16) as i16]);
                *score = Magnitude::of((along * along) as u32 + (across * across) as u32).root()
                    / extent;
            }
        }
        if estimate.view.is_linear() {
            1
        } else {
            CANDIDATES
        }
    }
}

/// The index of the last of the highest scores, which is left as the lowest.
#[inline(never)]
fn take_best(scores: &mut [Magnitude]) -> usize {
    let (mut best, mut highest) = (0, Magnitude(i32::MIN));
    for (index, &score) in rolled(scores.iter().enumerate()) {
        if score >= highest {
            (best, highest) = (index, score);
        }
    }
    if let Some(score) = scores.get_mut(best) {
        *score = Magnitude(i32::MIN);
    }
    best
}

/// Turns each vector back by a quarter of a turn.
#[inline(never)]
fn turn_back(vectors: &mut [[i16; 2]]) {
    rolled(vectors).for_each(|vector| *vector = [vector[1], vector[0].wrapping_neg()]);
}
