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

/// A box is two corners, two ranges, or a corner or a centre and then a size.
pub fn is_box(edge: &[f64], [x, y]: Bounds) -> bool {
    let &[a, b, c, d] = edge else { return false };
    let spans = |[low, high]: [f64; 2], from: f64, to: f64| {
        let is_centred = (from + to - low - high).abs() <= (to - from) / 2.0;
        is_centred && (0.9..=3.0).contains(&((to - from) / (high - low)))
    };
    let is_sized = |back: f64| {
        spans(x, a - back * c, a + c - back * c) && spans(y, b - back * d, b + d - back * d)
    };
    spans(x, a, c) && spans(y, b, d)
        || spans(x, a, b) && spans(y, c, d)
        || is_sized(0.0)
        || is_sized(0.5) && !is_landmark(&[c, d], [x, y])
}

pub fn is_frame_size(edge: &[f64], bounds @ [x, y]: Bounds) -> bool {
    let &[a, b] = edge else { return false };
    let holds = |width: f64, height: f64| x[1] <= width && y[1] <= height;
    let is_round = a % 2.0 == 0.0 && b % 2.0 == 0.0;
    let is_whole = a.fract() == 0.0 && b.fract() == 0.0;
    (holds(a, b) || holds(b, a)) && (is_round || is_whole && !is_landmark(edge, bounds))
}
