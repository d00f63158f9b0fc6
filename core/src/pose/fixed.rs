//! The engine's pose, from a view's lengths to points in fixed point.

use super::float::Pose;
use super::integer::IntegerPose;
use crate::kernel::point::{scaled, turned, widened};
use crate::kernel::rows::products;
use crate::num::fixed::{bit_length, float_from, limited, product, rounded, shifted};
use crate::num::magnitude::Magnitude;
use crate::num::q23::Q23;
use crate::num::rotation::horn_matrix;
use crate::num::vector::{by_axis, each, resized, rolled};

/// No point or translation passes this, so their differences fit 32 bits.
pub const FURTHEST: i32 = (1 << 30) - 1;
/// The least scale that a pose starts at, which is 0.6. The greatest is twice that.
const LEAST_SCALE: Magnitude = Magnitude::from_f32(0.6);

/// A similarity whose results count units of `2^exponent`, so that they are whole numbers of about
/// the size of lengths whatever unit the points came in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct FixedPose<const D: usize> {
    /// By rows, in Q14. No entry is beyond ±1.
    pub rotation: [[i16; D]; D],
    /// Whether that is a rotation with its first row negated, which mirrors a shape.
    pub is_mirrored: bool,
    /// Units for each length.
    pub scale: Magnitude,
    /// Where the view's origin goes, in units.
    pub translation: [i32; D],
    /// A unit is 2 to this power in the points' own coordinates.
    pub exponent: i32,
}

/// A pose's scale and rotation, made ready for many points.
#[derive(Clone, Copy)]
pub struct Turn<const D: usize> {
    /// Each is no longer than 2¹⁵, so its product with a point within ±2¹⁴ is under 2³⁰.
    rows: [[i16; D]; D],
    bits: u32,
}

impl<const D: usize> Turn<D> {
    /// Where a point goes, which is within ±2²⁶.
    #[inline(always)]
    pub fn of(&self, point: [i16; D]) -> [i32; D] {
        turned(&self.rows, point, self.bits)
    }
}

impl<const D: usize> FixedPose<D> {
    /// The pose that changes nothing.
    pub const IDENTITY: Self = {
        let mut rotation = [[0; D]; D];
        (rotation[0][0], rotation[1][1], rotation[D - 1][D - 1]) = (1 << 14, 1 << 14, 1 << 14);
        Self {
            rotation,
            is_mirrored: false,
            scale: Magnitude::ONE,
            translation: [0; D],
            exponent: 0,
        }
    };

    /// Takes the exponent at which the scale is from 0.6 to 1.2, or the nearest within `exponents`.
    #[inline(never)]
    pub fn normalise(&mut self, exponents: [i32; 2]) {
        let wanted = self.exponent + (self.scale / LEAST_SCALE).exponent();
        self.set_exponent(limited(wanted, exponents[0], exponents[1]));
    }

    /// The same pose in other units.
    #[inline(never)]
    pub fn set_exponent(&mut self, exponent: i32) {
        let left = self.exponent - exponent;
        (self.scale, self.exponent) = (self.scale.shifted(left), exponent);
        for value in &mut self.translation {
            *value = within_reach(shifted(*value, left));
        }
    }

    /// Follows the pose with a reflection that negates x.
    #[inline(never)]
    pub fn reflect(&mut self) {
        self.rotation[0] = each(self.rotation[0], i16::wrapping_neg);
        self.translation[0] = self.translation[0].wrapping_neg();
        self.is_mirrored ^= true;
    }

    /// Makes the scale and rotation ready. The scale counts as at most 2¹¹.
    #[inline(never)]
    pub fn turn(&self) -> Turn<D> {
        let mantissa = self.scale.mantissa() as i16;
        let rows = by_axis!(row => scaled(self.rotation[row], mantissa, 14));
        Turn {
            rows,
            bits: limited(14 - self.scale.exponent(), 4, 30) as u32,
        }
    }

