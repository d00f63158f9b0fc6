//! Rotations in space, as unit quaternions `[w, x, y, z]`, in floating or fixed point.

use core::ops::{Add, Mul, Neg, Sub};

use super::real::Real;

/// The arithmetic that rotations need, which fixed-point numbers have too.
pub trait Number:
    Copy + Default + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Neg<Output = Self>
{
    /// One.
    fn unity() -> Self;

    /// `self / divisor`, or zero unless the divisor is positive.
    fn over(self, divisor: Self) -> Self;

    /// The length of a vector.
    fn length(vector: [Self; 3]) -> Self;
}

impl<R: Real> Number for R {
    #[inline(always)]
    fn unity() -> Self {
        R::one()
    }

    #[inline(always)]
    fn over(self, divisor: Self) -> Self {
        if divisor > R::zero() {
            self / divisor
        } else {
            R::zero()
        }
    }

    #[inline(always)]
    fn length([x, y, z]: [Self; 3]) -> Self {
        (x * x + y * y + z * z).square_root()
    }
}

/// The rotation by the second quaternion and then by the first.
#[inline(always)]
pub fn compose<N: Number>([a, b, c, d]: [N; 4], [w, x, y, z]: [N; 4]) -> [N; 4] {
    [
        a * w - b * x - c * y - d * z,
        a * x + b * w + c * z - d * y,
        a * y - b * z + c * w + d * x,
        a * z + b * y - c * x + d * w,
    ]
}

/// The cross product.
#[inline(always)]
pub fn cross<N: Number>([a, b, c]: [N; 3], [x, y, z]: [N; 3]) -> [N; 3] {
    [b * z - c * y, c * x - a * z, a * y - b * x]
}

/// Turns a vector by a unit quaternion.
#[inline]
pub fn rotate<N: Number>([w, x, y, z]: [N; 4], vector: [N; 3]) -> [N; 3] {
    let [a, b, c] = cross([x, y, z], vector);
    let [d, e, f] = cross([x, y, z], [a, b, c]);
    let [a, b, c] = [w * a + d, w * b + e, w * c + f];
    [vector[0] + a + a, vector[1] + b + b, vector[2] + c + c]
}

/// The symmetric matrix whose leading eigenvector is the rotation nearest to a matrix, which is
/// given by its columns (Horn, 1987).
pub fn horn_matrix<N: Number>(
    [[xx, xy, xz], [yx, yy, yz], [zx, zy, zz]]: [[N; 3]; 3],
) -> [[N; 4]; 4] {
    [
        [xx + yy + zz, yz - zy, zx - xz, xy - yx],
        [yz - zy, xx - yy - zz, xy + yx, zx + xz],
        [zx - xz, xy + yx, yy - xx - zz, yz + zy],
        [xy - yx, zx + xz, yz + zy, zz - xx - yy],
    ]
}
