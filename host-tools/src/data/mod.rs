//! Shapes with what is known about them, whatever they were read from.

mod shapes;

pub use shapes::Shapes;

/// Shapes with their landmark names, links and other columns.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Dataset {
    /// The coordinates, in input order.
    pub shapes: Shapes,
    /// A name for each landmark, or none at all.
    pub names: Vec<String>,
    /// Pairs of landmarks that the file joins in a skeleton.
    pub links: Vec<[usize; 2]>,
    /// Values that are not coordinates: labels, frame numbers, image names, known parameters.
    pub columns: Vec<Column>,
}

/// One value for each shape.
#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    /// The column's heading.
    pub name: String,
    /// The cells as text.
    pub values: Vec<String>,
}

impl From<Shapes> for Dataset {
    fn from(shapes: Shapes) -> Self {
        Self {
            shapes,
            names: Vec::new(),
            links: Vec::new(),
            columns: Vec::new(),
        }
    }
}
