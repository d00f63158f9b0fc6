//! Where each shape came from, and how its coordinates were changed on the way in.

use std::path::Path;
use std::sync::Arc;

use crate::Error;

/// The origin of one shape.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Source {
    pub file: Arc<Path>,
    pub position: Position,
    pub conversion: Conversion,
    pub space: Space,
    /// Whether the format writes zeros for a point that was not seen.
    pub zero_is_missing: bool,
}

/// What a file's coordinates measure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Space {
    /// The file does not say.
    Unstated,
    /// Lengths, in one unit on every axis.
    Lengths,
    /// Lengths in a unit of this many millimetres, along Slicer's RAS or LPS axes if that is said.
    Metric { millimetres: f64, ras: Option<bool> },
    /// Fractions of the width and the height of a frame, whose size in pixels may be known.
    Fractions(Option<[u32; 2]>),
}

/// A shape's place in its file. All counts start at 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Position {
    /// The file holds one shape.
    Whole,
    Line(u64),
    /// What the format calls its records, and which of them.
    Record(&'static str, u64),
}

impl Source {
    pub fn new(file: impl Into<Arc<Path>>, position: Position) -> Self {
        Self {
            file: file.into(),
            position,
            conversion: Conversion::NONE,
            space: Space::Unstated,
            zero_is_missing: false,
        }
    }

    /// Gives `error` this place.
    pub fn locate(&self, error: Error) -> Error {
        match self.position {
            Position::Line(line) => error.in_file(&self.file).at_line(line),
            _ => error.in_file(self.describe()),
        }
    }

    /// The question for a file whose reading depends on the size of its frame.
    pub fn ask_for_image_size(&self, reason: &str) -> Error {
        Error::new(reason).in_file(&self.file).with_help(
            "pass the frame's size, such as --image-size 1280x720, \
             or --image-size 1x1 if x and y have one unit",
        )
    }

    pub fn describe(&self) -> String {
        let file = self.file.display();
        match self.position {
            Position::Line(line) => format!("{file}, line {line}"),
            Position::Whole => file.to_string(),
            Position::Record(kind, number) => format!("{file}, {kind} {number}"),
        }
    }
}

/// The map from a file's coordinates to ours: `ours = file * scale + offset`, axis by axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Conversion {
    pub scale: [f64; 3],
    pub offset: [f64; 3],
    /// For a format with a unit for each shape, whether that was applied.
    pub used_scale: Option<bool>,
}

impl Conversion {
    pub const NONE: Self = Self {
        scale: [1.0; 3],
        offset: [0.0; 3],
        used_scale: None,
    };

    pub fn scaling(scale: [f64; 3]) -> Self {
        Self {
            scale,
            ..Self::NONE
        }
    }

    /// From fractions of a frame to its pixels. MediaPipe measures depth in widths.
    pub fn to_pixels([width, height]: [u32; 2]) -> Self {
        Self::scaling([width, height, width].map(f64::from))
    }

    pub fn apply(&self, shape: &mut [f64], dims: usize) {
        if *self == Self::NONE {
            return;
        }
        for point in shape.chunks_exact_mut(dims) {
            for (axis, value) in point.iter_mut().enumerate() {
                *value = *value * self.scale[axis] + self.offset[axis];
            }
        }
    }

    pub fn undo(&self, shape: &mut [f64], dims: usize) {
        for point in shape.chunks_exact_mut(dims) {
            for (axis, value) in point.iter_mut().enumerate() {
                *value = (*value - self.offset[axis]) / self.scale[axis];
            }
        }
    }
}
