//! A model of any kind and size as integer tables, which is all that the engine sees of it.
//!
//! A *length* is the view's own unit of distance, of which a shape is up to 10,000 across. A mode's
//! *coefficient* is its weight in an integer unit that differs from mode to mode by a power of two,
//! chosen so that one unit of each moves the shape about as far.

use super::place::Place;
use super::skeleton::integer::{Bones, Lever};
use crate::kernel::point::widened;
use crate::kernel::rows::{padded, products};
use crate::kernel::scratch::{take, words};
use crate::kernel::tree::Step;
use crate::num::fixed::{limited, shifted};
use crate::num::magnitude::Magnitude;
use crate::num::vector::{by_axis, rolled};

/// How a table's sums become points.
#[derive(Clone, Copy, Debug)]
pub enum Kind<'a, const D: usize> {
    /// They are the coordinates, and the columns are the Jacobian.
    Linear {
        /// Each column's squared length.
        norms: &'a [u32],
    },
    /// They are the coordinates, and each mode has a column for each power of its weight.
    Polynomial {
        /// The highest power: 2 or 3.
        degree: usize,
        /// What reads that.
        code: Code<D>,
    },
    /// In the plane, by the polar map.
    Hybrid {
        /// The points in decoding order.
        steps: &'a [Step],
        /// One turn is `2^turn_bits` in an angle's sum.
        turn_bits: u32,
        /// What reads those.
        code: Code<D>,
    },
    /// In space, by bones.
    Skeleton(Bones<'a>, Code<D>),
}

/// The functions of a kind that bends, which only a model of that kind links. Each takes padded
/// coefficients, their points and scratch.
#[derive(Clone, Copy, Debug)]
#[allow(clippy::type_complexity)]
pub struct Code<const D: usize> {
    /// Writes the points.
    pub(super) place: fn(&View<'_, D>, &[i16], &mut [[i16; D]], &mut [i32]),
    /// Writes the Jacobian.
    pub(super) differentiate: fn(&View<'_, D>, (&[i16], &[[i16; D]]), &mut [i16], &mut [i32]),
}

/// The tables of a model in `D` dimensions. Rows and columns are [padded].
#[derive(Clone, Copy, Debug)]
pub struct View<'a, const D: usize> {
    /// The number of landmarks. The points after them are hidden pivots.
    pub landmarks: usize,
    /// How many of the training data's units a length is.
    pub unit: Magnitude,
    /// How many of an `i16` model's coordinates it is.
    pub integer_unit: Magnitude,
    /// Where the view's origin lies in the training data's frame, in lengths.
    pub origin: [i32; D],
    /// A standard deviation is `2^(deviation_bits − shift)` in a coefficient.
    pub deviation_bits: u32,
    /// Each mode's shift, of at most six. A coefficient shifted left by it still fits an `i16`.
    pub shifts: &'a [u8],
    /// Each point's sums at zero weights.
    pub means: &'a [[i32; D]],
    /// A row for each parameter. No coefficients can overflow a sum but an angle's, which wraps as
    /// a turn does.
    pub rows: &'a [i16],
    /// The bits of fraction in a length's sum.
    pub length_bits: u32,
    /// The same table with a column for each feature, in the units that the Jacobian is made from.
    pub columns: &'a [i16],
    /// The lengths that an entry of the Jacobian stands for, for one unit of a coefficient.
    pub jacobian_unit: Magnitude,
    /// How many such entries an angle's moves a point that is one length from its centre, in Q16.
    pub arc: Magnitude,
    /// Whether the mirror image of each shape is right too.
    pub both_hands: bool,
    /// How sums become points.
    pub kind: Kind<'a, D>,
}

impl<'a, const D: usize> View<'a, D> {
    /// The number of weights.
    #[inline(always)]
    pub const fn modes(&self) -> usize {
        self.shifts.len()
    }

    /// The number of landmarks and hidden pivots.
    #[inline(always)]
    pub const fn points(&self) -> usize {
        self.means.len()
    }

    /// The length of a column.
    #[inline(always)]
    pub const fn column_len(&self) -> usize {
        padded(D * self.points())
    }

    /// Whether the Jacobian is constant.
    #[inline(always)]
    pub const fn is_linear(&self) -> bool {
        matches!(self.kind, Kind::Linear { .. })
    }

    /// How many words of scratch [`Self::generate`] and [`Self::differentiate`] need.
    pub const fn scratch_len(view: &Self) -> usize {
        let (sums, points) = (view.column_len(), view.points());
        let copy = words::<[i16; D]>(points);
        sums + match view.kind {
            Kind::Linear { .. } => 0,
            Kind::Hybrid { .. } => copy,
            Kind::Polynomial { degree, .. } => copy + words::<i16>(padded(degree * view.modes())),
            Kind::Skeleton(..) => copy + 7 * points + words::<Lever>(points),
        }
    }

