//! What the user can say about how to read files.

/// How to read files, and which of their data to keep. The default decides from the data.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// Coordinates a point, 2 or 3.
    pub dims: Option<usize>,
    /// The landmarks to keep, as [`find_landmarks`](crate::data::find_landmarks) takes them.
    pub landmarks: Option<String>,
    /// Whether to drop shapes that lack a point.
    pub complete_only: bool,
}
