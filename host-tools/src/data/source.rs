//! Where each shape came from, and how its coordinates were changed on the way in.

use std::path::Path;
use std::sync::Arc;

/// The origin of one shape.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Source {
    pub file: Arc<Path>,
    pub position: Position,
    pub conversion: Conversion,
}

/// A shape's place in its file. All counts start at 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Position {
    Line(u64),
}

impl Source {
    pub fn describe(&self) -> String {
        let file = self.file.display();
        match self.position {
            Position::Line(line) => format!("{file}, line {line}"),
        }
    }
}

/// The map from a file's coordinates to ours: `ours = file * scale + offset`, axis by axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Conversion {
    pub scale: [f64; 3],
    pub offset: [f64; 3],
}

impl Conversion {
    pub const NONE: Self = Self {
        scale: [1.0; 3],
        offset: [0.0; 3],
    };

    pub fn undo(&self, shape: &mut [f64], dims: usize) {
        for point in shape.chunks_exact_mut(dims) {
            for (axis, value) in point.iter_mut().enumerate() {
                *value = (*value - self.offset[axis]) / self.scale[axis];
            }
        }
    }
}
