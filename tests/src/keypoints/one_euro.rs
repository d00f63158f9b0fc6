//! The One Euro filter (Casiez, Roussel and Vogel, 2012), which is what users would otherwise take.

use std::f32::consts::TAU;

use super::{Shape, distance};

/// The least `error` that the filter leaves on `frames`, over a grid of its three settings. A hidden
/// point stays where it was last seen, and one that has not been seen yet stays hidden.
pub fn tuned_one_euro<const D: usize>(
    frames: &[Shape<D>],
    size: f32,
    error: impl Fn(&[Shape<D>]) -> f64,
) -> f64 {
    let mut least = f64::INFINITY;
    for cutoff in (-8..=6).map(|power| 2f32.powi(power)) {
        for beta in (-3..=10).map(|power| 2f32.powi(power) / size).chain([0.0]) {
            for speed_cutoff in [0.03, 0.1, 0.3, 3.0] {
                least = least.min(error(&filtered(frames, [cutoff, beta, speed_cutoff])));
            }
        }
    }
    least
}

/// Cutoffs are in cycles a frame.
fn filtered<const D: usize>(frames: &[Shape<D>], settings: [f32; 3]) -> Vec<Shape<D>> {
    let [cutoff, beta, speed_cutoff] = settings;
    let towards = |from: [f32; D], to: [f32; D], cutoff: f32| -> [f32; D] {
        let gain = 1.0 / (1.0 + 1.0 / (TAU * cutoff));
        std::array::from_fn(|axis| from[axis] + gain * (to[axis] - from[axis]))
    };
    let mut states = vec![([f32::NAN; D], [0.0; D]); frames[0].len()];
    let filter = |(&point, (place, velocity)): (&[f32; D], &mut ([f32; D], [f32; D]))| {
        if place[0].is_nan() {
            *place = point;
        } else if !point[0].is_nan() {
            let motion = std::array::from_fn(|axis| point[axis] - place[axis]);
            *velocity = towards(*velocity, motion, speed_cutoff);
            *place = towards(*place, point, cutoff + beta * distance(*velocity, [0.0; D]));
        }
        *place
    };
    let each = |frame: &Shape<D>| frame.iter().zip(&mut states).map(filter).collect();
    frames.iter().map(each).collect()
}
