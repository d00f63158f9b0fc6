//! The best place along a probe.

use super::tuning::{DISTANCE_PENALTY, REACH};

/// How many places are tried.
pub(super) const OFFSETS: usize = 2 * REACH + 1;

/// The best place along a probe.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hit {
    /// In strides from the landmark.
    pub(super) offset: f32,
    /// The score there, which is positive.
    pub(super) strength: f32,
}

impl Hit {
    /// The peak of scores a stride apart, refined by a parabola. `perfect` is the most that a score
    /// could be.
    pub(super) fn at_peak(scores: [f32; OFFSETS], perfect: f32) -> Option<Self> {
        let penalty = perfect * (DISTANCE_PENALTY / (REACH * REACH) as f32);
        let (mut best, mut strength, mut offset) = (0, 0.0, -(REACH as f32));
        for (index, &score) in scores.iter().enumerate() {
            let score = score - penalty * offset * offset;
            if score > strength {
                (best, strength) = (index, score);
            }
            offset += 1.0;
        }
        let mut offset = best as f32 - REACH as f32;
        // The penalty only chooses among peaks. In the parabola it would pull edges to the model.
        if let Some(&[before, peak, after, ..]) = scores.get(best.wrapping_sub(1)..) {
            let (lean, bend) = (0.5 * (after - before), 2.0 * peak - before - after);
            if lean.abs() < bend {
                offset += lean / bend;
            }
        }
        (strength > 0.0).then_some(Self { offset, strength })
    }
}
