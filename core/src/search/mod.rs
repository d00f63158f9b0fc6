//! Finds a shape in a grey image: Active Shape Model search (Pilu et al., section 4).
//!
//! Each step looks along a line through every landmark for the place that most resembles its edge,
//! and then moves pose and weights together towards those places. Firmware calls
//! [`Search::locate`] on the `SEARCH` that `pliant emit` writes. [`locate`] is the same code over
//! slices.
//!
//! Positions are in pixels. (0, 0) is the centre of the top-left pixel, and y points down.

mod blob;
mod ellipse;
mod fit;
mod frame;
mod plain;
mod profile;
mod sized;
mod start;
mod tables;

pub use ellipse::Ellipse;
pub use frame::Frame;
pub use profile::{WINDOW, window_at};
pub use sized::{Location, Search};
pub use tables::{Direction, Probe, Profiles, Tables};

use crate::decode::{Decoder, take, take_flat};
use crate::solver::{Estimate, refine_scratch_len};
use crate::{Error, Pose};
use fit::Fit;
use start::Attempts;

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
pub struct Verdict {
    /// Whether the object is there. If not, all else describes the best failed attempt.
    pub found: bool,
    /// How well the frame bears out the shape, from 0 to 1.
    pub quality: f32,
    /// From the model's frame, in the training data's units, to pixels.
    pub pose: Pose<f32, 2>,
    /// The polarity of plain edges. Profiles have none.
    pub polarity: Option<Polarity>,
}

impl Verdict {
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

/// Where [`locate`] answers, and where [`Start::Previous`] finds the last answer.
#[derive(Debug)]
pub struct Answer<'a> {
    /// Found or not, and the pose.
    pub verdict: &'a mut Verdict,
    /// A weight for each mode, in standard deviations.
    pub weights: &'a mut [f32],
    /// The landmarks, in pixels.
    pub shape: &'a mut [[f32; 2]],
}

/// How many numbers of scratch [`locate`] needs, besides the decoder's own.
pub const fn scratch_len(landmarks: usize, modes: usize) -> usize {
    let (start, step) = (refine_scratch_len(2, modes), fit::step_scratch_len(modes));
    3 * landmarks + modes + if start > step { start } else { step }
}

/// Searches `frame`, writes the best attempt to `answer` and gives its edges to `on_edge`.
///
/// # Errors
/// [`Error::BufferTooSmall`], or [`Error::Degenerate`] if no attempt could be made: the frame is
/// flat, or the start has no size or lies far outside. The verdict is then [`Verdict::NOTHING`].
pub fn locate(
    decoder: &impl Decoder<f32, 2>,
    tables: &Tables<'_>,
    frame: &Frame<'_>,
    start: Start<'_>,
    answer: Answer<'_>,
    mut scratch: &mut [f32],
    on_edge: impl FnMut(Edge),
) -> Result<(), Error> {
    let previous = core::mem::replace(answer.verdict, Verdict::NOTHING);
    let (landmarks, modes) = (decoder.landmarks(), decoder.modes());
    if scratch.len() < scratch_len(landmarks, modes) + decoder.scratch_len() {
        return Err(Error::BufferTooSmall);
    }
    let mut attempts = Attempts {
        guide: take(&mut scratch, landmarks)?,
        confidences: take_flat(&mut scratch, landmarks)?,
        best_weights: take_flat(&mut scratch, modes)?,
        best: None,
        fit: Fit {
            decoder,
            tables,
            view: frame.about([0; 2]),
            polarity: None,
            estimate: Estimate {
                weights: answer
                    .weights
                    .get_mut(..modes)
                    .ok_or(Error::BufferTooSmall)?,
                shape: answer
                    .shape
                    .get_mut(..landmarks)
                    .ok_or(Error::BufferTooSmall)?,
                pose: Pose::default(),
            },
            scratch,
        },
    };
    match start {
        Start::Previous if previous.found => attempts.resume(&previous),
        Start::Previous | Start::Anywhere => attempts.anywhere(),
        Start::Shape(points) => attempts.near_shape(points),
        Start::Box {
            top_left,
            bottom_right,
        } => attempts.within_box(top_left, bottom_right),
    }
    *answer.verdict = attempts.conclude(on_edge)?;
    Ok(())
}
