//! A person who walks, seen from the side, and what goes wrong in a detector's stream of one.

use std::f32::consts::{PI, TAU};

use pliant_tools::data::{Dataset, Shapes};
use rand::RngExt;

use super::{Shape, jitter, random};

const PARTS: [&str; 6] = ["shoulder", "elbow", "wrist", "hip", "knee", "ankle"];
/// The landmarks: the head, and then each of [`PARTS`] on the left and on the right.
pub const WALKER_LANDMARKS: usize = 1 + 2 * PARTS.len();

/// One person's build and gait. The usual height is 300.
#[derive(Clone, Copy, Debug)]
pub struct Walker {
    /// Where the hips are at time zero.
    pub start: [f32; 2],
    /// How far they move in a frame.
    pub speed: f32,
    /// Strides in a frame.
    pace: f32,
    phase: f32,
    scale: f32,
    swing: f32,
}

impl Walker {
    /// A person who walks to the right.
    pub fn new(random: &mut impl RngExt) -> Self {
        Self {
            start: [100.0, random.random_range(280.0..320.0)],
            speed: random.random_range(3.0..6.0),
            pace: random.random_range(0.025..0.04),
            phase: random.random_range(0.0..TAU),
            scale: random.random_range(0.9..1.1),
            swing: random.random_range(0.35..0.5),
        }
    }

    /// The true landmarks at a time in frames.
    pub fn at(&self, time: f32) -> Shape<2> {
        let down = |[x, y]: [f32; 2], length: f32, angle: f32| {
            let length = self.scale * length;
            [x + length * angle.sin(), y + length * angle.cos()]
        };
        let middle = [self.start[0] + self.speed * time, self.start[1]];
        let neck = down(middle, -100.0, -0.03);
        let [left, right] = [0.0, PI].map(|side| {
            let phase = self.phase + TAU * self.pace * time + side;
            let (thigh, arm) = (self.swing * phase.sin(), -0.8 * self.swing * phase.sin());
            let (shoulder, hip) = (
                down(neck, 6.0, PI / 2.0 + side),
                down(middle, 4.0, PI / 2.0 + side),
            );
            let (elbow, knee) = (down(shoulder, 55.0, arm), down(hip, 80.0, thigh));
            let ankle = down(knee, 80.0, thigh - 0.4 * (1.0 + phase.cos()));
            [
                shoulder,
                elbow,
                down(elbow, 50.0, arm + 0.4),
                hip,
                knee,
                ankle,
            ]
        });
        let pairs = left.into_iter().zip(right).flat_map(<[_; 2]>::from);
        [down(neck, -38.0, 0.0)].into_iter().chain(pairs).collect()
    }

    /// The same as a good detector sees them.
    pub fn seen_at(&self, time: f32, random: &mut impl RngExt) -> Shape<2> {
        let mut shape = self.at(time);
        jitter(&mut shape, 1.5, random);
        shape
    }
}

/// Labelled pictures of many people, with names that say left and right.
pub fn walkers(count: usize, seed: u64) -> Dataset {
    let mut random = random(seed);
    let shapes = (0..count).flat_map(|_| Walker::new(&mut random).seen_at(0.0, &mut random));
    let values = shapes.flatten().map(f64::from).collect();
    let mut data = Dataset::from(Shapes::new(WALKER_LANDMARKS, 2, values).unwrap());
    let sides = PARTS
        .iter()
        .flat_map(|part| ["left", "right"].map(|side| format!("{side}_{part}")));
    data.names = ["head".to_owned()].into_iter().chain(sides).collect();
    data
}

/// What goes wrong in a stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Disturbance {
    /// One to four frames are missing, and the times say so.
    DroppedFrames,
    /// The same, but the times do not.
    UnmarkedDrop,
    /// Up to two seconds are missing.
    Gap,
    /// The person stands still, and then walks at full speed.
    SuddenStart,
    /// Knees and ankles come on the wrong sides, for up to three frames.
    LegSwap,
    /// So does every pair.
    BodySwap,
}

/// One frame of a disturbed stream.
pub struct Frame {
    /// As the tracker is told it.
    pub time_step: f32,
    /// The landmarks.
    pub truth: Shape<2>,
    /// The detector's points, each on its own side.
    pub good: Shape<2>,
    /// The same as they come.
    pub seen: Shape<2>,
}

impl Disturbance {
    /// Every one.
    pub const ALL: [Self; 6] = [
        Self::DroppedFrames,
        Self::UnmarkedDrop,
        Self::Gap,
        Self::SuddenStart,
        Self::LegSwap,
        Self::BodySwap,
    ];

    /// Sixty frames of one person, with this somewhere in the middle.
    pub fn stream(self, seed: u64) -> Vec<Frame> {
        let mut random = random(seed);
        let (walker, onset) = (Walker::new(&mut random), random.random_range(15..40u32));
        let (length, mut time) = (random.random_range(1..=4u32), 0.0);
        let frame = |index: u32| {
            let (step, told) = match self {
                Self::DroppedFrames if index == onset => (1 + length, 1 + length),
                Self::UnmarkedDrop if index == onset => (1 + length, 1),
                Self::Gap if index == onset => (15 * length - 4, 15 * length - 4),
                Self::SuddenStart if index < onset => (0, 1),
                _ => (1, 1),
            };
            time += step as f32;
            let good = walker.seen_at(time, &mut random);
            let (mut seen, is_swapped) = (
                good.clone(),
                (onset..onset + length.min(3)).contains(&index),
            );
            let first = match self {
                Self::LegSwap if is_swapped => 9,
                Self::BodySwap if is_swapped => 1,
                _ => WALKER_LANDMARKS,
            };
            seen[first..].chunks_mut(2).for_each(<[_]>::reverse);
            Frame {
                time_step: told as f32,
                truth: walker.at(time),
                good,
                seen,
            }
        };
        (0..60).map(frame).collect()
    }
}
