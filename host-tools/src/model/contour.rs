//! Outlines through landmarks.

use serde::{Deserialize, Serialize};

/// Landmarks that follow one another along an outline.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Contour {
    /// Whether the last landmark joins the first.
    pub closed: bool,
    /// The landmarks, in order.
    pub landmarks: Vec<usize>,
}

#[cfg(feature = "train")]
impl Contour {
    /// Reads `open:LIST` or `closed:LIST`, such as `open:0-55`, against a data set's landmarks.
    pub fn parse(text: &str, data: &crate::data::Dataset) -> crate::Result<Self> {
        let bad = |why: &str| {
            crate::Error::new(format!("the contour {text:?} {why}"))
                .with_help("write it like open:0-55 or closed:0-32")
        };
        let (closed, list) = match text.split_once(':') {
            Some((word, list)) if word.eq_ignore_ascii_case("open") => (false, list),
            Some((word, list)) if word.eq_ignore_ascii_case("closed") => (true, list),
            _ => return Err(bad("says neither open nor closed")),
        };
        let landmarks = crate::data::find_landmarks(&data.names, data.shapes.landmarks(), list)?;
        if landmarks.len() < 2 + usize::from(closed) {
            return Err(bad("has too few landmarks"));
        }
        Ok(Self { closed, landmarks })
    }
}
