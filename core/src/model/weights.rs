//! Keeps weights plausible.

use crate::num::scalar::Scalar;

/// Limits each weight to ±3 standard deviations (Pilu et al., section 3). NaN becomes zero.
///
/// ```
/// let mut weights = [30_000i16, -100];
/// pliant::clamp(&mut weights);
/// assert_eq!(weights, [3 * 8192, -100]);
/// ```
pub fn clamp<T: Scalar>(weights: &mut [T]) {
    clamp_to(weights, T::PLAUSIBLE_WEIGHT);
}

/// Limits each weight to ±`limit`, which has the weights' own unit. NaN becomes zero, as does
/// every weight if the limit is negative or NaN.
///
/// ```
/// let mut weights = [2.5, f32::NAN, -9.0, 0.5];
/// pliant::clamp_to(&mut weights, 2.0);
/// assert_eq!(weights, [2.0, 0.0, -2.0, 0.5]);
/// ```
pub fn clamp_to<T: Scalar>(weights: &mut [T], limit: T) {
    let zero = T::default();
    let highest = if limit > zero { limit } else { zero };
    let lowest = highest.negated();
    for weight in weights {
        *weight = match *weight {
            value if value > highest => highest,
            value if value >= lowest => value,
            value if value < lowest => lowest,
            _ => zero,
        };
    }
}
