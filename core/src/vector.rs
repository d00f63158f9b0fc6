//! Arithmetic on points, in a form that stays inline and free of panics at every optimisation level.

use crate::Real;

#[inline(always)]
pub(crate) fn dot<R: Real, const D: usize>(a: [R; D], b: [R; D]) -> R {
    let products = a.iter().zip(&b).map(|(&a, &b)| a * b);
    products.reduce(|sum, term| sum + term).unwrap_or_default()
}

#[inline(always)]
pub(crate) fn difference<R: Real, const D: usize>(mut a: [R; D], b: [R; D]) -> [R; D] {
    for (a, &b) in a.iter_mut().zip(&b) {
        *a -= b;
    }
    a
}

/// `sum + factor × term`.
#[inline(always)]
pub(crate) fn add_scaled<R: Real, const D: usize>(
    mut sum: [R; D],
    factor: R,
    term: [R; D],
) -> [R; D] {
    for (sum, &term) in sum.iter_mut().zip(&term) {
        *sum += factor * term;
    }
    sum
}

#[inline(always)]
pub(crate) fn scaled<R: Real, const D: usize>(factor: R, mut vector: [R; D]) -> [R; D] {
    for value in &mut vector {
        *value *= factor;
    }
    vector
}

#[inline(always)]
pub(crate) fn squared(value: f32) -> f32 {
    value * value
}

/// The product of each pair of coordinates.
#[inline(always)]
pub(crate) fn product<R: Real, const D: usize>(mut a: [R; D], b: [R; D]) -> [R; D] {
    for (a, &b) in a.iter_mut().zip(&b) {
        *a *= b;
    }
    a
}

#[inline(always)]
pub(crate) fn squared_distance<R: Real, const D: usize>(a: [R; D], b: [R; D]) -> R {
    let offset = difference(a, b);
    dot(offset, offset)
}

/// Copies as many values as both slices hold.
#[inline(always)]
pub(crate) fn copy<T: Copy>(from: &[T], to: &mut [T]) {
    for (to, &from) in to.iter_mut().zip(from) {
        *to = from;
    }
}

/// The same vector with zeros appended or its last coordinates dropped.
#[inline(always)]
pub(crate) fn resized<T: Copy + Default, const FROM: usize, const TO: usize>(
    vector: [T; FROM],
) -> [T; TO] {
    let mut out = [T::default(); TO];
    for (out, &value) in out.iter_mut().zip(&vector) {
        *out = value;
    }
    out
}

/// `array::map`, without the iterator machinery that small optimisation levels leave behind.
#[inline(always)]
pub(crate) fn each<T: Copy, U: Copy + Default, const K: usize>(
    values: [T; K],
    convert: impl Fn(T) -> U,
) -> [U; K] {
    let mut out = [U::default(); K];
    for (out, &value) in out.iter_mut().zip(&values) {
        *out = convert(value);
    }
    out
}
