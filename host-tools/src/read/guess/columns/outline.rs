//! What the top of a table can say about its columns.

use crate::data::source::Space;
use crate::read::Layout;

/// Where the cells of a column go.
#[derive(Clone, Copy, PartialEq)]
pub enum Slot {
    /// To this place among the row's coordinates.
    Coordinate(usize),
    /// To this point of the row.
    Confidence(usize),
    Label,
    Ignored,
}

impl Slot {
    pub fn is_coordinate(self) -> bool {
        matches!(self, Self::Coordinate(_))
    }
}

/// What the coordinates of a row are.
pub enum Meaning {
    /// Points in order: one shape, or one for each of the `individuals`, or a single point.
    Points {
        dims: usize,
        names: Vec<String>,
        individuals: Vec<String>,
    },
    /// Numbers whose arrangement is yet to be found.
    Unnamed {
        headings: Option<Vec<String>>,
        layout: Option<Layout>,
    },
}

/// What the top of a table says about its columns.
pub struct Outline {
    /// The index in the sample of the first row of data.
    pub body: usize,
    pub slots: Vec<Slot>,
    /// A heading for each slot; empty if it has none.
    pub labels: Vec<String>,
    pub meaning: Meaning,
    /// What the coordinates measure.
    pub space: Space,
    pub notes: Vec<String>,
}
