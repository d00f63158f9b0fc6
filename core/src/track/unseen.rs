//! The uncertainties of a followed frame.
//!
//! A hidden landmark is known for a while from where it was, and for as long as its neighbours are
//! seen. Only after that is it worth the cost of working out how firmly the other points fix it.

use super::memory::Trail;
use crate::fit::limits::grade;
use crate::fit::scene::Scene;
use crate::fit::tuning::GUESS;
use crate::num::magnitude::Magnitude;
use crate::num::vector::rolled;
use crate::solve::landmark::UNKNOWN;

/// Grades the hidden landmarks of a followed frame that has been counted in the trails. A prediction strays by `drift` of
/// the size in a frame. Grades that were worked out before hold unless they `are_stale`.
#[inline(never)]
pub(super) fn assess<const D: usize>(
    scene: &mut Scene<'_, D>,
    trails: &mut [Trail<D>],
    drift: Magnitude,
    are_stale: bool,
) {
    let (mut is_due, mut worst) = (false, 0);
    for (index, trail) in rolled(trails.iter().enumerate()) {
        let age = trail.absences | trail.strikes;
        if age == 0 || scene.grade_by_neighbours(index) != UNKNOWN {
            continue;
        }
        let mut level = trail.uncertainty;
        if level == UNKNOWN {
            level = grade(drift * Magnitude::of(age.into()));
            is_due |= level > GUESS;
        } else {
            is_due |= are_stale;
        }
        worst = worst.max(level);
        if let Some(landmark) = scene.estimate.landmarks.get_mut(index) {
            landmark.level = level;
        }
    }
    if is_due {
        scene.assess();
        hold(scene, trails);
    } else {
        scene.refuse_guess(worst);
    }
}

/// Keeps the grades that have been worked out for the hidden landmarks.
#[inline(never)]
pub(super) fn hold<const D: usize>(scene: &Scene<'_, D>, trails: &mut [Trail<D>]) {
    for (trail, landmark) in rolled(trails.iter_mut().zip(&*scene.estimate.landmarks)) {
        if landmark.confidence == 0 {
            trail.uncertainty = landmark.level;
        }
    }
}
