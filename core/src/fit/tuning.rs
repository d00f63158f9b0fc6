//! The tuned constants of a fit, with their reasons.

use super::limits::grade;
use crate::num::magnitude::Magnitude;

const fn factor(value: f32) -> Magnitude {
    Magnitude::from_f32(value)
}

// The start.

/// A point this many typical distances from the centroid is a stray, such as a detector's `(0, 0)`
/// for "not found". One of those would decide a least-squares pose alone.
pub const STRAY: Magnitude = factor(3.4);
/// Each round of looking for strays at least halves the cloud, and real ones lie in few places.
pub const STRAY_ROUNDS: usize = 4;
/// Least squares ranks the starts, and wrong points sway it. So where the model bends, and a bad
/// start is final, the best few are ranked again by their typical distance.
pub const CANDIDATES: usize = 3;
/// That first ranking holds while at most one point in this many has no weight.
pub const FEWEST_RANKED: usize = 6;

// The steps.

/// The typical distance is a geometric mean in which none counts for more than this many times the
/// plain one.
pub const CLIP: Magnitude = factor(1.4);
/// A point this many typical distances from the shape counts for a quarter (Geman and McClure). The
/// second is for a linear model, whose diagonal steps are the better the more points count alike.
pub const REACH: [Magnitude; 2] = [factor(3.0), factor(5.0)];
/// That reach is at least this share of the wrong distance, so that clean points count alike.
pub const LEAST_REACH: Magnitude = factor(0.25);
/// The noise against which the weights are held, in typical distances: while points are weighed by
/// their distance, and in the last step.
pub const NOISE: [Magnitude; 2] = [factor(0.5), factor(0.85)];
/// It is at least half the typical residual, and this many halves more if all points were hidden.
pub const NOISE_OF_HIDING: usize = 4;
/// A point between these shares of the wrong distance is in doubt, and worth another step.
pub const DOUBT: [Magnitude; 2] = [factor(0.25), factor(1.5)];
/// But not one within this many typical residuals.
pub const USUAL: Magnitude = factor(5.0);
/// A linear model's equations are too far from diagonal once one point in this many is hidden, as
/// they may be hidden side by side.
pub const MOST_HIDDEN: usize = 12;
/// So they are for the last step, which gives the rejected points, unless there are this many
/// coordinates for each mode.
pub const PLENTY: usize = 5;
/// A last step that divides the misfit by this much has not converged, and is followed by an exact
/// one. The second is for a linear model, where that costs as much as all the steps before it.
pub const UNSETTLED: [Magnitude; 2] = [factor(1.7), factor(2.2)];
/// That is not needed within this many typical residuals.
pub const SETTLED: Magnitude = factor(1.5);
/// The most last steps.
pub const LAST_STEPS: usize = 3;
/// More lone points than this are hardly all missed by the fit's own fault.
pub const MOST_MISSED: usize = 2;

// The verdict.

/// Further from the origin than this many sizes, `f32` cannot tell a shape from its rounding.
pub const MOST_SIZES_AWAY: Magnitude = factor(50_000.0);
/// The share of the seen points that a plausible fit may reject.
pub const MOST_REJECTED: Magnitude = factor(0.3005);
/// A fit this many times past a limit is not doubtful, but outside the model.
pub const FAR_OUT: Magnitude = factor(1.4);
/// Points show which hand a shape is if the other costs this many times as much.
pub const CLEARER_HAND: Magnitude = factor(1.5);
/// A point of this confidence or more, in Q14, counts as wholly seen.
pub const CLEARLY_SEEN: i16 = 1 << 12;
/// How far a plausible shape may pass from a pin, as a share of size.
pub const PIN_TOLERANCE: Magnitude = factor(0.01);
/// A rejected point may be in a rare pose only if it is this many residuals from the shape.
pub const BEYOND_JITTER: Magnitude = factor(3.5);

// The repair.

/// Up to this share of size, any landmark's residual may be the subject's own shape.
pub const LEAST_OWN: Magnitude = factor(0.03);

/// The subject's own share of the residuals rises by this many times the correlation of neighbours'.
pub const ALIKE: Magnitude = factor(3.0);

// The uncertainty.

/// A landmark with no kept point is a guess if its uncertainty is above this grade. Three times as
/// far is still under a fifth of the size.
pub const GUESS: u8 = grade(factor(0.06));
/// Without its own point, a landmark is at least this many grades less certain.
pub const LEFT_OUT: u8 = 4;
/// What training found of a landmark's uncertainty holds while at most one point in this many is missing.
pub const MOST_MISSING: usize = 3;
/// It is this many grades more where the nearest kept point is two tethers away, not one.
pub const FURTHER_TETHER: i32 = 8;

// Swaps.

/// A pair is plainly swapped if exchanging its points divides their squares by this.
pub const CLEARER_PAIR: u32 = 4;
/// And if that gains more than the square of this share of size.
pub const LEAST_SWAP: Magnitude = factor(0.02);
/// A fit with pairs exchanged is taken if the one without costs this many times as much.
pub const CLEARER_SIDE: Magnitude = factor(2.5);
/// The most fits that each first guess at a swap leads to.
pub const SWAP_ROUNDS: usize = 2;
