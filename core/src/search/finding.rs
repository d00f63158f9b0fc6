//! Where a search begins, and what it finds.

use crate::pose::float::Pose;

/// Where a search begins.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Start<'a> {
    /// From the ellipse of the thresholded frame's moments, in each of its symmetric poses. With
    /// profiles, also from the three places that look most like the object at its usual size.
    Anywhere,
    /// From the last answer if the object was found there, or else [`Self::Anywhere`].
    Previous,
    /// From rough landmarks, one for each of the model's. Unknown ones may be NaN.
    Shape(&'a [[f32; 2]]),
    /// From a shape that fills an upright box.
    Box {
        /// The least x and y.
        top_left: [f32; 2],
        /// The greatest x and y.
        bottom_right: [f32; 2],
    },
}

/// How an object with plain edges differs from its background.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Polarity {
    /// The object is the brighter.
    Bright,
    /// The object is the darker.
    Dark,
}

/// An edge as the frame has it, which the model has not pulled towards a plausible shape.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Edge {
    /// The landmark whose probe met the edge.
    pub landmark: u16,
    /// Where the edge is.
    pub position: [f32; 2],
    /// How many pixels it lies from the fitted landmark. On a contour, outwards is positive.
    pub offset: f32,
}

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Finding {
    /// Whether the object is there. If not, all else describes the best failed attempt.
    pub found: bool,
    /// How well the frame bears out the shape, from 0 to 1.
    pub quality: f32,
    /// From the model's frame, in the training data's units, to pixels.
    pub pose: Pose<f32, 2>,
    /// The polarity of plain edges. Profiles have none.
    pub polarity: Option<Polarity>,
}

impl Finding {
    /// Nothing found, nowhere.
    pub const NOTHING: Self = Self {
        found: false,
        quality: 0.0,
        pose: Pose {
            scale: 0.0,
            rotation: [[0.0; 2]; 2],
            translation: [0.0; 2],
        },
        polarity: None,
    };
}
