//! Arithmetic on points, in a form that stays inline and free of panics at every optimisation level.

use super::real::Real;

/// An array of `D` values, one for each `$axis`. It is written out, since a loop over two or three
/// axes stays a loop in firmware that is built for size.
macro_rules! by_axis {
    ($axis:ident => $value:expr) => {{
        let $axis = 0;
        let mut values = [$value; D];
        let $axis = 1;
        values[$axis] = $value;
        if D > 2 {
            let $axis = D - 1;
            values[$axis] = $value;
        }
        values
    }};
}
pub(crate) use by_axis;

/// The product of two points read as complex numbers.
#[inline(always)]
pub fn complex_product<R: Real>([a, b]: [R; 2], [c, d]: [R; 2]) -> [R; 2] {
    [a * c - b * d, a * d + b * c]
}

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

/// The same items, in a loop that a device's compiler leaves rolled up. At `opt-level = 3` it would
/// otherwise make the engine three quarters larger, and under 5% faster.
#[inline(always)]
#[allow(unsafe_code)]
pub(crate) fn rolled<I: IntoIterator>(items: I) -> impl Iterator<Item = I::Item> {
    let mut items = items.into_iter();
    core::iter::from_fn(
        #[inline(always)]
        move || {
            // SAFETY: there is no instruction.
            #[cfg(kernel = "integer")]
            unsafe {
                core::arch::asm!("", options(nomem, nostack, preserves_flags))
            };
            items.next()
        },
    )
}

/// `0..count`, where the compiler cannot see the count and so writes the loop's body once.
#[inline(always)]
pub(crate) fn rounds(count: usize) -> impl Iterator<Item = usize> {
    rolled(0..core::hint::black_box(count))
}

/// Sets each value to zero, without linking the library's routine for bytes.
#[inline(always)]
pub(crate) fn clear<T: Copy + Default>(values: &mut [T]) {
    let zero = core::hint::black_box(T::default());
    rolled(values).for_each(|value| *value = zero);
}

/// Copies as many values as both slices hold.
#[inline(always)]
pub(crate) fn copy<T: Copy>(from: &[T], to: &mut [T]) {
    for (to, &from) in rolled(to.iter_mut().zip(from)) {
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

/// The determinant of the sides from the first of `D + 1` corners, which mirroring negates.
/// `at` gives a corner's coordinate along an axis.
#[inline(always)]
pub fn signed_area<T, const D: usize>(at: impl Fn(usize, usize) -> T) -> T
where
    T: core::ops::Add<Output = T> + core::ops::Sub<Output = T> + core::ops::Mul<Output = T>,
{
    let side = |corner, axis| at(corner, axis) - at(0, axis);
    let across = |a, b| side(1, a) * side(2, b) - side(1, b) * side(2, a);
    match D {
        2 => across(0, 1),
        _ => across(0, 1) * side(3, 2) + across(1, 2) * side(3, 0) + across(2, 0) * side(3, 1),
    }
}
