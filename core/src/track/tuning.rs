//! The tuned constants of a tracker, with their reasons. Squared distances are Q28 of the squared
//! size.

use core::ops::Range;

use crate::num::magnitude::Magnitude;

const fn factor(value: f32) -> Magnitude {
    Magnitude::from_f32(value)
}

const fn squared_share(share: f32) -> i32 {
    (share * share * (1 << 28) as f32) as i32
}

/// A running mean is of about 2 to this power frames.
pub const MEMORY_BITS: u32 = 3;
/// The share of a velocity's error that one frame corrects.
pub const VELOCITY_GAIN: Magnitude = factor(0.3);
/// Velocities say little beyond this many usual time steps.
pub const LONGEST_LEAD: Magnitude = factor(3.0);
/// A squared innovation this many times the usual one is a jump.
pub const SUDDEN: i32 = 6;
/// So is what a step leaves, if that is as many times the jitter and this besides.
pub const LEAST_UNUSUAL: i32 = squared_share(0.01);
/// One step always copes with the first innovation, and never with the second.
pub const BEARABLE: [i32; 2] = [squared_share(0.03), squared_share(0.1)];
/// The range of what a prediction counts for, where a sighting counts once.
pub const INERTIA: [Magnitude; 2] = [factor(0.002), factor(4.0)];
/// The share of the jitter that is left on a blend, as the noise that the weights are held against.
pub const NOISE: Magnitude = factor(0.5);
/// A fresh fit takes up about a third of the jitter, and leaves this.
pub const LEFT_BY_A_FIT: Magnitude = factor(0.67);
/// The eighths of the seen points that must be near their predictions.
pub const LEAST_BELIEVED: u32 = 5;
/// What an unseen point's prediction counts for, in fifths of a seen one's. It rests on older frames.
pub const STALE: i32 = 2;
/// That halves for each so many frames of hiding, or the errors of its predictions would add up.
pub const HALF_LIFE: u8 = 16;
/// A prediction may overrule a point only once this many frames in a row have come as predicted.
pub const STEADY: u8 = 4;
/// The units to a length that a frame is followed at. A fit starts from 0.6 to 1.2, and a shape that
/// has grown or shrunk beyond these is fitted afresh.
pub const SCALES: Range<Magnitude> = factor(0.3)..factor(1.5);
/// A frame that comes more than this many usual time steps after the last follows a gap.
pub const GAP: Magnitude = factor(1.6);
/// A prediction may swap points back once this many frames in a row have come as predicted, and for
/// this many frames in a row. Then the shape alone must show it, in case the track has the wrong side.
pub const SWAPS: [u8; 2] = [2, 16];

// The subject's own shape.

/// A surprise is sudden if its square is this many times the mean.
pub const SUDDEN_SQUARE: Magnitude = factor(9.0);
/// And if it is over this share of size.
pub const LEAST_SUDDEN: Magnitude = factor(0.005);
/// How far the gain moves in a frame in which every surprise repeats the last.
pub const GAIN_RATE: Magnitude = factor(0.2);
/// It also falls by this many 4096ths, so that it rests at nothing where there is only noise.
pub const GAIN_BIAS: i32 = 64;
/// It falls on below nothing, to this many 4096ths, so that a few lucky frames let no noise in.
pub const LEAST_GAIN: i32 = -2048;
/// The 256ths of an offset that outlast a frame: where its point is seen, and where not.
pub const FADING: [i32; 2] = [248, 232];
/// A detector's errors are forgiven over 2 to this power frames.
pub const MENDING: u32 = 6;
/// A point that is rejected in one place for this many frames in a row is in a rare pose.
pub const STAYS: u8 = 3;

// Hidden points.

/// An uncertainty that has been worked out holds for this many frames.
pub const HELD: u8 = 8;

// Several subjects.

/// A detection may be a subject if its r.m.s. distance from where that is expected is under this share
/// of size.
pub const MATCH: Magnitude = factor(0.7);
/// A subject is forgotten after this many frames without a detection.
pub const PATIENCE: u8 = 30;
/// Until then it is expected to move on, for up to this many of its last time steps.
pub const LONGEST_COAST: Magnitude = factor(32.0);