    /// Makes their inverse ready.
    #[inline(always)]
    pub fn turn_back(&self) -> Turn<D> {
        let rotation = by_axis!(row => by_axis!(column => self.rotation[column][row]));
        Self {
            rotation,
            scale: Magnitude::ONE / self.scale,
            ..*self
        }
        .turn()
    }

    /// The same pose for lengths that are counted from `sign × origin`.
    #[inline(never)]
    pub fn move_origin(&mut self, origin: &[i32; D], sign: i32) {
        // An origin is within ±2²⁹ along each axis, so twice its length fits.
        let scale = 4 * self.scale.mantissa();
        for (out, row) in self.translation.iter_mut().zip(&self.rotation) {
            let terms = row.iter().zip(origin);
            let turned = terms.fold(0i32, |sum, (&entry, &value)| {
                sum.wrapping_add(rounded_product(4 * sign * i32::from(entry), value))
            });
            *out = within_reach(out.saturating_add(shifted(
                rounded_product(turned, scale),
                self.scale.exponent(),
            )));
        }
    }

    /// Takes the rotation of a cosine and a sine, or of a quaternion `[w, x, y, z]`, of any length.
    /// Returns that length.
    #[inline(never)]
    pub fn point_along(&mut self, direction: &mut [i32; 4]) -> Magnitude {
        let length = make_unit(direction.get_mut(..2 * D - 2).unwrap_or_default());
        let [w, x, y, z] = *direction;
        let rows = if D == 2 {
            [
                [rounded(w, 1), -rounded(x, 1), 0],
                [rounded(x, 1), rounded(w, 1), 0],
                [0; 3],
            ]
        } else {
            // The parts are Q15 and their squares total one, so no sum here passes 2³¹.
            let (twice, but) = (
                |sum: i32| rounded(sum, 15),
                |sum: i32| (1 << 14) - rounded(sum, 15),
            );
            [
                [
                    but(y * y + z * z),
                    twice(x * y - w * z),
                    twice(x * z + w * y),
                ],
                [
                    twice(x * y + w * z),
                    but(x * x + z * z),
                    twice(y * z - w * x),
                ],
                [
                    twice(x * z - w * y),
                    twice(y * z + w * x),
                    but(x * x + y * y),
                ],
            ]
        };
        if length > Magnitude::ZERO.root() {
            self.rotation = by_axis!(row => by_axis!(column => limited(rows[row][column], -1 << 14, 1 << 14) as i16));
        }
        length
    }

    /// Takes the rotation that brings points `x` closest to points `y`, given the sums of
    /// `x[row] × y[column]`. In the plane, the first row has those of `x · y` and `x × y`. Returns
    /// the sum of `y · rotated x`.
    #[inline(always)]
    pub fn turn_towards(&mut self, moments: &[[i32; D]; D]) -> Magnitude {
        if D == 2 {
            return self.point_along(&mut [moments[0][0], moments[0][1], 0, 0]);
        }
        self.point_along(&mut nearest_quaternion(moments));
        let mut agreement = 0i32;
        for (row, moments) in moments.iter().enumerate() {
            for (rotation, &moment) in self.rotation.iter().zip(moments) {
                agreement = agreement.wrapping_add(product::<16>(rotation[row % D].into(), moment));
            }
        }
        Magnitude::of(agreement.max(0) as u32).shifted(2)
    }

    /// In space, the rotation as a unit quaternion in Q15.
    pub fn quaternion(&self) -> [i32; 4] {
        let columns =
            by_axis!(row => by_axis!(column => i32::from(self.rotation[column][row]) << 14));
        let mut quaternion = nearest_quaternion(&columns);
        make_unit(&mut quaternion);
        quaternion
    }

    /// The pose in floating point, for shapes in which a length is `unit`.
    pub fn to_float(&self, unit: Magnitude) -> Pose<f32, D> {
        Pose {
            scale: (self.scale / unit).shifted(self.exponent).to_f32(),
            rotation: by_axis!(column => by_axis!(row => float_from(self.rotation[row][column].into(), -14))),
            translation: by_axis!(axis => float_from(self.translation[axis], self.exponent)),
        }
    }

