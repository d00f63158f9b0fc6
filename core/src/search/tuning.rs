//! The tuned constants of a search, with their reasons.

use core::ops::Range;

// A step.

/// How many strides to either side of a landmark its edge is sought.
pub const REACH: usize = 4;
/// Later levels begin close, and take one fewer.
pub const STEPS_A_LEVEL: usize = 4;
/// The noise of a hit, in strides, against which the weights' prior is set.
pub const HIT_NOISE: f32 = 0.6;
/// The share of a perfect score that a hit at full reach forfeits.
pub const DISTANCE_PENALTY: f32 = 0.2;
/// A hit this many strides away counts half.
pub const DOUBTFUL_OFFSET: f32 = 2.0;
/// The quality that a mean square weight of one forfeits.
pub const IMPLAUSIBILITY_PENALTY: f32 = 0.04;
/// What holds back a step that edges leave free, such as the turning of a circle: a weight for each
/// probe, on moving, on turning and on growing.
pub const DAMPING: [f32; 3] = [0.003, 0.03, 0.003];
/// An object this many radians from its usual angle is plainly turned, and not held to that angle.
pub const PLAINLY_TURNED: f32 = 0.3;
/// A profile's hit of less strength than this is not reported as an edge.
pub const WEAKEST_MATCH: f32 = 0.3;

// Plain edges.

/// The least quality that counts as found.
pub const THRESHOLD: f32 = 0.62;
/// A hit's strength is about two thirds of its step in grey level. Below this, it is no edge.
pub const FAINTEST: f32 = 6.0;
/// What noise alone moves an edge by, in pixels.
pub const JITTER: f32 = 0.15;
/// An outline with no edges at all would count as lying this share of its radius from them.
pub const MISFIT_OF_ABSENCE: f32 = 0.25;

// Profiles.

/// Added to a window's squared length, in grey levels², so that faint noise is not amplified.
pub const NOISE_FLOOR: f32 = 32.0;
/// About the length of a stored window, so that an ordinary match weighs about one.
pub const ORDINARY_LENGTH: f32 = 100.0;

// Starts.

/// A fit whose size changed by more than this factor has left the thing that it was shown.
pub const MOST_GROWTH: f32 = 1.8;
/// Below this ratio of its axes, an ellipse's direction means little.
pub const ROUNDISH: f32 = 1.25;
/// The share of its fitted outline that a blob must fill. With less it is hollow or broken, and
/// with more the outline has caught only a piece of it.
pub const FILL: Range<f32> = 0.85..1.1;
/// The most places along each side of the frame that a scan looks at.
pub const SCAN_SIDE: usize = 48;
/// About how many probes it reads at each.
pub const SCAN_PROBES: usize = 18;
/// A loss of quality from one frame to the next that calls for the coarsest level too.
pub const NOTABLE_LOSS: f32 = 0.03;
/// A spread of angles, in radians, that one attempt covers.
pub const SLIGHT_TURN: f32 = 0.08;
/// The noise of a rough start, as a share of the shape's radius, and the most steps towards it.
pub const GUIDE: (f32, u8) = (0.1, 6);

// Blobs.

/// The strongest edges of this many pixels say how strong an edge is. Hot pixels make fewer.
pub const TELLING_PIXELS: u32 = 48;
/// No part of a solid, bent or tapered object lies further from its centre, in standard deviations.
pub const EXTENT: f32 = 3.5;
