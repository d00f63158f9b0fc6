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

impl Contour {
    /// The contour's points in a planar shape.
    pub(crate) fn points(&self, shape: &[[f64; 2]]) -> Vec<[f64; 2]> {
        self.landmarks
            .iter()
            .map(|&landmark| shape[landmark])
            .collect()
    }

    /// Each landmark between the one before and the one after. An open end is its own neighbour.
    pub fn neighbours(&self) -> impl Iterator<Item = [usize; 3]> {
        let count = self.landmarks.len();
        (0..count).map(move |index| {
            let around = match self.closed {
                true => [(index + count - 1) % count, index, (index + 1) % count],
                false => [index.saturating_sub(1), index, (index + 1).min(count - 1)],
            };
            around.map(|index| self.landmarks[index])
        })
    }
}

/// The sides of a polygon, the closing one included.
pub(crate) fn sides(polygon: &[[f64; 2]]) -> impl Iterator<Item = ([f64; 2], [f64; 2])> {
    polygon
        .iter()
        .copied()
        .zip(polygon.iter().copied().cycle().skip(1))
}

/// The x of each place where a polygon crosses the line at height `y`.
pub(crate) fn crossings(polygon: &[[f64; 2]], y: f64) -> impl Iterator<Item = f64> {
    let crossing = sides(polygon).filter(move |(a, b)| (a[1] <= y) != (b[1] <= y));
    crossing.map(move |(a, b)| a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1]))
}

pub(super) fn encloses(polygon: &[[f64; 2]], [x, y]: [f64; 2]) -> bool {
    crossings(polygon, y)
        .filter(|&crossing| crossing < x)
        .count()
        % 2
        == 1
}

/// A polygon's area, which is positive if it runs clockwise with y down; its centroid; and the
/// means of `x²`, `xy` and `y²` about that. By Green's theorem, a triangle for each side.
pub(super) fn region_moments(polygon: &[[f64; 2]]) -> (f64, [f64; 2], [f64; 3]) {
    let origin = polygon[0];
    let mut sums = [0.0; 6];
    for (a, b) in sides(polygon) {
        let [[ax, ay], [bx, by]] = [a, b].map(|[x, y]| [x - origin[0], y - origin[1]]);
        let area = (ax * by - bx * ay) / 2.0;
        let means = [
            1.0,
            (ax + bx) / 3.0,
            (ay + by) / 3.0,
            (ax * ax + ax * bx + bx * bx) / 6.0,
            (2.0 * (ax * ay + bx * by) + ax * by + bx * ay) / 12.0,
            (ay * ay + ay * by + by * by) / 6.0,
        ];
        for (sum, mean) in sums.iter_mut().zip(means) {
            *sum += area * mean;
        }
    }
    let [_, x, y, xx, xy, yy] = sums.map(|sum| sum / sums[0]);
    (
        sums[0],
        [origin[0] + x, origin[1] + y],
        [xx - x * x, xy - x * y, yy - y * y],
    )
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

#[cfg(test)]
mod tests {
    #[test]
    fn a_rectangle_has_the_textbook_moments() {
        let (area, centre, moments) =
            super::region_moments(&[[1.0, 2.0], [7.0, 2.0], [7.0, 5.0], [1.0, 5.0]]);
        assert_eq!((area, centre), (18.0, [4.0, 3.5]));
        for (found, expected) in moments.into_iter().zip([36.0 / 12.0, 0.0, 9.0 / 12.0]) {
            assert!((found - expected).abs() < 1e-12, "{moments:?}");
        }
    }
}
