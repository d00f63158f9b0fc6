//! Says what the numbers at the edge of a row may be, by where they lie among its points.

/// The least and the greatest x, and the same for y.
type Bounds = [[f64; 2]; 2];

/// Whether `test` holds for the bounds of `points`, taken as pairs or as triples.
pub fn with_bounds(points: &[f64], test: impl Fn(Bounds) -> bool) -> bool {
    let holds = |stride: usize| {
        let along = |axis| points.iter().skip(axis).step_by(stride).copied();
        let range = |axis| [f64::min, f64::max].map(|end| along(axis).fold(f64::NAN, end));
        points.len().is_multiple_of(stride) && test([range(0), range(1)])
    };
    holds(2) || holds(3)
}

pub fn is_landmark(edge: &[f64], bounds: Bounds) -> bool {
    let is_near =
        |(&at, [low, high]): (&f64, [f64; 2])| (2.0 * at - low - high).abs() <= 2.0 * (high - low);
    edge.iter().zip(bounds).all(is_near)
}

/// A box is two corners, two ranges, or a corner or a centre and then a size. The usual forms may
/// leave a wide margin.
pub fn is_box(edge: &[f64], [x, y]: Bounds) -> bool {
    let is_around = |[across, down]: Bounds| spans(across, x, 3.0, 0.5) && spans(down, y, 3.0, 0.5);
    let Some([corners, ranges, sized, centred, _]) = boxes(edge) else {
        return false;
    };
    [corners, ranges, sized].into_iter().any(is_around)
        || is_around(centred) && !is_landmark(&edge[2..], [x, y])
        || is_snug_box(edge, [x, y])
}

/// Whether `edge` is, in any form and with x or y first, a box too close to be so by chance.
pub fn is_snug_box(edge: &[f64], [x, y]: Bounds) -> bool {
    let is_around = |across, down| spans(across, x, 1.5, 0.15) && spans(down, y, 1.5, 0.15);
    let mut forms = boxes(edge).into_iter().flatten();
    forms.any(|[first, second]| is_around(first, second) || is_around(second, first))
}

/// The last form is top, right, bottom and left.
fn boxes(edge: &[f64]) -> Option<[Bounds; 5]> {
    let &[a, b, c, d] = edge else { return None };
    Some([
        [[a, c], [b, d]],
        [[a, b], [c, d]],
        [[a, a + c], [b, b + d]],
        [[a - c / 2.0, a + c / 2.0], [b - d / 2.0, b + d / 2.0]],
        [[d, b], [a, c]],
    ])
}

/// Whether a side is at most `longest` times the range, with margins that differ by at most
/// `lopsided` of its length.
fn spans([from, to]: [f64; 2], [low, high]: [f64; 2], longest: f64, lopsided: f64) -> bool {
    (from + to - low - high).abs() <= lopsided * (to - from)
        && (0.9..=longest).contains(&((to - from) / (high - low)))
}

pub fn is_frame_size(edge: &[f64], bounds @ [x, y]: Bounds) -> bool {
    let &[a, b] = edge else { return false };
    let holds = |width: f64, height: f64| x[1] <= width && y[1] <= height;
    let is_round = a % 2.0 == 0.0 && b % 2.0 == 0.0;
    let is_whole = a.fract() == 0.0 && b.fract() == 0.0;
    (holds(a, b) || holds(b, a)) && (is_round || is_whole && !is_landmark(edge, bounds))
}
