//! The angle of a planar track, which runs on past ±π.

use crate::kernel::point::cross;
use crate::num::trigonometry::to_polar;
use crate::pose::fixed::FixedPose;

/// A pose's cosine and sine, and the whole turns that led to it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Heading {
    direction: [i16; 2],
    turns: i32,
}

impl Heading {
    pub(super) const NEW: Self = Self {
        direction: [1 << 14, 0],
        turns: 0,
    };

    /// The angle, of which 2³² is one turn.
    pub(super) fn angle(&self) -> i64 {
        let [cosine, sine] = self.direction;
        // From zero to half a turn, give or take its rounding.
        let size = to_polar([cosine.into(), i32::from(sine).abs()])
            .1
            .wrapping_add(1 << 30);
        (i64::from(self.turns) << 32)
            .wrapping_add((i64::from(size) - (1 << 30)) * if sine < 0 { -1 } else { 1 })
    }

    /// Turns the short way, which from one half of the circle to the other may pass ±π.
    #[inline(always)]
    pub(super) fn turn_to<const D: usize>(&mut self, pose: &FixedPose<D>) {
        let (last, now) = (self.direction, [pose.rotation[0][0], pose.rotation[1][0]]);
        let crossing = i32::from(now[1] < 0) - i32::from(last[1] < 0);
        if crossing * cross(last, now) > 0 {
            self.turns = self.turns.wrapping_add(crossing);
        }
        self.direction = now;
    }
}
