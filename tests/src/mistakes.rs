//! The mistakes that people make in one row of a training file.

use pliant_tools::data::Shapes;
use pliant_tools::train::{Fault, Outlier, Remedy};
use rand::RngExt;
use rand::seq::{IndexedRandom, index::sample_array};

/// A way to spoil a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    /// One coordinate is out by a half to five times the shape's extent.
    Typo,
    /// Two landmarks, near or far, are in each other's places.
    Swap,
    /// The shape is mirrored.
    Mirror,
    /// It is in inches for centimetres, metres for millimetres or the like.
    Units,
}

impl Mistake {
    /// Every mistake.
    pub const ALL: [Self; 4] = [Self::Typo, Self::Swap, Self::Mirror, Self::Units];

    /// Spoils one row, and returns the fault that it then has.
    pub fn make(self, shapes: &mut Shapes, row: usize, random: &mut impl RngExt) -> Fault {
        let (dims, landmarks) = (shapes.dims(), shapes.landmarks());
        let shape = shapes.shape_mut(row);
        match self {
            Self::Typo => {
                let side = |axis: usize| {
                    let values = || shape.iter().skip(axis).step_by(dims).copied();
                    values().fold(f64::MIN, f64::max) - values().fold(f64::MAX, f64::min)
                };
                let extent = (0..dims).map(side).fold(0.0, f64::max);
                let (at, sign) = (
                    random.random_range(0..shape.len()),
                    [-1.0, 1.0].choose(random),
                );
                shape[at] += sign.unwrap() * extent * random.random_range(0.5..5.0);
                Fault::Points(vec![at / dims])
            }
            Self::Swap => {
                let [a, b] = sample_array(random, landmarks).unwrap();
                (0..dims).for_each(|axis| shape.swap(a * dims + axis, b * dims + axis));
                Fault::Swap([a.min(b), a.max(b)])
            }
            Self::Mirror => {
                shape.iter_mut().step_by(dims).for_each(|x| *x = -*x);
                Fault::Mirrored
            }
            Self::Units => {
                let factor = *[0.001, 0.1, 2.54, 25.4, 1000.0].choose(random).unwrap();
                shape.iter_mut().for_each(|value| *value *= factor);
                Fault::Units(factor)
            }
        }
    }
}

/// How many points training did without, for the sake of an outlier of `landmarks` points.
pub fn points_left_out(outlier: &Outlier, landmarks: usize) -> usize {
    match (&outlier.fault, outlier.remedy) {
        (_, Remedy::LeftOut) => landmarks,
        (Fault::Points(wrong), _) => wrong.len(),
        _ => 0,
    }
}