    /// The pose for `i16` shapes in which a length is `unit`.
    #[inline(always)]
    pub fn to_integer(mut self, unit: Magnitude) -> IntegerPose<D> {
        self.scale = self.scale / unit;
        self.set_exponent(0);
        let Turn { rows, bits } = self.turn();
        IntegerPose::of_rows(
            (by_axis!(row => widened(rows[row])), bits),
            self.scale.shifted(16).rounded() as u32,
            self.translation,
        )
    }
}

/// `a × b / 2¹⁶`, to the nearest.
#[inline(never)]
fn rounded_product(a: i32, b: i32) -> i32 {
    product::<16>(a, b).wrapping_add(a.wrapping_mul(b) >> 15 & 1)
}

/// The nearest value within ±[`FURTHEST`].
#[inline(always)]
pub fn within_reach(value: i32) -> i32 {
    limited(value, !FURTHEST, FURTHEST)
}

/// Scales up to four parts, each within ±2³⁰ or so, to a length of 2¹⁵. Returns their length.
#[inline(never)]
fn make_unit(parts: &mut [i32]) -> Magnitude {
    let zeros = 31 - bit_length(parts.iter().fold(0, |all, part| all | part.unsigned_abs()));
    let square = |part: &i32| {
        product::<32>(
            part.wrapping_shl(zeros as u32),
            part.wrapping_shl(zeros as u32),
        ) as u32
    };
    let length = Magnitude::of(parts.iter().map(square).fold(0, u32::wrapping_add))
        .root()
        .shifted(16 - zeros);
    let factor = (Magnitude::power_of_two(15) / length).factor();
    for part in parts {
        *part = factor.times(*part);
    }
    length
}

/// The rotation nearest to a matrix that is given by its columns, as a quaternion of any length.
#[inline(never)]
fn nearest_quaternion<const D: usize>(columns: &[[i32; D]; D]) -> [i32; 4] {
    // Raised by twice the largest moment, Horn's leading eigenvalue is also the largest in
    // magnitude, so squaring the matrix again and again leaves its eigenvector in every row.
    // A shape that is nearly a line has a second eigenvalue within a thousandth of that.
    const MOST_SQUARINGS: usize = 13;
    let columns: [[Q23; 3]; 3] = resized(each(*columns, |row| {
        resized(each(row, |sum| Q23(sum >> 3)))
    }));
    let mut power = each(horn_matrix(columns), |row| each(row, |entry| entry.0));
    let largest = columns
        .as_flattened()
        .iter()
        .fold(0, |most, sum| sum.0.abs().max(most));
    (0..4).for_each(|index| power[index][index] += 2 * largest);
    for round in rolled(0..MOST_SQUARINGS) {
        // Entries are cut to 14 bits, so four products fit.
        let (all, mut narrow) = (power.as_flattened(), [[0; 4]; 4]);
        let right = (bit_length(
            all.iter()
                .fold(0, |bits, entry| bits | entry.unsigned_abs()),
        ) - 14)
            .max(0);
        for (out, &entry) in narrow.as_flattened_mut().iter_mut().zip(all) {
            *out = entry.wrapping_shr(right as u32) as i16;
        }
        for (row, out) in narrow.iter().zip(&mut power) {
            products(narrow.as_flattened(), row, out);
        }
        // A square's trace is the squared trace once one eigenvalue is left. Neither passes 2³².
        let [before, after] = (0..4).fold([0u32; 2], |[before, after], at| {
            [
                before.wrapping_add(narrow[at][at] as u32),
                after.wrapping_add(power[at][at] as u32),
            ]
        });
        if round > 0 && before.wrapping_mul(before).saturating_sub(after) < after >> 6 {
            break;
        }
    }
    let longest = (1..4).fold(0, |best, row| {
        if power[row][row] > power[best % 4][best % 4] {
            row
        } else {
            best
        }
    });
    power[longest % 4]
}
