//! One step of an estimate towards its targets.

use super::estimate::Estimate;
use super::landmark::Landmark;
use super::normal::{NormalEquations, pose_bits};
use crate::kernel::point::{difference, narrowed, narrowed_sum, scaled};
use crate::kernel::rows::padded;
use crate::kernel::scratch::words;
use crate::model::view::View;
use crate::num::fixed::limited;
use crate::num::magnitude::Magnitude;
use crate::num::vector::{by_axis, copy, rolled, rounds};
use crate::pose::fixed::Turn;

/// A pin counts 2 to this power times as much as another point.
const PIN_BITS: i32 = 7;
/// How often at most a step with pins is taken, each time with their targets moved on by what they
/// were missed by (the method of multipliers).
const PIN_ROUNDS: usize = 4;
/// A step may raise the cost by this factor, as rounding alone can.
const TOLERATED_RISE: Magnitude = Magnitude::from_f32(1.03);

/// How the equations are solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effort {
    /// With the pose held, and as if the points counted alike, which takes two table products. It is
    /// for linear models, and is close while most points do count alike.
    Diagonal,
    /// With the pose free, by Cholesky's method.
    Exact,
}

impl Effort {
    /// Exact if it must be.
    #[inline(always)]
    pub fn exact_if(must: bool) -> Self {
        if must { Self::Exact } else { Self::Diagonal }
    }
}

/// How many words of scratch an estimate, its steps and a copy of its coefficients take.
pub const fn scratch_len<const D: usize>(view: &View<'_, D>) -> usize {
    Estimate::scratch_len(view)
        + words::<i16>(padded(view.modes()))
        + NormalEquations::scratch_len(view)
}

impl<const D: usize> Estimate<'_, D> {
    /// Takes a step from a measured estimate, finds the pose and measures it again. An exact step
    /// is cut short until the cost does not rise. `noise` is that of a coordinate, in
    /// lengths, and `saved` is scratch for the coefficients.
    #[inline(never)]
    pub fn descend(&mut self, noise: Magnitude, effort: Effort, saved: &mut [i16]) {
        match self.has_pins {
            true => self.pull_pins(noise, saved),
            false => self.step_downhill(noise, effort, saved),
        }
    }

    #[inline(never)]
    fn step_downhill(&mut self, noise: Magnitude, effort: Effort, saved: &mut [i16]) {
        let variance = (noise * self.pose.scale).squared();
        copy(self.coefficients, saved);
        let allowed = self.step(noise, effort) * TOLERATED_RISE;
        // The whole step, a half, an eighth, and none.
        for &halvings in rolled(core::hint::black_box(&[1, 2, 16, 0][..])) {
            self.align();
            self.measure();
            if effort == Effort::Diagonal || halvings == 0 || self.cost(variance) <= allowed {
                break;
            }
            for (coefficient, &start) in rolled(self.coefficients.iter_mut().zip(&*saved)) {
                *coefficient = start.wrapping_add(
                    ((i32::from(*coefficient) - i32::from(start) + (1 << halvings >> 1))
                        >> halvings) as i16,
                );
            }
            self.generate();
        }
    }

    /// Moves the coefficients and the shape, whatever that does to the cost. An exact step needs a
    /// measured estimate, and returns the cost before.
    #[inline(never)]
    pub fn step(&mut self, noise: Magnitude, effort: Effort) -> Magnitude {
        let (scale, mut cost, mut pose_unknowns) = (self.pose.scale, Magnitude::ONE, 0);
        // Errors are under 2¹⁵, so moved this far left, all of them together are no longer than 2¹⁷.
        let mut left = (2 - pose_bits::<D>(self.landmarks.len().max(1)) as i32).min(0);
        if effort == Effort::Exact {
            // Here they are moved as far as keeps the cost under 2²⁹.
            (cost, pose_unknowns) = (self.cost((noise * scale).squared()), self.freedom.count(D));
            left = limited((28 - (cost / scale.squared()).exponent()) >> 1, -16, 13);
        }
        let (landmarks, back) = (&*self.landmarks, self.pose.turn_back());
        let offset = narrowed(by_axis!(axis => self.origin[axis] - self.pose.translation[axis]));
        let mut equations = NormalEquations::new(
            self.view,
            (self.coefficients, landmarks),
            pose_unknowns,
            self.work,
        );
        let mass = write_pulls(
            landmarks,
            (&back, back.of(offset)),
            (14 - left) as u32,
            equations.weighted.as_chunks_mut().0,
        );
        equations.gather(
            self.coefficients,
            noise.squared(),
            Magnitude::power_of_two(left),
        );
        if effort == Effort::Exact {
            equations.solve(Some(mass), weigh(landmarks));
        } else {
            equations.solve_diagonal(
                (Magnitude::of(mass) / Magnitude::of(landmarks.len() as u32)).shifted(-14),
            );
        }
        equations.advance(self.coefficients);
        self.generate();
        cost
    }

    /// Leaves every target at its point.
    #[inline(never)]
    fn pull_pins(&mut self, noise: Magnitude, saved: &mut [i16]) {
        for landmark in rolled(&mut *self.landmarks).filter(|landmark| landmark.is_pinned == 0) {
            landmark.weight >>= PIN_BITS;
        }
        for _ in rounds(PIN_ROUNDS) {
            self.measure();
            self.step_downhill(
                noise * Magnitude::power_of_two(-PIN_BITS).root(),
                Effort::Exact,
                saved,
            );
            self.measure_from(true);
            let mut is_missed = false;
            for pin in rolled(&mut *self.landmarks).filter(|landmark| landmark.is_pinned != 0) {
                pin.target = narrowed_sum(pin.target, difference(pin.point, pin.placed));
                is_missed |= pin.square > 0;
            }
            if !is_missed {
                break;
            }
        }
        rolled(&mut *self.landmarks).for_each(|landmark| landmark.target = landmark.point);
    }
}

/// What writes a column times twice the landmarks' weights.
#[inline(always)]
pub(super) fn weigh<const D: usize>(
    landmarks: &[Landmark<D>],
) -> impl Fn(&[[i16; D]], &mut [[i16; D]]) {
    move |column, out| {
        for ((out, &entry), landmark) in rolled(out.iter_mut().zip(column).zip(landmarks)) {
            *out = scaled(entry, landmark.weight, 13);
        }
    }
}

/// Writes each landmark's error in lengths, times its weight and over `2^bits`, and returns the sum of
/// the weights. `back` and then `offset` take a target to the view's frame.
#[inline(never)]
fn write_pulls<const D: usize>(
    landmarks: &[Landmark<D>],
    (&back, offset): (&Turn<D>, [i32; D]),
    bits: u32,
    pulls: &mut [[i16; D]],
) -> u32 {
    let mut mass = 0;
    for (out, landmark) in pulls.iter_mut().zip(landmarks) {
        let target = back.of(landmark.target);
        let target = narrowed(by_axis!(axis => target[axis] + offset[axis]));
        *out = scaled(difference(target, landmark.shape), landmark.weight, bits);
        mass += landmark.weight as u32;
    }
    mass
}
