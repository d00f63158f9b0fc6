//! Swaps points back that a detector has put on the wrong side of the body.
//!
//! A set of pairs is a mask with a bit for each. The last bit stands for all that follow too.

use core::fmt::Debug;

use super::scene::{Refit, Scene, Swaps};
use super::tuning::{CLEARER_PAIR, CLEARER_SIDE, LEAST_SWAP, SWAP_ROUNDS};
use super::verdict::Verdict;
use crate::error::Error;
use crate::kernel::point::{difference, dot};
use crate::num::magnitude::Magnitude;
use crate::num::vector::{rolled, rounds};
use crate::solve::landmark::Landmark;

/// The landmarks that are each other's left and right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pairs<P>(pub P);

impl<P: AsRef<[[u16; 2]]>> Pairs<P> {
    /// Each pair with its bit.
    #[inline(always)]
    fn each(&self) -> impl Iterator<Item = (i32, [usize; 2])> {
        let pairs = rolled(self.0.as_ref().iter().enumerate());
        pairs.map(|(index, &[left, right])| (1 << index.min(31), [left.into(), right.into()]))
    }

    /// As [`Scene::capped_cost`], of the paired landmarks alone. What a swap gains elsewhere is luck.
    #[inline(never)]
    fn cost<const D: usize>(&self, scene: &Scene<'_, D>) -> Magnitude {
        let paired = self.0.as_ref().as_flattened().iter();
        scene.capped_cost_of(
            paired.filter_map(|&index| scene.estimate.landmarks.get(usize::from(index))),
        )
    }
}

impl<P: AsRef<[[u16; 2]]> + Debug + Sync, const D: usize> Swaps<D> for Pairs<P> {
    #[inline(never)]
    fn exchange(&self, landmarks: &mut [Landmark<D>], pairs: i32) {
        for (_, pair) in self.each().filter(|(bit, _)| pairs & bit != 0) {
            if let Ok([left, right]) = landmarks.get_disjoint_mut(pair) {
                core::mem::swap(left, right);
                core::mem::swap(&mut left.shape, &mut right.shape);
                (left.is_swapped, right.is_swapped) = (1, 1);
            }
        }
    }

    #[inline(never)]
    fn suspects(&self, landmarks: &[Landmark<D>], least: u32) -> i32 {
        let (mut nearer, mut is_plain) = (0, false);
        for (bit, [left, right]) in self.each() {
            let (Some(left), Some(right)) = (landmarks.get(left), landmarks.get(right)) else {
                continue;
            };
            // Squares are quartered, so that two fit.
            let [mut kept, mut exchanged] = [0, 0];
            for (own, other) in rolled([(left, right), (right, left)]) {
                if own.confidence != 0 {
                    let square = |to: &Landmark<D>| {
                        let error = difference(own.point, to.target);
                        dot(error, error) as u32 / 4
                    };
                    (kept, exchanged) = (kept + square(own), exchanged + square(other));
                }
            }
            if exchanged < kept && left.is_pinned | right.is_pinned == 0 {
                nearer |= bit;
                is_plain |= exchanged < kept / CLEARER_PAIR && kept - exchanged > least / 4;
            }
        }
        if is_plain { nearer } else { 0 }
    }

    #[inline(never)]
    fn try_swaps(&self, scene: &mut Scene<'_, D>, refit: Refit<'_, D>) -> Result<(), Error> {
        let own = scene.fitting.own_residual;
        let is_clean = scene.verdict == Verdict::Plausible
            && scene.rejections == 0
            && scene.misfit <= own.squared();
        if is_clean || scene.estimate.has_pins || !scene.rejects() {
            return Ok(());
        }
        let suspects = |scene: &mut Scene<'_, D>| {
            rolled(&mut *scene.estimate.landmarks)
                .for_each(|landmark| landmark.target = landmark.placed);
            let least = scene
                .misfit
                .shifted(1)
                .root()
                .max(own.shifted(1))
                .max(LEAST_SWAP);
            self.suspects(scene.estimate.landmarks, scene.square_of(least))
        };
        let first = suspects(scene);
        if first == 0 && scene.verdict != Verdict::Outside {
            return Ok(());
        }
        // The fit may have sided with the swapped points. So the whole body is tried first, and last
        // all but the best so far. Each trial's own suspects lead to one more.
        let all = self.each().fold(0, |all, (bit, _)| all | bit);
        let (mut best, mut least, mut is_tied) = (0, self.cost(scene) / CLEARER_SIDE, false);
        for guess in rounds(3) {
            let mut pairs = [all, first, all ^ best][guess % 3];
            for _ in rounds(SWAP_ROUNDS) {
                if pairs == 0 || pairs == best || guess == 2 && best == 0 {
                    break;
                }
                scene.swapped = pairs;
                if refit(scene).is_err() {
                    break;
                }
                let cost = self.cost(scene);
                if scene.verdict == Verdict::Plausible {
                    // Swapped legs may look just like swapped arms.
                    let is_rival = best != 0 && pairs & best == 0;
                    if is_rival && cost < least * CLEARER_SIDE {
                        is_tied = cost * CLEARER_SIDE > least;
                    }
                    if cost < least {
                        (best, least) = (
                            pairs,
                            if pairs == all {
                                cost / CLEARER_SIDE
                            } else {
                                cost
                            },
                        );
                    }
                }
                pairs ^= suspects(scene);
                if pairs == scene.swapped {
                    break;
                }
            }
        }
        let best = if is_tied { 0 } else { best };
        if scene.swapped != best {
            scene.swapped = best;
            refit(scene)?;
        }
        if is_tied {
            scene.give_up();
        }
        Ok(())
    }
}

impl<const D: usize> Scene<'_, D> {
    /// Exchanges the points of the swapped pairs, as they have just been read.
    #[inline(never)]
    pub(crate) fn exchange(&mut self) {
        if let Some(pairs) = self.fitting.pairs {
            pairs.exchange(self.estimate.landmarks, self.swapped);
        }
    }
}
