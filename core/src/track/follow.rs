//! One step from the remembered shape to a new frame.

use super::gains::{Frame, Gains, square};
use super::memory::Trail;
use super::tuning::{HALF_LIFE, LEAST_BELIEVED, STALE};
use crate::fit::scene::Scene;
use crate::kernel::point::{difference, dot, narrowed_sum, scaled, sum};
use crate::num::magnitude::Magnitude;
use crate::solve::landmark::{Landmark, ONE, weighted};
use crate::solve::step::Effort;

/// Takes one step from a scene that has read its points by the remembered pose, unless they are not
/// where they were predicted. If it does, the estimate is measured against the points. If it
/// `may_swap`, pairs that are each where the other was predicted are exchanged first.
#[inline(never)]
pub(super) fn follow<const D: usize>(
    scene: &mut Scene<'_, D>,
    trails: &[Trail<D>],
    gains: &Gains,
    pace: Magnitude,
    may_swap: bool,
) -> Option<Frame> {
    let gate = scene.square_of(gains.gate(scene.wrong_distance));
    let lead = gains.lead(pace);
    let (mut innovation, mut offered, mut believed) =
        predict(scene.estimate.landmarks, trails, lead, gate);
    if let (Some(pairs), true) = (scene.fitting.pairs, may_swap && scene.rejects()) {
        scene.swapped = pairs.suspects(
            scene.estimate.landmarks,
            scene.square_of(gains.least_swap()),
        );
        if scene.swapped != 0 {
            scene.exchange();
            (innovation, offered, believed) = predict(scene.estimate.landmarks, trails, lead, gate);
        }
    }
    let (size, estimate) = (scene.posed_size(), &mut scene.estimate);
    let points = Magnitude::of(believed).shifted(-14);
    let innovation = square(Magnitude::of_sum(innovation).shifted(-14) / (points * size.squared()));
    if believed <= (offered >> 3) * LEAST_BELIEVED || innovation > gains.bearable() {
        return None;
    }

    // Confidences only compare points: the jitter that is learnt is that of an average one.
    let average = (Magnitude::of(offered) / Magnitude::of(scene.seen as u32)).shifted(-14);
    let unknowns = Magnitude::of((estimate.view.modes() + estimate.freedom.count(D)) as u32);
    let fitted_share = unknowns * average / (points * const { Magnitude::of(D as u32) });
    let frame = gains.frame(
        fitted_share.min(Magnitude::ONE),
        innovation,
        believed == offered,
    );
    // Weights are scaled so that a sure sighting and its prediction together count once.
    let of_prediction = average.factor().times(ONE - frame.gain);
    let lighter = Magnitude::power_of_two(14) / Magnitude::of((frame.gain + of_prediction) as u32);
    let of_sighting = lighter * Magnitude::of(frame.gain as u32);
    let may_drift = blend(
        estimate.landmarks,
        trails,
        of_sighting.rounded().min(ONE - 1),
    );
    let noise = frame.noise.max(scene.typical_residual.shifted(-1))
        * scene.size
        * (of_sighting * average).shifted(-14).root();

    if estimate.view.points() > estimate.view.landmarks {
        estimate.generate();
    }
    if estimate.has_pins {
        estimate.descend(noise, Effort::Exact, scene.saved[0]);
        return Some(frame);
    }
    // A diagonal step holds the pose, so that comes first. An exact one leaves it to be found.
    if estimate.view.is_linear() && !may_drift {
        estimate.align();
        estimate.step(noise, Effort::Diagonal);
    } else {
        estimate.measure();
        estimate.step(noise, Effort::Exact);
        estimate.align();
    }
    estimate.measure_from(true);
    Some(frame)
}

/// Gives each landmark its remembered shape, and its prediction as its target. It loses its weight
/// unless its point's square from that is within `gate`. Returns the weighted sum of those squares,
/// and the sums of all confidences and of theirs, which are under 2³⁰.
#[inline(never)]
fn predict<const D: usize>(
    landmarks: &mut [Landmark<D>],
    trails: &[Trail<D>],
    lead: i16,
    gate: u32,
) -> (u64, u32, u32) {
    let (mut innovation, mut offered, mut believed) = (0, 0, 0);
    for (landmark, trail) in landmarks.iter_mut().zip(trails) {
        // A velocity of over half a size may wrap here, and the frame is then fitted afresh.
        landmark.target = narrowed_sum(trail.position, scaled(trail.velocity, lead, 13));
        landmark.shape = trail.shape;
        let (error, confidence) = (
            difference(landmark.point, landmark.target),
            landmark.confidence,
        );
        let square = dot(error, error) as u32;
        offered += confidence as u32;
        if square <= gate || landmark.is_pinned != 0 {
            (innovation, believed) = (
                innovation + weighted(square, confidence),
                believed + confidence as u32,
            );
            landmark.weight = confidence;
        } else {
            landmark.weight = 0;
        }
    }
    (innovation, offered, believed)
}

/// Moves each target from its prediction towards its point, which if sure has the share
/// `of_sighting`, in Q14. Says whether a point has been hidden for so long that diagonal steps, which
/// hardly feel the prior, may have let it drift.
#[inline(never)]
fn blend<const D: usize>(
    landmarks: &mut [Landmark<D>],
    trails: &[Trail<D>],
    of_sighting: i32,
) -> bool {
    let (of_prediction, mut may_drift) = (ONE - of_sighting, false);
    let stale = (of_prediction * (STALE * ONE / 5)) >> 14;
    for (landmark, trail) in landmarks.iter_mut().zip(trails) {
        let mut share = of_sighting;
        if landmark.weight == 0 {
            landmark.weight = (stale >> (trail.absences / HALF_LIFE)) as i16;
            may_drift |= trail.absences % (2 * HALF_LIFE) == 2 * HALF_LIFE - 1;
            continue;
        } else if landmark.is_pinned != 0 {
            share = ONE;
        } else if i32::from(landmark.weight) != ONE {
            let sighted = (i32::from(landmark.weight) * of_sighting) >> 14;
            landmark.weight = (sighted + of_prediction) as i16;
            share = (Magnitude::of((sighted << 14) as u32) / Magnitude::of(landmark.weight as u32))
                .rounded()
                .min(ONE);
        }
        landmark.target = sum(
            landmark.target,
            scaled(
                difference(landmark.point, landmark.target),
                share as i16,
                14,
            ),
        );
    }
    may_drift
}
