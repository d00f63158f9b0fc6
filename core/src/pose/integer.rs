//! A pose for integer shapes, with no floating point.

use crate::num::fixed::{rounded, saturate};
use crate::num::trigonometry::{sine_cosine, to_polar};
use crate::num::vector::each;

/// A similarity transform of `i16` points, such as from a model's coordinates to pixels.
///
/// A result is within one unit, plus 2e-4 of its distance from the translation, of the exact one,
/// and saturates.
///
/// ```
/// use pliant::IntegerPose;
///
/// // A hundredth of the size, a quarter turn, and on to the middle of a 128×64 display.
/// let pose = IntegerPose::planar(65_536 / 100, 16_384, [64, 32]);
/// let mut shape = [[2000, 0]];
/// pose.apply(&mut shape);
/// assert_eq!(shape, [[64, 52]]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct IntegerPose<const D: usize> {
    /// The scaled rotation by rows, times `2^shift`. Rows are no longer than 2¹⁵, so three
    /// products with `i16` coordinates sum to less than `2³⁰ √3`.
    rows: [[i32; D]; D],
    shift: u32,
    scale: u32,
    translation: [i32; D],
}

impl<const D: usize> IntegerPose<D> {
    /// Takes a rotation in Q15.
    fn new(scale: u32, mut rotation: [[i32; D]; D], translation: [i16; D]) -> Self {
        let scale = scale.min(i32::MAX as u32);
        // A shift beyond 28 would let the rounding constant overflow the sum.
        let shift = scale.leading_zeros().min(29) - 1;
        let mantissa = (scale << shift) >> 15;
        for entry in rotation.as_flattened_mut() {
            *entry = ((i64::from(*entry) * i64::from(mantissa) + (1 << 15)) >> 16) as i32;
        }
        Self::of_rows((rotation, shift), scale, each(translation, i32::from))
    }

    #[inline(always)]
    pub(super) fn of_rows(
        (rows, shift): ([[i32; D]; D], u32),
        scale: u32,
        translation: [i32; D],
    ) -> Self {
        Self {
            rows,
            shift,
            scale,
            translation,
        }
    }

    /// How many times larger a shape becomes. 65,536 is one.
    pub const fn scale(&self) -> u32 {
        self.scale
    }

    /// Where the origin goes.
    pub const fn translation(&self) -> [i32; D] {
        self.translation
    }

    /// Where one point goes.
    #[inline]
    pub fn transform(&self, point: [i16; D]) -> [i16; D] {
        let half = 1i32.wrapping_shl(self.shift) >> 1;
        let mut out = point;
        for ((out, row), &translation) in out.iter_mut().zip(&self.rows).zip(&self.translation) {
            let terms = row.iter().zip(&point);
            let sum = terms.fold(half, |sum, (&a, &b)| {
                sum.wrapping_add(a.wrapping_mul(b.into()))
            });
            // A translation that is no `i16` is within ±2³⁰, and comes with a shift of at least four.
            *out = saturate(sum.wrapping_shr(self.shift).wrapping_add(translation));
        }
        out
    }

    /// Moves every point of a shape.
    pub fn apply(&self, shape: &mut [[i16; D]]) {
        for point in shape {
            *point = self.transform(*point);
        }
    }
}

impl IntegerPose<2> {
    /// A pose in the plane. In `scale`, 65,536 is one; in `angle`, 65,536 is one turn, from the
    /// x axis towards the y axis.
    pub fn planar(scale: u32, angle: u16, translation: [i16; 2]) -> Self {
        let (sine, cosine) = sine_cosine(u32::from(angle) << 16);
        Self::new(scale, [[cosine, -sine], [sine, cosine]], translation)
    }

    /// The angle of rotation. 65,536 is one turn.
    pub fn angle(&self) -> u16 {
        rounded(to_polar([self.rows[0][0], self.rows[1][0]]).1 as i32, 16) as u16
    }
}

impl IntegerPose<3> {
    /// A pose in space, from a quaternion `[w, x, y, z]` of any length. Zero gives no rotation.
    /// In `scale`, 65,536 is one.
    pub fn spatial(scale: u32, quaternion: [i16; 4], translation: [i16; 3]) -> Self {
        let [w, x, y, z] = each(
            if quaternion == [0; 4] {
                [1, 0, 0, 0]
            } else {
                quaternion
            },
            i64::from,
        );
        let square = w * w + x * x + y * y + z * z;
        let row = |row: [i64; 3]| {
            each(row, |entry| {
                (entry << 15).checked_div(square).unwrap_or(0) as i32
            })
        };
        let rotation = [
            row([
                square - 2 * (y * y + z * z),
                2 * (x * y - w * z),
                2 * (x * z + w * y),
            ]),
            row([
                2 * (x * y + w * z),
                square - 2 * (x * x + z * z),
                2 * (y * z - w * x),
            ]),
            row([
                2 * (x * z - w * y),
                2 * (y * z + w * x),
                square - 2 * (x * x + y * y),
            ]),
        ];
        Self::new(scale, rotation, translation)
    }
}
