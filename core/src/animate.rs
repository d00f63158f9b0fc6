//! Weights that move: blends between poses, and random plausible shapes.
//!
//! An *amount* has the weights' own unit: one is `1.0`, or `8192` as an `i16`. Integer models use
//! no floating point here.

use crate::model::weights::{clamp, clamp_to};
use crate::num::fixed::saturate;
use crate::num::scalar::Scalar;

/// A number type that can be animated: `f32` or `i16`.
pub trait Blend: Scalar {
    /// `from + amount × (to − from)`. Integers round to nearest and saturate.
    fn between(from: Self, to: Self, amount: Self) -> Self;

    /// The weight that an `i16` weight stands for.
    fn from_integer_weight(weight: i16) -> Self;
}

impl Blend for f32 {
    #[inline]
    fn between(from: Self, to: Self, amount: Self) -> Self {
        // In this form both ends are exact.
        (1.0 - amount) * from + amount * to
    }

    #[inline]
    fn from_integer_weight(weight: i16) -> Self {
        Self::from(weight) / Self::from(i16::DEVIATION)
    }
}

impl Blend for i16 {
    #[inline]
    fn between(from: Self, to: Self, amount: Self) -> Self {
        // Q13. The product is at most 65,535 × 32,768, which leaves room for the half.
        let change = (i32::from(to) - i32::from(from)) * i32::from(amount);
        saturate(i32::from(from) + ((change + (1 << 12)) >> 13))
    }

    #[inline]
    fn from_integer_weight(weight: i16) -> Self {
        weight
    }
}

/// The weights that lie `amount` of the way between two poses.
///
/// Zero gives `from` and one gives `to`, exactly. Amounts beyond them exaggerate.
///
/// ```
/// use pliant::animate::blend;
///
/// assert_eq!(blend(&[0.0, 2.0], &[1.0, -2.0], 0.25), [0.25, 1.0]);
/// assert_eq!(blend(&[0i16, 2000], &[1000, -2000], 8192 / 4), [250, 1000]);
/// ```
pub fn blend<T: Blend, const M: usize>(from: &[T; M], to: &[T; M], amount: T) -> [T; M] {
    let mut weights = *from;
    for (weight, &to) in weights.iter_mut().zip(to) {
        *weight = T::between(*weight, to, amount);
    }
    weights
}

/// Bends an amount so that a blend starts and stops gently: `3t² − 2t³`.
///
/// The amount is first limited to between zero and one, and NaN gives zero. An `i16` is within one
/// unit of the exact value.
///
/// ```
/// use pliant::animate::ease;
///
/// assert_eq!([0.0, 0.25, 0.5, 7.0].map(ease), [0.0, 0.15625, 0.5, 1.0]);
/// assert_eq!(ease(2048i16), 1280);
/// ```
pub fn ease<T: Blend>(amount: T) -> T {
    let (zero, one) = (T::default(), T::DEVIATION);
    let mut limited = [if amount > zero { amount } else { zero }];
    clamp_to(&mut limited, one);
    // De Casteljau's construction on the control values 0, 0, 1, 1.
    let [t] = limited;
    T::between(T::between(zero, t, t), T::between(t, one, t), t)
}

/// A source of plausible weights. A seed gives the same shapes on every core and in both number
/// types. It is no source of secrets.
///
/// ```
/// let mut random = pliant::animate::Random::new(7);
/// let weights: [i16; 8] = random.weights(8192);
/// assert!(weights.iter().all(|weight| weight.abs() <= 3 * 8192));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Random {
    counter: u32,
}

impl Random {
    /// Starts a sequence. Every seed is as good as any other.
    pub const fn new(seed: u32) -> Self {
        Self { counter: seed }
    }

    /// Draws independent, nearly normal weights with the standard deviation `spread`, and limits
    /// them to ±3 standard deviations of the model.
    ///
    /// A spread of one varies shapes as much as the training shapes varied; less keeps them nearer
    /// the mean.
    pub fn weights<T: Blend, const M: usize>(&mut self, spread: T) -> [T; M] {
        let zero = T::default();
        let mut weights = [zero; M];
        for weight in &mut weights {
            *weight = T::between(zero, T::from_integer_weight(self.normal()), spread);
        }
        clamp(&mut weights);
        weights
    }

    /// The sum of four uniform numbers, scaled to a standard deviation of 8192.
    fn normal(&mut self) -> i16 {
        // 2¹⁵ × 8192 / (65,536 / √3). The centred sum has 18 bits, so the product fits.
        const GAIN: i32 = 7094;
        let (first, second) = (self.word(), self.word());
        let sum = (first >> 16) + (first & 0xFFFF) + (second >> 16) + (second & 0xFFFF);
        (((sum as i32 - 2 * 0xFFFF) * GAIN) >> 15) as i16
    }

    /// A counter that steps by the golden ratio, through the finaliser of MurmurHash3.
    fn word(&mut self) -> u32 {
        self.counter = self.counter.wrapping_add(0x9E37_79B9);
        let mut word = self.counter;
        word = (word ^ (word >> 16)).wrapping_mul(0x85EB_CA6B);
        word = (word ^ (word >> 13)).wrapping_mul(0xC2B2_AE35);
        word ^ (word >> 16)
    }
}
