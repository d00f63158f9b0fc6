//! Asks for a shape by the parameters that its training shapes were labelled with.

use crate::num::real::Real;
use crate::num::scalar::Scalar;
use crate::num::vector::{dot, each};

/// A fitted map from `K` known parameters, such as width and bend, to `M` weights.
///
/// `F` counts the [terms](parameter_terms) in use. The map computes in `f32` for either kind of
/// weight, and the emitted file states its error.
///
/// ```
/// // One parameter that ran from 10 to 30, and one mode that follows it.
/// let map = pliant::export::ParameterMap::new([[10.0, 30.0]], [[0.0, 1.5]]);
/// assert_eq!(map.weights::<i16>(&[30.0]), [12_288]);
/// ```
#[derive(Clone, Debug)]
pub struct ParameterMap<const K: usize, const M: usize, const F: usize> {
    ranges: [[f32; 2]; K],
    coefficients: [[f32; F]; M],
}

impl<const K: usize, const M: usize, const F: usize> ParameterMap<K, M, F> {
    /// Wraps the tables that `pliant emit` writes.
    pub const fn new(ranges: [[f32; 2]; K], coefficients: [[f32; F]; M]) -> Self {
        Self {
            ranges,
            coefficients,
        }
    }

    /// The least and greatest value of each parameter in training.
    pub const fn ranges(&self) -> &[[f32; 2]; K] {
        &self.ranges
    }

    /// The weights for these parameters, each in the unit of its training column. A value stops at
    /// the ends of its range, and NaN stands for the middle.
    pub fn weights<T: Scalar>(&self, parameters: &[f32; K]) -> [T; M] {
        let mut unit = *parameters;
        for (value, &range) in unit.iter_mut().zip(&self.ranges) {
            *value = within_range(*value, range);
        }
        let mut terms = [0.0; F];
        for (out, term) in terms.iter_mut().zip(parameter_terms(&unit)) {
            *out = term;
        }
        each(self.coefficients, |row| {
            T::from_f32(dot(row, terms) * T::DEVIATION.to_f32())
        })
    }
}

/// Where a value lies in `[least, greatest]`, from −1 to 1. NaN gives zero.
pub fn within_range<R: Real>(value: R, [least, greatest]: [R; 2]) -> R {
    match (value - least) / (greatest - least) * R::of(2.0) - R::one() {
        place if place.abs() <= R::one() => place,
        place if place.is_nan() => R::zero(),
        place => place.signum(),
    }
}

/// The terms of a parameter map: one, each value, and then each product of two values.
pub fn parameter_terms<R: Real>(values: &[R]) -> impl Iterator<Item = R> {
    let with_earlier = |(index, &value): (usize, &R)| {
        values
            .iter()
            .take(index + 1)
            .map(move |&other| value * other)
    };
    let products = values.iter().enumerate().flat_map(with_earlier);
    [R::one()]
        .into_iter()
        .chain(values.iter().copied())
        .chain(products)
}
