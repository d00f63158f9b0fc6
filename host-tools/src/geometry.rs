//! Small sums over points.

/// Reads flat coordinates as points.
pub(crate) fn points<T, const D: usize>(coordinates: &[T]) -> &[[T; D]] {
    coordinates.as_chunks().0
}

/// Reads flat coordinates as points that can be moved.
pub(crate) fn points_mut<T, const D: usize>(coordinates: &mut [T]) -> &mut [[T; D]] {
    coordinates.as_chunks_mut().0
}

#[inline]
pub(crate) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

#[inline]
pub(crate) fn squared_distance(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum()
}

#[inline]
pub(crate) fn distance(a: &[f64], b: &[f64]) -> f64 {
    squared_distance(a, b).sqrt()
}

/// The distance between two landmarks of a shape.
pub(crate) fn span(shape: &[f64], dims: usize, [a, b]: [usize; 2]) -> f64 {
    distance(&shape[a * dims..][..dims], &shape[b * dims..][..dims])
}

/// The signed area of a triangle of landmarks, or in space of a tetrahedron.
pub(crate) fn signed_area<const D: usize>(shape: &[[f64; D]], corners: &[usize]) -> f64 {
    pliant::export::signed_area::<_, D>(|corner, axis| shape[corners[corner]][axis])
}

/// The weighted mean of some points. A point with no entry in `weights` counts once.
pub(crate) fn centroid<const D: usize>(points: &[[f64; D]], weights: &[f64]) -> [f64; D] {
    pliant::export::centroid(
        points,
        weights.iter().copied().chain(std::iter::repeat(1.0)),
    )
}

/// Calls a function that is generic over dimensions with the number that `$dims` holds.
macro_rules! in_dims {
    ($dims:expr, $($function:ident)::+($($argument:expr),* $(,)?)) => {
        match $dims {
            2 => $($function)::+::<2>($($argument),*),
            _ => $($function)::+::<3>($($argument),*),
        }
    };
}
pub(crate) use in_dims;
