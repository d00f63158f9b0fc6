//! One step from the remembered shape to a new frame.

use super::gains::{Frame, Gains};
use super::{Memory, Track};
use crate::Error;
use crate::decode::{Decoder, take, take_flat};
use crate::fit::{PINNED, Scene, at_most_one};
use crate::solver::{Estimate, Target, leap};
use crate::vector::{add_scaled, copy, difference, squared, squared_distance};

/// The share of the seen points that must be near their predictions.
const LEAST_BELIEVED: f32 = 0.6;
/// What an unseen point's prediction counts for, beside a seen one's. It rests on older frames.
const STALE: f32 = 0.4;

impl<const D: usize> Track<D> {
    /// Takes one step, unless the points are not where they were predicted, and says whether it did.
    /// If so, `taught` has the gains with what this frame taught them, and the scene is measured.
    #[inline(never)]
    pub(super) fn follow(
        &self,
        decoder: &impl Decoder<f32, D>,
        memory: &Memory<'_, D>,
        scene: &mut Scene<'_, D>,
        estimate: &mut Estimate<'_, f32, D>,
        taught: &mut Gains,
        mut scratch: &mut [f32],
    ) -> Result<bool, Error> {
        let Some(pose) = self.pose else {
            return Ok(false);
        };
        let calibration = scene.calibration;
        let aims = take::<f32, D>(&mut scratch, scene.points.len())?;
        let beliefs = take_flat(&mut scratch, scene.points.len())?;
        let lead = self.gains.lead(self.elapsed);
        let per_square = squared(pose.scale * calibration.size).recip();
        let gate = self.gains.gate(calibration.wrong_distance);
        let (mut offered, mut believed, mut innovation) = (0.0, 0.0, 0.0);
        let sighted = scene.points.iter().zip(scene.trusts);
        let outputs = aims
            .iter_mut()
            .zip(beliefs.iter_mut())
            .zip(estimate.shape.iter_mut());
        for ((((out, belief), place), landmark), (&point, &trust)) in
            outputs.zip(&*memory.landmarks).zip(sighted)
        {
            let aim = add_scaled(landmark.position, lead, landmark.velocity);
            (*out, *place) = (aim, landmark.place);
            let (square, share) = (
                per_square * squared_distance(point, aim),
                at_most_one(trust),
            );
            (*belief, offered) = (0.0, offered + share);
            if trust > 0.0 && square <= gate || trust == PINNED {
                (*belief, believed, innovation) =
                    (trust, believed + share, innovation + share * square);
            }
        }
        if believed < LEAST_BELIEVED * offered || !self.gains.expects(innovation / believed) {
            return Ok(false);
        }

        // Confidences only compare points: the jitter that is learnt is that of an average one.
        let unit = offered / scene.seen as f32;
        let unknowns = (decoder.modes() + calibration.freedom.count(D)) as f32;
        let frame = Frame {
            points: believed / unit,
            fitted_share: at_most_one(unknowns * unit / (D as f32 * believed)),
            innovation: innovation / believed,
        };
        let (inertia, per_unit) = (self.gains.inertia(&frame), unit.recip());
        let sighted = scene.points.iter().zip(&*beliefs);
        for ((aim, count), (&point, &belief)) in
            aims.iter_mut().zip(scene.counts.iter_mut()).zip(sighted)
        {
            *count = STALE * inertia;
            if belief > 0.0 {
                *count = belief * per_unit + inertia;
                *aim = add_scaled(point, inertia / *count, difference(*aim, point));
            }
        }
        let target = Target {
            points: aims,
            ..scene.target(
                self.gains
                    .noise(inertia)
                    .max(0.5 * calibration.typical_residual),
            )
        };
        copy(memory.weights, estimate.weights);
        estimate.pose = pose;
        leap(decoder, &target, estimate, scratch)?;

        scene.measure(estimate);
        let misfits = scene.counts.iter().zip(&*beliefs);
        let misfit: f32 = misfits
            .map(|(square, &belief)| square * at_most_one(belief))
            .sum();
        *taught = self.gains.after(&frame, inertia, misfit / believed);
        Ok(true)
    }
}