    #[inline(always)]
    fn code(&self) -> Option<&Code<D>> {
        match &self.kind {
            Kind::Linear { .. } => None,
            Kind::Polynomial { code, .. } | Kind::Hybrid { code, .. } | Kind::Skeleton(_, code) => {
                Some(code)
            }
        }
    }

    /// Writes the points of padded coefficients to `shape`. Coordinates saturate.
    #[inline(never)]
    pub fn generate(
        &self,
        coefficients: &[i16],
        shape: &mut [impl Place<D>],
        mut scratch: &mut [i32],
    ) {
        let Some(code) = self.code() else {
            return self.place_linearly(coefficients, shape, scratch);
        };
        let points = take(&mut scratch, self.points());
        (code.place)(self, coefficients, points, scratch);
        for (out, &point) in rolled(shape.iter_mut().zip(&*points)) {
            out.set(widened(point));
        }
    }

    /// Writes the rates of change of the points, in a column for each mode, at coefficients whose
    /// points are `shape`. A linear model's are its own `columns`, and are not written.
    ///
    /// `pliant emit` keeps a column's length under 2¹⁴, for links of up to their longest plausible
    /// length. Far outside the model a sum may wrap, which spoils a step but not its measure.
    #[inline(never)]
    pub fn differentiate(
        &self,
        coefficients: &[i16],
        shape: &[impl Place<D>],
        jacobian: &mut [i16],
        mut scratch: &mut [i32],
    ) {
        let Some(code) = self.code() else { return };
        let points = take(&mut scratch, self.points());
        for (out, point) in rolled(points.iter_mut().zip(shape)) {
            *out = point.get();
        }
        (code.differentiate)(self, (coefficients, points), jacobian, scratch);
    }

    /// Each coefficient's weight, with `deviation_bits` of fraction.
    #[inline(always)]
    pub fn weights(&self, coefficients: &[i16]) -> impl Iterator<Item = i32> {
        let modes = rolled(coefficients.iter().zip(self.shifts));
        modes.map(|(&coefficient, &shift)| i32::from(coefficient) << (shift & 7))
    }

    /// Sets each coefficient from a weight with 24 bits of fraction, and says whether all fitted.
    #[inline(never)]
    pub fn set_weights(
        &self,
        coefficients: &mut [i16],
        weights: impl Iterator<Item = i32>,
    ) -> bool {
        let mut all_fit = true;
        for ((out, &shift), weight) in coefficients.iter_mut().zip(self.shifts).zip(weights) {
            let exact = shifted(
                weight,
                (self.deviation_bits & 15) as i32 - i32::from(shift) - 24,
            );
            *out = within_range(exact, shift);
            all_fit &= exact.abs_diff((*out).into()) <= 1;
        }
        all_fit
    }

    /// The sum of the squared weights, in squared standard deviations.
    #[inline(never)]
    pub fn squared_weights(&self, coefficients: &[i16]) -> Magnitude {
        // Each term is at most 2²², and there are at most 256.
        let square = |sum: i32, weight: i32| sum.wrapping_add(weight.wrapping_mul(weight) >> 8);
        let sum = self.weights(coefficients).fold(0, square);
        Magnitude::of(sum as u32).shifted(8 - 2 * (self.deviation_bits & 15) as i32)
    }

    /// Features → parameters less their means (Heap and Hogg, equations 1 and 2).
    #[inline(always)]
    pub(super) fn products<'s>(
        &self,
        features: &[i16],
        scratch: &mut &'s mut [i32],
    ) -> &'s mut [[i32; D]] {
        let mut sums = take::<i32>(scratch, self.column_len());
        products(self.rows, features, sums);
        take(&mut sums, self.points())
    }

    /// Writes the points of a kind whose parameters are its coordinates.
    #[inline(always)]
    pub(super) fn place_linearly(
        &self,
        features: &[i16],
        shape: &mut [impl Place<D>],
        mut scratch: &mut [i32],
    ) {
        let (sums, bits) = (self.products(features, &mut scratch), self.length_bits);
        for ((point, sums), means) in rolled(shape.iter_mut().zip(&*sums).zip(self.means)) {
            point.set(by_axis!(axis => sums[axis].wrapping_add(means[axis]).wrapping_shr(bits)));
        }
    }
}

/// The nearest coefficient that a mode with this shift may have.
#[inline(always)]
pub fn within_range(coefficient: i32, shift: u8) -> i16 {
    let largest = i32::from(i16::MAX) >> (shift & 7);
    limited(coefficient, -largest, largest) as i16
}
