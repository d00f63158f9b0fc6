//! What can be wrong with a training shape, and how it is mended.

use crate::model::landmark_label;
use crate::numbers::mean;

/// What is wrong with a training shape.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Fault {
    /// These landmarks are far out of place.
    Points(Vec<usize>),
    /// These two landmarks are in each other's places.
    Swap([usize; 2]),
    /// It is this many times as large as the others, as if in other units.
    Units(f64),
    /// It lies far from the others, and is not to be aligned.
    Place,
    /// It is a mirror image of the others.
    Mirrored,
    /// Its landmarks are out of place in a way that nothing simple explains.
    Shape,
}

/// What training did about a [`Fault`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// The shape was swapped back, scaled or flipped, or used without its wrong points.
    Mended,
    /// The shape was not used.
    LeftOut,
    /// The shape was used as it is.
    Kept,
}

/// A training shape with a fault.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outlier {
    /// Its row in the data set.
    pub row: usize,
    /// What is wrong.
    pub fault: Fault,
    /// What was done.
    pub remedy: Remedy,
}

impl Fault {
    pub(super) fn mend(&self, shape: &mut [f64], dims: usize) {
        match *self {
            Self::Points(ref wrong) => {
                wrong
                    .iter()
                    .for_each(|landmark| shape[landmark * dims..][..dims].fill(f64::NAN));
            }
            Self::Swap([a, b]) => {
                (0..dims).for_each(|axis| shape.swap(a * dims + axis, b * dims + axis))
            }
            Self::Units(factor) => shape.iter_mut().for_each(|value| *value /= factor),
            Self::Mirrored => {
                let middle = mean(shape.iter().step_by(dims).copied().filter(|x| !x.is_nan()));
                shape
                    .iter_mut()
                    .step_by(dims)
                    .for_each(|x| *x = 2.0 * middle - *x);
            }
            Self::Place | Self::Shape => {}
        }
    }
}

impl Outlier {
    /// What is wrong and what was done, given the landmarks' names, if any.
    pub fn describe(&self, names: &[String]) -> String {
        let label = |&landmark: &usize| format!("landmark {}", landmark_label(names, landmark));
        let (fault, mending) = match &self.fault {
            Fault::Points(wrong) => {
                let (verb, mending) = match wrong.len() {
                    1 => ("is", "left that point out"),
                    _ => ("are", "left those points out"),
                };
                let wrong: Vec<String> = wrong.iter().map(label).collect();
                (
                    format!("{} {verb} far out of place", wrong.join(" and ")),
                    mending,
                )
            }
            Fault::Swap([a, b]) => (
                format!("{} and {} are swapped", label(a), label(b)),
                "swapped them back",
            ),
            Fault::Units(factor) => {
                let (factor, way) = if *factor > 1.0 {
                    (*factor, "large")
                } else {
                    (factor.recip(), "small")
                };
                (
                    format!("the shape is {factor:.1} times too {way}, as if in other units"),
                    "scaled it",
                )
            }
            Fault::Mirrored => (
                "the shape is a mirror image of the others".to_owned(),
                "flipped it",
            ),
            Fault::Place => ("the shape lies far from the others".to_owned(), ""),
            Fault::Shape => ("many landmarks are out of place".to_owned(), ""),
        };
        let remedy = match self.remedy {
            Remedy::Mended => mending,
            Remedy::LeftOut => "left the shape out",
            Remedy::Kept => "kept it as it is",
        };
        format!("{fault}; {remedy}")
    }
}
