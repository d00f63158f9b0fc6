//! A simulated anglepoise lamp, after the real one of Heap and Hogg (section 5).

use pliant::Pose;

use super::{add_noise, check_ranges, collect, draw};
use crate::Result;
use crate::data::Dataset;

const JOINTS: [&str; 3] = ["shoulder_angle", "elbow_angle", "wrist_angle"];
const REST_DEGREES: [f64; 3] = [100.0, -70.0, -60.0];
const SHOULDER: [f64; 2] = [0.0, 0.1];
const ARM: f64 = 0.4;

/// A landmark: its name, how many joints lie between it and the base, and its place on that part.
type Mark = (&'static str, usize, [f64; 2]);

const BASE: [Mark; 3] = [
    ("base_left", 0, [-0.15, 0.0]),
    ("base_right", 0, [0.15, 0.0]),
    ("base_top", 0, [0.12, 0.05]),
];
const MARKED_JOINTS: [Mark; 3] = [
    ("shoulder", 1, [0.0, 0.0]),
    ("elbow", 2, [0.0, 0.0]),
    ("wrist", 3, [0.0, 0.0]),
];
const BESIDE_JOINTS: [Mark; 5] = [
    ("base_back", 0, [-0.12, 0.05]),
    ("upper_arm_near", 1, [0.08, 0.03]),
    ("upper_arm_far", 1, [0.32, -0.03]),
    ("forearm_near", 2, [0.08, 0.03]),
    ("forearm_far", 2, [0.32, -0.03]),
];
const HEAD: [Mark; 4] = [
    ("neck_upper", 3, [0.03, 0.06]),
    ("rim_upper", 3, [0.22, 0.11]),
    ("rim_lower", 3, [0.22, -0.11]),
    ("neck_lower", 3, [0.03, -0.06]),
];

/// A lamp about one unit tall, with a fixed base, two arms and a head.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lamp {
    /// How far each of the three joints turns either way, in degrees; 180 is a full turn.
    pub swing: [f64; 3],
    /// The standard deviation of the noise on each coordinate.
    pub noise: f64,
    /// Whether the joints are among 10 landmarks. If not, 12 landmarks lie beside them.
    pub marked_joints: bool,
}

impl Default for Lamp {
    fn default() -> Self {
        Self {
            swing: [45.0; 3],
            noise: 0.003,
            marked_joints: true,
        }
    }
}

impl Lamp {
    /// Draws `count` lamps, with their joint angles in degrees as columns.
    pub fn sample(&self, count: usize, seed: u64) -> Result<Dataset> {
        let ranges = [0, 1, 2].map(|joint| {
            let (rest, swing) = (REST_DEGREES[joint], self.swing[joint]);
            (JOINTS[joint], rest - swing..=rest + swing)
        });
        check_ranges(&ranges)?;
        let arms: &[Mark] = if self.marked_joints {
            &MARKED_JOINTS
        } else {
            &BESIDE_JOINTS
        };
        let marks = [&BASE, arms, &HEAD].concat();
        let mut data = collect(&JOINTS, count, seed, |random| {
            let angles = draw(&ranges, random);
            let mut parts = vec![Pose::default()];
            for (angle, joint) in angles.iter().zip([SHOULDER, [ARM, 0.0], [ARM, 0.0]]) {
                parts.push(
                    Pose::planar(1.0, angle.to_radians(), joint).then(&parts[parts.len() - 1]),
                );
            }
            let mut shape: Vec<_> = marks
                .iter()
                .map(|&(_, part, at)| parts[part].transform(at))
                .collect();
            add_noise(&mut shape, self.noise, random);
            (shape, angles)
        })?;
        data.names = marks.iter().map(|(name, ..)| (*name).to_owned()).collect();
        Ok(data)
    }
}
