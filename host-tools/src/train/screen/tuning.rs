//! What counts as a fault in a training shape, with the reasons. Lengths are shares of size.

/// Enough shapes to say what is usual.
pub const SAMPLE: usize = 256;
/// With fewer values than this, one that is wrong cannot be told from the rest.
pub const FEWEST_VALUES: usize = 6;
/// A length is out if it lies beyond the middle eight tenths by this many times their width: 6.4
/// standard deviations of a normal distribution, which leaves room for the longer tails of real ones.
pub const LINK_REACH: f64 = 2.0;
/// The same for a point's distance from where its neighbours put it, which has only one tail: 4.7
/// standard deviations in the plane, or one point in 60,000.
pub const STENCIL_REACH: f64 = 1.5;
/// The width is itself uncertain in a small sample, so with this many values the reach is doubled.
pub const SMALL_SAMPLE: f64 = 6.0;

// Links and stencils.

/// Besides its bones, each landmark has this many of its steadiest links.
pub const LINKS: usize = 3;
/// The landmarks that a stencil has about its own: one more than fix an affine frame in the plane.
pub const NEIGHBOURS: usize = 4;
/// A stencil is fitted to the shapes that it misses by at most this many times the median.
pub const TRIMMED: f64 = 3.0;
/// Among links that are about as steady, this share of their length makes the short ones the bones.
pub const SHORTNESS: f64 = 0.05;
/// A shape's scale is the median over this many links, which a few wrong points cannot move.
pub const GAUGES: usize = 15;
/// Even a perfectly rigid link may be out by this much, or by half its length, so that a swap of
/// close neighbours still shows.
pub const LEAST_REACH: f64 = 0.02;
/// A point is not worth leaving out unless a link or stencil is this far from its usual value.
pub const LEAST_STRAIN: f64 = 0.04;
/// No pose stretches a bone by this much.
pub const GROSS_STRAIN: f64 = 0.5;
/// Nor does any stretch a rigid bone by this much, or pull a point this far from neighbours that
/// stay where they were on both sides of it.
pub const SPIKE: f64 = 0.15;
/// A bone whose middle eight tenths span less than this share of its length is rigid.
pub const RIGID: f64 = 0.1;
/// A point has swung on a rigid bone that is within this many such spans of its length: three
/// standard deviations. Chance hardly leaves two bones whole, so a point between two gets twice that.
pub const INTACT: f64 = 1.2;
/// A point sits where its neighbours put it if it is within this many times the last decile of that
/// distance, as all but one normal one in 180 are.
pub const SEATED: f64 = 1.5;
/// Shuffled landmarks leave the typical bone out by more than this factor; another species does not.
pub const SHUFFLED: f64 = 1.35;
/// A swap that is real makes a shape about as usual as leaving its worst point out does. One that
/// gains less than this share of that has only brought it just within the limits.
pub const SWAP_GAIN: f64 = 0.65;
/// Two points have gone to the same place if they differ by less than this share of the way.
pub const SAME_PLACE: f64 = 0.35;
/// A place that this many other shapes share is a pose.
pub const WITNESSES: usize = 2;
/// Two odd shapes are alike if they differ by less than this share of the way to a usual one.
pub const SAME_SHAPE: f64 = 0.6;
/// Odd shapes that are more than one in this many are no accident.
pub const POPULATION: usize = 40;
/// No number of witnesses makes a pose of a point this far out. They share a slip, such as of a decimal point.
pub const ABSURD: f64 = 1.0;

// Units.

/// A scale is out if it lies beyond the middle eight tenths by their width, as 1 in 8,000 normal ones does.
pub const UNIT_REACH: f64 = 1.0;
/// It must also be beyond them by this factor: an inch to a centimetre, over the 1.5 that they may span.
pub const LEAST_UNIT: f64 = 1.7;
/// Up to this factor, a group of sizes may be real. Beyond an inch to a centimetre, the next is ten.
pub const REAL_SIZES: f64 = 6.0;

// Handedness.

/// A triangle that bends through flat has a lower decile of its area under this share of the median:
/// 0.19 if the area is normal, and 0.22 for a joint that turns fully. The best of many passes that by
/// chance, by up to the second number over the root of the shapes.
pub const FLAT: [f64; 2] = [0.22, 3.2];
/// The same for the typical triangle, which has less of a chance.
pub const TYPICALLY_FLAT: [f64; 2] = [0.3, 1.2];
/// The same for a triangle that is all but rigid. In a planar linkage, which can reach its own mirror
/// image and is never foreshortened, no other shows the hand.
pub const FIRM: [f64; 2] = [0.7, 0.8];
/// From this many shapes, chance adds too little to matter.
pub const FEW_FOR_HANDS: usize = 45;
/// A shape is plainly of one hand if it has this share of the typical handedness.
pub const PLAIN: f64 = 0.5;
/// Mirror images are a group of their own, not strays, from one in this many shapes.
pub const GROUP: usize = 10;
